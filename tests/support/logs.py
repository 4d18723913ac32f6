"""Valid logs, as lines and as JSON to tamper with."""

import json
import random
from functools import cache

import msgspec

from blackjack_protocol import requests
from blackjack_server.log import Entry

from .hands import Felt, random_step

TABLES = (
    {"preset": "vegas", "decks": 2, "seats": 3, "starting_funds": 3000, "max_bet": 2000},
    {"seats": 3, "decks": 1, "idle_seconds": 30, "insurance": True},
    {"preset": "arcade"},
    {"preset": "simple", "seats": 1},
    {"seed": 7, "cards": "A A 8 8", "insurance": True, "surrender": True, "max_hands": 3, "split_by": "value"},
)


class Recorded(Felt):
    """Also keeps the commit of a request that is refused at a full table, and starts a clock."""

    def _store(self, draft):
        commit = super()._store(draft)
        if draft.refusal:
            self._kept(commit)
        return commit


@cache
def busy_table(number, steps=400):
    """A table at which all manner of things happened, and whose every card is in a retired shoe. Do not change it."""
    felt, chance = Recorded(secrets_from=number, **TABLES[number % len(TABLES)]), random.Random(number)
    for _ in range(steps):
        random_step(felt, chance)
    while felt.state.phase == "playing" or felt.state.shoe.dealt or any(seat.bet for seat in felt.state.seats):
        if felt.state.seats and felt.state.shoe.dealt:
            felt.do(felt.state.seats[0].name, requests.Reshuffle)
        random_step(felt, chance)
    return felt


def lines(commits):
    return [msgspec.json.encode(commit) for commit in commits]


def editable(felt):
    return [json.loads(line) for line in lines(felt.commits)]


def saved(felt, path):
    path.write_bytes(b"".join(line + b"\n" for line in lines(felt.commits)))
    return path


def entries(felt):
    return list(map(Entry, range(1, len(felt.commits) + 1), lines(felt.commits), lines(felt.privates)))
