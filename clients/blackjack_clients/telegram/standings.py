"""Everyone who has played at a table, from its history: the state forgets those who have left."""

from dataclasses import dataclass

import msgspec

from blackjack_protocol import Commit
from blackjack_protocol.events import Joined, Left, Settled

from ..library.table import Table
from ..messaging.users import visible_name


@dataclass
class Standing:
    name: str = ""
    profit: int = 0
    rounds: int = 0
    left_with: int | None = None


class Standings:
    def __init__(self) -> None:
        self._players: dict[str, Standing] = {}
        self._seats: dict[int, Standing] = {}
        self._seq = 0

    async def read(self, table: Table) -> dict[str, Standing]:
        """By player. Only the commits since the last reading are fetched."""
        async for json in table.client.history(table.name, after=self._seq):
            commit = msgspec.json.decode(json, type=Commit)
            self._seq = commit.seq
            for event in commit.events:
                match event:
                    case Joined():
                        self._seats[event.seat] = self._players.setdefault(event.player, Standing())
                        self._seats[event.seat].name = visible_name(event.name) or "Player"
                    case Left():
                        self._seats[event.seat].left_with = event.funds
                    case Settled():
                        for result in event.seats:
                            self._players[result.player].profit += result.net
                            self._players[result.player].rounds += 1
                    case _:
                        pass
        return self._players
