"""A whole table on a screen: the scene, and all that stands around the cards, such as the banner across the felt."""

from ..cards import is_natural
from ..events import Settled, SettledSeat
from ..game.payouts import side_wagers
from ..game.people import seat_name
from ..game.state import State, Turn
from ..text import listed, tr
from ..wire.scenes import Banner, Clock, ShownHand, Tone, View
from .closing import closing_of
from .hosting import hosting_of
from .scene import scene_of
from .wording import OUTCOMES, TIME_RAN_OUT, show_charlie, show_outcome, show_side_outcome, your_result


def view_of(state: State) -> View:
    rules, scene = state.rules, scene_of(state, state.round + _cleared(state))
    dealer = tr("DEALER HITS SOFT 17") if rules.dealer_hits_soft_17 else tr("DEALER STANDS ON ALL 17s")
    motto = "  ♦  ".join((tr("BLACKJACK PAYS {odds}", odds=rules.blackjack_pays), dealer))
    used = min(state.shoe.dealt * 100 / (rules.penetration * rules.decks * 52), 1) if rules.penetration else None
    closing = closing_of(state.ended) if state.ended else None
    return View(scene, _caption(scene.dealer), _banners(state), motto, used, _clock(state), hosting_of(state), closing)


def _cleared(state: State) -> bool:
    """Whether all who played the last round have gone, so that its result would be old news."""
    return not any(seat.hands for seat in state.seats)


def _caption(dealer: ShownHand | None) -> str:
    if dealer is None or not dealer.cards:
        return ""
    if sum(card is not None for card in dealer.cards) == 1:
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


def _banners(state: State) -> tuple[Banner, ...]:
    """Those of single players, and last the one for everyone else."""
    if state.turn:
        return _turn(state, state.turn)
    number = tr("Round {round}", round=state.round)
    if state.phase == "playing":
        return (Banner("dealing", tr("The dealer plays") if len(state.dealer) > 1 else number),)
    if (settled := state.settled) is None or _cleared(state):
        return (Banner("waiting", tr("Place your bets") if state.seats else tr("Nobody is seated")),)
    back = {seat.player for seat in state.seats if not seat.hands}
    results = (_result(state, settled, seat, number) for seat in settled.seats if seat.player not in back)
    return *results, Banner(
        "result", tr("Round {round}: {outcome}", round=settled.round, outcome=_dealer_ended(settled))
    )


def _turn(state: State, turn: Turn) -> tuple[Banner, Banner]:
    seat, name = state.seat(turn.seat), seat_name(state, turn.seat)
    yours, theirs = short = tr("Your turn"), tr("{name}'s turn", name=name)
    if "insure" in turn.moves:
        yours, theirs = tr("Your turn: insurance?"), tr("{name}'s turn: insurance?", name=name)
    elif "decline" in turn.moves and len(seat.hands) == 1:
        yours, theirs = tr("Your turn: surrender?"), tr("{name}'s turn: surrender?", name=name)
    elif len(seat.hands) > 1:
        yours = tr("Your turn, hand {number} of {hands}", number=turn.hand + 1, hands=len(seat.hands))
        theirs = tr("{name}'s turn, hand {number} of {hands}", name=name, number=turn.hand + 1, hands=len(seat.hands))
    return Banner("your_turn", yours, short[0], seat.player), Banner("waiting", theirs, short[1])


def _result(state: State, settled: Settled, result: SettledSeat, number: str) -> Banner:
    hands = [hand for hand in settled.hands if hand.seat == result.seat]
    side = side_wagers(state, seat) if (seat := state.seat_of(result.player)) else []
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
