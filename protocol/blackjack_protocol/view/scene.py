"""The table as it is drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Mapping
from functools import lru_cache

from ..cards import Card, hand_value
from ..events import Settled, SettledHand
from ..game.moves import may_rebuy
from ..game.payouts import Wager, at_stake, bet_total, side_wagers
from ..game.people import seat_names
from ..game.state import Hand, Seat, State, Status
from ..rules import Rules
from ..text import LANGUAGE, Language, listed, per_language, show_money, tr, trc
from ..text.names import shown_name
from ..wire.scenes import Scene, ShownHand, ShownSeat, ShownSide, Stage
from .side_bets import SIDE_BETS, show_line
from .wording import SIDE_WAGERS, show_charlie, show_outcome, show_points


def scene_of(state: State, round: int | None = None, promised: Mapping[str, int] | None = None) -> Scene:
    """The latest round or, if `round` is the next, its betting on a cleared table. `promised` is by player."""
    round = round or state.round or 1
    stage: Stage = "betting" if round > state.round else "playing" if state.phase == "playing" else "settled"
    # A seat is shown afresh only when it changes, or when what it is shown against does.
    language, names, turn, playing = LANGUAGE.get(), seat_names(state), state.turn, state.phase == "playing"
    against = state.rules, playing, state.dealer[:1] if playing else state.dealer, None if playing else state.settled
    seats = [
        _seat(
            language,
            seat,
            names[seat.seat],
            seat.player == state.host,
            turn.hand if turn and turn.seat == seat.seat else None,
            promised.get(seat.player, 0) if promised else 0,
            stage,
            against,
        )
        for seat in state.seats
    ]
    dealer = None if stage == "betting" else _dealer(language, state.dealer, state.shoe.hole is not None)
    return Scene(round, stage, state.practice, dealer, tuple(seats))


@lru_cache(maxsize=4096)
def _dealer(_: Language, cards: tuple[Card, ...], face_down: bool) -> ShownHand:
    points, soft = hand_value(cards)
    natural = points == 21 and len(cards) == 2
    status: Status = "natural" if natural else "bust" if points > 21 else "open"
    return ShownHand((*cards, None) if face_down else cards, show_points(points, soft, natural), points, soft, status)


@lru_cache(maxsize=8192)
def _seat(
    language: Language,
    seat: Seat,
    name: str,
    host: bool,
    to_play: int | None,
    promised: int,
    stage: Stage,
    against: tuple[Rules, bool, tuple[Card, ...], Settled | None],
) -> ShownSeat:
    rules, playing, dealer, settled = against
    state = State(rules, phase="playing" if playing else "betting", dealer=dealer)
    results = {result.hand: result for result in settled.hands if result.seat == seat.seat} if settled else {}
    hands, side, net = [], [], 0
    if stage != "betting":
        side = side_wagers(state, seat)
        for at, hand in enumerate(seat.hands):
            hands.append(_hand(language, hand, at == to_play, results.get(at), rules.charlie))
            net += hands[-1].net
        for wager in side:
            net += wager.net
    return ShownSeat(
        seat.seat,
        seat.player,
        name,
        shown_name(seat.name),
        seat.funds,
        tuple(hands),
        _note(seat, side, stage, promised, net),
        at_stake(state, seat),
        insurance=(seat.insurance or 0) if stage == "playing" else 0,
        promised=promised,
        to_play=to_play is not None,
        sitting_out=seat.sitting_out,
        leaving=seat.leaving,
        broke=may_rebuy(state, seat) and not seat.leaving,
        status="" if hands else _status(state, seat),
        profit=seat.profit,
        host=host,
        bot=seat.bot,
        net=net,
        spots=seat.spots,
        side=_side_bets(seat, side) if rules.side_bets else (),
    )


def _side_bets(seat: Seat, dealt: list[Wager]) -> tuple[ShownSide, ...]:
    wagers = dealt or [Wager(name, stake) for name, stake in (seat.side.stakes() if seat.side else {}).items()]
    return tuple(
        ShownSide(one.kind, str(SIDE_BETS[one.kind].label), one.stake, show_line(one.line or ""), one.net)
        for one in wagers
        if one.kind != "insurance" and one.kind != "hand"
    )


@lru_cache(maxsize=8192)
def _hand(_: Language, hand: Hand, to_play: bool, result: SettledHand | None, charlie: int | None) -> ShownHand:
    (points, soft), status = hand_value(hand.cards), hand.status
    if status == "surrendered":
        total = tr("surrendered")
    elif status == "stood" and len(hand.cards) == charlie:
        total = show_charlie(hand.cards)
    else:
        total = show_points(points, soft, status == "natural")
    if result is None:
        return ShownHand(hand.cards, total, points, soft, status, hand.bet, to_play, spot=hand.spot)
    words, verdict, badge = _result(show_outcome(result), status, result.net)
    shown = hand.cards, total, points, soft, status, hand.bet, to_play
    return ShownHand(*shown, result.outcome, result.net, words, verdict, hand.spot, badge)


@per_language
def _result(outcome: str, status: Status, net: int) -> tuple[str, str, str]:
    amount, verdict = show_money(abs(net)), _verdict(status, net)
    badge = tr("Won {amount}", amount=amount) if net > 0 else tr("Lost {amount}", amount=amount) if net else verdict
    return listed((outcome, show_money(net, signed=True))), verdict, badge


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


def _note(seat: Seat, side: list[Wager], stage: Stage, promised: int, net: int) -> str:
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
