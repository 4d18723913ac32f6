"""What the line client asks next, and what each answer does."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from blackjack_protocol import BadInput, State
from blackjack_protocol.cards import show_cards
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.moves import INSURANCE_MOVES
from blackjack_protocol.game.state import Turn
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, listed, sentences, show_money, tr
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.view.counts import ASK
from blackjack_protocol.view.moves import keyed_label, typed_move
from blackjack_protocol.view.prompt import last_bet, prompt_for
from blackjack_protocol.view.wording import show_hand
from blackjack_protocol.wire.scenes import Prompt

from ...coach.table_count import TableCount
from ...library.client import Table
from ...library.updates import Committed
from ..tty import YES_OR_NO

QUIT = ("q", "quit", "exit", "leave")


class Quit(Exception):
    """The player wants to leave."""


class Question(NamedTuple):
    key: tuple[str, int]
    """Equal keys are the same question, still open."""
    prompt: str
    answer: Callable[[str], Awaitable[object]]
    """Takes the answer in lower case. Raises `BadInput` or `Refusal` if it must be asked again."""
    context: str | None = None
    pair_kept: bool = False
    """The player has said no to a split, so it is not among the moves offered."""


class Questions:
    """Only a person `at_keyboard` is asked to think again: a script's answers must meet the questions it expects."""

    def __init__(self, table: Table, *, at_keyboard: bool = False) -> None:
        self._table, self._at_keyboard = table, at_keyboard
        self._last_bet = last_bet(table.state, table.client.player)
        self._pair_kept_in = 0
        self._doubted: tuple[int, Move] | None = None

    def follow(self, update: Committed) -> None:
        for _, _, state in transitions(update.before, update.commit):
            self._last_bet = last_bet(state, self._table.client.player, self._last_bet)

    def current(self) -> Question | None:
        table, state = self._table, self._table.state
        prompt = prompt_for(state, table.client.player)
        match prompt.kind:
            case "sit" if table.seat is None:
                return Question(("sit", 0), tr("You have no seat. Sit down again? (Y/N)"), _or_quit(table.join, "join"))
            case "move" if state.turn:
                return self._decision(prompt, state.turn)
            case "rebuy" if state.phase == "betting":
                words = sentences(prompt.words, tr("{choice}? (Y/N)", choice=prompt.choices[0].label))
                return Question(("rebuy", state.round), words, _or_quit(table.rebuy, "rebuy"))
            case "bet":
                return self._wager(prompt.number)
            case _:
                return None

    def _wager(self, number: int) -> Question:
        async def answer(text: str) -> None:
            if not (text or self._last_bet):
                raise BadInput(lazy_tr("There is no last wager to repeat yet. Type an amount, such as 10."))
            seat = self._table.seat
            amount = parse_bet(text, self._table.state.rules, seat.funds if seat else 0) if text else self._last_bet
            await self._table.bet(amount, round=number)

        words = tr("Your wager ({stakes}):", stakes=(stakes := show_stakes(self._table.state.rules)))
        if self._last_bet:
            words = tr("Your wager ({stakes}; Enter for {amount}):", stakes=stakes, amount=show_money(self._last_bet))
        return Question(("bet", number), words, answer)

    def _decision(self, prompt: Prompt, turn: Turn) -> Question:
        state = self._table.state
        seat = state.seat(turn.seat)
        cards = seat.hands[turn.hand].cards
        shown = {
            "hand": show_hand(cards),
            "dealer": show_cards(state.dealer),
            "n": turn.hand + 1,
            "of": len(seat.hands),
        }
        if len(seat.hands) > 1:
            context = tr("Your hand {n} of {of}: {hand} against the dealer's {dealer}.", **shown)
        else:
            context = tr("Your hand: {hand} against the dealer's {dealer}.", **shown)

        async def insure(text: str) -> None:
            move = typed_move(text)
            takes = move == "insure" or (move != "decline" and _yes(text, "i"))
            await self._move("insure" if takes else "decline", turn)

        async def split(text: str) -> None:
            move = typed_move(text)
            if self._at_keyboard and move in offered:
                self._pair_kept_in = turn.turn
                await choose(text)
            elif move == "split" or _yes(text):
                await self._move("split", turn)
            elif offered == ["stand"]:
                await self._move("stand", turn)
            self._pair_kept_in = turn.turn

        async def choose(text: str) -> None:
            move = typed_move(text)
            if move is None or move in INSURANCE_MOVES:
                moves = listed(offered)
                raise BadInput(
                    lazy_tr("{text} is no move. Type a letter or a word: {moves}.", text=quoted(text), moves=moves)
                )
            if self._at_keyboard and doubts.get(move):
                self._doubted = (turn.turn, move)
            else:
                await self._move(move, turn)

        async def confirm(move: Move, text: str) -> None:
            meant = typed_move(text)
            self._doubted = None
            if meant == move or text in ("y", "yes"):
                await self._move(move, turn)
            elif meant and meant not in INSURANCE_MOVES:
                await choose(text)

        offered = [move for move in turn.moves if move != "split"]
        doubts = {choice.action: choice.confirm for choice in prompt.choices}
        if self._doubted and self._doubted[0] == turn.turn:
            # It shares the key of the question that it interrupts, so the hand and the hint are not told again.
            move = self._doubted[1]
            return Question(("move", turn.turn), sentences(doubts[move], YES_OR_NO), partial(confirm, move))
        if "insure" in turn.moves:
            return Question(("insure", turn.turn), sentences(prompt.words, YES_OR_NO), insure, context)
        if "split" in turn.moves and self._pair_kept_in != turn.turn:
            return Question(("split", turn.turn), tr("Split {cards}? (Y/N)", cards=show_cards(cards)), split, context)
        words, pair_kept = tr("{moves}?", moves=listed(map(keyed_label, offered))), "split" in turn.moves
        return Question(("move", turn.turn), words, choose, None if pair_kept else context, pair_kept)

    async def _move(self, move: Move, turn: Turn) -> None:
        await self._table.move(move, turn=turn.turn)


def _yes(text: str, *yes: str) -> bool:
    if text not in ("y", "yes", "n", "no", *yes):
        raise BadInput(lazy_tr("{text} is neither yes nor no. Type Y or N.", text=quoted(text)))
    return text in ("y", "yes", *yes)


def _or_quit(action: Callable[[], Awaitable[object]], word: str) -> Callable[[str], Awaitable[None]]:
    async def answer(text: str) -> None:
        if not _yes(text, word):
            raise Quit
        await action()

    return answer


def with_count(question: Question | None, count: TableCount | None, state: State) -> Question | None:
    """The question with the count above it or, before some bets, the question of the count in its place."""
    if not (question and count):
        return question

    async def answer(text: str) -> None:
        count.answer(state, text)

    if question.key[0] == "bet" and count.asks(state):
        return Question(("count", state.round), sentences(ASK, tr("(Enter passes)")), answer)
    if question.key[0] == "bet" or question.context:
        return question._replace(context="\n".join(filter(None, (*count.lines(state), question.context))))
    return question
