"""The whole table as one picture, laid out for a phone."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from blackjack_protocol.cards import Card
from blackjack_protocol.text import show_money, tr, trc
from blackjack_protocol.wire.scenes import Scene, ShownHand, ShownSeat

from ...machine.card_files import card_file
from .canvas import FELT, GOLD, INK, LOST, MARGIN, PALE, PANEL, WHITE, WIDTH, WON, jpeg, write
from .fonts import drawable, lettering

_CARD_SHAPE = 1.4
_CORNER, _MIDDLE = 180, 400
"""The room for the words at the top."""
_ACROSS = 4
"""A seat's further hands go on another line."""


def draw_table(scene: Scene) -> bytes:
    """A JPEG."""
    columns = 1 if len(scene.seats) < 2 else 2 if len(scene.seats) < 5 else 3
    card, text = {1: (150, 38), 2: (120, 33), 3: (96, 29)}[columns]
    rows = _rows(scene.seats, columns)
    card_height = round(card * _CARD_SHAPE)
    dealer_height = card_height + 2 * MARGIN + 64
    heights = [max(_height(seat, card, text) for seat, _ in row) for row in rows]
    image = Image.new("RGB", (WIDTH, dealer_height + (sum(heights) + 12 * len(rows) or 100) + 8), FELT)

    write(image, tr("Round {round}", round=scene.round), MARGIN + 4, 22, 32, PALE, most=_CORNER)
    if scene.practice:
        write(image, trc("kind of table", "Practice"), WIDTH - MARGIN - 4, 22, 32, GOLD, align=1, most=_CORNER)
    if scene.dealer:
        write(image, tr("Dealer: {hand}", hand=scene.dealer.total), WIDTH // 2, 18, 38, WHITE, align=0.5, most=_MIDDLE)
    else:
        write(image, tr("Place your bets"), WIDTH // 2, 18, 38, GOLD, align=0.5, most=_MIDDLE)
    _fan(image, scene.dealer.cards if scene.dealer else (None, None), MARGIN, 76, WIDTH - 2 * MARGIN, card)
    if not rows:
        write(image, tr("Every seat is free"), WIDTH // 2, dealer_height + 20, 38, PALE, align=0.5, most=WIDTH - 40)

    top, column = dealer_height, (WIDTH - 2 * MARGIN + 12) // columns
    for row, height in zip(rows, heights, strict=True):
        left = (WIDTH + 12 - column * sum(span for _, span in row)) // 2
        for seat, span in row:
            _seat(image, seat, (left, top, left + column * span - 12, top + height), card, text, len(scene.seats) > 1)
            left += column * span
        top += height + 12

    return jpeg(image)


def drawable_name(seat: ShownSeat, *, numbered: bool = False) -> str:
    name = drawable(seat.plain_name)
    if not name:
        return tr("Seat {seat}", seat=seat.seat)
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


def _height(seat: ShownSeat, card: int, text: int) -> int:
    if not seat.hands:
        return round(text * 3.4)
    note = round(text * 1.2) if seat.note else 0
    return round(text * 1.7) + math.ceil(len(seat.hands) / _ACROSS) * _line_height(card, text) + note


def _line_height(card: int, text: int) -> int:
    """Of a line of hands, with their labels."""
    return round(card * _CARD_SHAPE + text * 2.8)


def _seat(
    image: Image.Image, seat: ShownSeat, box: tuple[int, int, int, int], card: int, text: int, numbered: bool
) -> None:
    left, top, right, bottom = box
    to_play = any(hand.to_play for hand in seat.hands)
    ImageDraw.Draw(image).rounded_rectangle(box, 18, PANEL, GOLD if to_play else None, 5)
    funds = write(image, show_money(seat.funds), right - 14, top + 10, text, PALE, align=1, most=(right - left) // 2)
    name = drawable_name(seat, numbered=numbered)
    while len(name) > 6 and lettering(name, text).width > right - left - 40 - funds:
        name = name[:-2].rstrip() + "…"
    write(image, name, left + 14, top + 10, text, GOLD if to_play else WHITE, most=right - left - 40 - funds)
    if not seat.hands:
        note = seat.note or (tr("out of money") if seat.broke and not seat.funds else tr("no bet"))
        colour = GOLD if (seat.stake or seat.promised) and not seat.leaving else PALE
        write(image, note, (left + right) // 2, (top + bottom) // 2, text, colour, align=0.5, most=right - left - 20)
        return
    across, line = min(len(seat.hands), _ACROSS), _line_height(card, text)
    width = (right - left - 12) // across
    size = min(card, round(width * 0.56))
    for index, hand in enumerate(seat.hands):
        x, y = left + 6 + index % across * width, top + round(text * 1.7) + index // across * line
        _fan(image, hand.cards, x + 12, y + round((card - size) * _CARD_SHAPE / 2), width - 24, size)
        _hand_label(image, hand, x + width // 2, y + line - round(text * 2.65), text, width - 10)
    if seat.note:
        y, small = bottom - round(text * 1.3), round(text * 0.8)
        write(image, seat.note, (left + right) // 2, y, small, GOLD, align=0.5, most=right - left - 20)


def _hand_label(image: Image.Image, hand: ShownHand, middle: int, top: int, text: int, most: int) -> None:
    if hand.to_play:
        half = min(most, lettering(hand.total, text).width + 30) // 2
        ImageDraw.Draw(image).rounded_rectangle((middle - half, top, middle + half, top + text * 1.2), 14, GOLD)
    write(image, hand.total, middle, top, text, INK if hand.to_play else WHITE, align=0.5, most=most)
    money = hand.badge or tr("bet {amount}", amount=show_money(hand.bet))
    colour = WON if hand.net > 0 else LOST if hand.net else WHITE if hand.outcome else PALE
    write(image, money, middle, top + round(text * 1.2), text, colour, align=0.5, most=most)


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
