"""What the player is asked, given the table as it is shown."""

from typing import Literal, NamedTuple

from blackjack_protocol import State
from blackjack_protocol.events import Move
from blackjack_protocol.money import show_money
from blackjack_protocol.moves import awaited, insurance_price, may_bet, may_rebuy

from .draw.seats import name_of

MOVE_KEYS: dict[Move, str] = {
    "hit": "h",
    "stand": "s",
    "double": "d",
    "split": "p",
    "surrender": "r",
    "insure": "y",
    "decline": "n",
}
_CHIPS = 5


class Button(NamedTuple):
    key: str
    label: str


class Prompt(NamedTuple):
    kind: Literal["move", "bet", "rebuy", "sit", "wait"]
    words: str = ""
    buttons: tuple[Button, ...] = ()
    number: int = 0
    """The turn or the round that an answer is for."""


def prompt_for(state: State, me: str) -> Prompt:
    seat, turn = state.seat_of(me), state.turn
    if seat is None:
        if len(state.seats) < state.rules.seats:
            return Prompt("sit", "You are watching.", (Button("j", "Take a seat"),))
        return Prompt("sit", "You are watching. Every seat is taken.", (Button("j", "Try for a seat"),))
    if turn and turn.seat == seat.seat:
        buttons = tuple(Button(MOVE_KEYS[move], move.capitalize()) for move in turn.moves)
        asked = f"Insurance for {show_money(insurance_price(seat))}?" if "insure" in turn.moves else ""
        return Prompt("move", asked, buttons, turn.turn)
    if seat.leaving:
        return Prompt("sit", "You leave after this round.", (Button("j", "Stay"),))
    if may_rebuy(state, seat):
        rebuy = Button("enter", f"Rebuy to {show_money(state.rules.starting_funds)}")
        return Prompt("rebuy", "You are out of money.", (rebuy,))
    if may_bet(state, seat):
        return Prompt("bet", "Sitting out. Your bet:" if seat.sitting_out else "Your bet:", number=state.round + 1)
    if seat.sitting_out:
        return Prompt("sit", "You are sitting out.", (Button("j", "Play the next round"),))
    if state.phase == "betting":
        late = [name_of(state, other.seat) for other in awaited(state)]
        return Prompt("wait", f"You bet {show_money(seat.bet)}." + (f" Waiting for {', '.join(late)}." if late else ""))
    if not seat.bet:
        return Prompt("wait", "A round is being played. You are in the next one.")
    return Prompt("wait", f"Waiting for {name_of(state, turn.seat)}." if turn else "")


def chips_for(state: State, me: str) -> list[int]:
    """A few bets that this table takes and the player can pay."""
    rules, seat = state.rules, state.seat_of(me)
    round_sums = (dollars * 10**power for power in range(2, 9) for dollars in (5, 10, 25))
    usual = [rules.min_bet, *sorted(amount for amount in round_sums if amount > rules.min_bet)][:_CHIPS]
    choices = sorted(set(rules.bet_choices or usual))
    return [amount for amount in choices if rules.takes_bet(amount) and seat and amount <= seat.funds]
