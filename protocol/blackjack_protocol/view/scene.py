"""The table as it is drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from ..cards import Card, hand_value
from ..events import SettledHand
from ..game.moves import may_rebuy
from ..game.payouts import Wager, at_stake, bet_total, side_wagers
from ..game.people import seat_names
from ..game.state import Seat, State, Status
from ..text import LANGUAGE, Language, listed, show_money, tr, trc
from ..text.names import shown_name
from ..wire.scenes import Scene, ShownHand, ShownSeat, ShownSide, Stage
from .side_bets import SIDE_BETS, show_line
from .wording import SIDE_WAGERS, show_charlie, show_outcome, show_points


def scene_of(state: State, round: int | None = None, promised: Mapping[str, int] | None = None) -> Scene:
    """The latest round or, if `round` is the next, its betting on a cleared table. `promised` is by player."""
    return SceneMaker(state, promised).scene(state, round or state.round)


class SceneMaker:
    """Serves the state that it is made from and those that `PLAY` leads on to, in the language that it is made in.

    Most seats are as they were in the scene before, and are shown again as they were then.
    """

    def __init__(self, state: State, promised: Mapping[str, int] | None = None) -> None:
        self.names = seat_names(state)
        self._language, self._promised = LANGUAGE.get(), promised or {}
        self._state, self._scene = state, Scene(0, "betting", False, None, ())

    def scene(self, state: State, round: int) -> Scene:
        before, last = self._state, self._scene
        stage: Stage = "playing" if state.phase == "playing" else "settled"
        if not 0 < round <= state.round:
            round, stage = round or 1, "betting"
        dealer, seats = last.dealer, last.seats
        # Side bets are shown against the dealer's first card.
        if stage is not last.stage or round != last.round or (not before.dealer and state.rules.side_bets):
            seats = self._all(state, stage)
        elif state.seats is not before.seats or state.turn is not before.turn:
            seats = self._changed(before, state, stage, list(seats))
        if stage == "betting":
            dealer = None
        elif not dealer or state.dealer is not before.dealer or state.shoe.hole != before.shoe.hole:
            dealer = _dealer(self._language, state.dealer, state.shoe.hole is not None)
        self._state = state
        self._scene = scene = Scene(round, stage, state.practice, dealer, seats)
        return scene

    def _all(self, state: State, stage: Stage) -> tuple[ShownSeat, ...]:
        return tuple([self._seat(state, seat, stage) for seat in state.seats])

    def _changed(self, before: State, state: State, stage: Stage, shown: list[ShownSeat]) -> tuple[ShownSeat, ...]:
        playing, played = state.turn and state.turn.seat, before.turn and before.turn.seat
        for at, seat in enumerate(state.seats):
            if seat is not (was := before.seats[at]) or seat.seat in (playing, played):
                if stage == "playing" and seat.funds == was.funds:
                    shown[at] = replace(shown[at], hands=self._hands(state, seat, stage), to_play=seat.seat == playing)
                else:
                    shown[at] = self._seat(state, seat, stage, shown[at].hands if stage == "settled" else None)
        return tuple(shown)

    def _seat(self, state: State, seat: Seat, stage: Stage, hands: tuple[ShownHand, ...] | None = None) -> ShownSeat:
        """`hands` are given if they are as they were."""
        rules, promised, net = state.rules, self._promised.get(seat.player, 0), 0
        side = side_wagers(state, seat) if (seat.insurance or rules.side_bets) and stage != "betting" else ()
        if hands is None:
            hands = () if stage == "betting" else self._hands(state, seat, stage)
        if stage == "settled":
            for wager in (*hands, *side):
                net += wager.net
        has_note = side or promised or seat.leaving or seat.sitting_out or stage == "betting"
        # With keywords this call takes four times as long, and it is made some ten times in a round.
        return ShownSeat(
            seat.seat,
            seat.player,
            self.names[seat.seat],
            shown_name(seat.name),
            seat.funds,
            hands,
            _note(seat, side, stage, promised, net) if has_note else "",
            at_stake(state, seat),
            (seat.insurance or 0) if stage == "playing" else 0,
            promised,
            state.turn is not None and state.turn.seat == seat.seat,
            seat.sitting_out,
            seat.leaving,
            not (seat.bet or seat.leaving) and may_rebuy(state, seat),
            "" if hands else _status(state, seat),
            seat.profit,
            seat.player == state.host,
            seat.bot,
            _side_bets(seat, side) if rules.side_bets else (),
            net,
            seat.spots,
        )

    def _hands(self, state: State, seat: Seat, stage: Stage) -> tuple[ShownHand, ...]:
        turn = state.turn
        shown: tuple[ShownHand, ...] = ()
        for hand in seat.hands:
            cards, status = hand.cards, hand.status
            points, soft = value = hand_value(cards)
            if status == "surrendered":
                total = tr("surrendered")
            elif len(cards) == state.rules.charlie and status == "stood":
                total = show_charlie(cards)
            else:
                total = show_points(self._language, value, status == "natural")
            result = _settled(state, seat, len(shown)) if stage == "settled" else None
            if result is None:
                to_play = turn is not None and turn.seat == seat.seat and turn.hand == len(shown)
                one = ShownHand(cards, total, points, soft, status, hand.bet, to_play)
                shown += (replace(one, spot=hand.spot) if hand.spot else one,)
            else:
                words, verdict, badge = _result(self._language, show_outcome(result), status, result.net)
                played = cards, total, points, soft, status, hand.bet, False
                shown += (ShownHand(*played, result.outcome, result.net, words, verdict, hand.spot, badge),)
        return shown


def _settled(state: State, seat: Seat, hand: int) -> SettledHand | None:
    for result in state.settled.hands if state.settled else ():
        if result.seat == seat.seat and result.hand == hand:
            return result
    return None


def _dealer(language: Language, cards: tuple[Card, ...], face_down: bool) -> ShownHand:
    points, soft = value = hand_value(cards)
    natural = points == 21 and len(cards) == 2
    status: Status = "natural" if natural else "bust" if points > 21 else "open"
    total = show_points(language, value, natural)
    return ShownHand((*cards, None) if face_down else cards, total, points, soft, status)


def _side_bets(seat: Seat, dealt: Sequence[Wager]) -> tuple[ShownSide, ...]:
    wagers = dealt or [Wager(name, stake) for name, stake in (seat.side.stakes() if seat.side else {}).items()]
    return tuple(
        ShownSide(one.kind, str(SIDE_BETS[one.kind].label), one.stake, show_line(one.line or ""), one.net)
        for one in wagers
        if one.kind != "insurance" and one.kind != "hand"
    )


@lru_cache(maxsize=4096)
def _result(_: Language, outcome: str, status: Status, net: int) -> tuple[str, str, str]:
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


def _note(seat: Seat, side: Sequence[Wager], stage: Stage, promised: int, net: int) -> str:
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
