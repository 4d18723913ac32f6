"""Teaching from the advisor's figures: the words of a hint, the price of a mistake, and a sitting's tally."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from blackjack_protocol import BlackjackError, Commit, State
from blackjack_protocol import events as e
from blackjack_protocol.game.choices import planned_choices
from blackjack_protocol.game.moves import chosen_move
from blackjack_protocol.text import sentences, show_money, show_number, show_percent, tr, trn
from blackjack_protocol.text.names import printable
from blackjack_protocol.view.marks import STANDARDS, Advised, Totals, move_label, show_cost, values_line
from blackjack_protocol.wire.lessons import Lesson, Mark, Standard
from blackjack_protocol.wire.progress import Played
from blackjack_protocol.wire.replies import Advice

from ..library.client import Table
from ..library.updates import Committed
from .progress_file import ProgressFile
from .table_count import TableCount

_WAIT_SECONDS = 5


class Hints(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    OFF = "off"


class Study(NamedTuple):
    """What the player has set out to learn."""

    standard: Standard = "chart"
    system: str | None = None
    counting: TableCount | None = None
    review: Callable[[str], str] | None = None
    """The command that reviews the player's game at a table."""
    source: Callable[[str], str] | None = None
    """What that command calls a table."""
    lesson: Callable[[State], Lesson] | None = None
    """The marks for a planned move, which has no turn in which to ask the table."""


def hint(advice: Advised, note: str = "") -> list[str]:
    """The recommendation, each move's value, the reason, and any `note` on where the chart differs."""
    return [
        tr("The recommended strategy is to: {move}", move=move_label(advice, advice.best)),
        *(f"  {printable(words)}" for words in (values_line(advice), advice.reason, note) if words),
    ]


def note_of(advice: Advice) -> str:
    return advice.lesson.note if advice.lesson else ""


@dataclass
class Tally(Totals):
    """One player's sitting. Set `advice` before sending each move, and pass every commit to `follow`."""

    player: str
    advice: Advice | None = None
    standard: Standard = "chart"
    hands: int = 0
    net: int = 0

    def follow(self, before: State, commit: Commit) -> Mark | None:
        """Count a commit, given the state before it. Returns the mark if it holds the player's move."""
        for event in commit.events:
            if isinstance(event, e.Settled):
                for result in event.seats:
                    if result.player == self.player:
                        self.hands += sum(hand.seat == result.seat for hand in event.hands)
                        self.net += result.net
        advice, move = self.advice, chosen_move(commit)
        if not (advice and advice.lesson and move and before.turn and before.turn.turn == advice.turn):
            return None
        if mark := advice.lesson.marks.get(move):
            self.add(mark)
        return mark

    def summary(self) -> list[str]:
        """What to say on leaving: nothing, if nothing was played."""
        played = trn("You played {count} hand.", "You played {count} hands.", self.hands)
        result = tr("Result: {amount}.", amount=show_money(self.net, signed=True))
        if not self.decisions:
            return [sentences(played, result)] if self.hands else []
        right, cost = self.decisions - self.mistakes, self.shown
        best = trn(
            "You made the best move in {right} of {count} decision ({share}).",
            "You made the best move in {right} of {count} decisions ({share}).",
            self.decisions,
            right=show_number(right),
            share=show_percent(100 * right // self.decisions / 100),  # Only faultless play reads as 100%.
        )
        amounts = {"cost": show_money(cost), "rest": show_money(self.net + cost, signed=True)}
        rest = tr("Mistakes cost {cost}; the rest, {rest}, was luck and the house edge.", **amounts)
        lines = [sentences(played, best), sentences(result, rest)]
        if self.differed:
            shoe = trn(
                "That is by {standard}. In {count} decision the shoe favoured another move, by {amount}.",
                "That is by {standard}. In {count} decisions the shoe favoured another move, by {amount} in all.",
                self.differed,
                standard=STANDARDS[self.standard],
                amount=show_cost(self.hidden),
            )
            lines.insert(1, sentences(shoe, tr("That is no mistake.")))
        return lines


class Coach:
    """One player's hints. Play never depends on them: advice that fails or is late is left out."""

    def __init__(self, player: str, hints: Hints, study: Study | None = None) -> None:
        self._study = study or Study()
        self.tally, self.count = Tally(player, standard=self._study.standard), self._study.counting
        self._progress = ProgressFile()
        self._played_at = ""
        self.hints = hints
        self._asked_in = 0

    def due(self, table: Table) -> bool:
        """Whether the player has a turn on which advice is still to be asked."""
        return self._wanted(table) and table.turn is not None and table.turn.turn != self._asked_in

    async def ask(self, table: Table) -> None:
        # A table answers in order, so this reply comes before the commit of any move that follows it.
        if self._wanted(table):
            self._asked_in = table.state.last_turn
            with contextlib.suppress(TimeoutError, BlackjackError):
                async with asyncio.timeout(min(_WAIT_SECONDS, table.state.rules.turn_seconds / 3)):
                    self.tally.advice = await table.advise(self._study.standard, self._study.system)

    def advice_for(self, turn: int) -> Advice | None:
        """What to show before the move."""
        advice = self.tally.advice
        return advice if self.hints is Hints.BEFORE and advice and advice.turn == turn else None

    def follow(self, update: Committed) -> str | None:
        """Keep count, and return any correction to show after the move."""
        hands, table = self.tally.hands, update.commit.table
        marks = [*filter(None, [self.tally.follow(update.before, update.commit)]), *self._mark_plan(update)]
        with contextlib.suppress(BlackjackError):
            if self.tally.hands > hands and self._played_at != table:
                self._played_at = table
                if self._study.source:
                    with self._progress.changing() as progress:
                        progress.played = Played(self._study.source(table), self.tally.player)
            if slips := [mark.slip for mark in marks if mark.slip]:
                self._progress.learn(update.before.rules, slips)
        words = sentences(*(mark.words for mark in marks))
        return printable(words) if words and self.hints is Hints.AFTER else None

    def _mark_plan(self, update: Committed) -> Iterator[Mark]:
        lesson = self._study.lesson
        if lesson and self.hints is not Hints.OFF and update.before.rules.advice:
            for state, move in planned_choices(update.before, update.commit):
                if state.turn and state.seat(state.turn.seat).player == self.tally.player:
                    self.tally.add(mark := lesson(state).marks[move])
                    yield mark

    def change_table(self) -> None:
        """Each table numbers its own turns."""
        self.tally.advice, self._asked_in = None, 0

    def review_offer(self, table: str) -> str:
        review = self._study.review
        return tr("See how you played: {command}", command=printable(review(table))) if review else ""

    def summary(self) -> list[str]:
        tally = [] if self.hints is Hints.OFF else self.tally.summary()
        offer = [self.review_offer(self._played_at)] if self._study.review and self._played_at else []
        return [*self._progress.notices, *tally, *(self.count.summary() if self.count else ()), *offer]

    def _wanted(self, table: Table) -> bool:
        return self.hints is not Hints.OFF and table.state.rules.advice
