"""Requests that make no commit. They are answered beside a table's commit loop, and never queue ahead of a move."""

from typing import assert_never

from msgspec.structs import replace

from blackjack_protocol.wire.replies import Ok, Reply
from blackjack_protocol.wire.requests import (
    Advise,
    Bots,
    Count,
    History,
    ReadBet,
    Replay,
    Review,
    Say,
    Standings,
    Unwatch,
    Watch,
)

from ..game import check_welcome, no_such_table, open_turn, standings
from ..store import Store
from .advice import advice, count
from .history import history
from .lookups import read_bet
from .replay import replay
from .reviews import review
from .table import LiveTable
from .watchers import Peer

Read = Review | Count | Watch | Unwatch | Say | Advise | History | Standings | Replay | ReadBet | Bots

_LIGHT = (Watch, Unwatch, Say)


async def read(store: Store, table: LiveTable, peer: Peer, request: Read) -> Reply:
    """Of the heavier reads, a connection has one under way at a time, whatever their tables. Raises `Refusal`."""
    if isinstance(request, _LIGHT):
        return await _at_head(store, table, peer, request)
    async with peer.reading:
        return Ok(request.id) if peer.gone else await _at_head(store, table, peer, request)


async def _at_head(store: Store, table: LiveTable, peer: Peer, request: Read) -> Reply:
    if isinstance(request, Watch):
        await store.notices.follow(table.name)
    # All who wait for the table to catch up share one read of its head.
    # Chat waits for it too, so that a kick holds on every server at once, but goes on during an outage.
    watching = peer in table.watchers
    synced = (watching and isinstance(request, Unwatch)) or await table.sync()
    if not (synced or (watching and isinstance(request, Say))):
        return replace(table.failure, id=request.id)
    if not table.game.seq:
        raise no_such_table(table.name)
    return await _answer(store, table, peer, request)


async def _answer(store: Store, table: LiveTable, peer: Peer, request: Read) -> Reply:
    """Play goes on at each `await`, so take what is needed of `table.game` before the first."""
    game = table.game
    if isinstance(request, Say):
        check_welcome(game, peer.player)
    if isinstance(request, Watch | Say) and (over := peer.over_quota(request)):
        raise over
    match request:
        case Watch():
            return table.watch(peer, request)
        case Unwatch():
            table.unwatch(peer)
        case Say():
            await table.visitors.say(game.state, peer.player, request)
        case Standings():
            return standings(game, request, peer.player.id)
        case Advise():
            return await advice(request, game.state, open_turn(game.state, peer.player))
        case Count():
            return await count(request, game.state)
        case Review():
            return await review(store.commits, peer, request, game.state.rules, game.seq)
        case History():
            return await history(store.commits, request, game.seq)
        case Replay():
            return await replay(store.commits, request, game.state, game.seq)
        case ReadBet():
            return read_bet(request, game.state, peer.player.id)
        case Bots():
            await peer.keep_bots(request)
        case _:
            assert_never(request)
    return Ok(request.id, table.name)
