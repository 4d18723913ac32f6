"""Gathers every sentence that a player reads, from Python and from the pages, into one gettext template."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from blackjack_server.gateway.site.files import MESSAGE

ROOT = Path(__file__).parents[1]
_CALLS = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}
KEYWORDS = _CALLS | {f"lazy_{name}": arguments for name, arguments in _CALLS.items()} | {"trNodes": (1,)}
_METHODS = {".py": "python", ".js": "javascript"}
_OPTIONS = {"parse_template_string": True}


def sources() -> list[Path]:
    return sorted(path for path in ROOT.glob("*/blackjack_*/**/*") if path.suffix in _METHODS)


def template(language: str | None = None) -> Catalog:
    """A comment that starts with `Translators:`, on the line before a message, goes with it."""
    catalogue = Catalog(language, project="blackjack-table", fuzzy=False)
    for path in sources():
        found = extract_from_file(_METHODS[path.suffix], path, KEYWORDS, ["Translators:"], _OPTIONS, True)  # type: ignore[arg-type]
        for _, message, comments, context in found:
            place = (path.relative_to(ROOT).as_posix(), None)
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    for path in sorted(ROOT.glob("*/blackjack_*/**/*.html")):
        for text in MESSAGE.findall(path.read_text(encoding="utf-8")):
            catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return catalogue
