"""What a player may do now."""

from bisect import bisect
from collections.abc import Mapping
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from ..cards import hand_value
from ..events import Move
from ..game.hosting import is_kicked, promised_seat
from ..game.moves import awaited, insurance_price, may_bet, may_plan, may_rebuy, moves_of
from ..game.payouts import at_stake
from ..game.people import seat_names
from ..game.refusals import typed_word
from ..game.state import Seat, State, Turn
from ..rules import Rules
from ..text import LANGUAGE, Language, lazy_tr, listed, one_of, sentences, show_money, tr
from ..wire.scenes import Choice, Prompt
from .moves import MOVES, second_thought, words_for
from .wording import TIME_RAN_OUT

_NUMBER = attrgetter("seat")
_ROUND_SUMS = sorted(dollars * 10**power for power in range(2, 9) for dollars in (5, 10, 25))


def prompt_for(state: State, me: str | None) -> Prompt:
    if state.kicked and is_kicked(state, me):
        return Prompt("wait", tr("You have been removed from this table. You can still watch."))
    if seat := state.seat_of(me):
        return prompt_at(LANGUAGE.get(), state, seat, seat_names(state))
    if promised_seat(state, me):
        return Prompt("wait", tr("A bot gives you its seat after this round."))
    if state.locked and me != state.host and not state.private:
        return _to_sit(tr("You are watching. The table is locked to newcomers."), tr("Try for a seat"))
    if len(state.seats) < state.rules.seats or any(other.bot for other in state.seats):
        return _to_sit(tr("You are watching."), tr("Take a seat"))
    return _to_sit(tr("You are watching. Every seat is taken."), tr("Try for a seat"))


def prompt_at(language: Language, state: State, seat: Seat, names: Mapping[int, str]) -> Prompt:
    """That of a seated player who was not kicked. It is the only kind that play changes."""
    turn = state.turn
    if turn and turn.seat == seat.seat:
        choices = _choices(language, hand_value(seat.hands[turn.hand].cards), turn.moves)
        return Prompt("move", question(state, turn) if "decline" in turn.moves else "", choices, turn.turn)
    if seat.leaving:
        return _to_sit(tr("You leave after this round."), tr("Stay"))
    if not seat.bet:
        return _without_bet(language, state, seat)
    if state.phase == "betting":
        return _after_betting(language, at_stake(state, seat), *map(names.__getitem__, map(_NUMBER, awaited(state))))
    waiting = _waiting_for(language, names[turn.seat] if turn else "", seat.timed_out)
    if not may_plan(state, seat):
        return waiting
    plans = _choices(language, hand_value(seat.hands[0].cards), moves_of(state, seat, 0))
    return replace(waiting, number=state.round, plans=plans, planned=seat.planned)


def _without_bet(language: Language, state: State, seat: Seat) -> Prompt:
    rules = state.rules
    if may_bet(state, seat):
        funds = seat.funds if seat.funds < rules.max_bet else rules.max_bet
        return _to_bet(language, rules, funds, seat.sitting_out, state.round + 1)
    if may_rebuy(state, seat):
        rebuy = Choice("rebuy", "enter", tr("Rebuy to {amount}", amount=show_money(rules.starting_funds)))
        low = lazy_tr("You have {funds}, and the smallest bet is {least}.")
        words = low(funds=show_money(seat.funds), least=show_money(rules.smallest_bet))
        return Prompt("rebuy", words if seat.funds else tr("You are out of money."), (rebuy,))
    if seat.sitting_out:
        return _to_sit(tr("You are sitting out."), tr("Play the next round"))
    return Prompt("wait", tr("A round is being played. You are in the next one."))


@lru_cache(maxsize=8192)
def _waiting_for(_: Language, name: str, timed_out: bool) -> Prompt:
    words = name and tr("Waiting for {name}.", name=name)
    return Prompt("wait", sentences(tr("{headline}.", headline=TIME_RAN_OUT), words) if timed_out else words)


@lru_cache(maxsize=8192)
def _after_betting(_: Language, stake: int, *late: str) -> Prompt:
    waiting = late and tr("Waiting for {names}.", names=listed(late))
    return Prompt("wait", sentences(tr("You bet {amount}.", amount=show_money(stake)), waiting))


@lru_cache(maxsize=4096)
def _to_bet(_: Language, rules: Rules, funds: int, sitting_out: bool, round: int) -> Prompt:
    chips = _chips(rules, funds)
    most = chips[-1] if rules.bet_choices else funds // 100 * 100
    words = tr("Sitting out. Your bet:") if sitting_out else tr("Your bet:")
    return Prompt("bet", words, (), round, chips, rules.smallest_bet, most, bool(rules.bet_choices), rules.spots)


@lru_cache(maxsize=4096)
def _chips(rules: Rules, funds: int) -> tuple[int, ...]:
    return tuple(amount for amount in suggested_bets(rules) if amount <= funds)


@lru_cache(maxsize=4096)
def _choices(_: Language, value: tuple[int, bool], moves: tuple[Move, ...]) -> tuple[Choice, ...]:
    return tuple(
        Choice(move, MOVES[move].key, words_for(move, moves).label, second_thought(value, move)) for move in moves
    )


def _to_sit(words: str, label: str) -> Prompt:
    return Prompt("sit", words, (Choice("join", "j", label),))


def question(state: State, turn: Turn) -> str:
    """`Hit, stand or double?`"""
    seat = state.seat(turn.seat)
    if "insure" in turn.moves:
        return tr("Insurance for {amount}?", amount=show_money(insurance_price(seat)))
    if "decline" in turn.moves:
        return tr("Surrender now, before the dealer looks for blackjack?")
    moves = [typed_word(move) for move in turn.moves]
    if len(seat.hands) > 1:
        return tr("Hand {number}: {moves}?", number=turn.hand + 1, moves=one_of(moves))
    return tr("{moves}?", moves=one_of([MOVES[turn.moves[0]].label, *moves[1:]]))


def suggested_bets(rules: Rules, most: int = 5) -> list[int]:
    """The table's own choices, or else its smallest bet and the round sums above it."""
    usual = [rules.min_bet, *_ROUND_SUMS[bisect(_ROUND_SUMS, rules.min_bet) :]][:most]
    return [amount for amount in sorted(set(rules.bet_choices or usual)) if rules.takes_bet(amount)]


def usual_bet(rules: Rules, last: int | None, funds: int) -> int:
    """The last amount again, or the smallest bet where there was none or it can no longer be bet."""
    return last if last and last <= funds and rules.takes_bet(last) else rules.smallest_bet
