"""Requests that make no commit. They are answered beside a table's commit loop, and never queue ahead of a move."""

from typing import assert_never

from blackjack_protocol import Refusal
from blackjack_protocol.wire import requests as r
from blackjack_protocol.wire.replies import Ok, Reply

from ..game import check_welcome, may_read, no_such_table, open_turn, standings
from ..store import Store
from .advice import advice, count
from .history import history, replay
from .lookups import read_bet
from .reviews import review
from .table import LiveTable
from .watchers import Peer

_Light = r.Watch | r.Unwatch | r.Say
Read = _Light | r.Review | r.Count | r.Advise | r.History | r.Standings | r.Replay | r.ReadBet | r.Bots


async def read(store: Store, table: LiveTable, peer: Peer, request: Read) -> Reply | Refusal:
    """Of the heavier reads, a connection has one under way at a time, whatever their tables. Raises `Refusal`."""
    table.reads += 1
    try:
        if isinstance(request, _Light):
            return await _at_head(store, table, peer, request)
        async with peer.reading:
            return Ok(request.id) if peer.gone else await _at_head(store, table, peer, request)
    finally:
        table.reads -= 1


async def _at_head(store: Store, table: LiveTable, peer: Peer, request: Read) -> Reply | Refusal:
    if isinstance(request, r.Watch):
        await store.notices.follow(table.name)
    # All who wait for the table to catch up share one read of its head.
    # Chat waits for it too, so that a kick holds on every server at once, but goes on during an outage.
    watching = peer in table.watchers
    synced = (watching and isinstance(request, r.Unwatch)) or await table.sync()
    if not (synced or (watching and isinstance(request, r.Say))):
        return table.failure
    # Play goes on at each `await`, so take what is needed of `game` before the next.
    if not may_read(game := table.game, peer.player):
        raise no_such_table(table.name)
    if isinstance(request, r.Say):
        check_welcome(game, peer.player)
    if isinstance(request, r.Watch | r.Say) and (over := peer.over_quota(request)):
        raise over
    match request:
        case r.Watch():
            return table.watch(peer, request)
        case r.Unwatch():
            table.unwatch(peer)
        case r.Say():
            await table.visitors.say(game.state, peer.player, request)
        case r.Standings():
            return standings(game, request, peer.player.id)
        case r.Advise():
            return await advice(request, game.state, open_turn(game.state, peer.player))
        case r.Count():
            return await count(request, game.state)
        case r.Review():
            return await review(store.commits, peer, request, game.state.rules, game.seq)
        case r.History():
            return await history(store.commits, request, game.seq)
        case r.Replay():
            return await replay(store.commits, request, game.state, game.seq)
        case r.ReadBet():
            return read_bet(request, game.state, peer.player.id)
        case r.Bots():
            pass  # The gateway runs them, once the request has passed the gate.
        case _:
            assert_never(request)
    return Ok(request.id, table.name)
