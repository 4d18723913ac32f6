"""A host's orders from a terminal. New rules wait for the end of the round, since friends bet faster than one types."""

from msgspec.structs import replace

from blackjack_protocol import Refusal
from blackjack_protocol.game.hosting import bet_is_down
from blackjack_protocol.typed.orders import ALREADY_SO
from blackjack_protocol.wire.orders import Order

from ..library.client import Table

WAITING = "A bet is down, so the rules will change as soon as this round is settled."


class Orders:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._waiting: Order | None = None

    async def give(self, order: Order) -> str | None:
        """Returns what to tell the host, unless the table's own news will say it. Raises `Refusal`."""
        if order.rules and self._waiting and self._waiting.rules:
            order = replace(order, rules=self._waiting.rules | order.rules)
        seq = self._table.seq
        try:
            changed = await self._table.host(order) > seq
        except Refusal as refusal:
            if not (order.rules and refusal.code == "wrong_phase"):
                raise
            self._waiting = order
            return WAITING
        return None if changed else str(ALREADY_SO)

    def take_due(self) -> Order | None:
        """The order that was waiting, once it can be given."""
        if self._waiting is None or bet_is_down(self._table.state):
            return None
        order, self._waiting = self._waiting, None
        return order
