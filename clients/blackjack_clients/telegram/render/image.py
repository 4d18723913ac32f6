"""The whole table as one picture, laid out for a phone. It uses only the font that comes with Pillow."""

import io
import math
import unicodedata
from functools import cache, lru_cache

from PIL import Image, ImageDraw, ImageFont

from blackjack_protocol.cards import Card
from blackjack_protocol.money import show_money
from blackjack_protocol.spelling import to_ascii
from blackjack_protocol.view.scene import Scene, ShownHand, ShownSeat

from ...card_files import card_file

_WIDTH, _MARGIN = 840, 20
_FELT, _PANEL, _INK = "#14603c", "#0e4a2e", "#10231a"
_WHITE, _PALE, _GOLD, _WON, _LOST = "#ffffff", "#b4d9c3", "#ffd257", "#8ff0a4", "#ffa59b"
_CARD_SHAPE = 1.4
_MOST_BYTES = 99_000
"""Telegram throttles repeated uploads of one size above 100,000 bytes."""


def draw_table(scene: Scene) -> bytes:
    """A JPEG."""
    columns = 1 if len(scene.seats) < 2 else 2 if len(scene.seats) < 5 else 3
    card, text = {1: (150, 38), 2: (120, 33), 3: (96, 29)}[columns]
    rows = _rows(scene.seats, columns)
    card_height = round(card * _CARD_SHAPE)
    dealer_height = card_height + 2 * _MARGIN + 64
    heights = [
        round(text * 2.5) + card_height + text * 2 if any(seat.hands for seat, _ in row) else round(text * 3.4)
        for row in rows
    ]
    image = Image.new("RGB", (_WIDTH, dealer_height + (sum(heights) + 12 * len(rows) or 100) + 8), _FELT)

    _write(image, f"Round {scene.round}", _MARGIN + 4, 22, 32, _PALE)
    if scene.practice:
        _write(image, "Practice", _WIDTH - _MARGIN - 4, 22, 32, _GOLD, align=1)
    if scene.dealer:
        _write(image, f"Dealer: {scene.dealer.total}", _WIDTH // 2, 18, 38, _WHITE, align=0.5)
    else:
        _write(image, "Place your bets", _WIDTH // 2, 18, 38, _GOLD, align=0.5)
    _fan(image, scene.dealer.cards if scene.dealer else (None, None), _MARGIN, 76, _WIDTH - 2 * _MARGIN, card)
    if not rows:
        _write(image, "Every seat is free", _WIDTH // 2, dealer_height + 20, 38, _PALE, align=0.5)

    top, column = dealer_height, (_WIDTH - 2 * _MARGIN + 12) // columns
    for row, height in zip(rows, heights, strict=True):
        left = (_WIDTH + 12 - column * sum(span for _, span in row)) // 2
        for seat, span in row:
            _seat(image, seat, (left, top, left + column * span - 12, top + height), card, text, len(scene.seats) > 1)
            left += column * span
        top += height + 12

    return _jpeg(image)


def _jpeg(image: Image.Image) -> bytes:
    for quality in (80, 60):
        image.save(jpeg := io.BytesIO(), "JPEG", quality=quality)
        if jpeg.tell() <= _MOST_BYTES:
            return jpeg.getvalue()
    return _jpeg(image.resize((image.width * 3 // 4, image.height * 3 // 4)))


def drawable_name(seat: ShownSeat, *, numbered: bool = False) -> str:
    """The font has only ASCII. Emoji and other signs are dropped, since they would be spelt out as words."""
    plain = unicodedata.normalize("NFKC", seat.plain_name)
    kept = (char for char in plain if char.isascii() or unicodedata.category(char)[0] not in "SC")
    name = " ".join(to_ascii("".join(kept)).split())
    if not name:
        return f"Seat {seat.seat}"
    return f"{seat.seat}. {name}" if numbered else name


def _rows(seats: tuple[ShownSeat, ...], columns: int) -> list[list[tuple[ShownSeat, int]]]:
    """Each seat with the number of columns that it spans: a split needs more."""
    rows: list[list[tuple[ShownSeat, int]]] = []
    for seat in seats:
        span = max(1, min(columns, math.ceil(len(seat.hands) * columns / 4)))
        if not rows or sum(taken for _, taken in rows[-1]) + span > columns:
            rows.append([])
        rows[-1].append((seat, span))
    return rows


def _seat(
    image: Image.Image, seat: ShownSeat, box: tuple[int, int, int, int], card: int, text: int, numbered: bool
) -> None:
    left, top, right, bottom = box
    to_play = any(hand.to_play for hand in seat.hands)
    ImageDraw.Draw(image).rounded_rectangle(box, 18, _PANEL, _GOLD if to_play else None, 5)
    funds = _write(image, show_money(seat.funds), right - 14, top + 10, text, _PALE, align=1, most=(right - left) // 2)
    name = drawable_name(seat, numbered=numbered)
    while len(name) > 6 and _lettering(name, text).width > right - left - 40 - funds:
        name = name[:-2].rstrip() + "…"
    _write(image, name, left + 14, top + 10, text, _GOLD if to_play else _WHITE, most=right - left - 40 - funds)
    if not seat.hands:
        note = seat.note or ("out of money" if seat.broke else "no bet")
        colour = _GOLD if (seat.stake or seat.promised) and not seat.leaving else _PALE
        _write(image, note, (left + right) // 2, (top + bottom) // 2, text, colour, align=0.5, most=right - left - 20)
    for index, hand in enumerate(seat.hands):
        width = (right - left - 12) // len(seat.hands)
        size = min(card, round(width * 0.56))
        y = top + round(text * 1.7) + round((card - size) * _CARD_SHAPE / 2)
        _fan(image, hand.cards, left + 18 + index * width, y, width - 24, size)
        _hand_label(image, hand, left + 6 + index * width + width // 2, bottom - round(text * 2.65), text, width - 10)


def _hand_label(image: Image.Image, hand: ShownHand, middle: int, top: int, text: int, most: int) -> None:
    total = hand.total.capitalize()
    if hand.to_play:
        half = min(most, _lettering(total, text).width + 30) // 2
        ImageDraw.Draw(image).rounded_rectangle((middle - half, top, middle + half, top + text * 1.2), 14, _GOLD)
    _write(image, total, middle, top, text, _INK if hand.to_play else _WHITE, align=0.5, most=most)
    money, colour = f"bet {show_money(hand.bet)}", _PALE
    if hand.outcome:
        verb, colour = ("Wins", _WON) if hand.net > 0 else ("Loses", _LOST) if hand.net else (hand.verdict, _WHITE)
        money = f"{verb} {show_money(abs(hand.net))}" if hand.net else verb
    _write(image, money, middle, top + round(text * 1.2), text, colour, align=0.5, most=most)


def _fan(image: Image.Image, cards: tuple[Card | None, ...], left: int, top: int, room: int, width: int) -> None:
    """Side by side where they fit. A long hand overlaps, and shrinks before it would hide a corner's rank."""
    gaps = max(len(cards) - 1, 1)
    width = min(width, int(room / (1 + 0.27 * gaps)) // 2 * 2)
    step = min(width + 8, (room - width) // gaps)
    left += (room - width - step * (len(cards) - 1)) // 2
    for index, card in enumerate(cards):
        face, shape = _card(card, width)
        image.paste(face, (left + index * step, top), shape)


@lru_cache(maxsize=400)
def _card(card: Card | None, width: int) -> tuple[Image.Image, Image.Image]:
    with Image.open(card_file(card)) as file:
        face = file.convert("RGBA").resize((width, round(width * _CARD_SHAPE)), Image.Resampling.HAMMING)
    return face.convert("RGB"), face.getchannel("A")


def _write(
    image: Image.Image, text: str, x: int, y: int, size: int, colour: str, *, align: float = 0, most: int = _WIDTH
) -> int:
    """Returns the width, which is at most `most`: longer text is set smaller."""
    while size > 12 and _lettering(text, size).width > most:
        size -= 2
    mask = _lettering(text, size)
    image.paste(colour, (x - round(mask.width * align), y), mask)
    return mask.width


@lru_cache(maxsize=2000)
def _lettering(text: str, size: int) -> Image.Image:
    """Setting type holds the interpreter's lock, so each piece of text is set once."""
    font = _font(size)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + 3, round(size * 1.3)))
    ImageDraw.Draw(mask).text((1, 0), text, 255, font, stroke_width=0.6)
    return mask


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
