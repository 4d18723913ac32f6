"""A log told as a hand history."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.text import listed, show_money, tr
from blackjack_protocol.text.names import printable
from blackjack_protocol.view.narration import narrate_event
from blackjack_protocol.view.phrases import table_and_rules

from ..read.steps import Folded
from .players import is_player


def hand_history(steps: Iterable[Folded], player: str | None = None) -> Iterator[str]:
    """Each line starts with its commit's `seq` and local time. With `player`, other seats are left out."""
    day: date | None = None
    told_round = 0
    for step in steps:
        if day is None:
            yield from _title(step)
        lines = [*(f"! {printable(note)}" for note in step.notes), *tell_commit(step, player)]
        time = datetime.fromtimestamp(step.commit.at / 1000, UTC).astimezone()
        if time.date() != day:
            day, told_round = time.date(), step.round
            yield from ("", f"{time:%Y-%m-%d} ({time:%Z})")
        elif lines and step.round != told_round:
            told_round = step.round
            yield ""
        margin = f"{step.commit.seq:>6}  {time:%H:%M:%S}  "
        for line in lines:
            yield margin + line
            margin = " " * len(margin)


def _title(step: Folded) -> Iterator[str]:
    if step.notes and step.commit.seq == 1 and not any(isinstance(event, e.Opened) for event in step.commit.events):
        yield "The rules of this table cannot be read."
        return
    yield from table_and_rules(step.commit.table, step.after)


def tell_commit(step: Folded, player: str | None = None) -> Iterator[str]:
    for before, event, state in transitions(step.before, step.commit):
        told = event if player is None else _only_for(player, event, before, state)
        if isinstance(told, e.Dealt) and player:
            state = replace(
                state, seats=tuple(s if is_player(s, player) else replace(s, hands=()) for s in state.seats)
            )
        if told:
            yield from narrate_event(before, told, state)
        if isinstance(told, e.Settled) and told.seats:
            funds = (f"{seat_name(state, result.seat)} {show_money(result.funds)}" for result in told.seats)
            yield tr("Funds: {funds}.", funds=listed(funds))


def _only_for(player: str, event: e.Event, before: State, after: State) -> e.Event | None:
    seats = {seat.seat for seat in (before if isinstance(event, e.Left) else after).seats if is_player(seat, player)}
    match event:
        case e.Settled():
            return replace(event, seats=tuple(result for result in event.seats if result.seat in seats))
        case _:
            return event if not hasattr(event, "seat") or event.seat in seats else None
