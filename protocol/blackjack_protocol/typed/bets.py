"""A bet as people type it."""

import re
import unicodedata
from typing import NamedTuple

from ..errors import BadInput, quoted
from ..events import Side
from ..game.refusals import check_spots, checked_side
from ..rules import Rules
from ..text import ENGLISH, LANGUAGE, Lazy, lazy_money, lazy_tr, show_number, trc
from ..text.names import as_typed

BET_WORDS = ("all", "half", "max", "min")

_SHARES = {"all": 100, "all in": 100, "all-in": 100, "allin": 100, "max": 100, "maximum": 100, "half": 50}
_LONGEST = 200
SIDE_WORDS = {"perfect_pairs": "perfect[ _-]?pairs?|pp", "21+3": r"21 ?\+ ?3", "lucky_lucky": "lucky[ _-]?lucky|ll"}
_SPOTS = re.compile(
    r"^(?:bet )?(\d) ?[x×*] ?(?=[$a-z]|\d\d|[4-9])|,? ?(?<![a-z])[x×*] ?(\d)$|,? (?:on )?(\d) ?(?:hands?|spots?)$"
)
_PERCENT = re.compile(r"(\d{1,3}(?:\.\d{1,2})?) ?(?:%|percent)")


class Stake(NamedTuple):
    """A whole bet: `amount` on each of `spots`, and the side bets."""

    amount: int
    spots: int = 1
    side: Side | None = None


def parse_stake(text: str, rules: Rules, funds: int) -> Stake:
    """An amount as `parse_bet` takes it, then any of `x2` or `2 hands`, and side bets such as `pp 1` or `21+3 $5`."""
    if len(text) > _LONGEST:
        raise BadInput(lazy_tr("That is too long for a bet."))
    stakes, typed = {}, " ".join(text.lower().split())
    for name, words in SIDE_WORDS.items():
        if found := re.search(rf"[ ,;+&]*(?:and |with )?(?<![\w$.])(?:{words})[ :=]*(\$? ?\d[\d.]*k?)?", typed):
            stakes[name] = parse_money(found[1]) if found[1] else 100
            typed = f"{typed[: found.start()]} {typed[found.end() :]}".strip(" ,;")
    spots = 1
    if found := _SPOTS.search(typed):
        spots, typed = int(found[1] or found[2] or found[3]), typed[: found.start()] + typed[found.end() :]
    check_spots(rules, spots)
    amount = parse_bet(typed, rules, max(funds - sum(stakes.values()), 0) // spots)
    return Stake(amount, spots, checked_side(rules, amount, stakes))


def bet_word(text: str) -> str | None:
    """The one of `BET_WORDS` that `text` is in the reader's language."""
    own = trc("typed bet", "all"), trc("typed bet", "half"), trc("typed bet", "max"), trc("typed bet", "min")
    return dict(zip(map(as_typed, own), BET_WORDS, strict=True)).get(as_typed(text))


def parse_bet(text: str, rules: Rules, funds: int) -> int:
    """The cents to bet. `all`, `max`, `half`, `10%` and `1k` give that bet, or the nearest legal one below it.

    A plain amount such as `10` or `$7.50` is returned as it is, for the table to take or refuse.
    """
    typed = " ".join(text.lower().split()).rstrip("!").removeprefix("bet ")
    typed = bet_word(typed) or typed
    if typed in ("min", "minimum"):
        return rules.smallest_bet
    if share := _PERCENT.fullmatch(typed):
        wanted = funds * round(float(share[1]) * 100) // 10_000
    elif typed in _SHARES:
        wanted = funds * _SHARES[typed] // 100
    else:
        try:
            wanted = parse_money(typed)
        except BadInput:
            raise _no_amount(text, lazy_tr("Type dollars, such as 10, or min, half, all or 10%.")) from None
        if "k" not in typed:
            return wanted
    most = min(wanted, funds, rules.max_bet)
    legal = [bet for bet in rules.bet_choices or (most - most % 100,) if bet <= most and rules.takes_bet(bet)]
    if not legal:
        low = lazy_tr("{typed} comes to {amount}.", typed=quoted(typed), amount=lazy_money(most))
        raise BadInput(low, lazy_tr("The smallest bet here is {amount}.", amount=lazy_money(rules.smallest_bet)))
    return max(legal)


_AMOUNT = re.compile(r"\$? *(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d{1,2}))? *(k)? *(?:\$|dollars?)?")


def parse_money(text: str) -> int:
    """Read dollars as people type them (`10`, `$10`, `1,000`, `7.50`, `1k`) and return cents."""
    found = _AMOUNT.fullmatch(_in_english(text))
    if not found:
        raise _no_amount(text, lazy_tr("Type a number of dollars, such as 10 or $10."))
    cents = int(found[1].replace(",", "")) * 100 + int((found[2] or "").ljust(2, "0"))
    return cents * 1000 if found[3] else cents


def _in_english(text: str) -> str:
    """`1.000,50 $` as `1,000.50 $`, where the reader's language writes amounts so. English notation still passes."""
    typed = re.sub("[\u200e\u200f]|^us(?=\\$)", "", unicodedata.normalize("NFKC", text).strip().lower())
    if LANGUAGE.get() is not ENGLISH and "," in show_number(0.5, 1):
        typed = re.sub(r",(?=\d{1,2}(?!\d))", ".", re.sub(r"(?<=\d)[. ](?=\d{3}(?!\d))", ",", typed))
    return typed


def _no_amount(text: str, cure: Lazy) -> BadInput:
    return BadInput(text.strip() and lazy_tr("{typed} is no amount.", typed=quoted(text.strip())), cure)
