"""This machine's tokens in a backup. Without them, its own players and `chat`'s users lose their funds."""

import re
from collections.abc import Iterator, Mapping
from hashlib import sha256
from pathlib import Path

from blackjack_protocol import BlackjackError

from ..library.tokens import LOCAL, kept_secret
from ..machine.files import home, private_file
from .options import chosen_store

_SAVED = re.compile(r"home/tokens/([a-z0-9-]+)\.token")


def token_files(store: str | Path) -> dict[str, bytes]:
    """By their names in a backup. A player's token for another server or store has no place in it."""
    own = store == chosen_store()
    paths = sorted((home() / "tokens").glob("*.token"))
    wanted = (path for path in paths if "-chat-users-" in path.name or (own and path.name.startswith(f"{LOCAL}-")))
    return {f"home/tokens/{path.name}": secret.encode() for path in wanted if (secret := _secret(path))}


def restore_tokens(saved: Mapping[str, bytes]) -> Iterator[str]:
    """A token that is in use here is never replaced."""
    for name, data in saved.items():
        if found := _SAVED.fullmatch(name):
            path = home() / "tokens" / f"{found[1]}.token"
            if not path.exists():
                _write(path, data)
                yield f"A player's token is restored, to {path}"
            elif _secret(path) != data.decode(errors="replace"):
                _write(aside := path.with_suffix(f".{sha256(data).hexdigest()[:6]}.old"), data)
                yield f"{path} is another player's token. To be the backup's player, put {aside.name} in its place."


def _write(path: Path, secret: bytes) -> None:
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with private_file(path, replace=False) as file:
            file.write(secret + b"\n")
    except OSError as error:
        raise BlackjackError(f"Cannot write {path}: {error.strerror}. Mend that, and run this again.") from None


def _secret(path: Path) -> str | None:
    try:
        return kept_secret(path)
    except BlackjackError:
        return None
