"""The line across the felt: whose turn it is, or how the last round ended."""

from ..cards import is_natural
from ..events import Settled, SettledSeat
from ..game.people import seat_name
from ..game.state import State, Turn
from ..text import show_money
from ..wire.scenes import Banner, Tone
from .wording import OUTCOMES, show_outcome


def banners_of(state: State) -> tuple[Banner, ...]:
    """Those of single players, and last the one for everyone else."""
    if state.turn:
        return _turn(state, state.turn)
    if state.phase == "playing":
        return (Banner("dealing", "The dealer plays" if len(state.dealer) > 1 else f"Round {state.round}"),)
    if (settled := state.settled) is None:
        return (Banner("waiting", "Place your bets" if state.seats else "Nobody is seated"),)
    results = (_result(settled, seat) for seat in settled.seats)
    return *results, Banner("result", f"Round {settled.round}: {_dealer_ended(settled)}")


def _turn(state: State, turn: Turn) -> tuple[Banner, Banner]:
    seat, theirs = state.seat(turn.seat), f"{seat_name(state, turn.seat)}'s turn"
    which = f", hand {turn.hand + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    which = ": insurance?" if "insure" in turn.moves else which
    return Banner("your_turn", f"Your turn{which}", "Your turn", seat.player), Banner("waiting", theirs + which, theirs)


def _result(settled: Settled, seat: SettledSeat) -> Banner:
    hands = [hand for hand in settled.hands if hand.seat == seat.seat]
    how = show_outcome(hands[0]) if len({hand.outcome for hand in hands}) == 1 else _dealer_ended(settled)
    if len(hands) == 1 and is_natural(hands[0].cards) and hands[0].net:
        how = "Blackjack!"
    if cover := seat.net - sum(hand.net for hand in hands):
        how = f"{_dealer_ended(settled)}, insurance pays" if cover > 0 else f"{how.rstrip('!')}, insurance lost"
    number, net = f"Round {settled.round}", your_result(seat.net)
    tone: Tone = "won" if seat.net > 0 else "lost" if seat.net else "even"
    return Banner(tone, f"{number} · {how} · {net}", f"{number} · {net}", seat.player)


def your_result(net: int) -> str:
    return f"You {'win' if net > 0 else 'lose'} {show_money(abs(net))}" if net else "You break even"


def _dealer_ended(settled: Settled) -> str:
    if settled.dealer_total > 21:
        return OUTCOMES["dealer_bust"]
    return f"Dealer has {'blackjack' if is_natural(settled.dealer_cards) else settled.dealer_total}"
