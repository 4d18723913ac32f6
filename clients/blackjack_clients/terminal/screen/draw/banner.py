"""The line across the felt: whose turn it is and how long is left, or how the last round ended."""

from math import ceil

from textual.strip import Strip

from blackjack_protocol import State
from blackjack_protocol.cards import is_natural
from blackjack_protocol.events import Settled
from blackjack_protocol.money import show_money
from blackjack_protocol.wording import OUTCOMES

from . import palette
from .rows import clipped, fitting, line
from .seats import name_of

_BAR = 10
_HURRY_SECONDS = 5


def seconds_left(state: State, now: int | None) -> int | None:
    return None if state.deadline is None or now is None else max(ceil((state.deadline - now) / 1000), 0)


def draw_banner(state: State, me: str | None, left: int | None, width: int) -> Strip:
    wordings = _turn(state, me) if state.phase == "playing" else _result(state, me)
    if left is None:
        return fitting(width, *wordings)
    whole = state.rules.turn_seconds if state.turn else state.rules.bet_seconds
    full = min(ceil(_BAR * left / whole), _BAR)
    style = palette.LOST if left <= _HURRY_SECONDS else palette.GOLD
    bar = line(("━" * full, style), ("─" * (_BAR - full), palette.PRINT), " ")
    lead, time = line(("  " if state.turn else "  deal in ", palette.SOFT)), line((f"{left:2} s", style))
    timed = [line(words, lead, *clock) for words in wordings for clock in ((bar, time), (time,))]
    return fitting(width, *timed, line(clipped(wordings[-1], width - time.cell_length - 1), " ", time))


def _turn(state: State, me: str | None) -> list[Strip]:
    turn = state.turn
    if turn is None:
        return [line(("The dealer plays" if len(state.dealer) > 1 else f"Round {state.round}", palette.SOFT))]
    seat = state.seat(turn.seat)
    which = f", hand {turn.hand + 1} of {len(seat.hands)}" if len(seat.hands) > 1 else ""
    which = ": insurance?" if "insure" in turn.moves else which
    if seat.player == me:
        return [line((f" Your turn{detail} ", palette.LIT)) for detail in (which, "")]
    return [line((f"{name_of(state, seat.seat)}'s turn{detail}", palette.GOLD)) for detail in (which, "")]


def _result(state: State, me: str | None) -> list[Strip]:
    settled = state.settled
    if settled is None:
        return [line(("Place your bets" if state.seats else "Nobody is seated", palette.GOLD))]
    number = f"Round {settled.round}"
    mine = next((result for result in settled.seats if result.player == me), None)
    if mine is None:
        return [line((f"{number}: {_dealer_ended(settled)}", palette.BOLD))]
    hands = [hand for hand in settled.hands if hand.seat == mine.seat]
    how = OUTCOMES[hands[0].outcome] if len({hand.outcome for hand in hands}) == 1 else _dealer_ended(settled)
    if len(hands) == 1 and is_natural(hands[0].cards) and hands[0].net:
        how = "Blackjack!"
    amount = show_money(abs(mine.net))
    net = f"You win {amount}" if mine.net > 0 else f"You lose {amount}" if mine.net else "You break even"
    style = palette.LIT_WON if mine.net > 0 else palette.LIT_LOST if mine.net else palette.LIT_EVEN
    return [line((f" {' · '.join(parts)} ", style)) for parts in ((number, how, net), (number, net))]


def _dealer_ended(settled: Settled) -> str:
    if settled.dealer_total > 21:
        return OUTCOMES["dealer_bust"]
    return f"Dealer has {'blackjack' if is_natural(settled.dealer_cards) else settled.dealer_total}"
