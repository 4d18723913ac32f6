"""The connections that follow one table."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from msgspec.json import encode

from blackjack_protocol import Refusal
from blackjack_protocol.wire.replies import Reply, Snapshot
from blackjack_protocol.wire.requests import Bots, Create, Drill, Join, Say, TableRequest, Tables, Watch

from ..game import Player
from .scenes import SceneFeed

Framing = Callable[[bytes], bytes]
"""Turns a message's JSON into what `Peer.send` takes. It is done once for all the watchers."""
Job = TableRequest | Tables | Drill
"""A request that takes the store or a thread to answer."""

_CROWD = 32


class Peer(Protocol):
    """What a table needs of a connection. No call blocks."""

    player: Player
    watching: set[str]
    gone: bool
    reading: asyncio.Lock
    send: Callable[[bytes], None]
    send_later: Callable[[bytes], None]
    """Like `send`, and in order with it, but behind the writes that someone is waiting for."""

    def answer(self, request: Job, reply: Reply, arrived: float) -> None: ...

    async def keep_bots(self, request: Bots) -> None:
        """Raises `Refusal`."""

    def over_quota(self, request: Create | Join | Watch | Say) -> Refusal | None:
        """Why this peer may not create or watch one more table, or say one more line."""


class Watchers(set[Peer]):
    def __init__(self, table: str, frame: Framing) -> None:
        self._table = table
        self._frame = frame
        self._with_scenes: set[Peer] = set()
        self._scenes = SceneFeed()

    def admit(self, peer: Peer, snapshot: Snapshot, *, scenes: bool) -> Snapshot:
        """Returns the snapshot as this peer is to get it."""
        if not peer.gone:
            self.add(peer)
            peer.watching.add(self._table)
            (self._with_scenes.add if scenes else self._with_scenes.discard)(peer)
        return self._scenes.with_scene(snapshot) if scenes else snapshot

    def dismiss(self, *peers: Peer) -> None:
        for peer in peers:
            self.discard(peer)
            self._with_scenes.discard(peer)
            peer.watching.discard(self._table)

    def announce(self, commit: bytes) -> None:
        self._send(commit, self)
        if self._with_scenes:
            self._send(self._scenes.after(commit), self._with_scenes)

    def resync(self, snapshot: Snapshot) -> None:
        self._send(encode(snapshot), self - self._with_scenes)
        if self._with_scenes:
            self._send(encode(self._scenes.with_scene(snapshot)), self._with_scenes)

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
