"""A counter's bets, and how they are typed."""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.counting import System, show_count
from blackjack_protocol.rules import MAX_AMOUNT, SIDE_BETS, SideBet
from blackjack_protocol.text import show_money
from blackjack_protocol.typed.bets import SIDE_WORDS, parse_money

MOST_COUNT, MOST_SPOTS = 99, 3
_MOST_STEPS, _MOST_LENGTH = 40, 1000
_FORMS = 'Give dollars for each count, as in "1:10, 2:20, 3:40", or a list such as 10,20,40, or a spread such as 10-80.'

Steps = tuple[tuple[int, int], ...]
"""Rising counts, each with a value that holds from there upwards. The first value also holds for all below."""
ONE_SPOT: Steps = ((0, 1),)


def at_count(steps: Steps, count: int) -> int:
    return next((value for start, value in reversed(steps) if count >= start), steps[0][1])


class Ramp(NamedTuple):
    steps: Steps
    """The bet on each spot. A bet of 0 sits out."""
    spots: Steps = ONE_SPOT
    side: Mapping[SideBet, int] = {}
    """The stakes that go with every bet."""

    def bet(self, count: int) -> int:
        return at_count(self.steps, count)

    def shown(self, count: int) -> str:
        """`$10`, or `2 x $40`."""
        spots, bet = at_count(self.spots, count), self.bet(count)
        return f"{spots} x " * (spots > 1) + show_money(bet) if bet else "nothing"

    def in_words(self) -> str:
        """`$10 up to +1, $20 from +2, 2 x $40 from +3`."""
        starts = sorted({start for start, _ in self.steps[1:] + self.spots[1:]})
        if not starts:
            return f"{self.shown(0)} on every round"
        later = (f"{self.shown(start)} from {show_count(start)}" for start in starts)
        return ", ".join([f"{self.shown(starts[0] - 1)} up to {show_count(starts[0] - 1)}", *later])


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


def parse_spots(text: str) -> Steps:
    """Read `2`, or `2 from +3`."""
    typed = re.sub("[−–—]", "-", text.lower()).strip()
    found = re.fullmatch(r"([1-3])(?: ?(?:spots?|hands?))?(?: ?(?:from|at|@) ?(?:[tr]c ?)?([+-]?\d\d?)\+?)?", typed)
    if not found:
        raise BadInput(f'Cannot use the spots {quoted(text)}. Give 1 to {MOST_SPOTS}, or a count too: "2 from +3".')
    return ((0, int(found[1])),) if found[2] is None else ((int(found[2]) - 1, 1), (int(found[2]), int(found[1])))


def parse_side(text: str) -> dict[SideBet, int]:
    """Read `pp, 21+3 $5`. A side bet with no amount is $1."""
    stakes, rest = {}, text.lower()
    for name in SIDE_BETS:
        if found := re.search(rf"(?<![\w$.])(?:{SIDE_WORDS[name]})(?:[ :=]*+(?!21 ?\+)(\$? ?\d[\d.]*k?))?", rest):
            stakes[name] = _bet(found[1] or "1")
            rest = f"{rest[: found.start()]} {rest[found.end() :]}"
    if rest.replace("and", "").strip(" ,;+&") or not stakes or not all(stakes.values()):
        raise BadInput(f'Cannot use the side bets {quoted(text)}. Give any of PP, 21+3 and LL, as in "PP $5, LL $1".')
    return stakes


def _read(text: str, rules: Rules, system: System) -> Ramp:
    text = re.sub(r"\s*(?:[:=]|->)\s*", ":", re.sub("[−–—]", "-", text)).strip("[]{}() \t\r\n\ufeff")
    text = re.sub(r"\s*[x×*]\s*", "x", re.sub(r"(?<=\$)\s+|\b[tr]c\s*", "", text))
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
        return _of_steps(dict(zip(_counts(len(words), rules, system), map(_stake, words), strict=True)))
    steps: dict[int, tuple[int, int]] = {}
    for count, bet in map(_step, words):
        if steps.setdefault(count, bet) != bet:
            raise BadInput(f"The count {show_count(count)} has two bets.")
    return _of_steps(steps)


def _of_steps(stakes: Mapping[int, tuple[int, int]]) -> Ramp:
    bets, spots = (tuple((count, stakes[count][part]) for count in sorted(stakes)) for part in (0, 1))
    return Ramp(bets, spots if any(number > 1 for _, number in spots) else ONE_SPOT)


def _step(word: str) -> tuple[int, tuple[int, int]]:
    count, _, bet = word.partition(":")
    if not bet:
        raise BadInput(f"{quoted(word)} lacks its count or its bet.")
    if not re.fullmatch(r"[+-]?\d\d?\+?", count):
        raise BadInput(f"{quoted(count)} is no count: that is a whole number from -{MOST_COUNT} to +{MOST_COUNT}.")
    return int(count.rstrip("+")), _stake(bet)


def _stake(word: str) -> tuple[int, int]:
    """The bet and the spots in `40`, `2x40` or `40x2`."""
    first, times, second = word.partition("x")
    for spots, bet in ((first, second), (second, first)) if times else (("1", word),):
        if spots in ("1", "2", "3"):
            return _bet(bet), int(spots)
    raise BadInput(f"{quoted(word)} is no bet: it can be on 1 to {MOST_SPOTS} spots, as in 2x40.")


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
    bets = sorted({least, most, *(int(bet) for bet in between if bet < most)})
    return Ramp(tuple(zip(_counts(len(bets), rules, system), bets, strict=True)))


def _counts(steps: int, rules: Rules, system: System) -> list[int]:
    """For Hi-Lo the counts are +1, +2, +3..., and for another system those that mean as much."""
    from ...advisor.mean_shoe import mean_shoe

    shoe, counts = mean_shoe(rules, system), [-MOST_COUNT]
    for step in range(1, steps + 1):
        counts.append(max(round(shoe.neutral + step * shoe.reach / 10), counts[-1] + 1))
    return counts[1:]
