"""One player's part of a log."""

from collections.abc import Iterable, Iterator

from blackjack_protocol import BadInput
from blackjack_protocol import events as e
from blackjack_protocol.errors import did_you_mean, quoted
from blackjack_protocol.game.state import Seat

from ..read.steps import Folded

_SHORTEST_ID = 6


def is_player(seat: Seat | e.DealtHand, wanted: str | None) -> bool:
    """Whether `wanted` is this player's name, in any case, or the start of their id. None is anyone."""
    if wanted is None:
        return True
    wanted = wanted.strip().casefold()
    return seat.name.strip().casefold() == wanted or (len(wanted) >= _SHORTEST_ID and seat.player.startswith(wanted))


def of_player(steps: Iterable[Folded], wanted: str) -> Iterator[Folded]:
    """The rounds that a player was dealt into, and the other commits that changed their seat."""
    names: set[str] = set()
    found = False
    for step in steps:
        seats = [seat for seat in (*step.before.seats, *step.after.seats) if is_player(seat, wanted)]
        dealt_in = step.in_play and any(seat.bet for seat in seats)
        if step.notes or dealt_in or any(_concerns(event, seat) for event in step.commit.events for seat in seats):
            yield step
        found |= bool(seats)
        if not found:
            names.update(seat.name.casefold() for seat in step.after.seats)
    if not found:
        near = did_you_mean(wanted, names) or "'blackjack results SOURCE --summary' lists the players."
        raise BadInput(f"Nobody called {quoted(wanted)} is in this part of the log.", near)


def _concerns(event: e.Event, seat: Seat) -> bool:
    if isinstance(event, e.HostEvent):
        return seat.player in (event.by, getattr(event, "player", None))
    return isinstance(event, e.NightEnded) or getattr(event, "seat", None) == seat.seat
