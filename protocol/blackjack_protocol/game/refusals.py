"""The checks on a bet or a move, each with the reason that it gives."""

from collections.abc import Mapping
from typing import Any

from ..cards import hand_value
from ..errors import Refusal, quoted
from ..events import Move, Side
from ..rules import SIDE_BETS, Rules, show_stakes
from ..text import Lazy, lazy_money, lazy_tr, lazy_trc, lazy_trn, listed, sentences, show_money, tr, trn
from .moves import is_pair, legal_moves, may_double, may_rebuy
from .people import seat_name
from .state import Seat, State, Turn

_MOVES: dict[Move, tuple[Lazy, Lazy]] = {
    "hit": (lazy_trc("typed move", "hit"), lazy_tr("You cannot hit now.")),
    "stand": (lazy_trc("typed move", "stand"), lazy_tr("You cannot stand now.")),
    "double": (lazy_trc("typed move", "double"), lazy_tr("You cannot double now.")),
    "split": (lazy_trc("typed move", "split"), lazy_tr("You cannot split now.")),
    "surrender": (lazy_trc("typed move", "surrender"), lazy_tr("You cannot surrender now.")),
    "insure": (lazy_trc("typed move", "insure"), lazy_tr("No insurance is on offer now.")),
    "decline": (lazy_trc("typed move", "decline"), lazy_tr("No insurance is on offer now.")),
}


def typed_word(move: Move) -> Lazy:
    return _MOVES[move][0]


def check_turn(state: State, seat: Seat | None, number: int | None = None) -> Turn:
    """The open turn, if it is this seat's and the one that the player means."""
    turn = state.turn
    if number is not None and (turn is None or turn.turn != number):
        raise Refusal("stale_turn", lazy_tr("That turn is over. Look at the table again before you move."))
    if turn is None:
        raise Refusal("wrong_phase", lazy_tr("No hand is being played. Place a bet first."))
    if seat is None or turn.seat != seat.seat:
        raise Refusal(
            "not_your_turn", lazy_tr("It is {name}'s turn. Wait for yours.", name=Lazy(seat_name, state, turn.seat))
        )
    return turn


def check_move(state: State, turn: Turn, move: Move) -> None:
    if move not in turn.moves:
        moves = Lazy(listed, list(map(typed_word, turn.moves)))
        raise Refusal(
            "illegal_move", Lazy(why_not, state, turn, move), lazy_tr("Your moves are: {moves}.", moves=moves)
        )


def why_not(state: State, turn: Turn, move: Move) -> str:
    """What refuses a move, with the reason where the cards alone do not show it."""
    seat, rules, reason = state.seat(turn.seat), state.rules, ""
    hand, hands = seat.hands[turn.hand], seat.hands_with(turn.hand)
    if "insure" in turn.moves:
        reason = tr("Insurance comes first.")
    elif "decline" in turn.moves:
        reason = tr("First say whether you surrender.")
    elif move in legal_moves(rules, hand.cards, hands, up=state.dealer[0]):
        stake, funds = show_money(hand.bet), show_money(seat.funds)
        reason = tr("It takes another {stake}, and your funds are only {funds}.", stake=stake, funds=funds)
    elif hands > 1 and hand.cards[0][0] == "A":
        reason = tr("That is not allowed with a split ace.")
    elif move == "double" and len(hand.cards) == 2 and rules.double:
        only = tr("This table allows it only on hard {totals}.", totals=rules.double_on)
        reason = tr("That is not allowed after a split.") if may_double(rules, *hand_value(hand.cards)) else only
    elif move == "split" and hands > 1 and len(hand.cards) == 2 and is_pair(rules, *hand.cards):
        reason = trn("This table allows only {count} hand.", "This table allows only {count} hands.", rules.max_hands)
    return sentences(_MOVES[move][1], reason)


def check_bet(rules: Rules, amount: int) -> None:
    if not rules.takes_bet(amount):
        stakes = Lazy(show_stakes, rules)
        if rules.bet_choices:
            raise Refusal("bad_bet", lazy_tr("This table takes bets of {stakes}.", stakes=stakes))
        raise Refusal("bad_bet", lazy_tr("This table takes bets of {stakes}, in whole dollars.", stakes=stakes))


def check_no_bet(seat: Seat) -> None:
    if seat.bet:
        raise Refusal(
            "wrong_phase", lazy_tr("You have already bet {amount}. Wait for the deal.", amount=lazy_money(seat.bet))
        )


def check_spots(rules: Rules, spots: int) -> None:
    if not 1 <= spots <= rules.spots:
        most = lazy_trn("You may play {count} hand here.", "You may play up to {count} hands here.", rules.spots)
        raise Refusal("bad_bet", most)


def checked_side(rules: Rules, amount: int, stakes: Mapping[Any, int]) -> Side | None:
    """The side bets that go with a bet of `amount`. A stake of 0 is none."""
    for name, stake in stakes.items():
        if name not in rules.side_bets and stake:
            raise Refusal("bad_bet", lazy_tr("This table has no side bet {typed}.", typed=quoted(name)))
        if stake % 100 or not 0 <= stake <= amount:
            most = lazy_tr("A side bet is whole dollars, up to your bet of {amount}.", amount=lazy_money(amount))
            raise Refusal("bad_bet", most)
    return Side(*(stakes.get(name, 0) for name in SIDE_BETS)) if any(stakes.values()) else None


def check_funds(state: State, seat: Seat, amount: int) -> None:
    if amount > seat.funds:
        cure = lazy_tr("Rebuy to play on.") if may_rebuy(state, seat) else lazy_tr("Bet less.")
        raise Refusal("insufficient_funds", lazy_tr("You have only {funds}.", funds=lazy_money(seat.funds)), cure)
