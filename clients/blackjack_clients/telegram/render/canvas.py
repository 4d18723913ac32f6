"""What the pictures share. They use only the font that comes with Pillow."""

import asyncio
import io
import math
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache, lru_cache
from typing import TypeVar

from PIL import Image, ImageDraw, ImageFont

from blackjack_protocol.view.wording import to_ascii

T = TypeVar("T")

WIDTH, MARGIN = 840, 20
FELT, PANEL, INK = "#14603c", "#0e4a2e", "#10231a"
WHITE, PALE, GOLD, WON, LOST = "#ffffff", "#b4d9c3", "#ffd257", "#8ff0a4", "#ffa59b"
_MOST_BYTES = 99_000
"""Telegram throttles repeated uploads of one size above 100,000 bytes."""

# One thread, which also keeps Pillow's fonts from being used by two at once.
_drawing = ThreadPoolExecutor(1, "drawing")


async def drawn(draw: Callable[[T], bytes], subject: T) -> bytes:
    """On the drawing thread, in the caller's language."""
    return await asyncio.get_running_loop().run_in_executor(_drawing, copy_context().run, draw, subject)


def jpeg(image: Image.Image) -> bytes:
    for quality in (80, 60):
        image.save(data := io.BytesIO(), "JPEG", quality=quality)
        if data.tell() <= _MOST_BYTES:
            return data.getvalue()
    return jpeg(image.resize((image.width * 3 // 4, image.height * 3 // 4)))


def drawable(text: str) -> str:
    """The font has only ASCII. Emoji and other signs are dropped, since they would be spelt out as words."""
    plain = unicodedata.normalize("NFKC", text)
    kept = (char for char in plain if char.isascii() or unicodedata.category(char)[0] not in "SC")
    return " ".join(to_ascii("".join(kept)).split())


def write(
    image: Image.Image, text: str, x: int, y: int, size: int, colour: str, *, align: float = 0, most: int = WIDTH
) -> int:
    """Returns the width, which is at most `most`: longer text is set smaller."""
    while size > 12 and lettering(text, size).width > most:
        size -= 2
    mask = lettering(text, size)
    image.paste(colour, (x - round(mask.width * align), y), mask)
    return mask.width


@lru_cache(maxsize=2000)
def lettering(text: str, size: int) -> Image.Image:
    """Setting type holds the interpreter's lock, so each piece of text is set once."""
    font = _font(size)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + 3, round(size * 1.3)))
    ImageDraw.Draw(mask).text((1, 0), text, 255, font, stroke_width=0.6)
    return mask


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
