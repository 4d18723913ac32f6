"""The connections that follow one table."""

import asyncio
import contextlib
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Protocol

from msgspec.json import Encoder
from msgspec.structs import replace

from blackjack_protocol import Commit, Refusal, State
from blackjack_protocol.game.folding import states_of
from blackjack_protocol.text import Language, speaking
from blackjack_protocol.view.beats import play_of
from blackjack_protocol.view.broadcast import Broadcast
from blackjack_protocol.view.scenes import scene_now
from blackjack_protocol.wire.replies import Closed, Reply, Snapshot
from blackjack_protocol.wire.requests import (
    Bots,
    Create,
    Drill,
    Forget,
    Join,
    ReadShare,
    Say,
    TableRequest,
    Tables,
    Watch,
)

from ..game import Game, Player, may_read

Framing = Callable[[bytes], bytes]
"""Turns a message's JSON into what `Peer.send` takes. It is done once for all the watchers."""
Job = TableRequest | Tables | Drill | ReadShare | Forget
"""A request that takes the store or a thread to answer."""

_CROWD = 32
_UNPREPARED: tuple[Commit | None, dict[Language, bytes]] = None, {}
_encode = Encoder().encode


class Peer(Protocol):
    """What a table needs of a connection. No call blocks."""

    player: Player
    address: str
    language: Language
    watching: set[str]
    gone: bool
    reading: asyncio.Lock
    send: Callable[[bytes], None]
    send_later: Callable[[bytes], None]
    """Like `send`, and in order with it, but behind the writes that someone is waiting for."""

    def answer(self, request: Job, reply: Reply | Refusal, arrived: float) -> None: ...

    def over_quota(self, request: Create | Join | Watch | Say | Bots) -> Refusal | None:
        """Asked only when the table has no other objection, so that a retry or a refused request costs no quota."""


class Watchers(set[Peer]):
    def __init__(self, table: str, frame: Framing) -> None:
        self._table = table
        self._frame = frame
        self._plain: set[Peer] = set()
        self._with_scenes: dict[Language, set[Peer]] = {}
        self._broadcast = Broadcast(table)
        self._prepared = _UNPREPARED
        self._first: set[Peer] = set()
        """In a crowd, those with a seat. They do not wait their turn among the rest."""

    def admit(self, peer: Peer, snapshot: Snapshot, *, scenes: bool) -> Snapshot:
        """Returns the snapshot as this peer is to get it."""
        self.dismiss(peer)
        if not peer.gone:
            self.add(peer)
            peer.watching.add(self._table)
            (self._with_scenes.setdefault(peer.language, set()) if scenes else self._plain).add(peer)
        return _with_scene(snapshot, peer.language) if scenes else snapshot

    def dismiss(self, *peers: Peer) -> None:
        for peer in peers:
            self.discard(peer)
            self._plain.discard(peer)
            self._first.discard(peer)
            peer.watching.discard(self._table)
            if readers := self._with_scenes.get(peer.language):
                readers.discard(peer)
                if not readers:
                    del self._with_scenes[peer.language]

    def dismiss_barred(self, game: Game) -> None:
        """End the watch of all who may no longer read."""
        barred = {peer for peer in self if not may_read(game, peer.player)}
        self._tell(Closed(self._table, "removed" if game.seq else None), barred)
        self.dismiss(*barred)

    def prepare(self, commit: Commit, states: Sequence[State]) -> None:
        """Make a commit's scenes while the store is at work. `announce` would meet the same fault, and report it."""
        if self._with_scenes:
            with contextlib.suppress(Exception):
                self._prepared = commit, self._scenes(commit, states)

    def _scenes(self, commit: Commit, states: Sequence[State]) -> dict[Language, bytes]:
        play = play_of(commit.events, states if len(states) > 1 else states_of(states[0], commit))
        return self._broadcast.messages(commit.seq, play, self._with_scenes)

    def announce(self, json: bytes, commit: Commit, states: Sequence[State]) -> None:
        """`states` has the one before the commit and, if it was decided here, the one after each event."""
        if len(self) > _CROWD:
            players = {seat.player for seat in states[0].seats}
            self._first = set(islice((peer for peer in self if peer.player.id in players), _CROWD))
        frame = self._frame(json)
        if self._plain:
            self._send(frame, self._plain)
        if self._with_scenes:
            (ready_for, scenes), self._prepared = self._prepared, _UNPREPARED
            if ready_for is not commit or scenes.keys() != self._with_scenes.keys():
                scenes = self._scenes(commit, states)
            for language, readers in self._with_scenes.items():
                self._send(frame + self._frame(scenes[language]), readers)

    def resync(self, snapshot: Snapshot) -> None:
        self._tell(snapshot, self._plain)
        for language, readers in self._with_scenes.items():
            self._tell(_with_scene(snapshot, language), readers)

    def broadcast(self, make: Callable[[], object]) -> None:
        """Send everyone the message that `make` gives in their language."""
        readers: dict[Language, set[Peer]] = {}
        for peer in self:
            readers.setdefault(peer.language, set()).add(peer)
        for language, peers in readers.items():
            with speaking(language):
                self._tell(make(), peers)

    def _tell(self, message: object, peers: set[Peer]) -> None:
        self._send(self._frame(_encode(message)), peers)

    def _send(self, frame: bytes, peers: set[Peer]) -> None:
        if len(self) > _CROWD:
            for peer in self._first & peers:
                peer.send(frame)
            for peer in peers - self._first:
                peer.send_later(frame)
        else:
            for peer in peers:
                peer.send(frame)


def _with_scene(snapshot: Snapshot, language: Language) -> Snapshot:
    """A scene shows the time that is really left."""
    state = snapshot.state
    if (held := snapshot.held_until) and state.turn:
        state = replace(state, turn=replace(state.turn, deadline=held))
    elif held:
        state = replace(state, bet_deadline=held)
    with speaking(language):
        return replace(snapshot, scene=scene_now(state))
