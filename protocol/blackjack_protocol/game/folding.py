"""The one fold. The server, the clients, replay and simulation all get their state from it.

It records what the events say and judges nothing. An event that names an empty seat, a missing
hand or no real card raises `LookupError`.
"""

from collections.abc import Iterator
from typing import assert_never

from msgspec.structs import replace

from .. import events as e
from ..cards import Card, total
from .hosting import rules_after
from .moves import is_charlie, legal_moves, surrenders_early
from .payouts import bet_total
from .state import Hand, Person, Seat, Shoe, State, Status, Turn


def fold(state: State, commit: e.Commit) -> State:
    """The state after a whole commit."""
    for event in commit.events:
        state = apply(state, event, commit.at)
    return state


def transitions(state: State, commit: e.Commit) -> Iterator[tuple[State, e.Event, State]]:
    """Each event of a commit, between the state before it and the state after it."""
    for event in commit.events:
        before, state = state, apply(state, event, commit.at)
        yield before, event, state


def states_of(state: State, commit: e.Commit) -> list[State]:
    """The state before a commit, and the one after each of its events."""
    states = [state]
    for event in commit.events:
        states.append(apply(states[-1], event, commit.at))
    return states


def apply(state: State, event: e.Event, at: int) -> State:
    """The state after one event of a commit made at `at`."""
    # These are nearly all events. A `match` takes several times as long to pass over a kind.
    if type(event) is e.TurnStarted:
        turn = Turn(event.turn, event.seat, event.hand, event.moves, event.deadline)
        return replace(state, turn=turn, last_turn=event.turn)
    if type(event) is e.BetPlaced:
        seat = state.seat(event.seat)
        seat = replace(
            seat,
            funds=seat.funds - bet_total(event.amount, event.spots, event.side),
            bet=event.amount,
            spots=event.spots,
            side=event.side,
            entropy=event.entropy,
            sitting_out=False,
            active_at=at,
        )
        return replace(state, seats=_with(state, seat), bet_deadline=event.deadline)
    if type(event) is e.Hit:
        seat = state.seat(event.seat)
        hand = seat.hands[event.hand]
        cards = (*hand.cards, event.card)
        status = "stood" if state.rules.charlie and is_charlie(state.rules, cards) else _status(cards)
        return _moved(state, seat, event.hand, (replace(hand, cards=cards, status=status),), at, (event.card,))
    if type(event) is e.Stood:
        seat = state.seat(event.seat)
        hand = replace(seat.hands[event.hand], status="stood")
        if event.timed_out:
            seat, at = replace(seat, timed_out=True), seat.active_at
        return _moved(state, seat, event.hand, (hand,), at)
    if type(event) is e.DealerDrew:
        return replace(state, dealer=(*state.dealer, event.card), shoe=_seen(state.shoe, (event.card,)))
    if type(event) is e.Dealt:
        return _dealt(state, event, at)
    if type(event) is e.DealerRevealed:
        shoe = state.shoe
        seen = (*shoe.seen[: shoe.hole], event.card, *shoe.seen[shoe.hole :])
        return replace(state, dealer=(*state.dealer, event.card), shoe=replace(shoe, seen=seen, hole=None))
    return _settled(state, event) if type(event) is e.Settled else _rarer(state, event, at)


def _rarer(state: State, event: e.Event, at: int) -> State:
    match event:
        case e.Doubled():
            seat = state.seat(event.seat)
            hand = seat.hands[event.hand]
            cards = (*hand.cards, event.card)
            doubled = replace(hand, cards=cards, bet=2 * hand.bet, status="bust" if total(cards) > 21 else "doubled")
            seat = replace(seat, funds=seat.funds - hand.bet)
            return _moved(state, seat, event.hand, (doubled,), at, (event.card,))
        case e.Split():
            return _split(state, event, at)
        case e.Surrendered():
            seat = state.seat(event.seat)
            hand, early = seat.hands[event.hand], state.rules.peek and surrenders_early(state.rules, state.dealer[0])
            return _moved(
                state, seat, event.hand, (replace(hand, status="surrendered", kept=hand.kept or not early),), at
            )
        case e.Insured():
            seat = state.seat(event.seat)
            active_at = seat.active_at if event.timed_out else at
            seat = replace(seat, funds=seat.funds - event.amount, insurance=event.amount, active_at=active_at)
            return replace(state, seats=_with(state, seat), turn=None)
        case e.Declined():
            seat = state.seat(event.seat)
            hand = replace(seat.hands[event.hand], kept=True)
            return _moved(state, seat, event.hand, (hand,), seat.active_at if event.timed_out else at)
        case e.Planned():
            seat = replace(state.seat(event.seat), planned=event.move, active_at=at)
            return replace(state, seats=_with(state, seat))
        case e.SeatPromised():
            return replace(state, seats=_with(state, replace(state.seat(event.seat), heir=event.to)))
        case e.AdminsNamed():
            players = {admin.player for admin in event.admins}
            kicked = tuple(person for person in state.kicked if person.player not in players)
            return replace(state, admins=event.admins, kicked=kicked)
        case e.ShoeCommitted():
            return replace(state, shoe=Shoe(event.shoe, event.commitment))
        case e.Shuffled():
            return replace(state, shoe=replace(state.shoe, entropy=event.entropy))
        case e.ShoeRetired():
            return state
        case e.ReshuffleAsked():
            return replace(state, shoe=replace(state.shoe, reshuffle_asked=True))
        case e.Joined():
            return _joined(state, event, at)
        case e.SatOut():
            return replace(state, seats=_with(state, replace(state.seat(event.seat), sitting_out=True)))
        case e.Leaving():
            return replace(state, seats=_with(state, replace(state.seat(event.seat), leaving=True)))
        case e.Left():
            gone = state.seat(event.seat)
            seats = tuple(seat for seat in state.seats if seat is not gone)
            deadline = state.bet_deadline if any(seat.bet for seat in seats) else None
            host_at = at if gone.player == state.host else state.host_at
            return replace(state, seats=seats, bet_deadline=deadline, host_at=host_at)
        case e.Rebought():
            seat = state.seat(event.seat)
            return replace(state, seats=_with(state, replace(seat, funds=seat.funds + event.amount, active_at=at)))
        case e.Opened():
            state = State(event.rules, event.private, event.practice, kicked=event.kicked)
            return replace(_crowned(state, event.opener, at), admins=(event.opener,)) if event.opener else state
        case e.NightEnded():
            return replace(state, last_round=None, ended=event)
        case _:
            assert isinstance(event, e.HostEvent)
            return _hosted(replace(state, host_at=at) if event.by == state.host else state, event, at)


def _hosted(state: State, event: e.HostEvent, at: int) -> State:
    match event:
        case e.Paused():
            return replace(_until(state, None), paused=True)
        case e.Resumed():
            return replace(_until(state, event.deadline), paused=False, resumed_at=at)
        case e.Skipped():
            return _until(state, at)
        case e.RulesChanged():
            return replace(state, rules=rules_after(state.rules, event), queued=None)
        case e.RulesQueued():
            return replace(state, queued=None if rules_after(state.rules, event) == state.rules else event)
        case e.Kicked():
            state = replace(state, host="", host_name="") if event.player == state.host else state
            return replace(state, kicked=(*state.kicked, Person(event.player, event.name)))
        case e.Pardoned():
            return replace(state, kicked=tuple(person for person in state.kicked if person.player != event.player))
        case e.Locked():
            return replace(state, locked=True, dealt_at=at)
        case e.Unlocked():
            return replace(state, locked=False)
        case e.HandedOver():
            return _crowned(state, Person(event.player, event.name), at)
        case e.HostRemoved():
            return replace(state, host="", host_name="", hostless=True)
        case e.ShoeCalled():
            return replace(state, shoe=replace(state.shoe, reshuffle_asked=True))
        case e.FinishCancelled():
            return replace(state, last_round=None)
        case e.FinishCalled():
            return replace(state, last_round=state.round + event.rounds)
        case _:
            assert_never(event)


def _crowned(state: State, host: Person, at: int) -> State:
    return replace(state, host=host.player, host_name=host.name, hostless=False, host_at=at)


def _until(state: State, deadline: int | None) -> State:
    if state.turn:
        return replace(state, turn=replace(state.turn, deadline=deadline))
    return replace(state, bet_deadline=deadline)


def _with(state: State, changed: Seat) -> tuple[Seat, ...]:
    seats: tuple[Seat, ...] = ()
    for seat in state.seats:
        seats += (changed if seat.seat == changed.seat else seat,)
    return seats


def _seen(shoe: Shoe, cards: tuple[Card, ...]) -> Shoe:
    return replace(shoe, seen=shoe.seen + cards)


def _status(cards: tuple[Card, ...]) -> Status:
    points = total(cards)
    return "open" if points < 21 else "stood" if points == 21 else "bust"


def _moved(
    state: State, seat: Seat, index: int, hands: tuple[Hand, ...], at: int, drawn: tuple[Card, ...] = ()
) -> State:
    """A move ends the turn and puts `hands` in place of the seat's hand `index`."""
    seat = replace(seat, hands=seat.hands[:index] + hands + seat.hands[index + 1 :], active_at=at)
    shoe = _seen(state.shoe, drawn) if drawn else state.shoe
    return replace(state, seats=_with(state, seat), turn=None, shoe=shoe)


def _split(state: State, event: e.Split, at: int) -> State:
    seat = state.seat(event.seat)
    hand = seat.hands[event.hand]
    halves = tuple(
        replace(hand, cards=pair, status=_status(pair)) for pair in zip(hand.cards, event.cards, strict=False)
    )
    state = _moved(state, replace(seat, funds=seat.funds - hand.bet), event.hand, halves, at, event.cards)
    if hand.cards[0][0] != "A":
        return state
    # This split may have taken the last hand or stake with which a later pair of aces could have split too.
    seat = state.seat(event.seat)
    hands = tuple(
        replace(ace, status="stood")
        if legal_moves(state.rules, ace.cards, seat.hands_with(index), seat.funds >= ace.bet) == ("stand",)
        else ace
        for index, ace in enumerate(seat.hands)
    )
    return replace(state, seats=_with(state, replace(seat, hands=hands)))


def _joined(state: State, event: e.Joined, at: int) -> State:
    if state.host == event.player or not (state.host or state.hostless or event.bot):
        state = _crowned(state, Person(event.player, event.name), at)
    if seat := state.seat_of(event.player):
        seat = replace(seat, name=event.name, funds=event.funds, sitting_out=False, leaving=False, active_at=at)
        return replace(state, seats=_with(state, seat))
    seat = Seat(event.seat, event.player, event.name, event.funds, profit=event.profit or 0, active_at=at)
    return replace(state, seats=tuple(sorted((*state.seats, seat), key=lambda seat: seat.seat)))


def _dealt(state: State, event: e.Dealt, at: int) -> State:
    seats = []
    for seat in state.seats:
        own = [hand for hand in event.hands if hand.seat == seat.seat]
        hands = [
            Hand(hand.cards, hand.bet, "natural" if total(hand.cards) == 21 else "open", spot)
            for spot, hand in enumerate(own)
        ]
        seats.append(replace(seat, hands=tuple(hands), insurance=None, timed_out=False, dealt=own[0] if own else None))
    seen = (
        *state.shoe.seen,
        *[hand.cards[0] for hand in event.hands],
        event.dealer_up,
        *[hand.cards[1] for hand in event.hands],
    )
    return replace(
        state,
        phase="playing",
        round=event.round,
        dealer=(event.dealer_up,),
        bet_deadline=None,
        seats=tuple(seats),
        shoe=replace(state.shoe, seen=seen, hole=len(seen), start=len(state.shoe.seen)),
        dealt_at=at,
        ended=None,
    )


def _settled(state: State, event: e.Settled) -> State:
    results = {result.seat: result for result in event.seats}
    seats = [
        replace(
            seat,
            funds=result.funds,
            bet=0,
            spots=1,
            side=None,
            planned=None,
            entropy=None,
            profit=seat.profit + result.net,
        )
        if (result := results.get(seat.seat))
        else seat
        for seat in state.seats
    ]
    return replace(state, phase="betting", turn=None, seats=tuple(seats), settled=event)
