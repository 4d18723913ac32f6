"""How a check fails: with what it expected, and what it found."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

from blackjack_protocol import BlackjackError, State
from blackjack_protocol.text import show_money
from blackjack_protocol.text.names import printable, shown_name

_MONEY = ("amount", "bet", "funds", "net", "profit", "tonight")
_CLOCK_SLACK_MS = 1000


class Where(NamedTuple):
    """The round that something belongs to, and the seat, if any, whose player it concerns."""

    state: State
    round: int
    seat: int | None = None

    def __str__(self) -> str:
        names = [f"{shown_name(seat.name)} (seat {seat.seat})" for seat in self.state.seats if seat.seat == self.seat]
        return ", ".join([f"round {self.round}", *names])


class Mismatch(BlackjackError):
    """The commit `seq` breaks the rules. `what` names the part of it that does."""

    def __init__(self, what: str, expected: str, found: str, seq: int = 0, where: Where | None = None) -> None:
        super().__init__(what, expected, found)
        self.what, self.expected, self.found, self.seq = what, expected, found, seq
        self.where = where
        self.seat: int | None = None
        """The seat of the part of an event that differs, such as one of a settlement's hands."""

    @property
    def message(self) -> str:
        lines = [f"FAILED at seq {self.seq}: {self.what}", f"  expected: {self.expected}", f"  found:    {self.found}"]
        lines += [f"  in:       {self.where}"] if self.where else []
        return "\n".join(map(printable, lines))


def shown(value: object) -> str:
    text = msgspec.json.encode(value).decode()
    return text if len(text) <= 200 else text[:200] + "..."


def unexpected(event: Struct, expected: str) -> Mismatch:
    return Mismatch(type(event).__name__, expected, shown(event))


def same(expected: object, found: object, what: str = "") -> None:
    """Raise a `Mismatch` for the first field in which the two differ."""
    if expected == found:
        return
    what = what or type(found).__name__
    if isinstance(expected, Struct) and type(expected) is type(found):
        try:
            for field in expected.__struct_fields__:
                same(getattr(expected, field), getattr(found, field), f"{what}.{field}")
        except Mismatch as mismatch:
            mismatch.seat = mismatch.seat or getattr(expected, "seat", None)
            raise
    if isinstance(expected, tuple) and isinstance(found, tuple) and len(expected) == len(found):
        for index, pair in enumerate(zip(expected, found, strict=True)):
            same(*pair, f"{what}[{index}]")
    if isinstance(expected, int) and isinstance(found, int) and what.endswith(_MONEY):
        raise Mismatch(what, f"{expected} ({show_money(expected)})", f"{found} ({show_money(found)})")
    raise Mismatch(what, shown(expected), shown(found))


def same_deadline(expected: int | None, found: int | None, what: str) -> None:
    """A server may read its clock once for `at` and again for a deadline."""
    if expected is None or found is None or abs(expected - found) > _CLOCK_SLACK_MS:
        same(expected, found, what)


def has_passed(deadline: int | None, at: int, what: str) -> None:
    if deadline is None:
        raise Mismatch(what, "no time-out, since no clock was running", "a time-out")
    if at < deadline:
        raise Mismatch(what, f"no time-out before the deadline, {deadline}", f"one at {at}")
