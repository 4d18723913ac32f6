"""The full screen makes no move that nobody meant, and takes bets as they are typed."""

from textual import events

from blackjack_clients.machine.files import recalled
from tests.support.screens import screen_of


class Typist:
    """Stamps keys with times of its own, ahead of the screen's, so that their spacing is exact on any machine."""

    def __init__(self, seen):
        self._seen, self._at = seen, events.Key("", "").time + 3600

    def type(self, text, *, after=2.0, every=0.15):
        for char in text:
            key = events.Key("enter" if char == "\n" else char, char)
            self._at = key.time = self._at + after
            self._seen.app.post_message(key)
            after = every


async def test_a_double_tap_takes_one_card_even_if_the_next_turn_is_already_shown(seat):
    [ann] = await seat("Ann", cards="2S 9D 3H 8C 4C 5C 6C")
    async with screen_of(ann.client, ann) as seen:
        keys = Typist(seen)
        keys.type("10\n")
        await seen.expect("▲ 5")
        keys.type("h")
        await seen.expect("▲ 9", "h  Hit")
        keys.type("h", after=0.2)
        keys.type("p")
        await seen.expect("You cannot split", "▲ 9")
        keys.type("h", after=0.4)
        await seen.expect("▲ 14", "h  Hit")
        assert ann.state.last_turn == 3


async def test_talk_on_a_hard_20_plays_nothing_and_a_hit_that_is_meant_asks_once(seat):
    [ann] = await seat("Ann", cards="KS 9D QH 8C AC")
    async with screen_of(ann.client, ann) as seen:
        keys = Typist(seen)
        keys.type("10\n")
        await seen.expect("▲ 20", "h  Hit")
        keys.type("hh haha why dude nice\n")
        keys.type("\n")  # The i of "nice" opened the invite, and its c the chat.
        await seen.expect('Ann says: "e"', "▲ 20", "h  Hit")
        assert ann.state.last_turn == 1
        keys.type("h")
        await seen.expect("Hit on hard 20?", "y  Yes: Hit", "n  No")
        keys.type("n")
        await seen.expect("h  Hit", without=["hard 20?", "cannot"])
        keys.type("hy")
        await seen.expect("You win $10")


async def test_bets_in_words_open_no_lobby_and_switch_nothing(seat):
    [ann] = await seat("Ann", cards="K A 6 K  5 6 6 T")
    async with screen_of(ann.client, ann) as seen:
        keys = Typist(seen)
        keys.type("half\n")
        await seen.expect("You lose $50", "Your bet")
        keys.type("all")
        await seen.expect("Your bet: all", without=["Animation"])
        keys.type("\n")
        await seen.expect("$0 bet $50", "h  Hit")
        keys.type("d")
        await seen.expect("You cannot double now. It takes another $50", "only $0.")
        assert not seen.app.model.animated


async def test_a_key_changes_the_hints_for_this_turn_and_the_next_sitting(seat):
    [ann] = await seat("Ann", cards="K 9 6 8")
    await ann.bet(100)
    async with screen_of(ann.client, ann) as seen:
        keys = Typist(seen)
        await seen.expect("recommended")
        keys.type("v")
        await seen.expect("Hints come only after a mistake.", without=["recommended"])
        assert recalled().hints == "after"
        keys.type("vv", every=1)
        await seen.expect("recommended")
