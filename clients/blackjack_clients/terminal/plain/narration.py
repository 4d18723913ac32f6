"""A table's updates as lines of text."""

from collections.abc import Iterator
from typing import assert_never

from blackjack_protocol import State
from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import HandedOver, NightEnded, Paused, Rebought, Resumed, Settled, TurnStarted
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.text import show_money
from blackjack_protocol.view.closing import closing_of
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.phrases import link_news, says, table_and_rules
from blackjack_protocol.view.scene import scene_of

from ...library.client import Table
from ...library.updates import Chat, Committed, LinkChanged, Resynced, Update
from .hosting import chart, on_arrival, your_powers


def rules_of(table: Table) -> list[str]:
    return table_and_rules(table.name, table.state)


def tell(update: Update, me: str) -> Iterator[str]:
    match update:
        case Committed():
            yield from narrate(update.before, update.commit, me)
            yield from _afterwards(update, me)
        case Resynced():
            yield from on_arrival(update.state, me)
            yield from _whole_table(update.state, me)
        case Chat():
            yield says(update.label, update.text)
        case LinkChanged():
            yield link_news(update.online)
        case _:
            assert_never(update)


def _afterwards(update: Committed, me: str) -> Iterator[str]:
    mine = update.before.seat_of(me)
    for event in update.commit.events:
        if isinstance(event, Settled):
            yield from (_funds(result.funds) for result in event.seats if result.player == me)
        elif isinstance(event, Rebought) and mine and event.seat == mine.seat:
            yield _funds(mine.funds + event.amount)
        elif isinstance(event, TurnStarted) and event.turn != update.before.last_turn:
            previous = update.before.turn
            if event.seat not in (previous and previous.seat, mine and mine.seat):
                yield f"It is {seat_name(update.after, event.seat)}'s turn."
        elif isinstance(event, TurnStarted) and mine and event.seat == mine.seat:
            yield f"Someone else wants to play, so you now have {update.after.rules.turn_seconds} s to move."
        elif isinstance(event, Resumed) and event.deadline and mine and _is_awaited(update.after, mine.seat):
            yield f"You have {(event.deadline - update.commit.at) // 1000} s."
        elif isinstance(event, HandedOver | Paused) and me != event.by:
            yield from your_powers(update.after, me)
        elif isinstance(event, NightEnded):
            yield from chart(closing_of(event))


def _is_awaited(state: State, seat: int) -> bool:
    return state.turn.seat == seat if state.turn else state.seat(seat) in awaited(state)


def _whole_table(state: State, me: str) -> Iterator[str]:
    playing = state.phase == "playing"
    if playing:
        yield f"Round {state.round} is being played. The dealer shows {show_cards(state.dealer)}."
    for seat in scene_of(state).seats:
        parts = [f"Seat {seat.seat}: {seat.name}{', you' if seat.player == me else ''}", show_money(seat.funds)]
        if bet := state.seat(seat.seat).bet:
            parts.append(f"bet {show_money(bet)}")
        if playing:
            parts += map(str, seat.hands)
        if seat.sitting_out:
            parts.append("sitting out")
        if seat.to_play:
            parts.append("to move")
        yield ", ".join(parts) + "."
    if mine := state.seat_of(me):
        yield _funds(mine.funds)
    elif not state.seats:
        yield "Nobody is seated."


def _funds(cents: int) -> str:
    return f"Funds: {show_money(cents)}"
