"""How far the value of a round from a used shoe is from the exact one. The argument is the shoes for each row (20)."""

import random
import sys
from itertools import combinations_with_replacement
from statistics import fmean

from blackjack_protocol import PRESETS, Rules
from blackjack_protocol.cards import DECK, PIPS, is_natural
from blackjack_protocol.game.strategy import UP_CARDS
from blackjack_server.advisor import expected_values
from blackjack_server.advisor.position import unseen_counts
from blackjack_server.advisor.rounds import round_value


def exact(rules: Rules, unseen: tuple[int, ...]) -> float:
    """For rules with a peek, and naturals that push."""
    gain = 0.0
    for up in UP_CARDS:
        for cards in combinations_with_replacement(UP_CARDS, 2):
            left, chance = list(unseen), float(len(set(cards)))
            for card in (*cards, up):
                chance *= left[PIPS[card] - 1] / sum(left)
                left[PIPS[card] - 1] -= 1
            if chance:
                natural = left[10 - PIPS[up]] / sum(left) if up in "AT" else 0
                best = max(expected_values(cards, up, rules, left).values())
                insured = max(1.5 * natural - 0.5, 0) if rules.insurance and up == "A" else 0
                gain += chance * ((1 - natural) * best - natural * (not is_natural(cards)) + insured)
    return gain


def main() -> None:
    shoes, chance = int(sys.argv[1]) if sys.argv[1:] else 20, random.Random(1)
    for name, rules in {"vegas": PRESETS["vegas"], "decks=2": Rules(decks=2), "decks=1": Rules(decks=1)}.items():
        cut = 52 * rules.decks * rules.penetration // 100
        seen = [chance.sample(DECK * rules.decks, cut * place // shoes - 1) for place in range(1, shoes + 1)]
        errors = [round_value(rules, cards) - exact(rules, unseen_counts(rules, cards)) for cards in seen]
        print(f"{name}: rms {fmean(e**2 for e in errors) ** 0.5:.3%}, worst {max(map(abs, errors)):.3%} of the bet")


if __name__ == "__main__":
    main()
