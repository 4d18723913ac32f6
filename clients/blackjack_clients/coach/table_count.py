"""The count at a real table: shown all the time, or hidden and asked for now and then."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from blackjack_protocol import Rules, State
from blackjack_protocol.cards import Card
from blackjack_protocol.game.counting import System
from blackjack_protocol.text import show_number, trn
from blackjack_protocol.view.counts import NO_ADVICE, count_words, on_guess, shuffle_news, time_to_ask

RoundValue = Callable[[Rules, Sequence[Card]], float]


class TableCount:
    def __init__(self, system: System, round_value: RoundValue, *, asking: bool = False) -> None:
        self._system, self._round_value, self._asking = system, round_value, asking
        self._priced: tuple[str, int] | None = None
        self._edge: float | None = None
        self._answered: tuple[str, int] | None = None
        self._verdict: list[str] = []
        self.asked = self.right = 0

    def unpriced(self, state: State) -> bool:
        return state.phase == "betting" and state.rules.advice and self._priced != _moment(state)

    def pricing(self, state: State) -> Callable[[], Awaitable[None]]:
        """The job of working out the next round's edge. It uses a thread, as the first under any rules is slow."""
        moment = self._priced = _moment(state)
        self._edge = None

        async def price() -> None:
            edge = await asyncio.to_thread(self._round_value, state.rules, state.cards_out)
            if self._priced == moment:
                self._edge = edge

        return price

    def asks(self, state: State) -> bool:
        return self._asking and state.rules.advice and time_to_ask(state) and self._answered != _moment(state)

    def answer(self, state: State, text: str) -> None:
        """An empty answer passes. Raises `BadInput`."""
        self._verdict = []
        if text:
            feedback = on_guess(state, self._system, text)
            self.asked, self.right, self._verdict = self.asked + 1, self.right + feedback.right, [feedback.words]
        self._answered = _moment(state)

    def lines(self, state: State) -> list[str]:
        """While the learner keeps the count, only the news of a shuffle."""
        if not state.rules.advice:
            return [str(NO_ADVICE)]
        words = count_words(state, self._system, self._edge if self._priced == _moment(state) else None)
        shown = [*self._verdict, words] if not self._asking or self._answered == _moment(state) else []
        return [*filter(None, [shuffle_news(state)]), *shown]

    def summary(self) -> list[str]:
        words = trn(
            "You had the count right {right} of {count} time.",
            "You had the count right {right} of {count} times.",
            self.asked,
            right=show_number(self.right),
        )
        return [words] if self.asked else []


def _moment(state: State) -> tuple[str, int]:
    return state.shoe.commitment, len(state.shoe.seen)
