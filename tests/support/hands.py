"""Rounds written as text, played on the real `decide` with no server."""

import contextlib
import itertools
import random

import pytest

from blackjack_protocol import Refusal
from blackjack_protocol.cards import parse_cards, with_suits
from blackjack_protocol.game import moves
from blackjack_protocol.game.bots import HOUSE_BOTS
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.names import player_id
from blackjack_server.game import OPERATOR, Player
from blackjack_server.offline import OfflineTable

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy")
_BOTS = {name: bot for bot, name in HOUSE_BOTS.items()}


def player(name):
    return Player(_BOTS.get(name) or player_id(name), name)


class Felt(OfflineTable):
    """A table that keeps its `commits` and their `privates`. The shoes follow from `secrets_from`."""

    def __init__(self, cards="", *, preset=None, seed=None, seated=1, secrets_from=0, private=None, **rules):
        source = random.Random(secrets_from)
        super().__init__("t", lambda: source.randbytes(32))
        self.commits, self.privates, self._ids = [], [], itertools.count()
        stacked = with_suits(parse_cards(cards)) or None
        self.do("Ann", requests.Create, preset=preset, rules=rules, cards=stacked, seed=seed, private=private)
        for name in NAMES[:seated]:
            self.do(name, requests.Join)

    @property
    def state(self):
        return self.game.state

    def seat(self, name):
        return self.state.seat_of(player(name).id)

    def do(self, name, kind, **fields):
        """Make a request, and return its events."""
        commit = self.request(player(name), kind(str(next(self._ids)), self.name, **fields))
        return commit.events if commit else ()

    def wait(self, seconds):
        commit = super().wait(seconds)
        return commit.events if commit else ()

    def _store(self, draft):
        if commit := super()._store(draft):
            self.commits.append(commit)
            self.privates.append(self.private)
        return commit

    def refusal(self, name, kind, **fields):
        with pytest.raises(Refusal) as refused:
            self.do(name, kind, **fields)
        return refused.value.code

    def bet(self, name="Ann", amount=1000, **fields):
        return self.do(name, requests.Bet, amount=amount, **fields)

    def moves(self, text):
        """Each move is made by whoever has the turn. `!move` must be refused as illegal."""
        events = ()
        for move in text.split():
            name, kind = self.state.seat(self.state.turn.seat).name, requests.MOVE_REQUESTS[move.lstrip("!")]
            if move.startswith("!"):
                assert self.refusal(name, kind) == "illegal_move"
            else:
                events += self.do(name, kind)
        return events


def play(cards, moves="", *, bets=(1000,), preset=None, **rules):
    """Play one round at a fresh table, and return its `Settled`."""
    felt = Felt(cards, preset=preset, seated=len(bets), **rules)
    for name, amount in zip(NAMES, bets, strict=False):
        felt.bet(name, amount)
    felt.moves(moves)
    assert felt.state.phase == "betting", f"the round is not over: {felt.state.turn}"
    return felt.state.settled


def kinds(events):
    return " ".join(type(event).__name__ for event in events)


def random_act(felt, chance):
    """One thing that the host or the operator might try, sensible or not."""
    whom, least = player(chance.choice(NAMES)).id, chance.choice((100, 500, 2000))
    rules = {"min_bet": least, "bet_choices": chance.choice((None, [least])), "turn_seconds": chance.choice((5, 30))}
    kind, fields = chance.choice(
        [(kind, {}) for kind in (requests.Pause, requests.Resume, requests.Skip, requests.Lock, requests.Unlock)]
        + [(requests.CancelFinish, {}), (requests.Reshuffle, {})]
        + [(kind, {"player": whom}) for kind in (requests.Kick, requests.Pardon, requests.Pardon, requests.HandOver)]
        + [(requests.SetRules, {"rules": rules}), (requests.Finish, {"rounds": chance.randrange(3)})]
    )
    sender = player(felt.state.host_name) if chance.random() < 0.8 else OPERATOR
    with contextlib.suppress(Refusal):
        felt.request(sender, kind(f"act {felt.game.seq}", felt.name, **fields))


def random_step(felt, chance):
    """One thing that might happen at a busy table, sensible or not. `chance` is a `random.Random`."""
    state, name, roll = felt.state, chance.choice(NAMES), chance.random()
    try:
        if roll < 0.05:
            felt.wait(chance.choice((1, 20, 40, 700)))
        elif roll < 0.3:
            kind = chance.choice((requests.Join,) * 3 + (requests.Leave, requests.Rebuy, requests.Rebuy))
            felt.do(name, kind if roll < 0.29 else requests.Reshuffle)
        elif roll < 0.33 and state.rules.spots > 1:
            felt.do(name, requests.Bots, count=chance.randrange(7))
        elif state.turn and roll < 0.45 and state.rules.spots > 1:
            felt.do(name, requests.Plan, round=state.round, move=chance.choice((None, *requests.MOVE_REQUESTS)))
        elif state.turn:
            felt.moves("split" if "split" in state.turn.moves else chance.choice(state.turn.moves))
        else:
            name = chance.choice([seat.name for seat in moves.awaited(state)] * 5 + [name])
            rules = state.rules
            amounts = rules.bet_choices or (rules.min_bet, rules.min_bet * 5, rules.max_bet // 200 * 100)
            amount, entropy = chance.choice(amounts), chance.choice((None, f"{chance.getrandbits(32):x}"))
            side = {name: chance.choice((0, 100)) for name in rules.side_bets}
            spots = chance.randint(1, rules.spots) if rules.spots > 1 else None
            felt.bet(name, amount, entropy=entropy, spots=spots, side=side)
    except Refusal:
        pass
