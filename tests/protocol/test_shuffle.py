import hashlib
import hmac
from collections import Counter

from msgspec.structs import replace

from blackjack_protocol import State, apply
from blackjack_protocol.events import ShoeRetired
from blackjack_protocol.game.shuffle import commitment, seeded_secret, shoe_was_fair, shuffled
from blackjack_protocol.wire import requests
from tests.support.hands import Felt

SECRET = bytes(range(32))


def test_the_order_follows_the_documented_recipe():
    cards = [rank + suit for _ in range(2) for suit in "SHDC" for rank in "A23456789TJQK"]
    stream = hashlib.shake_256(hmac.new(SECRET, b"ab,0c", "sha256").digest()).digest(16 * 104)
    expected = [cards[i] for i in sorted(range(104), key=lambda i: stream[16 * i : 16 * i + 16])]
    assert shuffled(SECRET, ["ab", "0c"], 2) == expected
    assert commitment(SECRET) == hashlib.sha256(b"commit" + SECRET).hexdigest()
    assert seeded_secret(-7, 2) == hashlib.sha256(b"-7:2").digest()


def test_stacked_cards_are_taken_out_of_the_rest():
    plain, stacked = shuffled(SECRET, [], 2), shuffled(SECRET, [], 2, ["AS", "KD"])
    assert stacked[:2] == ["AS", "KD"]
    assert Counter(stacked) == Counter(plain)
    plain.remove("AS")
    plain.remove("KD")
    assert stacked[2:] == plain


def test_a_client_can_tell_a_fair_shoe_from_a_tampered_one():
    felt = Felt("T 7 9 K")
    felt.bet(entropy="ab")
    felt.moves("stand")
    felt.do("Ann", requests.Reshuffle)
    state = State()
    for event in (event for commit in felt.commits for event in commit.events):
        if isinstance(event, ShoeRetired):
            break
        state = apply(state, event, 0)
    assert shoe_was_fair(state, event)
    assert not shoe_was_fair(state, replace(event, secret="00" * 32))
    assert not shoe_was_fair(state, replace(event, secret="not hex"))
    assert not shoe_was_fair(replace(state, practice=False), event)
    assert not shoe_was_fair(replace(state, shoe=replace(state.shoe, seen=state.shoe.seen[::-1])), event)
