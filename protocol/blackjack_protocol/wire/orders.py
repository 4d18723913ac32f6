"""A host's request as a value, and the buttons that hold one."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from .requests import HostRequest, decode_request

Act = Literal[
    "pause", "resume", "skip", "set_rules", "kick", "pardon", "lock", "unlock", "hand_over", "finish", "cancel_finish"
]


class Order(Struct, frozen=True, gc=False, omit_defaults=True):
    """With an `id` and a `table`, its JSON is the request."""

    type: Act
    player: str | None = None
    rounds: int | None = None
    rules: dict[str, Any] | None = None
    turn: int | None = None
    round: int | None = None
    lock: bool | None = None

    def request(self, id: str, table: str) -> HostRequest:
        """Raises `Refusal` for a value that no server would take."""
        request = decode_request(msgspec.json.encode(msgspec.to_builtins(self) | {"id": id, "table": table}))
        assert isinstance(request, HostRequest)
        return request


class Option(Struct, frozen=True):
    label: str
    order: Order


class Control(Struct, frozen=True, gc=False, omit_defaults=True):
    """It sends its `order`, or else `asks` which of its `options` to send.

    `key` stays the same while the `label` changes. `does` explains it, or gives the present setting. `typed` is the
    command that takes any other value, as `parse_order` reads it. With `lock`, show those words by a ticked box,
    and drop `lock` from the order if it is unticked.
    """

    key: str
    label: str
    does: str
    order: Order | None = None
    asks: str = ""
    options: tuple[Option, ...] = ()
    typed: str = ""
    lock: str = ""
