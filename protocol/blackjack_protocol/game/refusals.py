"""The checks on a bet or a move, each with the reason that it gives."""

from ..cards import hand_value
from ..errors import Refusal
from ..events import Move
from ..rules import Rules, show_stakes
from ..text import show_money
from .depth import waits_for_shoe
from .moves import _is_pair, legal_moves, may_double, may_rebuy
from .people import seat_name
from .state import Seat, State, Turn

SHOE_TOO_LOW = "The shoe is too low for one more player. You are in the next round, with a new shoe."


def check_turn(state: State, seat: Seat | None, number: int | None = None) -> Turn:
    """The open turn, if it is this seat's and the one that the player means."""
    turn = state.turn
    if number is not None and (turn is None or turn.turn != number):
        raise Refusal("stale_turn", "That turn is over. Look at the table again before you move.")
    if turn is None:
        raise Refusal("wrong_phase", "No hand is being played. Place a bet first.")
    if seat is None or turn.seat != seat.seat:
        raise Refusal("not_your_turn", f"It is {seat_name(state, turn.seat)}'s turn. Wait for yours.")
    return turn


def check_move(state: State, turn: Turn, move: Move) -> None:
    if move not in turn.moves:
        raise Refusal("illegal_move", f"{why_not(state, turn, move)} Your moves are: {', '.join(turn.moves)}.")


def why_not(state: State, turn: Turn, move: Move) -> str:
    """The sentence that refuses a move, with the reason where the cards alone do not show it."""
    seat, rules = state.seat(turn.seat), state.rules
    hand, split = seat.hands[turn.hand], len(seat.hands) > 1
    if "insure" in turn.moves:
        reason = "insurance comes first"
    elif move in legal_moves(rules, hand.cards, len(seat.hands)):
        reason = f"it takes another {show_money(hand.bet)}, and your funds are only {show_money(seat.funds)}"
    elif split and hand.cards[0][0] == "A":
        reason = "not with a split ace"
    elif move == "double" and len(hand.cards) == 2 and rules.double:
        allowed = may_double(rules, *hand_value(hand.cards))
        reason = "not after a split" if allowed else f"this table allows it only on hard {rules.double_on}"
    elif move == "split" and split and len(hand.cards) == 2 and _is_pair(rules, *hand.cards):
        reason = f"this table allows only {rules.max_hands} hands"
    else:
        reason = ""
    return f"You cannot {move} now{reason and ': '}{reason}."


def check_bet(rules: Rules, amount: int) -> None:
    if not rules.takes_bet(amount):
        whole = "" if rules.bet_choices else ", in whole dollars"
        raise Refusal("bad_bet", f"This table takes bets of {show_stakes(rules)}{whole}.")


def check_no_bet(seat: Seat) -> None:
    if seat.bet:
        raise Refusal("wrong_phase", f"You have already bet {show_money(seat.bet)}. Wait for the deal.")


def check_shoe_covers(state: State, seat: Seat) -> None:
    if waits_for_shoe(state, seat):
        raise Refusal("wrong_phase", SHOE_TOO_LOW)


def check_funds(state: State, seat: Seat, amount: int) -> None:
    if amount > seat.funds:
        cure = "Rebuy to play on." if may_rebuy(state, seat) else "Bet less."
        raise Refusal("insufficient_funds", f"You have only {show_money(seat.funds)}. {cure}")
