"""The languages that there are, and the choice of one for a reader."""

import gettext
import io
import re
from functools import cache
from pathlib import Path

from . import ENGLISH, Language

LOCALES = Path(__file__).with_name("locales")
TAGS = ("en", *sorted(file.stem for file in LOCALES.glob("*.po")))

_RANGE = re.compile(r"([a-z]{2,3})(?![a-z])(?:[-_.@][\w.@-]*)?\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?))?")
_LONGEST = 200


def tag_for(wanted: str | None) -> str | None:
    """The best that there is for `pt-BR`, `de_DE.UTF-8`, `fr:en` or an `Accept-Language` header, if any."""
    found = [_RANGE.match(part.strip()) for part in re.split("[,:]", (wanted or "")[:_LONGEST].lower())]
    weights = [(float(one[2] or 1), one[1]) for one in found if one and one[1] in TAGS]
    weight, tag = max(weights, key=lambda pair: pair[0], default=(0, ""))
    return tag if weight else None


def language_for(wanted: str | None) -> Language:
    """English, if there is nothing better. A language's first use takes a tenth of a second."""
    tag = tag_for(wanted)
    return read_language(LOCALES / f"{tag}.po") if tag and tag != "en" else ENGLISH


def own_name(tag: str) -> str:
    """`Español` for `es`."""
    from babel import Locale

    name = Locale(tag).language_name or tag
    return name[0].upper() + name[1:]


@cache
def read_language(file: Path) -> Language:
    """From a `.po` file that is named after its language."""
    from babel.messages import mofile, pofile

    with file.open("rb") as source, io.BytesIO() as compiled:
        mofile.write_mo(compiled, pofile.read_po(source))
        compiled.seek(0)
        return Language(file.stem, gettext.GNUTranslations(compiled))
