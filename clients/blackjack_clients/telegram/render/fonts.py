"""Setting a line of text in any of the players' scripts, with the Noto fonts that are installed as packages.

Pillow shapes text only where the system has FriBiDi, so Arabic is joined and put in order here, the same everywhere.
"""

import math
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import fontpkg
import noto_cjk_sans_jp_bold
from arabic_reshaper import reshape
from bidi import get_display
from PIL import Image, ImageDraw, ImageFont

from blackjack_protocol.view.wording import to_ascii

_FACES = ("Noto Sans", "Noto Sans Arabic", "Noto Sans CJK")


def drawable(text: str) -> str:
    """A name without its emoji, and spelt in Latin letters if no font has its script."""
    plain = unicodedata.normalize("NFKC", text)
    kept = "".join(char for char in plain if char.isascii() or unicodedata.category(char)[0] not in "SCM")
    if not all(map(_face_for, kept)):
        kept = to_ascii("".join(char for char in plain if char in kept or unicodedata.category(char) in ("Mn", "Mc")))
    return " ".join(kept.split())


@lru_cache(maxsize=2000)
def lettering(text: str, size: int) -> Image.Image:
    """Setting type holds the interpreter's lock, so each piece of text is set once."""
    if not text.isascii():
        text = str(get_display(reshape(text)))
    seen = (char for char in text if unicodedata.category(char) != "Cf")
    runs = [(_font(face, size), "".join(chars)) for face, chars in groupby(seen, _face_for) if face]
    mask = Image.new("L", (math.ceil(sum(font.getlength(run) for font, run in runs)) + 3, round(size * 1.45)))
    pen, x = ImageDraw.Draw(mask), 1.0
    for font, run in runs:
        pen.text((x, round(size * 0.97)), run, 255, font, "ls")
        x += font.getlength(run)
    return mask


@lru_cache(maxsize=10_000)
def _face_for(char: str) -> str | None:
    """The first font that draws this as something other than its sign for a missing letter."""
    return next((face for face in _FACES if _shape(face, char) != _shape(face, "\U0010ffff")), None)


def _shape(face: str, char: str) -> bytes:
    image = Image.new("L", (24, 24))
    ImageDraw.Draw(image).text((4, 0), char, 255, _font(face, 14))
    return image.tobytes()


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    if face == "Noto Sans CJK":
        return ImageFont.truetype(str(noto_cjk_sans_jp_bold.FONT_PATH), size, layout_engine=ImageFont.Layout.BASIC)
    font = ImageFont.truetype(fontpkg.path(face), size, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([600, 92])  # Weight and width.
    return font
