"""The connections that follow one table."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from msgspec.json import Encoder
from msgspec.structs import replace

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol.view.scenes import scene_now, scenes_of
from blackjack_protocol.wire.replies import Closed, Reply, Scenes, Snapshot
from blackjack_protocol.wire.requests import Create, Drill, Join, Say, TableRequest, Tables, Watch

from ..game import Game, Player, may_read

Framing = Callable[[bytes], bytes]
"""Turns a message's JSON into what `Peer.send` takes. It is done once for all the watchers."""
Job = TableRequest | Tables | Drill
"""A request that takes the store or a thread to answer."""

_CROWD = 32
_encode = Encoder().encode


class Peer(Protocol):
    """What a table needs of a connection. No call blocks."""

    player: Player
    watching: set[str]
    gone: bool
    reading: asyncio.Lock
    send: Callable[[bytes], None]
    send_later: Callable[[bytes], None]
    """Like `send`, and in order with it, but behind the writes that someone is waiting for."""

    def answer(self, request: Job, reply: Reply | Refusal, arrived: float) -> None: ...

    def over_quota(self, request: Create | Join | Watch | Say) -> Refusal | None:
        """Asked only when the table has no other objection, so that a retry or a refused request costs no quota."""


class Watchers(set[Peer]):
    def __init__(self, table: str, frame: Framing) -> None:
        self._table = table
        self._frame = frame
        self._with_scenes: set[Peer] = set()

    def admit(self, peer: Peer, snapshot: Snapshot, *, scenes: bool) -> Snapshot:
        """Returns the snapshot as this peer is to get it."""
        if not peer.gone:
            self.add(peer)
            peer.watching.add(self._table)
            (self._with_scenes.add if scenes else self._with_scenes.discard)(peer)
        return _with_scene(snapshot) if scenes else snapshot

    def dismiss(self, *peers: Peer) -> None:
        for peer in peers:
            self.discard(peer)
            self._with_scenes.discard(peer)
            peer.watching.discard(self._table)

    def dismiss_barred(self, game: Game) -> None:
        """End the watch of all who may no longer read. To them, the table is gone."""
        barred = {peer for peer in self if not may_read(game, peer.player)}
        self._send(_encode(Closed(self._table)), barred)
        self.dismiss(*barred)

    def announce(self, json: bytes, commit: Commit, before: State) -> None:
        """Scenes are made only if someone asked for them."""
        self._send(json, self)
        if self._with_scenes:
            self._send(_encode(Scenes(self._table, commit.seq, scenes_of(before, commit)[0])), self._with_scenes)

    def resync(self, snapshot: Snapshot) -> None:
        self._send(_encode(snapshot), self - self._with_scenes)
        if self._with_scenes:
            self._send(_encode(_with_scene(snapshot)), self._with_scenes)

    def broadcast(self, json: bytes) -> None:
        self._send(json, self)

    def _send(self, json: bytes, peers: set[Peer]) -> None:
        frame = self._frame(json)
        if len(self) > _CROWD:
            for peer in peers:
                peer.send_later(frame)
        else:
            for peer in peers:
                peer.send(frame)


def _with_scene(snapshot: Snapshot) -> Snapshot:
    return replace(snapshot, scene=scene_now(snapshot.state))
