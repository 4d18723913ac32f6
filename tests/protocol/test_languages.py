"""All that the view says comes from the catalogue."""

import random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from blackjack_protocol import PRESETS, State, events, fold
from blackjack_protocol.game.people import meant_by, present, seat_name, speaker_label
from blackjack_protocol.game.state import Person
from blackjack_protocol.rules import FLAGS
from blackjack_protocol.text import speaking
from blackjack_protocol.text.languages import language_for
from blackjack_protocol.view import phrases
from blackjack_protocol.view.boards import PROFIT, standings_lines
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.view.moves import MOVES, keyed_label
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.prompt import question
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.view.scenes import scene_now
from blackjack_protocol.view.wording import show_hand
from blackjack_protocol.wire import requests
from blackjack_server.game import Player, standings
from tests.support.hands import NAMES, Felt, player, random_act, random_step
from tests.support.logs import casino_night, game_night, scenes_of
from tests.support.pseudo import english_in, pseudo_language

FOR_PROGRAMS = {
    "player",
    "host",
    "cards",
    "dealer",
    "events",
    "order",
    "key",
    "typed",
    "action",
    "kind",
    "preset",
    "planned",
}
FOR_PROGRAMS |= {"tone", "stage", "outcome", "until"}


@pytest.fixture(autouse=True)
def accents():
    with speaking(pseudo_language()):
        yield


def words_in(value):
    """Every string that a person is shown. A hand's `status` is for programs, and a seat's is not."""
    if isinstance(value, dict):
        hidden = FOR_PROGRAMS | ({"status"} if "points" in value else set())
        value = [part for field, part in value.items() if field not in hidden]
    return [value] if isinstance(value, str) else [*map(words_in, value)] if isinstance(value, list | tuple) else []


def busy_night(seed, **rules):
    felt, chance = Felt(preset="vegas", **rules), random.Random(seed)
    for _ in range(700):
        (random_act if chance.random() < 0.06 else random_step)(felt, chance)
    return felt


def test_whole_nights_leave_no_english():
    said, kinds, prompts, keys = [], set(), set(), set()
    for felt in (game_night(), casino_night(), busy_night(1, decks=2, starting_funds=4000), busy_night(2, seats=3)):
        state = State()
        for commit in felt.commits:
            scenes = scenes_of(state, commit)[0]
            said += narrate(state, commit)
            state = fold(state, commit)
            said += words_in(msgspec.to_builtins(scenes))
            said += [*hosting_news(state, player("Ann").id), phrases.after_reshuffle(state)]
            said += [question(state, state.turn)] if state.turn else []
            said += scenes[-1].view.closing.lines() if state.ended else []
            kinds |= set(map(type, commit.events))
            prompts |= {prompt.kind for prompt in scenes[-1].prompts.values()}
            keys |= {control.key for controls in (scenes[-1].controls or {}).values() for control in controls}
        said += words_in(msgspec.to_builtins(scene_now(state)))
        said += standings_lines(standings(felt.game, requests.Standings("1", "t"), player("Ann").id))
    assert kinds == set(get_args(events.Event))
    assert (prompts, keys) == ({"bet", "move", "rebuy", "sit", "wait"}, set("pbcakulof"))
    assert not english_in(str(said), *NAMES, "perfect_pairs", "lucky_lucky", "PP", "LL", "Ace (bot)")


def test_every_rule_move_and_phrase_leaves_no_english():
    chance, said = random.Random(1), [PROFIT, phrases.NEW_GAME, phrases.link_news(True), phrases.link_news(False)]
    values = dict.fromkeys(FLAGS, (True, False)) | {"decks": (1, 6), "penetration": (0, 50, 90), "max_hands": (1, 2, 4)}
    values |= {"double_on": ("any", "9-11", "10-11"), "split_by": ("rank", "value"), "bet_choices": (None, (500, 900))}
    for _ in range(100):
        said += describe_rules(replace(PRESETS["vegas"], **{rule: chance.choice(of) for rule, of in values.items()}))
    said += [*phrases.table_and_rules("1", State(PRESETS["vegas"], practice=True)), phrases.says("Ann", "?")]
    said += [words for move in MOVES for words in (MOVES[move].does, keyed_label(move), phrases.best_move(move, ""))]
    assert not english_in(" ".join(map(str, said)), "vegas", "Ann")
    assert keyed_label("hit") == "Ĥíť (h)"


def test_a_mark_is_shown_in_the_readers_language_and_can_be_typed_in_english_too():
    felt, watcher = Felt(), Person("c" * 32, "Ann")
    felt.request(Player("b" * 32, "Ann"), requests.Join("1", "t"))
    state, people = felt.state, present(felt.state, [watcher])
    shown = seat_name(state, 2), speaker_label(state, watcher)
    assert shown == ("Ann (šéáť 2)", "Ann (ŵáťçĥíñğ, cccccc)")
    for typed in (shown[0], "Ann (seat 2)", "seat 2"):
        assert meant_by(typed, state, people) == [people[1]]
    for typed in (shown[1], "Ann (watching, cccccc)", "Ann (watching)"):
        assert meant_by(typed, state, people) == [watcher]


def test_cards_keep_their_order_beside_an_arabic_total():
    with speaking(language_for("ar")):
        assert show_hand(["7H", "AD"]).startswith("\u200e7♥ A♦\u200e\u200f (")
