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
from blackjack_protocol.game.refusals import typed_word
from blackjack_protocol.game.state import Turn
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, listed, sentences, tr
from blackjack_protocol.view.counts import ASK
from blackjack_protocol.view.moves import MOVES, keyed_label, typed_move
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.wording import show_hand
from blackjack_protocol.wire.scenes import Prompt

from ...coach.table_count import TableCount
from ...library.client import Table
from ...library.updates import Committed
from ..layouts import latin, meaning_of
from ..stakes import last_stake, place, show_stake, typed_stake
from ..tty import YES_OR_NO, yes_or_no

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
        self._last_bet = last_stake(table.state, table.client.player)
        self._pair_kept_in = 0
        self._doubted: tuple[int, Move] | None = None

    def follow(self, update: Committed) -> None:
        for _, _, state in transitions(update.before, update.commit):
            self._last_bet = last_stake(state, self._table.client.player, self._last_bet)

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
            if not (stake := typed_stake(self._table, text) if text else self._last_bet):
                raise BadInput(lazy_tr("There is no last wager to repeat yet. Type an amount, such as 10."))
            await place(self._table, stake, number)

        words = tr("Your wager ({stakes}):", stakes=(stakes := show_stakes(self._table.state.rules)))
        if self._last_bet:
            words = tr("Your wager ({stakes}; Enter for {amount}):", stakes=stakes, amount=show_stake(self._last_bet))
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

        async def before_the_peek(text: str) -> None:
            offer = turn.moves[0]
            await self._move(offer if _takes(text, offer, "i" if offer == "insure" else "r") else "decline", turn)

        async def split(text: str) -> None:
            # In Spanish, an s here is as likely a yes as a stand.
            if move_in(text) in offered and yes_or_no(text) is not None:
                raise BadInput(lazy_tr("{text} is neither yes nor no. Type Y or N.", text=quoted(text)))
            if move_in(text) in offered:
                self._pair_kept_in = turn.turn
                await choose(text)
            elif _takes(text, "split", "p"):
                await self._move("split", turn)
            elif offered == ["stand"]:
                await self._move("stand", turn)
            self._pair_kept_in = turn.turn

        async def choose(text: str) -> None:
            move = move_in(text)
            if move is None or move in INSURANCE_MOVES:
                moves = listed(map(typed_word, offered))
                raise BadInput(
                    lazy_tr("{text} is no move. Type a letter or a word: {moves}.", text=quoted(text), moves=moves)
                )
            if self._at_keyboard and doubts.get(move):
                self._doubted = (turn.turn, move)
            else:
                await self._move(move, turn)

        async def confirm(move: Move, text: str) -> None:
            meant = move_in(text)
            self._doubted = None
            if meant == move or (yes_or_no(text) and meant in (None, "insure")):
                await self._move(move, turn)
            elif meant and meant not in INSURANCE_MOVES:
                await choose(text)

        offered = [move for move in turn.moves if move != "split"]
        doubts = {choice.action: choice.confirm for choice in prompt.choices}
        if self._doubted and self._doubted[0] == turn.turn:
            # It shares the key of the question that it interrupts, so the hand and the hint are not told again.
            move = self._doubted[1]
            return Question(("move", turn.turn), sentences(doubts[move], YES_OR_NO), partial(confirm, move))
        if "decline" in turn.moves:
            if "insure" in turn.moves and len(seat.hands) > 1:
                hands = listed(show_hand(hand.cards) for hand in seat.hands)
                context = tr("Your hands: {hands} against the dealer's {dealer}.", hands=hands, dealer=shown["dealer"])
            return Question(("offer", turn.turn), sentences(prompt.words, YES_OR_NO), before_the_peek, context)
        if "split" in turn.moves and self._pair_kept_in != turn.turn:
            return Question(("split", turn.turn), tr("Split {cards}? (Y/N)", cards=show_cards(cards)), split, context)
        words, pair_kept = tr("{moves}?", moves=listed(map(keyed_label, offered))), "split" in turn.moves
        return Question(("move", turn.turn), words, choose, None if pair_kept else context, pair_kept)

    async def _move(self, move: Move, turn: Turn) -> None:
        await self._table.move(move, turn=turn.turn)


def move_in(text: str) -> Move | None:
    """A word in English or the player's language, or a move's key on any layout."""
    if len(text) > 1 or text.isascii() or not latin(text).isascii():
        return typed_move(text) or typed_move(latin(text))
    keys = {words.key: move for move, words in MOVES.items()}
    return meaning_of(text, keys, {words.label: move for move, words in MOVES.items()})


def _takes(text: str, offer: Move, key: str) -> bool:
    """The answer to an offer: yes or no, or the move by its name."""
    if yes_or_no(text) is None and len(text) > 1 and move_in(text) in (offer, "decline"):
        return move_in(text) == offer
    return _yes(text, key)


def _yes(text: str, also: str) -> bool:
    if (answer := yes_or_no(text)) is None and latin(text) != also:
        raise BadInput(lazy_tr("{text} is neither yes nor no. Type Y or N.", text=quoted(text)))
    return answer is not False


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
