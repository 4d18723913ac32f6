"""Requests that make no commit. They are answered beside a table's commit loop, and never queue ahead of a move."""

from typing import assert_never

from blackjack_protocol import Refusal
from blackjack_protocol.wire import requests as r
from blackjack_protocol.wire.replies import Ok, Reply

from ..game import check_welcome, no_such_table, standings
from ..store import StoreUnavailable
from .advice import advice, count
from .history import history, replay
from .lookups import read_bet
from .reviews import review
from .services import Services
from .sharing import dead_link
from .table import LiveTable
from .watchers import Peer

_Light = r.Watch | r.Unwatch | r.Say
_OfTheLog = r.Review | r.History | r.Replay | r.Share
Read = _Light | _OfTheLog | r.Count | r.Advise | r.Standings | r.ReadBet


async def read(services: Services, table: LiveTable, peer: Peer, request: Read) -> Reply | Refusal:
    """Of the heavier reads, a connection has one under way at a time, whatever their tables. Raises `Refusal`."""
    table.reads += 1
    try:
        if isinstance(request, _Light):
            return await _at_head(services, table, peer, request)
        async with peer.reading:
            if peer.gone:
                return Ok(request.id)
            reply = await _at_head(services, table, peer, request)
            # The reader may have been removed meanwhile, on any server.
            if table.game.state.private and isinstance(request, _OfTheLog):
                await table.sync()
            return table.shut_to(peer) or reply
    except (Refusal, StoreUnavailable):
        if shut := table.shut_to(peer):
            return shut
        raise
    finally:
        table.reads -= 1


async def read_share(services: Services, table: LiveTable, peer: Peer, request: r.ReadShare) -> Reply | Refusal:
    table.reads += 1
    try:
        async with services.work.replays.turn(peer) as turn:
            if not await table.sync():
                return table.failure
            if not (game := table.game).state.private:
                return dead_link()
            return await services.links.open(turn, request, table.name, game.state, game.seq)
    finally:
        table.reads -= 1


async def _at_head(services: Services, table: LiveTable, peer: Peer, request: Read) -> Reply | Refusal:
    work, log = services.work, services.store.commits
    if isinstance(request, r.Watch):
        await services.store.notices.follow(table.name)
    # All who wait for the table to catch up share one read of its head.
    # Chat waits for it too, so that a kick holds on every server at once, but goes on during an outage.
    watching = peer in table.watchers
    synced = (watching and isinstance(request, r.Unwatch)) or await table.sync()
    if shut := table.shut_to(peer):
        return shut
    if not (synced or (watching and isinstance(request, r.Say))):
        return table.failure
    # Play goes on at each `await`, so take what is needed of `game` before the next.
    game = table.game
    state, head = game.state, game.seq
    if not head:
        raise no_such_table(table.name)
    if isinstance(request, r.Say):
        check_welcome(game, peer.player, services.clock())
    if isinstance(request, r.Watch | r.Say) and (over := peer.over_quota(request)):
        raise over
    match request:
        case r.Watch():
            return table.watch(peer, request)
        case r.Unwatch():
            table.unwatch(peer)
        case r.Say():
            await table.visitors.say(game, peer.player, request)
        case r.Standings():
            with work.on_loop(peer):
                return standings(game, request, peer.player.id)
        case r.Advise():
            return await advice(work, peer, request, state)
        case r.Count():
            return await count(work, peer, request, state)
        case r.Review():
            return await review(work, log, peer, request, state.rules, head)
        case r.History():
            return await history(log, request, head)
        case r.Replay():
            async with work.replays.turn(peer) as turn:
                return await replay(turn, log, request, state, head)
        case r.Share():
            async with work.replays.turn(peer):
                return await services.links.share(request, state, head)
        case r.ReadBet():
            return read_bet(request, state, peer.player.id)
        case _:
            assert_never(request)
    return Ok(request.id, table.name)
