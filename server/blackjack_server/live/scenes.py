"""Scenes for the watchers who asked for them. With none, nothing is made."""

import msgspec
from msgspec.structs import replace

from blackjack_protocol import Commit, State
from blackjack_protocol.view.scenes import scene_now, scenes_of
from blackjack_protocol.wire.replies import Scenes, Snapshot

_encode = msgspec.json.Encoder().encode
_decode_commit = msgspec.json.Decoder(Commit).decode


class SceneFeed:
    """It folds for itself from the last snapshot that it was shown, so it must be given every commit after that."""

    __slots__ = ("_state",)

    def __init__(self) -> None:
        self._state = State()

    def with_scene(self, snapshot: Snapshot) -> Snapshot:
        self._state = snapshot.state
        return replace(snapshot, scene=scene_now(snapshot.state))

    def after(self, json: bytes) -> bytes:
        """The `scenes` message that follows this commit."""
        commit = _decode_commit(json)
        scenes, self._state = scenes_of(self._state, commit)
        return _encode(Scenes(commit.table, commit.seq, scenes))
