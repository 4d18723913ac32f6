"""A whole table on a screen: the scene, and all that stands around the cards, such as the banner across the felt."""

from operator import attrgetter

from ..cards import is_natural
from ..events import DealtHand, Move, Settled, SettledSeat
from ..game.payouts import side_wagers
from ..game.people import seat_name
from ..game.state import Seat, State
from ..rules import Rules
from ..text import listed, per_language, tr
from ..wire.scenes import Banner, Clock, ShownHand, Tone, View
from .closing import closing_of
from .hosting import hosting_of
from .scene import scene_of
from .wording import OUTCOMES, TIME_RAN_OUT, show_charlie, show_outcome, show_side_outcome, your_result

_AS_PLAYED = attrgetter("player", "dealt", "insurance", "timed_out")


def view_of(state: State) -> View:
    # When all who played the last round have gone, its result would be old news.
    cleared = state.phase == "betting" and not any(seat.hands for seat in state.seats)
    rules, scene = state.rules, scene_of(state, state.round + cleared)
    used = min(state.shoe.dealt * 100 / (rules.penetration * rules.decks * 52), 1) if rules.penetration else None
    caption = _caption(scene.dealer) if scene.dealer and scene.dealer.cards else ""
    closing = closing_of(state.ended) if state.ended else None
    return View(
        scene, caption, _banners(state, cleared), _motto(rules), used, _clock(state), hosting_of(state), closing
    )


@per_language
def _motto(rules: Rules) -> str:
    dealer = tr("DEALER HITS SOFT 17") if rules.dealer_hits_soft_17 else tr("DEALER STANDS ON ALL 17s")
    return "  ♦  ".join((tr("BLACKJACK PAYS {odds}", odds=rules.blackjack_pays), dealer))


def _caption(dealer: ShownHand) -> str:
    if len(dealer.cards) == 1 or dealer.cards[-1] is None:
        return tr("shows ace") if dealer.soft else tr("shows {points}", points=dealer.points)
    if dealer.status == "bust":
        return tr("{points} bust", points=dealer.points)
    return tr("Blackjack") if dealer.status == "natural" else dealer.total


def _clock(state: State) -> Clock | None:
    if state.deadline is None:
        return None
    if state.turn:
        return Clock("move", state.deadline, state.rules.turn_seconds)
    return Clock("deal", state.deadline, state.rules.bet_seconds)


def _banners(state: State, cleared: bool) -> tuple[Banner, ...]:
    """Those of single players, and last the one for everyone else."""
    if turn := state.turn:
        seat = state.seat(turn.seat)
        return _turn(seat.player, seat_name(state, turn.seat), turn.moves, turn.hand, len(seat.hands))
    if state.phase == "playing":
        words = tr("The dealer plays") if len(state.dealer) > 1 else tr("Round {round}", round=state.round)
        return (Banner("dealing", words),)
    if state.settled is None or cleared:
        return (Banner("waiting", tr("Place your bets") if state.seats else tr("Nobody is seated")),)
    return _results(state.rules, state.settled, *map(_AS_PLAYED, state.seats))


@per_language
def _turn(player: str, name: str, moves: tuple[Move, ...], hand: int, hands: int) -> tuple[Banner, Banner]:
    yours, theirs = short = tr("Your turn"), tr("{name}'s turn", name=name)
    if "insure" in moves:
        yours, theirs = tr("Your turn: insurance?"), tr("{name}'s turn: insurance?", name=name)
    elif "decline" in moves and hands == 1:
        yours, theirs = tr("Your turn: surrender?"), tr("{name}'s turn: surrender?", name=name)
    elif hands > 1:
        yours = tr("Your turn, hand {number} of {hands}", number=hand + 1, hands=hands)
        theirs = tr("{name}'s turn, hand {number} of {hands}", name=name, number=hand + 1, hands=hands)
    return Banner("your_turn", yours, short[0], player), Banner("waiting", theirs, short[1])


@per_language
def _results(
    rules: Rules, settled: Settled, *played: tuple[str, DealtHand | None, int | None, bool]
) -> tuple[Banner, ...]:
    """They stand while the next bets come in. Someone who has left and come back since gets none of their own."""
    state, number = State(rules, dealer=settled.dealer_cards), tr("Round {round}", round=settled.round)
    seats = {
        player: Seat(0, player, "", 0, dealt=dealt, insurance=insurance, timed_out=timed_out)
        for player, dealt, insurance, timed_out in played
    }
    banners = [
        _result(state, settled, result, seat, number)
        for result in settled.seats
        if (seat := seats.get(result.player)) is None or seat.dealt
    ]
    return *banners, Banner(
        "result", tr("Round {round}: {outcome}", round=settled.round, outcome=_dealer_ended(settled))
    )


def _result(state: State, settled: Settled, result: SettledSeat, seat: Seat | None, number: str) -> Banner:
    hands = [hand for hand in settled.hands if hand.seat == result.seat]
    # The seat's note lists the side bets that were lost, which would not fit here.
    side = [one for one in side_wagers(state, seat) if one.net > 0 or one.kind == "insurance"] if seat else []
    if seat and seat.timed_out:
        how = str(TIME_RAN_OUT)
    elif len({hand.outcome for hand in hands}) != 1 or (
        side and any(wager.kind == "insurance" and wager.net > 0 for wager in side)
    ):
        how = _dealer_ended(settled)
    elif len(hands) == 1 and hands[0].net and is_natural(hands[0].cards):
        how = tr("Blackjack") if side else tr("Blackjack!")
    elif hands[0].outcome == "player_wins":
        charlie = len(hands[0].cards) == state.rules.charlie
        how = show_charlie(hands[0].cards) if charlie else _dealer_ended(settled)
    else:
        how = tr("You bust") if hands[0].outcome == "player_bust" else show_outcome(hands[0])
    how, net = listed((how, *map(show_side_outcome, side))) if side else how, your_result(result.net)
    tone: Tone = "won" if result.net > 0 else "lost" if result.net else "even"
    return Banner(tone, f"{number} · {how} · {net}", f"{number} · {net}", result.player)


def _dealer_ended(settled: Settled) -> str:
    if settled.dealer_total > 21:
        return str(OUTCOMES["dealer_bust"])
    if is_natural(settled.dealer_cards):
        return tr("Dealer has blackjack")
    return tr("Dealer has {points}", points=settled.dealer_total)
