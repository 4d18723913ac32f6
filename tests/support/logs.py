"""Valid logs, as lines and as JSON to tamper with."""

import asyncio
import json
import random
from functools import cache

import msgspec

from blackjack_protocol.events import Person
from blackjack_protocol.game.folding import states_of
from blackjack_protocol.view.beats import play_of
from blackjack_protocol.view.scenes import Teller
from blackjack_protocol.wire import requests
from blackjack_server.game import OPERATOR
from blackjack_server.store import Entry, open_store
from tests.support.hands import player

from .hands import Felt, random_act, random_step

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


@cache
def hosted_table(number, steps=400):
    """Like `busy_table`, with a host and an operator who never let it be, and an open shoe."""
    felt, chance = Felt(secrets_from=number, **TABLES[number % len(TABLES)]), random.Random(number)
    for _ in range(steps):
        (random_act if chance.random() < 0.25 else random_step)(felt, chance)
    return felt


def game_night():
    """Two nights, with every act of a host. Ann wins the first, of rounds 1 to 3, and Cy the second, of round 4."""
    felt = Felt("T T 9 T T 7 9 9  A 9 T K 7 9  T T T 9 T 9  9 T T 8 T 9", seated=3)
    for name, amount in (("Ann", 1000), ("Bob", 3000), ("Cy", 500)):
        felt.bet(name, amount)
    felt.do("Ann", requests.Pause)
    felt.moves("stand")
    felt.do("Cy", requests.Resume)
    felt.do("Ann", requests.Kick, player="Bob")
    felt.do("Ann", requests.Skip)
    felt.do("Ann", requests.Lock)
    felt.do("Ann", requests.SetRules, rules={"min_bet": 500, "turn_seconds": 60})
    felt.do("Ann", requests.Finish, rounds=2)
    for number, moves in ((2, "stand"), (3, "stand stand"), (4, "stand stand")):
        if number == 4:
            felt.request(OPERATOR, requests.Pardon("1", "t", "Bob"))
            felt.do("Ann", requests.HandOver, player="Cy")
            felt.do("Cy", requests.Unlock)
        felt.bet("Ann", 2000)
        felt.bet("Cy", 500)
        felt.moves(moves)
    felt.do("Cy", requests.Finish, rounds=0)
    felt.do("Cy", requests.Reshuffle)
    return felt


def casino_night():
    """One round at a private table, with spots, a side bet, early surrender, a plan, a bot and every later act."""
    felt = Felt("T 9 T T K 6 9 T 7 7", preset="casino", early_surrender="ten", seats=3, seated=2, private=True)
    felt.do("Ann", requests.SetAdmins, admins=[Person(*player(name)) for name in ("Ann", "Di")])
    felt.do("Ann", requests.Bots, count=1)
    felt.bet("Ann", spots=2, side={"21+3": 100})
    felt.bet("Bob")
    felt.bet("Ace (bot)")
    felt.do("Bob", requests.Plan, round=1, move="stand")
    felt.do("Cy", requests.Join)
    felt.do("Ann", requests.Lock)
    felt.do("Ann", requests.SetRules, rules={"min_bet": 1000})
    felt.do("Ann", requests.Finish, rounds=1)
    felt.do("Ann", requests.CancelFinish)
    felt.request(OPERATOR, requests.Reshuffle("1", "t"))
    felt.moves("surrender decline decline decline stand stand")
    felt.request(OPERATOR, requests.HandOver("2", "t", "nobody"))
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


async def append(store, table, entry, after_id):
    stored = asyncio.get_running_loop().create_future()
    store.commits.append(table, entry, after_id, stored.set_result)
    if isinstance(await stored, Exception):
        raise stored.result()
    return stored.result()


def scenes_of(state, commit):
    """A commit's scenes, made afresh, and the state after it."""
    states = states_of(state, commit)
    return Teller(state).scenes(play_of(commit.events, states)), states[-1]
