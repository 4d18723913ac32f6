"""What the line client asks next, and what each answer does."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from blackjack_protocol import BadInput
from blackjack_protocol.cards import show_cards
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.money import parse_money, show_money
from blackjack_protocol.moves import insurance_price
from blackjack_protocol.state import Turn
from blackjack_protocol.wording import show_hand, show_stakes

from ...library.table import Table

_CHOICES: dict[Move, tuple[str, str]] = {
    "hit": ("h", "(H)it"),
    "stand": ("s", "(S)tand"),
    "double": ("d", "(D)ouble"),
    "split": ("p", "S(p)lit"),
    "surrender": ("r", "Su(r)render"),
}


class Quit(Exception):
    """The player wants to leave."""


class Question(NamedTuple):
    key: tuple[str, int]
    """Equal keys are the same question, still open."""
    prompt: str
    answer: Callable[[str], Awaitable[object]]
    """Takes the answer in lower case. Raises `BadInput` or `Refusal` if it must be asked again."""
    context: str | None = None


class Questions:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._last_bet: int | None = None
        self._pair_kept_in = 0

    def current(self) -> Question | None:
        table, state = self._table, self._table.state
        if table.seat is None:
            return Question(("sit", 0), "You have no seat. Sit down again? (Y/N)", _or_quit(table.join))
        if turn := table.turn:
            return self._decision(turn)
        if table.may_rebuy and state.phase == "betting":
            prompt = f"You are out of money. Rebuy to {show_money(state.rules.starting_funds)}? (Y/N)"
            return Question(("rebuy", state.round), prompt, _or_quit(table.rebuy))
        return self._wager(state.round + 1) if table.may_bet else None

    def _wager(self, number: int) -> Question:
        async def answer(text: str) -> None:
            if not text and self._last_bet is None:
                raise BadInput("There is no last wager to repeat yet. Type an amount, such as 10.")
            amount = parse_money(text.removeprefix("bet ")) if text else self._last_bet or 0
            await self._table.bet(amount, round=number)
            self._last_bet = amount

        again = f"; Enter for {show_money(self._last_bet)}" if self._last_bet else ""
        return Question(("bet", number), f"Your wager ({show_stakes(self._table.state.rules)}{again}):", answer)

    def _decision(self, turn: Turn) -> Question:
        state = self._table.state
        seat = state.seat(turn.seat)
        cards = seat.hands[turn.hand].cards
        which = f" {turn.hand + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
        context = f"Your hand{which}: {show_hand(cards)} against the dealer's {show_cards(state.dealer)}."
        if turn.deadline:
            context += f" You have {max(round((turn.deadline - self._table.client.now()) / 1000), 0)} s."

        async def insure(text: str) -> None:
            await self._move("insure" if _yes(text, "i", "insure", no=("decline",)) else "decline", turn)

        async def split(text: str) -> None:
            if _yes(text, "p", "split"):
                await self._move("split", turn)
            self._pair_kept_in = turn.turn

        async def choose(text: str) -> None:
            for move, (letter, _) in _CHOICES.items():
                if text in (letter, move, "double down" if move == "double" else move):
                    return await self._move(move, turn)
            raise BadInput(f"{quoted(text)} is no move. Type a letter or a word: {', '.join(offered)}.")

        if "insure" in turn.moves:
            prompt = f"Insurance for {show_money(insurance_price(seat))}? (Y/N)"
            return Question(("insure", turn.turn), prompt, insure, context)
        if "split" in turn.moves and self._pair_kept_in != turn.turn:
            return Question(("split", turn.turn), f"Split {show_cards(cards)}? (Y/N)", split, context)
        offered = [move for move in turn.moves if move != "split"]
        prompt = ", ".join(_CHOICES[move][1] for move in offered) + "?"
        return Question(("move", turn.turn), prompt, choose, None if "split" in turn.moves else context)

    async def _move(self, move: Move, turn: Turn) -> None:
        await self._table.move(move, turn=turn.turn)


def _yes(text: str, *yes: str, no: tuple[str, ...] = ()) -> bool:
    if text not in ("y", "yes", "n", "no", *yes, *no):
        raise BadInput(f"{quoted(text)} is neither yes nor no. Type Y or N.")
    return text in ("y", "yes", *yes)


def _or_quit(action: Callable[[], Awaitable[object]]) -> Callable[[str], Awaitable[None]]:
    async def answer(text: str) -> None:
        if not _yes(text, action.__name__):
            raise Quit
        await action()

    return answer
