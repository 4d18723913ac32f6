"""The browser's pages and their assets. They are read once, so no request reaches the file system."""

import gzip
import html
import json
import re
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from blackjack_protocol.text import ENGLISH, LANGUAGE, speaking
from blackjack_protocol.text.languages import TAGS, language_for
from blackjack_protocol.wire.names import PRIVATE_PATTERN, SHARE_PATTERN, TABLE_PATTERN, web_address

from .bundle import bundled, reached

_PAGES = {
    f"(/t/{TABLE_PATTERN}(/r/[0-9]{{1,12}})?)?": "index.html",
    f"/r/{SHARE_PATTERN}": "index.html",
    f"/t/{TABLE_PATTERN}/review": "review.html",
    "/train": "train.html",
}

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}

_COMMENT_OR_INDENT = re.compile(rb"^[ \t]*(?:/\*(?:[^*]|\*(?!/))*\*/[ \t]*\r?\n|//.*\n|\r?\n)?", re.MULTILINE)

_ASSET = re.compile(r"/a/\w+(?:\.(\w+)\.\w+)?/")

_PRELOAD = re.compile(r"\{\{preload (\S+)\}\}")

_CONSTANTS = {'"{{languages}}"': " ".join(TAGS), '"{{private}}"': f"^(?:{PRIVATE_PATTERN})$"}
"""For `served.js`."""

CALL = re.compile(r'\b(tr|trNodes|trc|trn)\(\s*("(?:[^"\\]|\\.)*")(?:,\s*("(?:[^"\\]|\\.)*"))?')

MESSAGE = re.compile(r"\{\{tr (.+?)\}\}")


@dataclass(frozen=True)
class File:
    body: bytes
    type: str
    lasting: bool
    """Whether its path changes when it does."""

    @cached_property
    def gzipped(self) -> bytes:
        return gzip.compress(self.body, mtime=0)


class Site:
    """Assets are at `/a/VERSION/`, under one hash of the whole folder. A translation's are at `/a/VERSION.TAG.HASH/`.

    A page's links are relative, so that it works under a proxy's prefix too. In its HTML, `{{root}}` leads to the lobby
    and ends in a slash, `{{assets}}` leads to the assets, `{{preload FILE}}` names a module and all that it imports,
    `{{public}}` is the assets' full address, for link previews, and `{{tr MESSAGE}}` comes from the catalogue.
    """

    def __init__(self, folder: Path | None, url: str) -> None:
        paths = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES) if folder else []
        self._sources = {path.relative_to(folder or "").as_posix(): path.read_bytes() for path in paths}
        digest = sha256(b"".join(sha256(name.encode() + body).digest() for name, body in self._sources.items()))
        self.version = digest.hexdigest()[:10] if paths else None
        self._url = html.escape(web_address(url))
        self._pages: dict[tuple[str, str, int], File] = {}
        self._assets: dict[str, tuple[str, dict[str, File]]] = {}

    def find(self, path: str) -> File | None:
        """A page is in the current language, and an asset in the one that its path names."""
        if (asset := _ASSET.match(path)) and asset[1] != LANGUAGE.get().tag:
            with speaking(language_for(asset[1])):
                return self._find(path)
        return self._find(path)

    def _find(self, path: str) -> File | None:
        if (tag := LANGUAGE.get().tag) not in self._assets:
            self._assets[tag] = self._translated_assets(tag)
        folder, assets = self._assets[tag]
        for pattern, name in _PAGES.items():
            if name in self._sources and re.fullmatch(f"{pattern}/?", path):
                key = tag, name, path.count("/") - 1
                if key not in self._pages:
                    self._pages[key] = self._page(folder, *key)
                return self._pages[key]
        return assets.get(path)

    def _page(self, folder: str, tag: str, name: str, depth: int) -> File:
        root, direction = "../" * depth or "./", "rtl" if tag in ("ar", "fa", "he", "ur") else "ltr"
        text = _with_messages(_PRELOAD.sub(self._preloads, self._sources[name].decode()))
        marks = {
            "root": root,
            "assets": root + folder,
            "public": f"{self._url}/{folder}",
            "lang": tag,
            "dir": direction,
        }
        return File(re.sub(r"\{\{(\w+)\}\}", lambda found: marks[found[1]], text).encode(), _TYPES[".html"], False)

    def _preloads(self, found: re.Match[str]) -> str:
        links = ('<link rel="modulepreload" href="{{assets}}/' + name + '">' for name in reached(self._code, found[1]))
        return "".join(links)

    @cached_property
    def _code(self) -> dict[str, str]:
        """Without indents and whole-line comments, so no string in it may span lines."""
        names = (name for name in self._sources if name.endswith((".js", ".css", ".webmanifest")))
        code = {name: _COMMENT_OR_INDENT.sub(b"", self._sources[name]).decode() for name in names}
        for mark, value in _CONSTANTS.items():
            code = {name: text.replace(mark, json.dumps(value)) for name, text in code.items()}
        return bundled(code)

    def _translated_assets(self, tag: str) -> tuple[str, dict[str, File]]:
        code = {name: _with_messages(translated(text)).encode() for name, text in self._code.items()}
        digest = sha256(b"".join(code.values())).hexdigest()[:6]
        folder = f"a/{self.version}" if tag == ENGLISH.tag else f"a/{self.version}.{tag}.{digest}"
        pictures = {name: body for name, body in self._sources.items() if name.endswith((".svg", ".png"))}
        files = (pictures | code).items()
        return folder, {f"/{folder}/{name}": File(body, _TYPES[Path(name).suffix], True) for name, body in files}


def _with_messages(text: str) -> str:
    return MESSAGE.sub(lambda found: html.escape(LANGUAGE.get().messages.gettext(found[1])), text)


def translated(script: str) -> str:
    return script if LANGUAGE.get() is ENGLISH else CALL.sub(_translated_call, script)


def _translated_call(found: re.Match[str]) -> str:
    from babel import Locale

    tag, messages = LANGUAGE.get().tag, LANGUAGE.get().messages
    texts = [json.loads(literal) for literal in found.groups()[1:] if literal]
    if found[1] == "trn":
        # gettext numbers the forms, and `Intl.PluralRules` names them. These counts meet every form of a language.
        name = Locale.parse(tag).plural_form
        texts = [{name(count): messages.ngettext(texts[0], texts[1], count) for count in (10**6, *range(200))}, ""]
    else:
        texts = ["", messages.pgettext(*texts)] if found[1] == "trc" else [messages.gettext(*texts)]
    return f"{found[1]}({json.dumps(texts, ensure_ascii=False)[1:-1]}"
