"""What a drill looks like on the full screen."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.console import Console
from textual.strip import Strip

from blackjack_protocol.cards import Card
from blackjack_protocol.text import tr, trc, trn
from blackjack_protocol.wire.drills import Feedback, Mastery, Question

from ..screen.draw import palette
from ..screen.draw.bars import Button
from ..screen.draw.cards import SIZES, fans, place
from ..screen.draw.footer import draw_button
from ..screen.draw.rows import (
    Rows,
    ascii_only,
    balanced,
    beside,
    blank,
    centred,
    fitting,
    joined,
    line,
    spread,
    stable_width,
    width_of,
    wrapped,
)
from .mastery import mastery_rows
from .sitting import Sitting

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_TRAY_WIDTH = 16


@dataclass
class Asked:
    question: Question
    flashed: int | None = None
    """While cards are being shown one by one, how many have been."""
    remark: str = ""
    typed: str = ""
    feedback: Feedback | None = None


def draw_header(sitting: Sitting, width: int) -> Strip:
    title = line((" ♠ ", palette.GOLD), (sitting.title, palette.BOLD))
    streak = trn("{count} in a row", "{count} in a row", sitting.streak) + "  " if sitting.streak > 2 else ""
    right = tr("{right} of {asked} right", right=sitting.right, asked=sitting.asked) + " " if sitting.asked else ""
    score = line((streak, palette.GOLD), right)
    left = fitting(width - score.cell_length - 1, line(title, (f"  {sitting.setting}", palette.GREY)), title)
    return spread(left, score, width)


def draw_mastery(mastery: Mastery, width: int) -> Rows:
    console = Console()
    heading, *rows = mastery_rows(mastery, width, unicode=not ascii_only())
    return wrapped(heading.plain, palette.BOLD, width) + [Strip(row.render(console)) for row in rows]


def draw_drill(asked: Asked, width: int, height: int) -> Rows:
    """The felt keeps its size when an answer is explained, unless the words need the room."""
    foot = _foot(asked, width - 4)
    room = max(height - max(len(foot), 8 if height > 19 else 3), 0)
    felt = _felt(asked, width, room)[:room]
    felt = blank((room - len(felt)) // 2) + felt
    felt = [row.apply_style(palette.FELT) for row in centred(felt + blank(room - len(felt)), width)]
    return (felt + centred(blank(min((height - room - len(foot)) // 2, 2)) + foot, width))[-height:]


def _felt(asked: Asked, width: int, height: int) -> Rows:
    question = asked.question
    top = [line((question.why, palette.SOFT)), *balanced(question.setting, palette.GOLD, width - 2), line()]
    room = height - len(top)
    if question.tray is not None:
        return top + _tray(question.tray, min(room - 1, 14))
    if question.dealer:
        return top + _hands([(tr("You"), question.cards), (tr("Dealer"), (question.dealer, None))], width - 2, room)
    if question.cards:
        return top + _hands([("", question.cards)], width - 2, room)
    if not question.flash:
        return top[:-1]
    if not asked.flashed:
        size = _largest(room)
        return [*top, *place(size), line(("" if asked.flashed is None else tr("Ready..."), palette.SOFT))]
    # Two like cards in a row are told apart by a step to the side.
    label = tr("{number} of {total}", number=asked.flashed, total=len(question.flash))
    card = _hands([(label, [question.flash[asked.flashed - 1]])], width, room)
    return top + [line("  ", row) if asked.flashed % 2 else line(row, "  ") for row in card]


def _largest(height: int) -> int:
    return max((size for size, (_, rows) in enumerate(SIZES) if rows < height), default=0)


def _hands(hands: Sequence[tuple[str, Sequence[Card | None]]], width: int, height: int) -> Rows:
    for size in reversed(range(_largest(height) + 1)):
        pictures = [(next(fans(cards, size)), label) for label, cards in hands]
        labelled = [[*rows, *centred([line((label, palette.SOFT))], width_of(rows))] for rows, label in pictures]
        if width_of(whole := beside(labelled, gap=8 if size > 1 else 3)) <= width:
            break
    return whole


def _tray(share: float, height: int) -> Rows:
    """The whole shoe would fill it to the brim."""
    eighths = round(share * height * 8)
    levels = (_EIGHTHS[min(max(eighths - 8 * row, 0), 8)] for row in reversed(range(height)))
    side = ("│", palette.SOFT)
    rows = [line(side, level * _TRAY_WIDTH, side) for level in levels]
    return [*rows, line((f"╰{'─' * _TRAY_WIDTH}╯", palette.SOFT))]


def _foot(asked: Asked, width: int) -> Rows:
    question, feedback = asked.question, asked.feedback
    if feedback:
        verdict = line((f" {feedback.words} ", palette.LIT_WON if feedback.right else palette.LIT_LOST))
        styles = (palette.BOLD, palette.PLAIN, palette.GREY)
        reasons = [
            row
            for reason, style in zip(feedback.reasons, styles, strict=False)
            for row in balanced(stable_width(reason), style, width)
        ]
        return [verdict] if feedback.right else [verdict, *reasons, line(), draw_button(Button("enter", tr("Next")))]
    remark = balanced(stable_width(asked.remark), palette.LOST, width)
    if asked.flashed is not None:
        return remark
    words = balanced(stable_width(question.words), palette.BOLD, width)
    if not question.choices:
        field = line((stable_width(asked.typed), palette.GOLD), (" ", palette.LIT), " " * (4 - len(asked.typed)))
        return [*words, line(), joined([field, draw_button(Button("enter", trc("button", "Answer")))], "  "), *remark]
    buttons = [Button(choice.key, choice.label) for choice in question.choices]
    rows = (joined([draw_button(button, pad) for button in buttons], f" {pad}") for pad in (" ", ""))
    return [*words, line(), fitting(width, *rows), *remark]
