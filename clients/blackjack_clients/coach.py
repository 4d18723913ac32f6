"""Teaching from the advisor's figures: the words of a hint, the price of a mistake, and a sitting's tally."""

import asyncio
import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from blackjack_protocol import BlackjackError, Commit, State
from blackjack_protocol import events as e
from blackjack_protocol.events import Move
from blackjack_protocol.money import show_money
from blackjack_protocol.moves import chosen_move
from blackjack_protocol.names import printable
from blackjack_protocol.replies import Advice
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.wording import plural

from .library.client import Table
from .library.updates import Committed

RECOMMENDED, VALUES = "The recommended strategy is to:", "Expected value per $1 bet:"
_WAIT_SECONDS = 5


class Hints(StrEnum):
    BEFORE = "before"
    AFTER = "after"
    OFF = "off"


class Advised(Protocol):
    """A server's `Advice`, or the advisor's own answer."""

    @property
    def best(self) -> Move: ...
    @property
    def ev(self) -> Mapping[Move, float]: ...
    @property
    def reason(self) -> str: ...


def show_values(advice: Advised) -> str:
    """`Stand -0.154, Hit -0.364`, best first."""
    ranked = sorted(advice.ev, key=lambda move: (move != advice.best, -advice.ev[move]))
    return ", ".join(f"{MOVES[move].label} {advice.ev[move]:+z.3f}" for move in ranked)


def hint(advice: Advised) -> list[str]:
    """The recommendation, each move's value, and the reason."""
    return [
        f"{RECOMMENDED} {MOVES[advice.best].label}",
        f"  {VALUES} {show_values(advice)}",
        f"  {printable(advice.reason)}",
    ]


def is_best(advice: Advised, move: Move) -> bool:
    """A move that ties with the recommended one is as good."""
    return advice.ev[advice.best] - advice.ev[move] < 1e-9


def mistake_cost(state: State, advice: Advised, move: Move) -> int:
    """The cents that `move` gives up on average in the open turn of `state`. A near tie can round to 0."""
    assert state.turn
    bet = state.seat(state.turn.seat).hands[state.turn.hand].bet
    return round((advice.ev[advice.best] - advice.ev[move]) * bet)


def correction(advice: Advised, move: Move, cents: int) -> str:
    """What a mistake cost, and why."""
    cost = show_money(cents) if cents else "less than a cent"
    better = f"{MOVES[advice.best].label} was better than {MOVES[move].label}"
    return f"{better}: that mistake cost {cost} on average. {printable(advice.reason)}"


@dataclass
class Tally:
    """One player's sitting. Set `advice` before sending each move, and pass every commit to `follow`."""

    player: str
    advice: Advice | None = None
    hands: int = 0
    net: int = 0
    moves: int = 0
    best_moves: int = 0
    cost: int = 0

    def follow(self, before: State, commit: Commit) -> str | None:
        """Count a commit, given the state before it. Returns the correction if it holds a mistake."""
        for event in commit.events:
            if isinstance(event, e.Settled):
                for result in event.seats:
                    if result.player == self.player:
                        self.hands += sum(hand.seat == result.seat for hand in event.hands)
                        self.net += result.net
        advice, move = self.advice, chosen_move(commit)
        if not (advice and move and move in advice.ev and before.turn and before.turn.turn == advice.turn):
            return None
        self.moves += 1
        if is_best(advice, move):
            self.best_moves += 1
            return None
        cents = mistake_cost(before, advice, move)
        self.cost += cents
        return correction(advice, move, cents)

    def summary(self) -> list[str]:
        """What to say on leaving: nothing, if nothing was played."""
        if not (self.hands or self.moves):
            return []
        played, result = f"You played {plural(self.hands, 'hand')}", f"Result: {show_money(self.net, signed=True)}"
        if not self.moves:
            return [f"{played}. {result}."]
        # Rounded down, so that only faultless play reads as 100%.
        share = f"{self.best_moves:,} of {plural(self.moves, 'decision')} ({100 * self.best_moves // self.moves}%)"
        rest = show_money(self.net + self.cost, signed=True)
        return [
            f"{played}, and made the best move in {share}.",
            f"{result}. Mistakes cost {show_money(self.cost)}; the rest, {rest}, was luck and the house edge.",
        ]


class Coach:
    """One player's hints. Play never depends on them: advice that fails or is late is left out."""

    def __init__(self, player: str, hints: Hints) -> None:
        self.tally = Tally(player)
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
                    self.tally.advice = await table.advise()

    def advice_for(self, turn: int) -> Advice | None:
        """What to show before the move."""
        advice = self.tally.advice
        return advice if self.hints is Hints.BEFORE and advice and advice.turn == turn else None

    def follow(self, update: Committed) -> str | None:
        """Keep count, and return any correction to show after the move."""
        words = self.tally.follow(update.before, update.commit)
        return words if self.hints is Hints.AFTER else None

    def change_table(self) -> None:
        """Each table numbers its own turns."""
        self.tally.advice, self._asked_in = None, 0

    def summary(self) -> list[str]:
        return [] if self.hints is Hints.OFF else self.tally.summary()

    def _wanted(self, table: Table) -> bool:
        return self.hints is not Hints.OFF and table.state.rules.advice
