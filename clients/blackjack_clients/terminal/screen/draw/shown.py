"""All that is drawn around the felt, as one value."""

from collections.abc import Sequence
from typing import NamedTuple

from blackjack_protocol import State
from blackjack_protocol.wire.replies import Advice, Standings
from blackjack_protocol.wire.scenes import Prompt, View

from .journal import Note


class Shown(NamedTuple):
    table: str
    invite: str
    me: str
    state: State
    view: View
    prompt: Prompt
    notes: Sequence[Note]
    advice: Advice | None
    correction: str
    remark: str
    last_bet: int
    shoe_checked: bool
    standings: Standings | None = None
