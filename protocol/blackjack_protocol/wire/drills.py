"""A drill as it is drawn: a question, the word on an answer, and the learner's progress."""

from typing import Literal

from msgspec import Struct

from ..cards import Card

Kind = Literal["strategy", "count", "index"]
Skill = Literal["values", "running", "decks", "true"]
Stage = Literal["new", "missed", "learning", "known", "mastered"]


class Answer(Struct, frozen=True, gc=False):
    answer: str
    key: str
    label: str


class Question(Struct, frozen=True, gc=False, omit_defaults=True):
    """With no `choices`, the answer is a number. `ticket` is all that it takes to mark the answer.

    `flash` is shown a card at a time and then hidden. `tray` is the share of the shoe that has been dealt.
    """

    ticket: str
    words: str
    setting: str = ""
    why: str = ""
    cards: tuple[Card, ...] = ()
    dealer: Card | None = None
    flash: tuple[Card, ...] = ()
    tray: float | None = None
    choices: tuple[Answer, ...] = ()


class Feedback(Struct, frozen=True, gc=False):
    right: bool
    answer: str
    words: str
    reasons: tuple[str, ...]


class Square(Struct, frozen=True, gc=False):
    text: str
    stage: Stage


class Line(Struct, frozen=True, gc=False):
    label: str
    squares: tuple[Square, ...]


class Grid(Struct, frozen=True, gc=False):
    title: str
    heads: tuple[str, ...]
    rows: tuple[Line, ...]


class Legend(Struct, frozen=True, gc=False):
    stage: Stage
    sign: str
    label: str
    count: int


class Day(Struct, frozen=True, gc=False):
    day: str
    asked: int
    percent: int


class Mastery(Struct, frozen=True, gc=False):
    words: tuple[str, ...]
    grids: tuple[Grid, ...]
    legend: tuple[Legend, ...]
    days: tuple[Day, ...]
