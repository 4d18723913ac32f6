"""A log folded commit by commit. It need not be honest, only something that can be shown."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from blackjack_protocol import BadInput, Commit, Refusal, State, apply, fold
from blackjack_protocol import events as e
from blackjack_protocol.cards import DECK
from blackjack_protocol.game.hosting import changed_rules
from blackjack_protocol.rules import CHANGEABLE
from blackjack_protocol.text import lazy_trn

from .commits import decode_commit, read_commits
from .lines import Damage

UNOPENED = State()

_CARDS = frozenset(DECK)
_LAST_TIME = 32_503_680_000_000  # The year 3000, beyond which some systems have no calendar.


class Folded(Struct, frozen=True, gc=False):
    """A commit, as stored and decoded, between the state before it and the state after it."""

    commit: Commit
    json: bytes
    before: State
    after: State
    notes: tuple[str, ...] = ()
    """What had to be left out of a damaged commit."""

    @property
    def in_play(self) -> bool:
        """Whether this commit lies between a `Dealt` and its `Settled`, both included."""
        return self.before.phase == "playing" or self.before.round != self.after.round

    @property
    def round(self) -> int:
        """The round in play, or else the one that is being bet on."""
        return self.commit.round + (not self.in_play)


def steps(lines: Iterable[bytes], state: State = UNOPENED, last: Commit | None = None) -> Iterator[Folded]:
    """From the log's start, or on from the commit `last` and its `state`. Raises `Damage` where it must stop."""
    for number, line, commit in read_commits(lines, last):
        before = state
        if not is_time(commit.at):
            raise Damage(number, f"The commit at seq {commit.seq} has an impossible time. Save the log again.")
        for event in commit.events:
            after = applied(state, event, commit.at)
            if after is None:
                problem = f"At seq {commit.seq}, {type(event).__name__} does not fit the table as it stands."
                raise Damage(number, f"{problem} 'blackjack verify' finds the first thing that is wrong.")
            state = after
        yield Folded(commit, line, before, state)


def refolded(state: State, lines: Iterable[bytes]) -> Iterator[Folded]:
    """Lines that `steps` has passed once already, and so need no checks."""
    for line in lines:
        commit = decode_commit(line)
        before, state = state, fold(state, commit)
        yield Folded(commit, line.strip(), before, state)


def is_time(at: int) -> bool:
    return 0 <= at < _LAST_TIME


def applied(state: State, event: e.Event, at: int) -> State | None:
    """The state after an event, or None if it names a seat, hand or card that is not there."""
    try:
        return apply(state, event, at) if _fits(state, event) else None
    except (LookupError, Refusal):
        return None


def _fits(state: State, event: e.Event) -> bool:
    """What the fold would let through, and whoever shows its result would trip over."""
    # Cases are tried in order, so the frequent ones come first.
    match event:
        case e.BetPlaced():
            return 0 < event.spots <= state.rules.spots
        case e.TurnStarted() | e.Stood() | e.Surrendered() | e.Declined():
            return state.phase == "playing" and 0 <= event.hand < len(state.seat(event.seat).hands)
        case e.Hit() | e.Doubled():
            return event.card in _CARDS and event.hand >= 0
        case e.Split():
            return _CARDS.issuperset(event.cards) and event.hand >= 0
        case e.DealerDrew():
            return event.card in _CARDS
        case e.DealerRevealed():
            return event.card in _CARDS and state.shoe.hole is not None
        case e.Dealt():
            cards = [event.dealer_up, *(card for hand in event.hands for card in hand.cards)]
            seats = [hand.seat for hand in event.hands if len(hand.cards) == 2]
            spots = all(seats.count(seat) == state.seat(seat).spots <= state.rules.spots for seat in set(seats))
            return _CARDS.issuperset(cards) and spots and 0 < len(seats) == len(event.hands)
        case e.Settled():
            cards = [*event.dealer_cards, *(card for hand in event.hands for card in hand.cards)]
            paid = {state.seat(result.seat).seat for result in event.seats}
            return _CARDS.issuperset(cards) and all(
                hand.seat in paid and 0 <= hand.hand < len(state.seat(hand.seat).hands) for hand in event.hands
            )
        case e.ReshuffleAsked():
            return bool(state.seat(event.seat))
        case e.Joined():
            mine = state.seat_of(event.player)
            if mine:
                return mine.seat == event.seat
            return 1 <= event.seat <= state.rules.seats and all(seat.seat != event.seat for seat in state.seats)
        case e.RulesChanged() | e.RulesQueued():
            changed_rules(state.rules, {name: getattr(event, name) for name in CHANGEABLE})
            return True
        case e.NightEnded():
            cards = [card for hand in (event.best, event.worst) if hand for card in hand.cards + hand.dealer]
            return _CARDS.issuperset(cards) and all(len(row.trend) == len(event.rounds) for row in event.standings)
        case e.Opened():
            return state is UNOPENED
        case _:
            return True


def of_round(all_steps: Iterable[Folded], number: int) -> Iterator[Folded]:
    """The steps of one round, from the betting on it to its settlement. Nothing after it is read."""
    betting: list[Folded] = []
    found, last = False, 0
    for step in all_steps:
        if found and step.round > number:
            return
        last = step.commit.round
        if step.round == number:
            betting.append(step)
            found |= last == number
            if found:
                yield from betting
                betting.clear()
            if step.after.settled and step.after.settled.round == number:
                return
    if not found:
        raise no_round(number, last)


def no_round(number: int, last: int) -> BadInput:
    return BadInput(
        lazy_trn(
            "There is no round {number}: this log has {count} round.",
            "There is no round {number}: this log has {count} rounds.",
            last,
            number=number,
        )
    )
