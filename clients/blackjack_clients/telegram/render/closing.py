"""The end of a night: a chart of everyone's funds, under the winner's name."""

from PIL import Image, ImageDraw

from blackjack_protocol.text import show_money, tr, trc
from blackjack_protocol.wire.scenes import Closing

from ..markup import bold, fits_a_caption, named
from .canvas import FELT, GOLD, PALE, PANEL, WHITE, WIDTH, jpeg, write
from .fonts import drawable

_COLOURS = (GOLD, "#7fd1ff", "#ff9ecb", "#b6f28f", "#ffab70", "#c9b0ff", WHITE)
_LEFT, _TOP, _RIGHT, _BOTTOM, _ROW = 150, 150, WIDTH - 60, 480, 50
_SCALE = 3
"""Pillow's lines are jagged, so they are drawn larger and then reduced."""


def closing_caption(closing: Closing) -> str:
    """The last places give way where there is no room for all."""
    head = [f"🏆 {bold(named(closing.title))}", closing.subtitle, ""]
    places = [named(str(place)) for place in closing.places]
    hands = [
        tr("{title}: {who_won}, with {hands}.", title=bold(hand.title), who_won=named(hand.words), hands=hand.hands)
        for hand in closing.highlights
    ]
    texts = ("\n".join([*head, *places[:count], "", *hands]).strip() for count in range(len(places), -1, -1))
    return next(filter(fits_a_caption, texts))


def draw_closing(closing: Closing) -> bytes:
    places = closing.places[: len(_COLOURS)]
    image = Image.new("RGB", (WIDTH, _BOTTOM + 90 + _ROW * len(places)), FELT)
    write(image, drawable(closing.title), WIDTH // 2, 20, 46, GOLD, align=0.5, most=WIDTH - 40)
    write(image, closing.subtitle, WIDTH // 2, 80, 28, PALE, align=0.5, most=WIDTH - 40)
    ImageDraw.Draw(image).rounded_rectangle((20, _TOP - 22, WIDTH - 20, _BOTTOM + 54), 18, PANEL)
    image.paste(_chart(closing), (_LEFT - 10, _TOP - 10))
    for amount, y in {closing.low: _BOTTOM, closing.high: _TOP}.items():
        write(image, show_money(amount), _LEFT - 16, y - 16, 24, PALE, align=1, most=_LEFT - 44)
    write(image, trc("of a night", "start"), _LEFT, _BOTTOM + 16, 24, PALE)
    write(image, trc("of a night", "end"), _RIGHT, _BOTTOM + 16, 24, PALE, align=1)
    for row, (place, colour) in enumerate(zip(places, _COLOURS, strict=False)):
        y = _BOTTOM + 74 + row * _ROW
        ImageDraw.Draw(image).rounded_rectangle((36, y + 16, 84, y + 26), 5, colour)
        write(image, f"{place.place}. " + (drawable(place.name) or tr("Player")), 100, y, 32, colour, most=370)
        write(image, show_money(place.net, signed=True), 630, y, 32, WHITE, align=1, most=150)
        write(image, show_money(place.funds), WIDTH - 36, y, 32, PALE, align=1, most=160)
    return jpeg(image)


def _chart(closing: Closing) -> Image.Image:
    width, height, spread = _RIGHT - _LEFT, _BOTTOM - _TOP, closing.high - closing.low
    chart = Image.new("RGB", ((width + 20) * _SCALE, (height + 20) * _SCALE), PANEL)
    pen = ImageDraw.Draw(chart)

    def point(across: float, down: float) -> tuple[float, float]:
        return (10 + across * width) * _SCALE, (10 + down * height) * _SCALE

    for down in (0, 0.5, 1):
        pen.line([point(0, down), point(1, down)], FELT, 2 * _SCALE)
    for place, colour in reversed(list(zip(closing.places, _COLOURS, strict=False))):
        points = [
            point(index / max(len(place.trend) - 1, 1), (closing.high - funds) / (spread or 1))
            for index, funds in enumerate(place.trend)
            if funds is not None
        ]
        if points:
            pen.line(points, colour, 5 * _SCALE, "curve")
            pen.circle(points[-1], 8 * _SCALE, colour)
    return chart.reduce(_SCALE)
