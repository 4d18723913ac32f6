"""A whole table on a screen: the scene, and all that stands around the cards, such as the banner across the felt."""

from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from ..cards import is_natural
from ..events import Move, Settled, SettledHand
from ..game.payouts import side_wagers
from ..game.state import Seat, State
from ..rules import Rules
from ..text import LANGUAGE, Language, listed, tr, worded
from ..wire.scenes import Banner, Clock, ShownHand, Tone, View
from .closing import closing_of
from .controls import skip_control
from .hosting import hosting_of
from .scene import SceneMaker
from .wording import OUTCOMES, TIME_RAN_OUT, show_charlie, show_outcome, show_side_outcome, your_result

_HANDS, _OUTCOME = attrgetter("hands"), attrgetter("outcome")


def view_of(state: State) -> View:
    return ViewMaker(state).view(state)


class ViewMaker:
    """Serves the state that it is made from and those that `PLAY` leads on to, in the language that it is made in."""

    def __init__(self, state: State) -> None:
        self._scenes = SceneMaker(state)
        self.names = self._scenes.names
        self._language, self._motto = LANGUAGE.get(), _motto(state.rules)
        self._hosting = replace(hosting_of(state), skip=None)
        self._before_cut = state.rules.penetration * state.rules.decks * 52
        self._dealer: ShownHand | None = None
        self._caption = ""
        self._results: tuple[Settled, tuple[Banner, ...]] | None = None

    def view(self, state: State) -> View:
        # When all who played the last round have gone, its result would be old news.
        cleared = state.phase == "betting" and not any(map(_HANDS, state.seats))
        scene, turn = self._scenes.scene(state, state.round + cleared), state.turn
        if scene.dealer is not self._dealer:
            self._dealer, self._caption = scene.dealer, _caption(scene.dealer)
        if turn:
            seat = state.seat(turn.seat)
            banners = _turn(self._language, seat.player, self.names[turn.seat], turn.moves, turn.hand, len(seat.hands))
            clock = None if turn.deadline is None else Clock("move", turn.deadline, state.rules.turn_seconds)
        else:
            banners = self._between_turns(state, cleared)
            clock = None if state.bet_deadline is None else Clock("deal", state.bet_deadline, state.rules.bet_seconds)
        hosting = self._hosting
        if state.last_round is not None:
            hosting = hosting_of(state)
        elif clock or state.paused:
            hosting = replace(hosting, skip=skip_control(state, self.names))
        used = state.shoe.dealt * 100 / self._before_cut if self._before_cut else None
        closing = closing_of(state.ended) if state.ended else None
        return View(
            scene, self._caption, banners, self._motto, 1 if used and used > 1 else used, clock, hosting, closing
        )

    def _between_turns(self, state: State, cleared: bool) -> tuple[Banner, ...]:
        """The banners of single players, and last the one for everyone else."""
        if state.phase == "playing":
            words = tr("The dealer plays") if len(state.dealer) > 1 else tr("Round {round}", round=state.round)
            return (Banner("dealing", words),)
        if state.settled is None or cleared:
            return (Banner("waiting", tr("Place your bets") if state.seats else tr("Nobody is seated")),)
        if not self._results or self._results[0] is not state.settled:
            self._results = state.settled, _results(state, state.settled)
        return self._results[1]


@worded
def _motto(rules: Rules) -> str:
    dealer = tr("DEALER HITS SOFT 17") if rules.dealer_hits_soft_17 else tr("DEALER STANDS ON ALL 17s")
    return "  ♦  ".join((tr("BLACKJACK PAYS {odds}", odds=rules.blackjack_pays), dealer))


def _caption(dealer: ShownHand | None) -> str:
    if not (dealer and dealer.cards):
        return ""
    if len(dealer.cards) == 1 or dealer.cards[-1] is None:
        return tr("shows ace") if dealer.soft else tr("shows {points}", points=dealer.points)
    if dealer.status == "bust":
        return tr("{points} bust", points=dealer.points)
    return tr("Blackjack") if dealer.status == "natural" else dealer.total


@lru_cache(maxsize=8192)
def _turn(_: Language, player: str, name: str, moves: tuple[Move, ...], hand: int, hands: int) -> tuple[Banner, ...]:
    yours, theirs = short = tr("Your turn"), tr("{name}'s turn", name=name)
    if "insure" in moves:
        yours, theirs = tr("Your turn: insurance?"), tr("{name}'s turn: insurance?", name=name)
    elif "decline" in moves and hands == 1:
        yours, theirs = tr("Your turn: surrender?"), tr("{name}'s turn: surrender?", name=name)
    elif hands > 1:
        yours = tr("Your turn, hand {number} of {hands}", number=hand + 1, hands=hands)
        theirs = tr("{name}'s turn, hand {number} of {hands}", name=name, number=hand + 1, hands=hands)
    return Banner("your_turn", yours, short[0], player), Banner("waiting", theirs, short[1])


def _results(state: State, settled: Settled) -> tuple[Banner, ...]:
    """They stand while the next bets come in. Someone who has left and come back since gets none of their own."""
    number, ended, banners = tr("Round {round}", round=settled.round), _dealer_ended(settled), []
    for result in settled.seats:
        if (seat := state.seat_of(result.player)) is None or seat.dealt:
            hands = [hand for hand in settled.hands if hand.seat == result.seat]
            how, net = _how(state, hands, seat, ended), your_result(result.net)
            tone: Tone = "won" if result.net > 0 else "lost" if result.net else "even"
            banners.append(Banner(tone, f"{number} · {how} · {net}", f"{number} · {net}", result.player))
    return *banners, Banner("result", tr("Round {round}: {outcome}", round=settled.round, outcome=ended))


def _how(state: State, hands: list[SettledHand], seat: Seat | None, dealer_ended: str) -> str:
    # The seat's note lists the side bets that were lost, which would not fit here.
    side = side_wagers(state, seat) if seat else []
    side = side and [one for one in side if one.net > 0 or one.kind == "insurance"]
    if seat and seat.timed_out:
        how = str(TIME_RAN_OUT)
    elif len(set(map(_OUTCOME, hands))) != 1 or (
        side and any(wager.kind == "insurance" and wager.net > 0 for wager in side)
    ):
        how = dealer_ended
    elif len(hands) == 1 and hands[0].net and hands[0].total == 21 and is_natural(hands[0].cards):
        how = tr("Blackjack") if side else tr("Blackjack!")
    elif hands[0].outcome == "player_wins":
        how = show_charlie(hands[0].cards) if len(hands[0].cards) == state.rules.charlie else dealer_ended
    else:
        how = tr("You bust") if hands[0].outcome == "player_bust" else show_outcome(hands[0])
    return listed((how, *map(show_side_outcome, side))) if side else how


def _dealer_ended(settled: Settled) -> str:
    if settled.dealer_total > 21:
        return str(OUTCOMES["dealer_bust"])
    if is_natural(settled.dealer_cards):
        return tr("Dealer has blackjack")
    return tr("Dealer has {points}", points=settled.dealer_total)
