"""The advisor's values against the real `decide`, played out over every order of a shoe with few values."""

import copy
import itertools
import random
from collections import Counter
from functools import cache

import pytest

from blackjack_protocol.cards import PIPS
from blackjack_protocol.events import Settled
from blackjack_protocol.wire import requests
from blackjack_server.advisor import advise_turn, expected_values
from blackjack_server.game import decide, shoe
from tests.support.hands import Felt, player, random_step

CHOICES = {
    "double_on": ("any", "9-11", "10-11"),
    "resplit_aces": (False, True),
    "hit_split_aces": (False, True),
    "peek": (True, False),
}
COMBINATIONS = [dict(zip(CHOICES, values, strict=True)) for values in itertools.product(*CHOICES.values())]
every_combination = pytest.mark.parametrize("four", COMBINATIONS, ids=lambda four: "-".join(map(str, four.values())))


def with_other_rules(four, chance):
    flags = ("dealer_hits_soft_17", "double_after_split", "blackjack_always_wins", "surrender")
    others = {flag: chance.random() < 0.6 for flag in flags}
    return four | others | {"surrender": others["surrender"] and four["peek"], "split_by": "value"}


class CardWanted(Exception):
    pass


class Order(list):
    """The cards so far. Reading past them asks for each card that could come next."""

    def __getitem__(self, place):
        if (place.stop if isinstance(place, slice) else place + 1) > len(self):
            raise CardWanted
        return super().__getitem__(place)


def counts(cards):
    return tuple(sum(copies for card, copies in cards.items() if PIPS[card] == value) for value in range(1, 11))


def played_out(felt, shown, unseen, first_move, most_hands, monkeypatch):
    """The mean net of a move, given that the player gets a turn. Later moves are those that the advisor assumes."""
    order, ann = Order(), player("Ann")
    monkeypatch.setattr(shoe, "_order", lambda *_: order)

    @cache
    def best(cards, split):
        ev = expected_values(
            cards, shown[1], felt.state.rules, counts(unseen - Counter(cards[2 - split :])), hands=1 + split
        )
        ev.pop("split", None)
        return max(ev, key=ev.get)

    def mean(game, request, cards, left):
        """The net and the chance, over the orders in which the first move is made."""
        order[:] = cards
        try:
            draft = decide(game, ann, request, 0, lambda: bytes(32))
        except CardWanted:
            nexts = [(mean(game, request, [*cards, card], left - Counter([card])), left[card]) for card in left]
            return [sum(after[part] * copies for after, copies in nexts) / left.total() for part in (0, 1)]
        dealing = isinstance(request, requests.Bet)
        if settled := next((event for event in draft.events if isinstance(event, Settled)), None):
            return (0, 0) if dealing else (settled.seats[0].net / 100, 1)
        game = copy.copy(game)
        game.state, turn, hands = draft.state, draft.state.turn, draft.state.seats[0].hands
        if dealing or ("split" in turn.moves and len(hands) < most_hands):
            move = first_move if dealing else "split"
        else:
            move = best(hands[turn.hand].cards, len(hands) > 1)
        return mean(game, requests.MOVE_REQUESTS[move]("", felt.name), cards, left)

    net, chance = mean(felt.game, requests.Bet("", felt.name, 100), shown, unseen)
    return net / chance


@every_combination
def test_each_value_is_the_mean_of_what_the_game_pays(four, monkeypatch):
    chance = random.Random(str(four))
    felt = Felt(max_hands=3, **with_other_rules(four, chance))
    for hand, other in (("AA", "8"), chance.choice([("99", "9"), ("54", "7"), ("55", "9"), ("A7", "6"), ("T6", "5")])):
        shown = [hand[0] + "S", chance.choice("AT" if other != "9" else "AT7") + "H", hand[1] + "D"]
        unseen = Counter({"TC": 12, "AC": 1 + (hand == "AA"), other + "C": chance.randint(1, 2) if hand != "AA" else 1})
        for move, value in expected_values(shown[::2], shown[1], felt.state.rules, counts(unseen)).items():
            limits = (2, 3) if move == "split" and (hand != "AA" or four["resplit_aces"]) else (2,)
            real = max(played_out(felt, shown, unseen, move, most, monkeypatch) for most in limits)
            assert value == pytest.approx(real, abs=1e-9), (shown, move)


@pytest.mark.parametrize(
    ("rules", "hand", "up", "others"),
    [
        ({"charlie": 5}, "23", "T", "AAA23"),
        ({"charlie": 5, "peek": False}, "A4", "A", "A2334"),
        ({"charlie": 5}, "22", "9", "AA33"),
        ({"peek": False, "original_bets_only": True, "max_hands": 3}, "88", "A", "A38"),
        ({"peek": False, "original_bets_only": True, "early_surrender": "ten"}, "56", "T", "AA5"),
        ({"early_surrender": "any"}, "T4", "A", "A57"),
        ({"early_surrender": "ten", "surrender": True}, "T6", "T", "AA2"),
    ],
    ids=str,
)
def test_charlie_original_bets_and_early_surrender_are_worth_what_the_game_pays(rules, hand, up, others, monkeypatch):
    felt, shown = Felt(**rules), [hand[0] + "S", up + "H", hand[1] + "D"]
    unseen, early = (
        Counter([rank + "C" for rank in "T" * 9 + others]),
        "early_surrender" in rules and "peek" not in rules,
    )
    for move, value in expected_values(list(hand), up, felt.state.rules, counts(unseen), early=early).items():
        limits = range(2, felt.state.rules.max_hands + 1) if move == "split" else (2,)
        real = max(played_out(felt, shown, unseen, move, most, monkeypatch) for most in limits)
        assert value == pytest.approx(real, abs=1e-9), move


@every_combination
def test_every_turn_of_a_table_rich_in_aces_gets_advice_on_exactly_its_moves(four):
    chance = random.Random(str(four))
    cards = chance.sample("A" * 24 + "TJK" * 3 + "234589" * 2, 45)
    felt, turns = Felt(" ".join(cards), max_hands=4, insurance=True, **with_other_rules(four, chance)), set()
    while len(turns) < 15:
        random_step(felt, chance)
        if (turn := felt.state.turn) and turn.turn not in turns:
            turns.add(turn.turn)
            verdict = advise_turn(felt.state)
            assert set(verdict.ev) == set(turn.moves)
            assert verdict.reason
