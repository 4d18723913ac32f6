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


class Move(NamedTuple):
    table: str
    seq: int
    player: str
    event: str


class Ledger:
    def __init__(self):
        self.acknowledged, self.logs = [], {}
        self._logged, self._at_risk = Counter(), Counter()
        self._seen, self._kept, self._last_deals = {}, set(), {}
        self._refusals, self._replaced = [], 0

    def saw(self, update):
        self._seen[update.commit.commit_id] = (update.commit.seq, update.before.shoe.commitment)

    def acknowledge(self, table, action, seq):
        self.acknowledged.append(Move(table.name, seq, table.client.player, EVENTS[action]))

    def refused(self, table, refusal):
        self._refusals.append((table.name, refusal.code))

    def put_at_risk(self, tables, since):
        self._at_risk.update(move for move in self.acknowledged[since:] if move.table in tables)

    def read_log(self, entries):
        """Returns the state that the log leads to."""
        state, requests = State(), set()
        for fields in entries:
            commit, private = msgspec.json.decode(fields[b"commit"], type=Commit), json.loads(fields[b"private"])
            self.logs.setdefault(commit.table, []).append(fields[b"commit"])
            self._kept.add(commit.commit_id)
            kinds = [type(event).__name__ for event in commit.events]
            if "Dealt" in kinds:
                self._last_deals[state.shoe.commitment] = commit.seq
            if "request" in private:
                assert private["request"] not in requests, f"{commit.table}: {commit.seq} doubles a request"
                requests.add(private["request"])
                if kinds[0] in EVENTS.values():
                    self._logged[Move(commit.table, commit.seq, private["player"], kinds[0])] += 1
            else:
                assert kinds[0] in ("ShoeRetired", "ReshuffleAsked"), f"{commit.table}: a clock ran out at {commit.seq}"
                self._replaced += 1
            state = fold(state, commit)
        return state

    def balance(self):
        acknowledged = Counter(self.acknowledged)
        assert not self._logged - acknowledged, f"Logged, and never acknowledged: {self._logged - acknowledged}"
        self.lost = acknowledged - self._logged
        assert not self.lost - self._at_risk, f"Lost outside any failover: {self.lost - self._at_risk}"
        # Only a table that went back can have a player who acts on what is no longer so.
        went_back = {move.table for move in self._at_risk}
        assert all(table in went_back for table, _ in self._refusals), self._refusals
        undone = [place for commit_id, place in self._seen.items() if commit_id not in self._kept]
        for seq, shoe in undone:
            assert self._last_deals.get(shoe, 0) < seq, f"Shoe {shoe} was dealt from again, after {seq} was lost"
        return (
            f"{len(self.acknowledged)} moves acknowledged, none doubled, {self.lost.total()} lost in failovers; "
            f"{len(undone)} commits undone, {self._replaced} shoes replaced, none dealt twice"
        )
