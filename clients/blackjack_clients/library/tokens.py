"""The player's secret: one file for each server and name, so that no server learns another's."""

import contextlib
import re
import secrets
from hashlib import sha256
from itertools import product
from pathlib import Path

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.names import player_id

from ..machine.files import home, private_file
from ..machine.text import decode

LOCAL = "local"
"""In place of a URL, for the server that a command brings along, whose port differs each time."""

_MOST_WORDS = 8
_TOKEN = re.compile("[!-~]{32,128}")


def token_file(server: str, name: str) -> Path:
    return home() / "tokens" / f"{_stem(server, name)}.token"


def _stem(server: str, name: str) -> str:
    key = f"{server.replace('://localhost:', '://127.0.0.1:')}\n{name}"
    readable = re.sub("[^a-z0-9]+", "-", key.lower()).strip("-")[:60]
    return f"{readable}-{sha256(key.encode()).hexdigest()[:12]}"


def kept_tokens() -> dict[str, list[Path]]:
    """The files that hold each player's token, oldest first, with those that were set aside."""
    found: list[tuple[float, Path, str]] = []
    for path in (home() / "tokens").glob("*"):
        with contextlib.suppress(OSError, BlackjackError):
            if path.suffix in (".token", ".old"):
                found.append((path.stat().st_mtime, path, player_id(kept_secret(path))))
    files: dict[str, list[Path]] = {}
    for _, path, player in sorted(found):
        files.setdefault(player, []).append(path)
    return files


def made_for(path: Path, name: str) -> str | None:
    """The server of a player's token file. Its name keeps the address's words, and its hash tells the punctuation."""
    stem = path.name.partition(".")[0]
    scheme, *words = stem.split("-")[:-1] or [""]
    if stem == _stem(LOCAL, name):
        return LOCAL
    words = words[: len(words) - len(re.findall("[a-z0-9]+", name.lower()))]
    for marks in product(".:-/", repeat=len(words) - 1) if 0 < len(words) <= _MOST_WORDS else ():
        server = f"{scheme}://{''.join(map(str.__add__, words, (*marks, '')))}"
        if stem == _stem(server, name):
            return server
    return None


def token_for(server: str, name: str) -> str:
    """The kept token, made on first use."""
    return kept_secret(token_file(server, name))


def kept_secret(path: Path) -> str:
    """The secret in a file that only its owner can read, made on first use. A damaged one is never replaced."""
    try:
        if not path.exists():
            _write(path, secrets.token_hex(32), replace=False)
        secret = decode(path.read_bytes()).strip()
    except OSError as error:
        raise _unusable(path, error) from None
    if not _TOKEN.fullmatch(secret):
        cure = lazy_tr("Restore it, or delete it to start as a new player.")
        raise BadInput(lazy_tr("The token file {path} is damaged.", path=path), cure)
    return secret


def keep_token(server: str, name: str, token: str) -> Path | None:
    """Store a token from another machine. A different one that was there is set aside, and its new path returned."""
    if not _TOKEN.fullmatch(token):
        raise BadInput(lazy_tr("That is no token. Paste all that 'blackjack token' printed: 32 to 128 characters."))
    path, aside = token_file(server, name), None
    try:
        if path.exists() and decode(path.read_bytes()).strip() != token:
            aside = path.rename(path.with_suffix(f".{secrets.token_hex(3)}.old"))
        _write(path, token, replace=True)
    except OSError as error:
        raise _unusable(path, error) from None
    return aside


def rename(server: str, old: str, new: str) -> None:
    """Keep a player's token under another name. No other player's is ever replaced."""
    token, was, path = token_for(server, old), token_file(server, old), token_file(server, new)
    if path.exists() and kept_secret(path) != token:
        raise BadInput(lazy_tr("This machine has another player called {name}. Choose another name.", name=new))
    try:
        was.replace(path)
    except OSError as error:
        raise _unusable(path, error) from None


def _write(path: Path, secret: str, *, replace: bool) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with private_file(path, replace=replace) as file:
        file.write(f"{secret}\n".encode())


def _unusable(path: Path, error: OSError) -> BlackjackError:
    cure = lazy_tr("Set BLACKJACK_HOME to a folder that you can write.")
    return BlackjackError(lazy_tr("Cannot use {path}: {cause}.", path=path, cause=error.strerror), cure)
