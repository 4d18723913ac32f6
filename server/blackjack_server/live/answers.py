"""The reply to each table request. Memory may be behind the log, so nothing is refused or shown
until the log's head has been read; only a successful append needs no such check."""

import contextlib
import secrets
from collections.abc import Awaitable
from typing import TYPE_CHECKING, assert_never

from blackjack_protocol import Refusal
from blackjack_protocol.replies import Ok, Reply, Said
from blackjack_protocol.requests import (
    Advise,
    Change,
    Create,
    History,
    Join,
    Say,
    TableRequest,
    Unwatch,
    Watch,
)

from ..game import decide, no_such_table, open_turn
from ..store import StoreUnavailable
from .advice import advice
from .history import history
from .peer import Peer, encode, framed

if TYPE_CHECKING:
    from .table import LiveTable

Query = Watch | Unwatch | Advise | History | Say
_MOST_ATTEMPTS = 50


def answer(table: "LiveTable", peer: Peer, request: TableRequest) -> Awaitable[bytes]:
    """The frames for the sender: the reply, after the request's own commit if the sender is watching."""
    return _query(table, peer, request) if isinstance(request, Query) else _change(table, peer, request)


async def _change(table: "LiveTable", peer: Peer, request: Change) -> bytes:
    """Decide and append until it sticks."""
    if type(request) is Join:
        await table.host.log.follow(table.name)
    for attempt in range(0 if table.game.seq else 1, _MOST_ATTEMPTS):
        at_head = attempt > 0
        if at_head:
            await table.catch_up()
        game = table.game
        if seq := game.committed(peer.player.id, request.id):
            if at_head:
                return _done(table, peer, request, seq)
            continue
        try:
            draft = decide(game, peer.player, request, table.host.clock(), secrets.token_bytes)
            if type(request) in (Create, Join) and not draft.refusal:
                peer.check_quota(request)
        except Refusal:
            if at_head:
                raise
            continue
        frame = await table.append(draft, but=None if draft.refusal else peer) if draft.events else None
        if frame or (at_head and not draft.events):
            if draft.refusal:
                raise draft.refusal
            commit = frame if frame and peer in table.watchers else b""
            return commit + _done(table, peer, request, game.seq)
    raise StoreUnavailable("Other servers kept getting in first.")


def _done(table: "LiveTable", peer: Peer, request: Change, seq: int) -> bytes:
    if type(request) is Join:
        table.watch(peer)
        return framed(table.snapshot(request.id))
    return framed(Ok(request.id, table.name, seq))


async def _query(table: "LiveTable", peer: Peer, request: Query) -> bytes:
    if isinstance(request, Watch):
        await table.host.log.follow(table.name)
    if not (isinstance(request, Unwatch | Say) and peer in table.watchers):
        await table.catch_up()
    if not table.game.seq:
        raise no_such_table(table.name)
    return framed(await _look(table, peer, request))


async def _look(table: "LiveTable", peer: Peer, request: Query) -> Reply:
    log = table.host.log
    match request:
        case Watch():
            peer.check_quota(request)
            table.watch(peer)
            return table.snapshot(request.id)
        case Unwatch():
            table.unwatch(peer)
            return Ok(request.id, table.name)
        case Advise():
            return await advice(request, table.game.state, open_turn(table.game.state, peer.player))
        case History():
            return await history(log, request, table.game.seq)
        case Say():
            said = encode(Said(table.name, peer.player.id, peer.player.name, request.text))
            table.broadcast(said)
            with contextlib.suppress(StoreUnavailable):
                await log.tell(table.name, said)
            return Ok(request.id, table.name)
        case _:
            assert_never(request)
