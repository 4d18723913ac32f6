"""The table as it is drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Mapping
from functools import lru_cache

from ..cards import hand_value, is_natural
from ..events import SettledHand
from ..game.moves import may_rebuy
from ..game.payouts import Wager, at_stake, bet_total, side_wagers
from ..game.people import seat_name
from ..game.state import Hand, Seat, State, Status
from ..text import LANGUAGE, Language, listed, show_money, tr, trc
from ..text.names import shown_name
from ..wire.scenes import Scene, ShownHand, ShownSeat, ShownSide, Stage
from .side_bets import SIDE_BETS, show_line
from .wording import SIDE_WAGERS, show_charlie, show_outcome, show_total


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
    return ShownHand(shown, show_total(cards, natural=natural), points, soft, status)


def _seat(state: State, seat: Seat, stage: Stage, promised: int) -> ShownSeat:
    side = () if stage == "betting" else tuple(side_wagers(state, seat))
    hands = () if stage == "betting" else _hands(state, seat)
    net = sum([hand.net for hand in hands]) + sum([wager.net for wager in side]) if stage == "settled" else 0
    return ShownSeat(
        seat.seat,
        seat.player,
        seat_name(state, seat.seat),
        shown_name(seat.name),
        seat.funds,
        hands=hands,
        note=_note(seat, side, stage, promised, net),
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
        bot=seat.bot,
        net=net,
        spots=seat.spots,
        side=_side_bets(seat, side) if state.rules.side_bets else (),
    )


def _side_bets(seat: Seat, dealt: tuple[Wager, ...]) -> tuple[ShownSide, ...]:
    wagers = dealt or [Wager(name, stake) for name, stake in (seat.side.stakes() if seat.side else {}).items()]
    return tuple(
        ShownSide(one.kind, str(SIDE_BETS[one.kind].label), one.stake, show_line(one.line or ""), one.net)
        for one in wagers
        if one.kind != "insurance" and one.kind != "hand"
    )


def _hands(state: State, seat: Seat) -> tuple[ShownHand, ...]:
    settled = state.settled.hands if state.settled and state.phase == "betting" else ()
    results = {result.hand: result for result in settled if result.seat == seat.seat}
    to_play, language = state.turn.hand if state.turn and state.turn.seat == seat.seat else None, LANGUAGE.get()
    charlie = state.rules.charlie
    return tuple([_hand(hand, at == to_play, results.get(at), charlie, language) for at, hand in enumerate(seat.hands)])


@lru_cache(maxsize=4096)
def _hand(hand: Hand, to_play: bool, result: SettledHand | None, charlie: int | None, _: Language) -> ShownHand:
    """Cached, since most hands stay as they are from one scene to the next."""
    total = show_total(hand.cards, natural=hand.status == "natural")
    if hand.status == "surrendered":
        total = tr("surrendered")
    elif hand.status == "stood" and len(hand.cards) == charlie:
        total = show_charlie(hand.cards)
    shown = hand.cards, total, *hand_value(hand.cards), hand.status, hand.bet, to_play
    if result is None:
        return ShownHand(*shown, spot=hand.spot)
    net, amount = result.net, show_money(abs(result.net))
    words, verdict = listed((show_outcome(result), show_money(net, signed=True))), _verdict(hand.status, net)
    badge = tr("Won {amount}", amount=amount) if net > 0 else tr("Lost {amount}", amount=amount) if net else verdict
    return ShownHand(*shown, result.outcome, net, words, verdict, hand.spot, badge)


def _verdict(status: Status, net: int) -> str:
    if net > 0:
        return trc("verdict", "Blackjack") if status == "natural" else trc("verdict", "Win")
    if net and status in ("bust", "surrendered"):
        return trc("verdict", "Bust") if status == "bust" else tr("Surrendered")
    return trc("verdict", "Lose") if net else trc("a tie", "Push")


def _status(state: State, seat: Seat) -> str:
    if seat.sitting_out:
        return tr("sitting out")
    if may_rebuy(state, seat):
        return trc("out of money", "broke")
    if state.phase == "playing":
        return tr("next round")
    return trc("has bet", "ready") if seat.bet else trc("has not bet yet", "to bet")


def _note(seat: Seat, side: tuple[Wager, ...], stage: Stage, promised: int, net: int) -> str:
    if seat.leaving:
        return tr("has left") if stage == "settled" else tr("leaving")
    if stage == "betting" and (seat.bet or promised):
        return tr("bets {amount}", amount=show_money(bet_total(seat.bet, seat.spots, seat.side) or promised))
    if side and stage == "settled":
        each = [SIDE_WAGERS[wager.kind].settled(net=show_money(wager.net, signed=True)) for wager in side]
        return listed((*each, tr("in all {net}", net=show_money(net, signed=True))))
    if side:
        return listed(SIDE_WAGERS[wager.kind].down(amount=show_money(wager.stake)) for wager in side)
    if promised:
        return tr("{amount} on next round", amount=show_money(promised))
    return tr("sitting out") if seat.sitting_out else ""
