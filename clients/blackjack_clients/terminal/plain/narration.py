"""A table's updates as lines of text."""

import sys
from collections.abc import Iterator
from typing import assert_never

from blackjack_protocol import State
from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import HandedOver, NightEnded, Paused, Rebought, Resumed, Settled, TurnStarted
from blackjack_protocol.game.hosting import promised_seat
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.text import listed, sentences, show_money, tr, trc
from blackjack_protocol.view.closing import ASCII_BLOCKS, BLOCKS, closing_of, sparkline
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.phrases import link_news, says
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire.scenes import Closing

from ...library.updates import Chat, Committed, LinkChanged, Resynced, Update
from ...machine.text import columns, shows_unicode
from ..stakes import last_stake, show_stake

_CHART_WIDTH = 32


def tell(update: Update, me: str) -> Iterator[str]:
    match update:
        case Committed():
            yield from narrate(update.before, update.commit, me)
            yield from _afterwards(update, me)
        case Resynced():
            if news := hosting_news(update.state, me):
                yield sentences(*news, *_your_powers(update.state, me))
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
                yield tr("It is {name}'s turn.", name=seat_name(update.after, event.seat))
        elif isinstance(event, TurnStarted) and mine and event.seat == mine.seat:
            seconds = update.after.rules.turn_seconds
            yield tr("Someone else wants to play, so you now have {seconds} s to move.", seconds=seconds)
        elif isinstance(event, Resumed) and event.deadline and mine and _is_awaited(update.after, mine.seat):
            yield tr("You have {seconds} s.", seconds=(event.deadline - update.commit.at) // 1000)
        elif isinstance(event, HandedOver | Paused) and me != event.by:
            yield from _your_powers(update.after, me)
        elif isinstance(event, NightEnded):
            yield from _chart(closing_of(event))


def _is_awaited(state: State, seat: int) -> bool:
    return state.turn.seat == seat if state.turn else state.seat(seat) in awaited(state)


def _whole_table(state: State, me: str) -> Iterator[str]:
    playing = state.phase == "playing"
    if playing:
        yield tr(
            "Round {round} is being played. The dealer shows {cards}.",
            round=state.round,
            cards=show_cards(state.dealer),
        )
    for seat in scene_of(state).seats:
        bet = last_stake(state, seat.player)
        facts = (
            seat.name,
            trc("in a list of facts about a seat", "you") if seat.player == me else "",
            show_money(seat.funds),
            tr("bet {amount}", amount=show_stake(bet)) if bet else "",
            *map(str, seat.hands if playing else ()),
            trc("in a list of facts about a seat", "sitting out") if seat.sitting_out else "",
            trc("in a list of facts about a seat", "to move") if seat.to_play else "",
        )
        yield tr("Seat {seat}: {facts}.", seat=seat.seat, facts=listed(filter(None, facts)))
    if mine := state.seat_of(me):
        yield _funds(mine.funds)
    elif promised_seat(state, me):
        yield prompt_for(state, me).words
    elif not state.seats:
        yield tr("Nobody is seated.")


def _funds(cents: int) -> str:
    return tr("Funds: {amount}", amount=show_money(cents))


def _your_powers(state: State, me: str) -> list[str]:
    if me == state.host:
        return [tr("Type host to see what you can do.")]
    return [tr("Anyone seated can type resume.")] if state.paused else []


def _chart(closing: Closing) -> Iterator[str]:
    """All on one scale."""
    if len(closing.rounds) < 3:
        return
    blocks = BLOCKS if shows_unicode(sys.stdout) else ASCII_BLOCKS
    scale = closing.low, closing.high
    rows = [
        (place.name, sparkline(place.trend, _CHART_WIDTH, blocks, scale), show_money(place.funds))
        for place in closing.places
    ]
    yield tr(
        "Funds through the night, from {low} to {high}:", low=show_money(closing.low), high=show_money(closing.high)
    )
    yield from (f"  {row}" for row in columns(rows[0], rows[1:], "<<>"))
