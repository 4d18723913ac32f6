"""A counter's bets, and how they are typed."""

import re
import unicodedata
from typing import NamedTuple

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.rules import MAX_AMOUNT
from blackjack_protocol.text import show_money
from blackjack_protocol.typed.bets import parse_money

MOST_COUNT = 99
_MOST_STEPS, _MOST_LENGTH = 40, 1000
_FORMS = 'Give dollars for each count, as in "1:10, 2:20, 3:40", or a list such as 10,20,40, or a spread such as 10-80.'


class Ramp(NamedTuple):
    steps: tuple[tuple[int, int], ...]
    """Rising counts, each with the bet from there upwards. The first bet is also for all below, and 0 sits out."""

    def bet(self, count: int) -> int:
        return next((bet for start, bet in reversed(self.steps) if count >= start), self.steps[0][1])

    def in_words(self) -> str:
        """`$10 up to +1, $20 from +2, $40 from +3`."""
        first, *rest = ((start, show_money(bet) if bet else "nothing") for start, bet in self.steps)
        if not rest:
            return f"{first[1]} on every round"
        later = (f"{bet} from {show_count(start)}" for start, bet in rest)
        return ", ".join([f"{first[1]} up to {show_count(rest[0][0] - 1)}", *later])


def usual_ramp(rules: Rules, system: System) -> Ramp:
    """One to eight of the table's smallest bets, within its largest."""
    return _spread(rules.smallest_bet, min(8 * rules.smallest_bet, rules.max_bet), rules, system)


def parse_ramp(text: str, rules: Rules, system: System) -> Ramp:
    """Read `1:10, 2:20, 3:40`, `10,20,40` or `10-80`. The last two take a step for each half percent of edge."""
    try:
        if len(text) > _MOST_LENGTH:
            raise BadInput(f"It is over {_MOST_LENGTH:,} characters long.")
        ramp = _read(unicodedata.normalize("NFKC", text).lower(), rules, system)
        if not any(bet for _, bet in ramp.steps):
            raise BadInput("It never bets.")
    except BadInput as error:
        raise BadInput(f"Cannot use the ramp {quoted(text)}. {error} {_FORMS}") from None
    return ramp


def _read(text: str, rules: Rules, system: System) -> Ramp:
    text = re.sub(r"\s*(?:[:=]|->)\s*", ":", re.sub("[−–—]", "-", text)).strip("[]{}() \t\r\n\ufeff")
    text = re.sub(r"(?<=\$)\s+|\b[tr]c\s*", "", text)
    # The comma of $1,500 parts no bets where something else does, and that of $1,000 never.
    text = re.sub(r"(?<=\d),(?=\d{3}(?![\d:]))" if re.search(r"[\s:;/|-]", text) else r",(?=0\d\d(?!\d))", "", text)
    if spread := re.fullmatch(r"([$\d.k]+) *(?:-|to) *([$\d.k]+)", text):
        least, most = map(_bet, spread.groups())
        if not 0 < least <= most:
            raise BadInput("A spread runs from its smallest bet, which is above 0, up to its largest.")
        return _spread(least, most, rules, system)
    words = [word for word in re.split(r"[\s,;/|]+" if ":" in text else r"[\s,;/|]+|(?<=\d)-", text) if word]
    if not 1 <= len(words) <= _MOST_STEPS:
        raise BadInput(f"It must have 1 to {_MOST_STEPS} bets.")
    if ":" not in text:
        return _listed([_bet(word) for word in words], rules, system)
    steps: dict[int, int] = {}
    for count, bet in map(_step, words):
        if steps.setdefault(count, bet) != bet:
            raise BadInput(f"The count {show_count(count)} has two bets.")
    return Ramp(tuple(sorted(steps.items())))


def _step(word: str) -> tuple[int, int]:
    count, _, bet = word.partition(":")
    if not bet:
        raise BadInput(f"{quoted(word)} lacks its count or its bet.")
    if not re.fullmatch(r"[+-]?\d\d?\+?", count):
        raise BadInput(f"{quoted(count)} is no count: that is a whole number from -{MOST_COUNT} to +{MOST_COUNT}.")
    return int(count.rstrip("+")), _bet(bet)


def _bet(word: str) -> int:
    try:
        cents = parse_money(word)
    except BadInput:
        raise BadInput(f"{quoted(word)} is no bet.") from None
    if cents % 10 or cents > MAX_AMOUNT:
        raise BadInput(f"{quoted(word)} is no bet: it must be in whole dimes, and at most {show_money(MAX_AMOUNT)}.")
    return cents


def _spread(least: int, most: int, rules: Rules, system: System) -> Ramp:
    """The bet doubles at each step, or grows faster if that would take more than four."""
    growth = max(2.0, (most / least) ** 0.25)
    between = (max(round(least * growth**step, -2 if least % 100 == 0 else -1), least) for step in range(1, 4))
    return _listed(sorted({least, most, *(int(bet) for bet in between if bet < most)}), rules, system)


def _listed(bets: list[int], rules: Rules, system: System) -> Ramp:
    """For Hi-Lo the counts are +1, +2, +3..., and for another system those that mean as much."""
    from ...advisor.mean_shoe import mean_shoe

    shoe, counts = mean_shoe(rules, system), [-MOST_COUNT]
    for step in range(1, len(bets) + 1):
        counts.append(max(round(shoe.neutral + step * shoe.reach / 10), counts[-1] + 1))
    return Ramp(tuple(zip(counts[1:], bets, strict=True)))
