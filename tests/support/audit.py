"""What a storm's players were told, held against the logs that it left."""

import json
from collections import Counter
from typing import NamedTuple

import msgspec

from blackjack_protocol import Commit, State, fold

EVENTS = {
    "bet": "BetPlaced",
    "rebuy": "Rebought",
    "hit": "Hit",
    "stand": "Stood",
    "double": "Doubled",
    "split": "Split",
    "surrender": "Surrendered",
    "insure": "Insured",
    "decline": "Insured",
}


HARM = ("lost", "doubled", "never acknowledged", "shown and undone", "shoes dealt twice", "refused")


class Move(NamedTuple):
    table: str
    seq: int
    player: str
    event: str


class Ledger:
    def __init__(self):
        self.acknowledged, self.logs = [], {}
        self._logged, self._doubled = Counter(), 0
        self._seen, self._kept, self._last_deals = {}, set(), {}
        self.refusals, self._replaced = [], 0

    def saw(self, update):
        self._seen[update.commit.commit_id] = (update.commit.seq, update.before.shoe.commitment)

    def acknowledge(self, table, action, seq):
        self.acknowledged.append(Move(table.name, seq, table.client.player, EVENTS[action]))

    def refused(self, table, refusal):
        self.refusals.append((table.name, refusal.code))

    def read_log(self, entries):
        """Returns the state that the log leads to."""
        state, requests = State(), set()
        for entry in entries:
            commit, private = msgspec.json.decode(entry.commit, type=Commit), json.loads(entry.private)
            self.logs.setdefault(commit.table, []).append(entry.commit)
            self._kept.add(commit.commit_id)
            kinds = [type(event).__name__ for event in commit.events]
            if "Dealt" in kinds:
                self._last_deals[state.shoe.commitment] = commit.seq
            if "request" in private:
                self._doubled += private["request"] in requests
                requests.add(private["request"])
                if kinds[0] in EVENTS.values():
                    self._logged[Move(commit.table, commit.seq, private["player"], kinds[0])] += 1
            else:
                assert kinds[0] in ("ShoeRetired", "ReshuffleAsked"), f"{commit.table}: a clock ran out at {commit.seq}"
                self._replaced += 1
            state = fold(state, commit)
        return state

    def balance(self):
        """Each count that is named in `HARM` should be 0. A player is refused only at a table that went back."""
        acknowledged = Counter(self.acknowledged)
        undone = [place for commit_id, place in self._seen.items() if commit_id not in self._kept]
        return {
            "moves": acknowledged.total(),
            "lost": (acknowledged - self._logged).total(),
            "doubled": self._doubled,
            "never acknowledged": (self._logged - acknowledged).total(),
            "shown and undone": len(undone),
            "shoes dealt twice": len({shoe for seq, shoe in undone if self._last_deals.get(shoe, 0) >= seq}),
            "refused": len(self.refusals),
            "shoes replaced": self._replaced,
        }
