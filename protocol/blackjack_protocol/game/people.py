"""Telling people apart: who is speaking, and whom a name means."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import attrgetter

from ..events import NightStanding
from ..text import LANGUAGE, Language, tr, trc, worded
from ..text.names import MAX_NAME, likeness, marked, shown_name
from .state import Person, Seat, State

_MARKED = re.compile(r"(.*?) ?\(([^()]*)\)")
_SHORT_ID = 6
_NUMBER_AND_NAME = attrgetter("seat", "name")


class Names:
    """What to call players away from the seats: their name, with the start of their id if it is like another's.

    Namesakes among `known` are all marked. Of those who are met one by one, as in a log, the first keeps the name.
    """

    def __init__(self, known: Iterable[Person | Seat | NightStanding] = ()) -> None:
        self._owners: dict[str, str | None] = {}
        for person in known:
            if self.clashes(person.player, person.name):
                self._owners[likeness(person.name)] = None

    def clashes(self, player: str, name: str) -> bool:
        return self._owners.setdefault(likeness(name), player) != player

    def of(self, player: str, name: str) -> str:
        return marked(shown_name(name), player[:_SHORT_ID], self.clashes(player, name))


def speaker_label(state: State, speaker: Person, others: Iterable[Person] = ()) -> str:
    """What stands before a line of chat. `others` are those who have spoken lately.

    A seated player speaks under their seat's name, whatever the connection is called.
    """
    seat = state.seat_of(speaker.player)
    name = shown_name(seat.name if seat else speaker.name)
    rivals = [Person(state.host, state.host_name)]
    if seat:
        label = seat_name(state, seat.seat)
        return marked(label, _seat_mark(seat.seat), label == name and Names(rivals).clashes(speaker.player, name))
    if speaker.player == state.host and name == shown_name(state.host_name):
        return marked(name, tr("host, watching"), True)
    alike = not name or Names((*rivals, *state.seats, *others)).clashes(speaker.player, name)
    return marked(name, tr("watching, {id}", id=speaker.player[:_SHORT_ID]) if alike else tr("watching"), True)


def present(state: State, visitors: Iterable[Person]) -> list[Person]:
    """The seated players, and then the visitors who have no seat."""
    seated = [Person(seat.player, seat.name) for seat in state.seats]
    return seated + [person for person in visitors if not state.seat_of(person.player)]


def meant_by(text: str, state: State, people: Iterable[Person]) -> list[Person]:
    """Those whom `text` fits: an id or its start, a name in any case, `seat 2`, or a name with its mark."""
    everyone = {person.player: person for person in people}
    if text in everyone:
        return [everyone[text]]
    wanted = shown_name(text).casefold() if len(text) <= MAX_NAME else " ".join(text.casefold().split())
    parts = _MARKED.fullmatch(wanted)
    mark = (parts[2] if parts else wanted).rpartition(", ")[2]

    def fits(person: Person) -> bool:
        name, seat = shown_name(person.name).casefold(), state.seat_of(person.player)
        if wanted in (name, name.removesuffix(" (bot)"), f"{name} (watching)" if not seat else name, f"@{name}"):
            return True
        by_seat = seat is not None and mark in (f"seat {seat.seat}", _seat_mark(seat.seat).casefold(), str(seat.seat))
        by_id = len(mark) >= _SHORT_ID and person.player.startswith(mark)
        return (by_seat or by_id) and (not parts or parts[1] == name)

    return [person for person in everyone.values() if wanted and fits(person)]


def told_apart(state: State, person: Person) -> str:
    """A name that `meant_by` takes for this person alone. It is to be typed, so its mark is not translated."""
    seat = state.seat_of(person.player)
    return f"{shown_name(person.name)} ({f'seat {seat.seat}' if seat else person.player[:_SHORT_ID]})".lstrip()


def _poses(like: str) -> bool:
    """Whether a name could pass for the table's own words, or for another's name and its mark, to this reader."""
    own = "you", "dealer", "the operator", trc("in a list of names", "you"), tr("Dealer"), tr("The operator")
    marks = "seat", "host", "watching", _seat_mark(0).strip("0 "), tr("host, watching"), tr("watching")
    return like in map(likeness, own) or any(likeness(mark) in like.partition("(")[2] for mark in marks)


def seat_name(state: State, number: int) -> str:
    """A seated player's name, with the seat added where the name alone would mislead."""
    return seat_names(state)[number]


def seat_names(state: State) -> Mapping[int, str]:
    return _seat_names(LANGUAGE.get(), *map(_NUMBER_AND_NAME, state.seats))


@lru_cache(maxsize=8192)
def _seat_names(_: Language, *seats: tuple[int, str]) -> Mapping[int, str]:
    alike = Counter(likeness(name) for _, name in seats)
    return {number: _label(name, _seat_mark(number), alike[likeness(name)] > 1) for number, name in seats}


@worded
def _label(name: str, mark: str, shared: bool) -> str:
    return marked(shown_name(name), mark, shared or _poses(likeness(name)))


def name_of(state: State, player: str, name: str) -> str:
    """The same for someone who may have no seat."""
    if seat := state.seat_of(player):
        return seat_name(state, seat.seat)
    return _label(name, player[:_SHORT_ID], Names(state.seats).clashes(player, name))


def _seat_mark(number: int) -> str:
    return tr("seat {number}", number=number)
