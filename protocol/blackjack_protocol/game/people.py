"""Telling people apart: who is speaking, and whom a name means."""

import re
from collections.abc import Iterable

from ..text.names import MAX_NAME, likeness, marked, shown_name
from .state import Person, State

_MARKED = re.compile(r"(.*?) ?\(([^()]*)\)")
_SHORT_ID = 6


def speaker_label(state: State, speaker: Person, others: Iterable[Person] = ()) -> str:
    """What stands before a line of chat. `others` are those who have spoken lately.

    A seated player speaks under their seat's name, whatever the connection is called.
    """
    seat = state.seat_of(speaker.player)
    name = shown_name(seat.name if seat else speaker.name)
    rivals = [Person(state.host or "", state.host_name)]
    if seat:
        label = seat_name(state, seat.seat)
        return f"{name} (seat {seat.seat})" if label == name and _shared(speaker.player, name, rivals) else label
    if speaker.player == state.host and name == shown_name(state.host_name):
        return f"{name} (host, watching)".lstrip()
    rivals += [*_seated(state), *others]
    mark = f", {speaker.player[:_SHORT_ID]}" if not name or _shared(speaker.player, name, rivals) else ""
    return f"{name} (watching{mark})".lstrip()


def _shared(player: str, name: str, others: Iterable[Person]) -> bool:
    return any(other.player != player and likeness(other.name) == likeness(name) for other in others)


def _seated(state: State) -> list[Person]:
    return [Person(seat.player, seat.name) for seat in state.seats]


def present(state: State, visitors: Iterable[Person]) -> list[Person]:
    """The seated players, and then the visitors who have no seat."""
    return [*_seated(state), *(person for person in visitors if not state.seat_of(person.player))]


def meant_by(text: str, state: State, people: Iterable[Person]) -> list[Person]:
    """Those whom `text` fits: an id or its start, a name in any case, `seat 2`, or a name with its mark."""
    everyone = {person.player: person for person in people}
    if text in everyone:
        return [everyone[text]]
    wanted = shown_name(text).casefold() if len(text) <= MAX_NAME else " ".join(text.casefold().split())
    marked = _MARKED.fullmatch(wanted)
    mark = (marked[2] if marked else wanted).removeprefix("watching, ")

    def fits(person: Person) -> bool:
        name, seat = shown_name(person.name).casefold(), state.seat_of(person.player)
        if wanted in (name, name.removesuffix(" (bot)"), f"{name} (watching)" if not seat else name, f"@{name}"):
            return True
        by_seat = seat is not None and mark in (f"seat {seat.seat}", str(seat.seat))
        by_id = len(mark) >= _SHORT_ID and person.player.startswith(mark)
        return (by_seat or by_id) and (not marked or marked[1] == name)

    return [person for person in everyone.values() if wanted and fits(person)]


def told_apart(state: State, person: Person) -> str:
    """A name that `meant_by` takes for this person alone."""
    seat = state.seat_of(person.player)
    return f"{shown_name(person.name)} ({f'seat {seat.seat}' if seat else person.player[:_SHORT_ID]})".lstrip()


_POSES = re.compile(r"^(you|dealer|the operator)$|\((seat|host|watching)")
"""Names that could pass for the table's own words, or for another's name and its mark."""


def seat_name(state: State, number: int) -> str:
    """A seated player's name, with the seat added where the name alone would mislead."""
    name = state.seat(number).name
    taken = [likeness(seat.name) for seat in state.seats if seat.seat != number]
    like = likeness(name)
    return marked(shown_name(name), f"seat {number}", like in taken or bool(_POSES.search(like)))
