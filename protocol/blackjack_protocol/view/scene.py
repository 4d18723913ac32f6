"""The table as it is drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Mapping
from functools import lru_cache

from ..cards import Card, hand_value
from ..events import SettledHand
from ..game.moves import may_rebuy
from ..game.payouts import Wager, at_stake, bet_total, side_wagers
from ..game.people import seat_names
from ..game.state import Hand, Seat, State, Status
from ..text import LANGUAGE, Language, listed, show_money, tr, trc
from ..text.names import shown_name
from ..wire.scenes import Scene, ShownHand, ShownSeat, ShownSide, Stage
from .side_bets import SIDE_BETS, show_line
from .wording import SIDE_WAGERS, show_charlie, show_outcome, show_points

_NOT_SHOWN = None, None, None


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
        self._against: object = None
        self._last: dict[int, tuple[Seat, int | None, ShownSeat]] = {}

    def scene(self, state: State, round: int) -> Scene:
        round, turn, last = round or 1, state.turn, self._last
        stage: Stage = "betting" if round > state.round else "playing" if state.phase == "playing" else "settled"
        # Side bets are shown against the dealer's first card.
        if (against := (stage, state.rules.side_bets and state.dealer[:1])) != self._against:
            self._against = against
            last.clear()
        seats = []
        for seat in state.seats:
            to_play = turn.hand if turn and turn.seat == seat.seat else None
            was, was_to_play, shown = last.get(seat.seat, _NOT_SHOWN)
            if not shown or was is not seat or was_to_play != to_play:
                same_hands = was and was.hands is seat.hands and was_to_play == to_play
                shown = self._seat(state, seat, stage, to_play, shown.hands if shown and same_hands else ())
                last[seat.seat] = seat, to_play, shown
            seats.append(shown)
        dealer = None if stage == "betting" else _dealer(self._language, state.dealer, state.shoe.hole is not None)
        return Scene(round, stage, state.practice, dealer, tuple(seats))

    def _seat(
        self, state: State, seat: Seat, stage: Stage, to_play: int | None, hands: tuple[ShownHand, ...]
    ) -> ShownSeat:
        """`hands` are given if they are as they were."""
        rules, promised, net = state.rules, self._promised.get(seat.player, 0), 0
        side: list[Wager] = []
        if stage != "betting":
            for at, hand in enumerate(seat.hands):
                if at == len(hands):
                    result = _settled(state, seat, at) if stage == "settled" else None
                    hands += (_hand(self._language, hand, at == to_play, result, rules.charlie),)
                net += hands[at].net
            if seat.insurance or rules.side_bets:
                side = side_wagers(state, seat)
                net += sum([wager.net for wager in side])
        # With keywords this call takes four times as long, and it is made some twenty times in a round.
        return ShownSeat(
            seat.seat,
            seat.player,
            self.names[seat.seat],
            shown_name(seat.name),
            seat.funds,
            hands,
            _note(seat, side, stage, promised, net),
            at_stake(state, seat),
            (seat.insurance or 0) if stage == "playing" else 0,
            promised,
            to_play is not None,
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


def _settled(state: State, seat: Seat, hand: int) -> SettledHand | None:
    for result in state.settled.hands if state.settled else ():
        if result.seat == seat.seat and result.hand == hand:
            return result
    return None


@lru_cache(maxsize=4096)
def _dealer(language: Language, cards: tuple[Card, ...], face_down: bool) -> ShownHand:
    points, soft = hand_value(cards)
    natural = points == 21 and len(cards) == 2
    status: Status = "natural" if natural else "bust" if points > 21 else "open"
    total = show_points(language, points, soft, natural)
    return ShownHand((*cards, None) if face_down else cards, total, points, soft, status)


def _side_bets(seat: Seat, dealt: list[Wager]) -> tuple[ShownSide, ...]:
    wagers = dealt or [Wager(name, stake) for name, stake in (seat.side.stakes() if seat.side else {}).items()]
    return tuple(
        ShownSide(one.kind, str(SIDE_BETS[one.kind].label), one.stake, show_line(one.line or ""), one.net)
        for one in wagers
        if one.kind != "insurance" and one.kind != "hand"
    )


def _hand(language: Language, hand: Hand, to_play: bool, result: SettledHand | None, charlie: int | None) -> ShownHand:
    (points, soft), status = hand_value(hand.cards), hand.status
    if status == "surrendered":
        total = tr("surrendered")
    elif status == "stood" and len(hand.cards) == charlie:
        total = show_charlie(hand.cards)
    else:
        total = show_points(language, points, soft, status == "natural")
    if result is None:
        return ShownHand(hand.cards, total, points, soft, status, hand.bet, to_play, spot=hand.spot)
    words, verdict, badge = _result(language, show_outcome(result), status, result.net)
    shown = hand.cards, total, points, soft, status, hand.bet, to_play
    return ShownHand(*shown, result.outcome, result.net, words, verdict, hand.spot, badge)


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
