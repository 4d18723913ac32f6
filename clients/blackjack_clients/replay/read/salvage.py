"""As much as can be made of a stored log that a server refuses."""

import contextlib
from collections.abc import Iterable, Iterator

import msgspec

from blackjack_protocol import BadInput, Commit, State
from blackjack_protocol import events as e
from blackjack_protocol.wire.requests import UNREADABLE

from .commits import Envelope, check_opening, decode_envelope
from .steps import UNOPENED, Folded, applied, is_time

_decode_event = msgspec.json.Decoder(e.Event).decode
_MAY_BE_WRONG = "Hands and funds may be wrong until the next deal."


def salvaged(lines: Iterable[bytes]) -> Iterator[Folded]:
    """A step for every line. What cannot be folded is left out of its commit, and put in its notes."""
    state, last, sound = UNOPENED, Envelope(0, []), True
    for line in lines:
        notes: list[str] = []
        try:
            found = decode_envelope(line)
        except UNREADABLE:
            found = msgspec.structs.replace(last, seq=last.seq + 1, events=[])
            notes.append(f"This entry cannot be read: {_shown(line)} {_MAY_BE_WRONG}")
        if found.seq != last.seq + 1:
            notes.append(f"Commits are missing or out of order: expected seq {last.seq + 1}. {_MAY_BE_WRONG}")
        at = found.at if is_time(found.at) else 0
        known = [(raw, _known(raw, notes)) for raw in found.events]
        before = state = _with_lost_seats(state, [event for _, event in known], at)
        events = []
        for raw, event in known:
            sound &= not notes
            if isinstance(event, e.ShoeRetired) and not sound:
                notes.append(f"Shoe {event.shoe} is retired. With part of the log unread, its cards are not checked.")
            elif event and (after := applied(state, event, at)):
                state = after
                events.append(event)
            elif event:
                notes.append(f"This event does not fit what came before: {_shown(bytes(raw))}")
        sound &= not notes
        last = found
        commit = Commit(found.table, found.seq, found.commit_id, found.round, at, tuple(events))
        yield Folded(commit, line, before, state, tuple(notes))


def _known(raw: msgspec.Raw, notes: list[str]) -> e.Event | None:
    with contextlib.suppress(*UNREADABLE, BadInput):
        event: e.Event = _decode_event(raw)
        if isinstance(event, e.Opened):
            check_opening(event)
        return event
    notes.append(f"This event is damaged or from a newer version: {_shown(bytes(raw))}")
    return None


def _with_lost_seats(state: State, events: list[e.Event | None], at: int) -> State:
    """A deal names its players, so one whose `Joined` was lost can be seated again."""
    for event in events:
        for hand in event.hands if isinstance(event, e.Dealt) else ():
            if not state.seat_of(hand.player) and not any(isinstance(other, e.Joined) for other in events):
                state = applied(state, e.Left(hand.seat, 0, "left"), at) or state
                state = applied(state, e.Joined(hand.seat, hand.player, hand.name, 0), at) or state
    return state


def _shown(json: bytes) -> str:
    return json[:2000].decode(errors="replace") + ("..." if len(json) > 2000 else "")
