"""What the pictures share."""

import asyncio
import io
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

from PIL import Image

from .fonts import lettering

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
    for quality in (80, 60, 45):
        image.save(data := io.BytesIO(), "JPEG", quality=quality)
        if data.tell() <= _MOST_BYTES:
            return data.getvalue()
    return jpeg(image.resize((image.width * 3 // 4, image.height * 3 // 4)))


def write(
    image: Image.Image, text: str, x: int, y: int, size: int, colour: str, *, align: float = 0, most: int = WIDTH
) -> int:
    """Returns the width, which is at most `most`: longer text is set smaller, and then narrower."""
    full = size
    while size > 0.6 * full and lettering(text, size).width > most:
        size -= 2
    mask, y = lettering(text, size), y + (full - size) * 2 // 3
    if mask.width > most > 0:
        mask = mask.resize((most, mask.height))
    image.paste(colour, (x - round(mask.width * align), y), mask)
    return mask.width
