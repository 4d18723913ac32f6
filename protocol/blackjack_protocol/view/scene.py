"""The table as it is drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Mapping

from ..cards import hand_value, is_natural
from ..events import SettledHand
from ..game.depth import waits_for_shoe
from ..game.moves import may_rebuy
from ..game.payouts import at_stake, insurance_net
from ..game.people import seat_name
from ..game.state import Seat, State, Status
from ..text import show_money
from ..text.names import shown_name
from ..wire.scenes import Scene, ShownHand, ShownSeat, Stage
from .wording import show_net, show_outcome, show_total


def scene_of(state: State, round: int | None = None, promised: Mapping[str, int] | None = None) -> Scene:
    """The latest round or, if `round` is the next, its betting on a cleared table. `promised` is by player."""
    round = round or state.round or 1
    stage: Stage = "betting" if round > state.round else "playing" if state.phase == "playing" else "settled"
    seats = tuple([_seat(state, seat, stage, (promised or {}).get(seat.player, 0)) for seat in state.seats])
    return Scene(round, stage, state.practice, None if stage == "betting" else _dealer(state), seats)


def _dealer(state: State) -> ShownHand:
    cards, natural = state.dealer, is_natural(state.dealer)
    points, soft = hand_value(cards)
    status: Status = "natural" if natural else "bust" if points > 21 else "open"
    shown = cards if state.shoe.hole is None else (*cards, None)
    return ShownHand(shown, "blackjack" if natural else show_total(cards), points, soft, status)


def _seat(state: State, seat: Seat, stage: Stage, promised: int) -> ShownSeat:
    return ShownSeat(
        seat.seat,
        seat.player,
        seat_name(state, seat.seat),
        shown_name(seat.name),
        seat.funds,
        hands=() if stage == "betting" else tuple([_hand(state, seat, index) for index in range(len(seat.hands))]),
        note=_note(state, seat, stage, promised),
        stake=at_stake(state, seat),
        insurance=(seat.insurance or 0) if stage == "playing" else 0,
        promised=promised,
        to_play=state.turn is not None and state.turn.seat == seat.seat,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        broke=may_rebuy(state, seat) and not seat.leaving,
        status="" if seat.hands and stage != "betting" else _status(state, seat),
        profit=seat.profit,
        host=seat.player == state.host,
    )


def _hand(state: State, seat: Seat, index: int) -> ShownHand:
    hand, turn, place = seat.hands[index], state.turn, (seat.seat, index)
    total = {"natural": "blackjack", "surrendered": "surrendered"}.get(hand.status) or show_total(hand.cards)
    results = state.settled.hands if state.settled and state.phase == "betting" else ()
    result = next((result for result in results if (result.seat, result.hand) == place), None)
    cover = insurance_net(seat.insurance, state.dealer) if result and seat.insurance and len(seat.hands) == 1 else 0
    return ShownHand(
        hand.cards,
        total,
        *hand_value(hand.cards),
        hand.status,
        hand.bet,
        to_play=turn is not None and (turn.seat, turn.hand) == place,
        outcome=result.outcome if result else None,
        net=result.net + cover if result else 0,
        result=_result(result, cover) if result else "",
        verdict=_verdict(hand.status, result.net, cover) if result else "",
    )


def _result(hand: SettledHand, cover: int) -> str:
    if not cover:
        return f"{show_outcome(hand)}, {show_money(hand.net, signed=True)}"
    how = "Dealer blackjack" if cover > 0 > hand.net else show_outcome(hand)
    return f"{how}, insurance {'pays' if cover > 0 else 'lost'}: {show_net(hand.net + cover)}"


def _verdict(status: Status, net: int, cover: int) -> str:
    if cover > 0 >= net:
        return "Insured"
    if net > 0:
        return "Blackjack" if status == "natural" else "Win"
    return {"bust": "Bust", "surrendered": "Surrendered"}.get(status, "Lose" if net else "Push")


def _status(state: State, seat: Seat) -> str:
    if seat.sitting_out:
        return "sitting out"
    if may_rebuy(state, seat):
        return "broke"
    if state.phase == "playing" or waits_for_shoe(state, seat):
        return "next round"
    return "ready" if seat.bet else "to bet"


def _note(state: State, seat: Seat, stage: Stage, promised: int) -> str:
    if seat.leaving:
        return "has left" if stage == "settled" else "leaving"
    if stage == "betting" and (seat.bet or promised):
        return f"bets {show_money(seat.bet or promised)}"
    if stage == "settled" and seat.insurance:
        return f"insurance {show_money(insurance_net(seat.insurance, state.dealer), signed=True)}"
    if stage == "playing" and seat.insurance:
        return f"insured for {show_money(seat.insurance)}"
    if promised:
        return f"{show_money(promised)} on next round"
    return "sitting out" if seat.sitting_out else ""
