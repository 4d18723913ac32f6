"""Scenes that are built once for several languages must be those that each language would get alone."""

import random

import msgspec
import pytest

from blackjack_protocol import State
from blackjack_protocol.game.folding import states_of
from blackjack_protocol.text import blanks, speaking
from blackjack_protocol.text.languages import TAGS, language_for
from blackjack_protocol.view.beats import play_of
from blackjack_protocol.view.broadcast import Broadcast
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Scenes
from tests.support.hands import Felt, player, random_act, random_step
from tests.support.logs import game_night, hosted_table, scenes_of


def check(commits, readers):
    """`readers` gives the tags of the languages at the table, for each commit."""
    broadcast, state = Broadcast("t"), State()
    for commit in commits:
        languages, states = list(map(language_for, readers())), states_of(state, commit)
        messages = broadcast.messages(commit.seq, play_of(commit.events, states), languages)
        assert list(messages) == languages
        for language in languages:
            with speaking(language):
                assert messages[language] == msgspec.json.encode(Scenes("t", commit.seq, scenes_of(state, commit)[0]))
        state = states[-1]


def test_a_night_in_every_language_at_once():
    check(game_night().commits, lambda: TAGS)


def test_side_bets_and_spots_as_readers_come_and_go():
    rules = {"side_bets": ["21+3", "lucky_lucky"], "spots": 3, "charlie": 5, "early_surrender": "any"}
    felt, chance = Felt(secrets_from=1, preset="vegas", seated=3, **rules), random.Random(1)
    for _ in range(400):
        (random_act if chance.random() < 0.05 else random_step)(felt, chance)
    check(felt.commits, lambda: chance.sample(["en", "ar", "ja"], chance.choice([1, 2, 2, 2, 3, 3])))


@pytest.mark.parametrize("name", ["Вы", "Ann", '"lines":[]', "\\u007f1\\u007f", "{name} 100%"])
def test_a_name_stays_a_name_and_is_marked_only_where_it_misleads(name):
    felt = Felt(seated=1)
    felt.request(player("Bob")._replace(name=name), requests.Join("join", "t"))
    felt.bet("Ann", 1000)
    felt.bet("Bob", 1000)
    check(felt.commits, lambda: ["en", "ru"])


def test_blanks_do_not_gather_for_ever(monkeypatch):
    monkeypatch.setattr(blanks, "_MOST", 150)
    monkeypatch.setattr(Broadcast, "_blanks", first := blanks.Blanks())
    check(hosted_table(0).commits, lambda: ["en", "de"])
    assert first.spent and Broadcast._blanks is not first
