"""Events told as sentences, for the line client, feeds and hand histories."""

from collections.abc import Iterator

from .. import events as e
from ..cards import is_natural, show_card
from ..game.folding import transitions
from ..game.payouts import insurance_net
from ..game.people import seat_name
from ..game.shuffle import shoe_was_fair
from ..game.state import State
from ..text import show_money
from .closing import closing_of
from .hosting import hosting_of, tell_act
from .wording import plural, show_hand, show_net, show_outcome


def narrate(state: State, commit: e.Commit, me: str | None = None) -> Iterator[str]:
    """The lines that tell a commit, given the state before it. The player `me` is addressed as "you"."""
    for before, event, after in transitions(state, commit):
        yield from narrate_event(before, event, after, me)


def narrate_event(before: State, event: e.Event, after: State, me: str | None = None) -> list[str]:
    """The lines that tell one event. Some events need none."""

    def does(seat: int, you: str, they: str = "", state: State = after) -> str:
        if state.seat(seat).player == me:
            return f"You {you}"
        return f"{seat_name(state, seat)} {they or you + 's'}"

    def hand(seat: int, index: int) -> str:
        hands = after.seat(seat).hands
        shown = show_hand(hands[index].cards, natural=hands[index].status == "natural")
        return f"hand {index + 1}, {shown}" if len(hands) > 1 else shown

    match event:
        case e.Opened() | e.ShoeCommitted() | e.TurnStarted():
            return []
        case e.Joined() if before.seat_of(event.player):
            return [f"{does(event.seat, 'are', 'is')} back in the game."]
        case e.Joined():
            return [f"{does(event.seat, 'take')} seat {event.seat} with {show_money(event.funds)}."]
        case e.SatOut():
            return [f"{does(event.seat, 'sit')} out: no bet in time."]
        case e.Leaving():
            return [f"{does(event.seat, 'leave')} after this round."]
        case e.Left() if event.reason == "idle":
            return [f"{does(event.seat, 'lose', state=before)} seat {event.seat} after a long time idle."]
        case e.Left():
            stake = before.seat(event.seat).bet
            returned = f" The {show_money(stake)} bet is returned." if stake else ""
            return [f"{does(event.seat, 'leave', state=before)} with {show_money(event.funds)}.{returned}"]
        case e.Rebought():
            return [f"{does(event.seat, 'rebuy')} for {show_money(event.amount)}."]
        case e.ReshuffleAsked(exposed=True):
            return ["This shoe's cards may have been seen, so a new one follows this round."]
        case e.ReshuffleAsked():
            return [f"{does(event.seat, 'ask')} for a new shoe."]
        case e.Shuffled():
            return [f"Shoe {event.shoe} is shuffled."] if after.rules.penetration else []
        case e.ShoeRetired():
            return [shoe_verdict(before, event)]
        case e.BetPlaced():
            return [f"{does(event.seat, 'bet')} {show_money(event.amount)}."]
        case e.Dealt():
            return [
                f"Round {event.round}. The dealer shows {show_card(event.dealer_up)}.",
                *(f"{does(dealt.seat, 'have', 'has')} {hand(dealt.seat, 0)}." for dealt in event.hands),
                *_countdown(after),
            ]
        case e.Hit():
            return [f"{does(event.seat, 'hit')}: {hand(event.seat, event.hand)}."]
        case e.Doubled():
            bet = show_money(after.seat(event.seat).hands[event.hand].bet)
            return [f"{does(event.seat, 'double')} to {bet}: {hand(event.seat, event.hand)}."]
        case e.Stood():
            late = " (out of time)" if event.timed_out else ""
            return [f"{does(event.seat, 'stand')}{late}: {hand(event.seat, event.hand)}."]
        case e.Split():
            hands = f"{hand(event.seat, event.hand)}; {hand(event.seat, event.hand + 1)}"
            return [f"{does(event.seat, 'split')}: {hands}."]
        case e.Surrendered():
            return [f"{does(event.seat, 'surrender')}."]
        case e.Insured() if event.amount:
            return [f"{does(event.seat, 'insure')} for {show_money(event.amount)}."]
        case e.Insured():
            return [f"{does(event.seat, 'decline')} insurance{' (out of time)' if event.timed_out else ''}."]
        case e.DealerRevealed():
            shown = show_hand(after.dealer, natural=is_natural(after.dealer))
            return [f"The dealer turns over {show_card(event.card)}: {shown}."]
        case e.DealerDrew():
            return [f"The dealer draws {show_card(event.card)}: {show_hand(after.dealer)}."]
        case e.Settled():
            return list(_results(after, event, me))
        case e.NightEnded():
            return list(closing_of(event).lines())
        case _:
            return [tell_act(before, event, after, me)]


def _countdown(state: State) -> list[str]:
    hosting = hosting_of(state) if state.last_round is not None else None
    return [f"{hosting.countdown}."] if hosting else []


def shoe_verdict(before: State, event: e.ShoeRetired) -> str:
    """Check a retired shoe against its commitment, and say how that went."""
    if shoe_was_fair(before, event):
        return f"Shoe {event.shoe} is retired: its {plural(len(before.shoe.seen), 'card')} matched the commitment."
    return f"WARNING: the cards of shoe {event.shoe} DO NOT MATCH the server's commitment. Do not trust this table."


def _results(state: State, event: e.Settled, me: str | None) -> Iterator[str]:
    dealer = "blackjack" if is_natural(event.dealer_cards) else event.dealer_total
    for result in event.seats:
        seat = state.seat(result.seat)
        who = f"Round {event.round}, {'you' if seat.player == me else seat_name(state, seat.seat)}"
        hands = [hand for hand in event.hands if hand.seat == seat.seat]
        cover = insurance_net(seat.insurance or 0, event.dealer_cards)
        insurance = f"insurance {'pays' if cover > 0 else 'is lost'}, {show_money(cover, signed=True)}"
        in_all = f"In all: {show_net(result.net)}."
        if cover > 0 and len(hands) == 1:
            yield f"{who}: Dealer blackjack, and insurance pays {show_money(cover)}. {in_all}"
            continue
        for hand in hands:
            which = f", hand {hand.hand + 1}" if len(hands) > 1 else ""
            how = {"natural": "blackjack", "surrendered": "half the bet is returned", "bust": str(hand.total)}.get(
                seat.hands[hand.hand].status, f"{hand.total} against {dealer}"
            )
            yield f"{who}{which}: {show_outcome(hand)} ({how}), {show_money(hand.net, signed=True)}."
        if cover:
            yield f"{who}: {insurance}. {in_all}"
