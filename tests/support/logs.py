"""Valid logs, as lines and as JSON to tamper with."""

import json
import random
from functools import cache

import msgspec

from blackjack_protocol import requests
from blackjack_server.store import Entry, open_store

from .hands import Felt, random_step

TABLES = (
    {"preset": "vegas", "decks": 2, "seats": 3, "starting_funds": 3000, "max_bet": 2000},
    {"seats": 3, "decks": 1, "idle_seconds": 30, "insurance": True},
    {"preset": "arcade"},
    {"preset": "simple", "seats": 1},
    {"seed": 7, "cards": "A A 8 8", "insurance": True, "surrender": True, "max_hands": 3, "split_by": "value"},
    {"preset": "european", "cards": "A A A K A A", "insurance": True, "max_hands": 4, "resplit_aces": True},
)


@cache
def busy_table(number, steps=400):
    """A table at which all manner of things happened, and whose every card is in a retired shoe. Do not change it."""
    felt, chance = Felt(secrets_from=number, **TABLES[number % len(TABLES)]), random.Random(number)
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


async def put(store, log_entries, table="t"):
    """Add entries to a store as they are, sound or not."""
    log = await open_store(store)
    try:
        assert await log.commits.install(
            table, [[*await log.commits.read(table, 0, 10**6), *log_entries]], await log.commits.last(table)
        )
    finally:
        await log.close()


async def held(store, table="t"):
    log = await open_store(store)
    try:
        return await log.commits.read(table, 0, 10**6)
    finally:
        await log.close()


def flags(store):
    return ("--redis" if isinstance(store, str) else "--data", store)


def two_rounds():
    """Ann and Bob play round 1 in commits 4 to 9, and Ann alone is dealt a natural in commit 11."""
    felt = Felt("8S TS 6S 8H 7S TH TD 3S 9S 5S AS 9H KS 8D", seated=2)
    felt.bet("Ann", 1000)
    felt.bet("Bob", 500)
    felt.moves("split stand double stand")
    felt.do("Bob", requests.Leave)
    felt.bet("Ann", 500)
    return felt


def leaves(value):
    """Every (holder, key) of a plain value inside some JSON."""
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield from leaves(inner) if isinstance(inner, dict | list) else [(value, key)]
