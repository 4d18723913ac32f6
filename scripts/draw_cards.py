#!/usr/bin/env python3
"""Draws the 52 faces and the back into the package's assets/cards/. Run: scripts/uv run scripts/draw_cards.py

Everything is laid out on a card of 100 by 140 units, drawn large, and scaled down for smooth edges.
"""

import math

from PIL import Image, ImageDraw, ImageFont

from blackjack_clients.machine.card_files import FOLDER, card_file
from blackjack_protocol.cards import DECK, Card

Point = tuple[float, float]

SIZE = (300, 420)
UNIT = 9
PAPER, EDGE, BLACK, RED = "#fffefa", "#7d8388", "#17191f", "#cf1528"
GOLD, BLUE, SKIN, CREAM = "#eab32f", "#1f4b99", "#fbd9b5", "#fdf3d7"

# Pips keep clear of the corners' large indices, which are all that shows of an overlapped card.
LEFT, MIDDLE, RIGHT = 35, 50, 65


def _sides(*heights: float) -> list[Point]:
    return [(x, y) for y in heights for x in (LEFT, RIGHT)]


PIPS: dict[str, list[Point]] = {
    "2": [(MIDDLE, 32), (MIDDLE, 108)],
    "3": [(MIDDLE, 32), (MIDDLE, 70), (MIDDLE, 108)],
    "4": _sides(32, 108),
    "5": [*_sides(32, 108), (MIDDLE, 70)],
    "6": _sides(32, 70, 108),
    "7": [*_sides(32, 70, 108), (MIDDLE, 51)],
    "8": [*_sides(32, 70, 108), (MIDDLE, 51), (MIDDLE, 89)],
    "9": [*_sides(28, 56, 84, 112), (MIDDLE, 70)],
    "T": [*_sides(28, 56, 84, 112), (MIDDLE, 42), (MIDDLE, 98)],
}
CROWNS: dict[str, list[Point]] = {
    "K": [(50, 13), (55, 22), (64, 14)],
    "Q": [(50, 16), (53, 23), (56.5, 18), (58, 24), (63, 21)],
}


class Sheet:
    def __init__(self) -> None:
        self.image = Image.new("RGBA", (100 * UNIT, 140 * UNIT))
        self.draw = ImageDraw.Draw(self.image)

    def shape(self, points: list[Point], fill: str, outline: str | None = None) -> None:
        scaled = [(x * UNIT, y * UNIT) for x, y in points]
        self.draw.polygon(scaled, fill)
        if outline:
            self.draw.line([*scaled, *scaled[:2]], outline, UNIT * 2 // 3, "curve")

    def oval(self, x: float, y: float, across: float, down: float, fill: str, outline: str | None = None) -> None:
        self.shape([(x + across * math.cos(turn), y + down * math.sin(turn)) for turn in _turns()], fill, outline)

    def box(self, x: float, y: float, radius: float, fill: str | None, outline: str | None = None) -> None:
        """A box about the card's centre, with its top left corner at `x` and `y`."""
        corners = (x * UNIT, y * UNIT, (100 - x) * UNIT - 1, (140 - y) * UNIT - 1)
        self.draw.rounded_rectangle(corners, radius * UNIT, fill, outline, UNIT)

    def pip(self, suit: str, x: float, y: float, size: float, colour: str, *, inverted: bool = False) -> None:
        for part in _suit(suit):
            self.shape([(x + u * size / 2, y + (-v if inverted else v) * size / 2) for u, v in part], colour)

    def mirror(self) -> None:
        """Add the same again upside down, as a card reads from either end."""
        self.image.alpha_composite(self.image.rotate(180))


def _turns() -> list[float]:
    return [step * math.tau / 120 for step in range(120)]


def _curve(*controls: Point) -> list[Point]:
    """A cubic Bézier curve."""
    steps = [step / 30 for step in range(31)]
    weights = [((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3) for t in steps]
    return [
        (
            sum(w * x for w, (x, _) in zip(row, controls, strict=True)),
            sum(w * y for w, (_, y) in zip(row, controls, strict=True)),
        )
        for row in weights
    ]


def _both_sides(half: list[Point], axis: float = 0) -> list[Point]:
    return half + [(2 * axis - x, y) for x, y in reversed(half)]


def _suit(suit: str) -> list[list[Point]]:
    """Outlines within -1 to 1."""
    heart = _both_sides(
        _curve((0, -0.5), (0.15, -1.15), (0.95, -1.05), (0.92, -0.35))
        + _curve((0.92, -0.35), (0.9, 0.1), (0.3, 0.5), (0, 1))
    )
    stem = _both_sides(_curve((0.06, 0), (0.06, 0.6), (0.15, 0.85), (0.38, 1)))
    if suit == "H":
        return [heart]
    if suit == "S":
        return [[(x * 0.95, -y * 0.86 - 0.16) for x, y in heart], stem]
    if suit == "D":
        upper = _curve((0, -1.05), (0.25, -0.65), (0.5, -0.3), (0.8, 0))
        return [_both_sides(upper + [(x, -y) for x, y in reversed(upper)])]
    leaves = ((0, -0.56, 0.44), (-0.52, 0.2, 0.44), (0.52, 0.2, 0.44), (0, 0, 0.22))
    return [*([(x + r * math.cos(turn), y + r * math.sin(turn)) for turn in _turns()] for x, y, r in leaves), stem]


def _index(sheet: Sheet, card: Card, colour: str) -> None:
    rank = card[0].replace("T", "10")
    letters = Image.new("L", (60 * UNIT, 60 * UNIT))
    font = ImageFont.load_default(30 * UNIT)
    for place, letter in enumerate(rank):
        ImageDraw.Draw(letters).text(((4 + 16.5 * place) * UNIT, 0), letter, 255, font, stroke_width=UNIT)
    letters = letters.crop(letters.getbbox())
    letters = letters.resize((min(letters.width, (21 if rank == "10" else 19) * UNIT), letters.height))
    sheet.image.paste(colour, (round(14 * UNIT - letters.width / 2), 6 * UNIT), letters)
    sheet.pip(card[1], 13.5, 40, 15, colour)


def _court(sheet: Sheet, card: Card, colour: str) -> None:
    """The upper half of a jack, queen or king."""
    rank = card[0]
    robe, trim = (RED, BLUE) if colour == RED else (BLUE, RED)
    hair = {"J": "#8a4f1d", "Q": GOLD if colour == RED else "#4a2a14", "K": "#d9d9de"}[rank]
    sheet.oval(50, 41 if rank == "Q" else 37, 14.5, 17 if rank == "Q" else 11, hair, BLACK)
    sheet.shape(_both_sides(_curve((55, 48), (66, 50), (71, 56), (71, 70)), 50), robe, BLACK)
    sheet.shape(_both_sides([(58, 48.5), (62, 50), (54, 70)], 50), GOLD, BLACK)
    sheet.shape(_both_sides([(56, 48), (50, 63)], 50), SKIN if rank == "Q" else trim, BLACK)
    sheet.oval(50, 37, 9.5, 12, SKIN, BLACK)
    if rank == "K":
        beard = [(50, 41), (55, 41), *_curve((59.5, 38), (60, 48), (56, 54), (50, 58))]
        sheet.shape(_both_sides(beard, 50), hair, BLACK)
    for eye in (46, 54):
        sheet.oval(eye, 35, 1.1, 1.3, BLACK)
    sheet.shape(_curve((47, 43.5), (49, 46), (51, 46), (53, 43.5)), RED)
    if rank == "J":
        sheet.shape(
            _curve((55, 22), (57, 13), (63, 11), (68, 12)) + _curve((68, 12), (67, 18), (62, 22), (55, 22)), GOLD, BLACK
        )
        sheet.shape(_curve((37, 29), (30, 14), (68, 14), (63, 29)), trim, BLACK)
        sheet.shape([(38, 26), (62, 26), (62, 30), (38, 30)], GOLD, BLACK)
    else:
        peaks = CROWNS[rank]
        sheet.shape(_both_sides([*peaks, (60, 29)], 50), GOLD, BLACK)
        for x, y in _both_sides(peaks[::2], 50):
            sheet.oval(x, y, 1.6, 1.6, trim)
    for x in (35.5, 64.5):
        sheet.pip(card[1], x, 63, 8, PAPER)


def face(card: Card) -> Image.Image:
    rank, suit = card[0], card[1]
    colour = RED if suit in "HD" else BLACK
    sheet, half = Sheet(), Sheet()
    sheet.box(0, 0, 8, PAPER, EDGE)
    _index(half, card, colour)
    if rank == "A":
        sheet.pip(suit, 50, 70, 50, colour)
    elif rank in PIPS:
        for x, y in PIPS[rank]:
            sheet.pip(suit, x, y, 20 if rank in "9T" else 22, colour, inverted=y > 70)
    else:
        sheet.box(28, 9, 3, CREAM, GOLD)
        _court(half, card, colour)
    half.mirror()
    return Image.alpha_composite(sheet.image, half.image)


def back() -> Image.Image:
    sheet = Sheet()
    sheet.box(0, 0, 8, PAPER, EDGE)
    sheet.box(5, 5, 5, BLUE)
    sheet.box(8, 8, 3, None, PAPER)
    for row in range(-7, 8):
        for column in range(-6, 7):
            if (row + column) % 2 == 0:
                sheet.pip("D", 50 + column * 5.8, 70 + row * 7.4, 11, "#4a74c0")
    sheet.oval(50, 70, 21, 21, BLUE, PAPER)
    sheet.pip("S", 50, 69, 26, GOLD)
    return sheet.image


def main() -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for card in (*DECK, None):
        picture = (face(card) if card else back()).resize(SIZE, Image.Resampling.LANCZOS)
        picture.quantize(96, Image.Quantize.FASTOCTREE).save(card_file(card), optimize=True)
    print(f"Drew {len(DECK) + 1} cards in {FOLDER}")


if __name__ == "__main__":
    main()
