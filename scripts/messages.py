"""Gathers every sentence that a player reads, from Python and from the pages, into one gettext template.

`scripts/uv run python -m scripts.messages [TAG]...` updates every `.po` file, and starts one for each new TAG.
"""

import ast
import gettext
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from blackjack_protocol.text.languages import LOCALES, TAGS
from blackjack_server.gateway.site import MESSAGE

ROOT = Path(__file__).parents[1]
_CALLS = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2)}
KEYWORDS = _CALLS | {f"lazy_{name}": arguments for name, arguments in _CALLS.items()} | {"trNodes": (1,)}
_OPTIONS = {"parse_template_string": True}


def sources() -> list[Path]:
    return sorted(path for path in ROOT.glob("*/blackjack_*/**/*") if path.suffix in (".py", ".js"))


def in_python(path: Path) -> Iterator[tuple[int, str | tuple[str, ...], list[str], str | None]]:
    """As Babel gives them. Its own reader for Python loses a message that has another among its values."""
    lines = (source := path.read_text("utf-8")).splitlines()
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in KEYWORDS:
            texts = [ast.literal_eval(text) for text in call.args[: len(KEYWORDS[name])]]
            context = texts.pop(0) if name.endswith("c") else None
            note = lines[call.lineno - 2].partition("# Translators: ")[2]
            yield call.lineno, tuple(texts) if texts[1:] else texts[0], [note] if note else [], context


def template(language: str | None = None) -> Catalog:
    """A comment that starts with `Translators:`, on the line before a message, goes with it."""
    catalogue = Catalog(language, project="blackjack-table", fuzzy=False)
    for path in sources():
        if path.suffix == ".py":
            found = list(in_python(path))
        else:
            found = extract_from_file("javascript", path, KEYWORDS, ["Translators:"], _OPTIONS, True)
        for _, message, comments, context in found:
            twin = catalogue.get(message, context)
            assert not twin or twin.id == message, f"{path}: {message!r} is also {twin.id!r}. Reword one."
            place = (path.relative_to(ROOT).as_posix(), None)
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    for path in sorted(ROOT.glob("*/blackjack_*/**/*.html")):
        for text in MESSAGE.findall(path.read_text(encoding="utf-8")):
            catalogue.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)])
    return catalogue


def faults(message: Message, catalogue: Catalog) -> str:
    """What is wrong with a translation, if anything. Some plural forms may say "one" or "two" in place of the count."""
    english, forms = (message.id, message.string) if message.pluralizable else ((message.id,), (message.string,))
    if not all(forms) or message.fuzzy:
        return "is not translated"
    if message.pluralizable and len(forms) != catalogue.num_plurals:
        return f"needs {catalogue.num_plurals} forms"
    wanted, form_of = _placeholders(english[-1]), gettext.c2py(catalogue.plural_expr)
    for index, form in enumerate(forms):
        numbers = [count for count in range(1, 120) if form_of(count) == index]
        spare = {"count"} if message.pluralizable and len(numbers) <= 1 else set()
        if (found := _placeholders(form)) - {"count"} != wanted - {"count"} or wanted - spare - found:
            return f"must have the placeholders {sorted(wanted)}"
        if "count" in found - wanted and not message.pluralizable:
            return "has a count that nothing gives"
    return ""


def _placeholders(text: str) -> set[str]:
    """A stray brace counts as one, since it would break the sentence too."""
    return {name or brace for name, brace in re.findall(r"\{(\w+)\}|([{}])", text)}


def update(tag: str, messages: Catalog) -> None:
    """A message whose English has changed loses its translation, so that the tests ask for a new one."""
    file, catalogue = LOCALES / f"{tag}.po", Catalog(tag, project="blackjack-table", version="", fuzzy=False)
    catalogue.header_comment = "# Correct any line. docs/languages.md says how."
    if file.exists():
        with file.open("rb") as source:
            catalogue = read_po(source)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with file.open("wb") as target:
        write_po(target, catalogue, width=0, ignore_obsolete=True)


if __name__ == "__main__":
    gathered = template()
    for tag in {*TAGS[1:], *sys.argv[1:]}:
        update(tag, gathered)
