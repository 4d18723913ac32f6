"""The connections that follow one table."""

from collections.abc import Callable
from typing import Protocol

from blackjack_protocol import Refusal
from blackjack_protocol.replies import Reply
from blackjack_protocol.requests import Create, Join, Watch

from ..game import Player

Framing = Callable[[bytes], bytes]
"""Turns a message's JSON into what `Peer.send` takes. It is done once for all the watchers."""


class Peer(Protocol):
    """What a table needs of a connection. No call blocks."""

    player: Player
    watching: set[str]
    gone: bool
    send: Callable[[bytes], None]

    def answer(self, reply: Reply, arrived: float) -> None: ...

    def over_quota(self, request: Create | Join | Watch) -> Refusal | None:
        """Why this peer may not create or watch one more table."""


class Watchers(set[Peer]):
    def __init__(self, table: str, frame: Framing) -> None:
        self._table = table
        self._frame = frame

    def admit(self, peer: Peer) -> None:
        if not peer.gone:
            self.add(peer)
            peer.watching.add(self._table)

    def dismiss(self, *peers: Peer) -> None:
        for peer in peers:
            self.discard(peer)
            peer.watching.discard(self._table)

    def broadcast(self, json: bytes) -> None:
        frame = self._frame(json)
        for peer in self:
            peer.send(frame)
