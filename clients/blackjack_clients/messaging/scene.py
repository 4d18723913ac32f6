"""One round as a chat shows it. Captions, pictures and `blackjack chat` all read this, so they agree."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol.cards import Card, is_natural, show_card
from blackjack_protocol.events import Outcome
from blackjack_protocol.money import show_money
from blackjack_protocol.moves import insurance_price, may_rebuy
from blackjack_protocol.state import Seat, Turn
from blackjack_protocol.wording import OUTCOMES, seat_name, show_total

from .users import visible_name

Stage = Literal["betting", "playing", "settled"]


@dataclass(frozen=True, slots=True)
class ShownHand:
    cards: tuple[Card | None, ...]
    """None lies face down."""
    total: str
    bet: int = 0
    to_play: bool = False
    outcome: Outcome | None = None
    net: int = 0

    def __str__(self) -> str:
        return f"{' '.join(show_card(card) if card else '?' for card in self.cards)} ({self.total})"

    @property
    def result(self) -> str:
        return f"{OUTCOMES[self.outcome]}, {show_money(self.net, signed=True)}" if self.outcome else ""


@dataclass(frozen=True, slots=True)
class ShownSeat:
    seat: int
    player: str
    name: str
    funds: int
    hands: tuple[ShownHand, ...]
    note: str
    broke: bool


@dataclass(frozen=True, slots=True)
class Scene:
    round: int
    stage: Stage
    practice: bool
    dealer: ShownHand | None
    seats: tuple[ShownSeat, ...]


def scene_of(state: State, round: int, promised: Mapping[str, int] | None = None) -> Scene:
    """The latest round or, if `round` is the next, its betting. `promised` are bets still to be placed, by player."""
    stage: Stage = "betting" if round > state.round else "playing" if state.phase == "playing" else "settled"
    state = replace(state, seats=tuple(replace(seat, name=visible_name(seat.name)) for seat in state.seats))
    seats = tuple(
        ShownSeat(
            seat.seat,
            seat.player,
            seat_name(state, seat.seat),
            seat.funds,
            () if stage == "betting" else tuple(_hand(state, seat, index) for index in range(len(seat.hands))),
            _note(state, seat, stage, (promised or {}).get(seat.player)),
            may_rebuy(state, seat) and not seat.leaving,
        )
        for seat in state.seats
    )
    return Scene(round, stage, state.practice, None if stage == "betting" else _dealer(state), seats)


def question(state: State, turn: Turn) -> str:
    """`Hit, stand or double?`"""
    seat = state.seat(turn.seat)
    if "insure" in turn.moves:
        return f"Insurance for {show_money(insurance_price(seat))}?"
    which = f"hand {turn.hand + 1}: " if len(seat.hands) > 1 else ""
    return f"{which}{', '.join(turn.moves[:-1])} or {turn.moves[-1]}?".capitalize()


def _dealer(state: State) -> ShownHand:
    if len(state.dealer) == 1:
        return ShownHand((*state.dealer, None), show_total(state.dealer))
    return ShownHand(state.dealer, "blackjack" if is_natural(state.dealer) else show_total(state.dealer))


def _hand(state: State, seat: Seat, index: int) -> ShownHand:
    hand, turn = seat.hands[index], state.turn
    total = {"natural": "blackjack", "surrendered": "surrendered"}.get(hand.status) or show_total(hand.cards)
    for result in state.settled.hands if state.settled and state.phase == "betting" else ():
        if (result.seat, result.hand) == (seat.seat, index):
            return ShownHand(hand.cards, total, hand.bet, outcome=result.outcome, net=result.net)
    return ShownHand(hand.cards, total, hand.bet, turn is not None and (turn.seat, turn.hand) == (seat.seat, index))


def _note(state: State, seat: Seat, stage: Stage, promised: int | None) -> str:
    if seat.leaving:
        return "has left" if stage == "settled" else "leaving"
    if stage == "betting" and (seat.bet or promised):
        return f"bets {show_money(seat.bet or promised or 0)}"
    if stage == "settled" and seat.insurance and state.settled:
        net = sum(result.net for result in state.settled.seats if result.seat == seat.seat)
        net -= sum(hand.net for hand in state.settled.hands if hand.seat == seat.seat)
        return f"insurance {show_money(net, signed=True)}"
    if stage == "playing" and seat.insurance:
        return f"insured for {show_money(seat.insurance)}"
    if promised:
        return f"{show_money(promised)} on next round"
    return "sitting out" if seat.sitting_out else ""
