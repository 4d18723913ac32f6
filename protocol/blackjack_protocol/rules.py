"""Table rules: the presets, and the checks on a table's own choices."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Literal, TypeVar, get_args

import msgspec
from msgspec.structs import asdict, fields, force_setattr, replace

from .cards import DECK, PIPS
from .errors import Refusal, did_you_mean, quoted
from .lacking import lacking
from .text import Lazy, Words, lazy_money, lazy_tr, one_of, show_money, tr, trc

Odds = Literal["1:1", "6:5", "3:2", "2:1", "3:1"]
SplitBy = Literal["rank", "value"]
DoubleOn = Literal["any", "9-11", "10-11"]
SideBet = Literal["perfect_pairs", "21+3", "lucky_lucky"]
EarlySurrender = Literal["none", "ten", "any"]
T = TypeVar("T")

SIDE_BETS: tuple[SideBet, ...] = get_args(SideBet)
MAX_AMOUNT = 10**9
MAX_SECONDS = 86_400
DECK_PIPS = sum(PIPS[card] for card in DECK)
# With aces as 1, a player's hand ends on at most 20 + 10, and the dealer's on 16 + 10.
_HAND_PIPS, _DEALER_PIPS = 30, 26


def _always_sent(default: T) -> T:
    """A rule that is part of every table's hash. `omit_defaults` spares a field whose default comes from a factory."""
    return msgspec.field(default_factory=lambda: default)


class Rules(msgspec.Struct, frozen=True, kw_only=True, cache_hash=True, omit_defaults=True):
    """Every rule of a table. The defaults are the `classic` preset, and amounts are cents."""

    decks: int = _always_sent(6)
    seats: int = _always_sent(7)
    penetration: int = _always_sent(75)
    dealer_hits_soft_17: bool = _always_sent(False)
    dealer_always_plays: bool = _always_sent(False)
    blackjack_pays: Odds = _always_sent("3:2")
    blackjack_always_wins: bool = _always_sent(False)
    double: bool = _always_sent(True)
    double_after_split: bool = _always_sent(True)
    max_hands: int = _always_sent(2)
    split_by: SplitBy = _always_sent("rank")
    surrender: bool = _always_sent(False)
    insurance: bool = _always_sent(False)
    starting_funds: int = _always_sent(10_000)
    min_bet: int = _always_sent(100)
    max_bet: int = _always_sent(10_000)
    bet_choices: tuple[int, ...] | None = _always_sent(None)
    advice: bool = _always_sent(True)
    turn_seconds: int = _always_sent(30)
    bet_seconds: int = _always_sent(15)
    idle_seconds: int = _always_sent(600)
    double_on: DoubleOn = "any"
    resplit_aces: bool = False
    hit_split_aces: bool = False
    peek: bool = True
    spots: int = 1
    side_bets: tuple[SideBet, ...] = ()
    charlie: int | None = None
    early_surrender: EarlySurrender = "none"
    original_bets_only: bool = False
    # A later rule goes here, with a plain default that plays as before. It is encoded only where it differs from
    # that, so tables that are named after a hash of their rules keep their names.

    def __post_init__(self) -> None:
        force_setattr(self, "side_bets", tuple(name for name in SIDE_BETS if name in self.side_bets))
        # msgspec knows a default by identity, which an equal string or number need not have.
        for name, default in _LATER_DEFAULTS.items():
            if getattr(self, name) == default:
                force_setattr(self, name, default)

    @property
    def smallest_bet(self) -> int:
        return min(self.bet_choices) if self.bet_choices else self.min_bet

    def takes_bet(self, amount: int) -> bool:
        if self.bet_choices:
            return amount in self.bet_choices
        return self.min_bet <= amount <= self.max_bet and amount % 100 == 0


_LATER_DEFAULTS = {rule.name: rule.default for rule in fields(Rules) if rule.default is not msgspec.NODEFAULT}

PRESETS: Mapping[str, Rules] = {
    "classic": Rules(),
    "simple": Rules(
        decks=4, penetration=0, dealer_always_plays=True, double=False, double_after_split=False, max_hands=1
    ),
    "arcade": Rules(
        decks=1,
        seats=5,
        penetration=0,
        blackjack_pays="3:1",
        blackjack_always_wins=True,
        max_bet=2000,
        bet_choices=(100, 500, 1000, 2000),
    ),
    "vegas": Rules(
        seats=5,
        penetration=65,
        dealer_hits_soft_17=True,
        max_hands=4,
        split_by="value",
        surrender=True,
        insurance=True,
        starting_funds=100_000,
        min_bet=500,
        max_bet=50_000,
    ),
    "european": Rules(double_on="9-11", peek=False),
    "casino": Rules(
        max_hands=4,
        split_by="value",
        surrender=True,
        insurance=True,
        starting_funds=100_000,
        min_bet=500,
        max_bet=50_000,
        spots=3,
        side_bets=SIDE_BETS,
    ),
}

PRESETS_ARE = lazy_tr("The presets are {choices}.", choices=", ".join(PRESETS))
RULE_NAMES = Rules.__struct_fields__
FLAGS = tuple(rule.name for rule in fields(Rules) if rule.type is bool)
CHANGEABLE = ("min_bet", "max_bet", "bet_choices", "turn_seconds", "bet_seconds", "idle_seconds", "advice")
"""What a host can change at an open table."""
AMOUNTS = ("starting_funds", "min_bet", "max_bet")
_TYPES = {rule.name: rule.type for rule in fields(Rules)}
_RANGES = {
    "decks": (1, 8),
    "seats": (1, 7),
    "penetration": (0, 85),
    "max_hands": (1, 4),
    "spots": (1, 3),
    "charlie": (5, 7),
} | dict.fromkeys(("turn_seconds", "bet_seconds", "idle_seconds"), (1, MAX_SECONDS))
_WORDS = {
    "blackjack_pays": get_args(Odds),
    "split_by": get_args(SplitBy),
    "double_on": get_args(DoubleOn),
    "early_surrender": get_args(EarlySurrender),
}


def hands_covered(pips: int) -> int:
    """How many hands, beside the dealer's, can always be played out of cards that add up to `pips`."""
    return (pips - _DEALER_PIPS) // _HAND_PIPS


def make_rules(preset: str | None = None, overrides: Mapping[str, object] | None = None) -> Rules:
    """A preset with some rules changed. Raises `Refusal` if no table could run on them."""
    overrides = overrides or {}
    base = PRESETS.get("classic" if preset is None else preset)
    if base is None:
        near = did_you_mean(preset or "", PRESETS)
        raise _bad(lazy_tr("There is no preset {typed}.", typed=quoted(preset)), near, PRESETS_ARE)
    for name, value in overrides.items():
        check_name(name)
        if name in _WORDS and isinstance(value, str) and value not in _WORDS[name]:
            raise _bad(_wrong_value(name, value))
        for side in value if name == "side_bets" and isinstance(value, list | tuple) else ():
            if isinstance(side, str) and side not in SIDE_BETS:
                raise _bad(lacking(side) or _wrong_value(name, side))
    rules = Rules(**asdict(base) | {name: _of_its_type(name, value) for name, value in overrides.items()})
    _check_ranges(rules)
    _check_amounts(rules)
    if rules.surrender and not rules.peek:
        why = lazy_tr("Late surrender comes after the dealer's peek, so it cannot go with peek = false.")
        raise _bad(why, lazy_tr("Set surrender = false, or keep the peek."))
    fit = hands_covered(rules.decks * DECK_PIPS) // rules.max_hands
    if rules.seats > fit and "seats" in overrides:
        why = lazy_tr("So few decks might not hold the cards of one round at a full table.")
        raise _bad(why, lazy_tr("At most {seats} would fit: lower seats, or add decks.", seats=fit))
    return replace(rules, seats=min(rules.seats, fit))


def no_rule(name: str) -> Lazy:
    return lazy_tr("There is no rule {typed}.", typed=quoted(name))


def check_name(name: str) -> None:
    if name not in RULE_NAMES:
        near = did_you_mean(name, RULE_NAMES) or lazy_tr("The rules are {rules}.", rules=", ".join(RULE_NAMES))
        raise _bad(missing) if (missing := lacking(name)) else _bad(no_rule(name), near)


def _of_its_type(name: str, value: object) -> Any:
    try:
        return msgspec.convert(value, _TYPES[name])
    except msgspec.ValidationError:
        raise Refusal("bad_request", _wrong_value(name, value)) from None


def _wrong_value(name: str, value: object) -> Lazy:
    return lazy_tr(
        "{rule} must be {values}, not {typed}.", rule=name, values=Lazy(values_of, name), typed=quoted(value)
    )


def values_of(name: str) -> str:
    if name == "side_bets":
        return tr("any of {choices}", choices=", ".join(SIDE_BETS))
    if name in _WORDS:
        return tr("one of {choices}", choices=", ".join(_WORDS[name]))
    if name in _RANGES:
        return tr("a whole number from {least} to {most}", least=_RANGES[name][0], most=_RANGES[name][1])
    return (
        tr("true or false")
        if name in FLAGS
        else tr("a list of cents")
        if name == "bet_choices"
        else tr("a whole number")
    )


def _check_ranges(rules: Rules) -> None:
    for name, (least, most) in _RANGES.items():
        if (value := getattr(rules, name)) is not None and not least <= value <= most:
            if name.endswith("seconds"):
                raise _bad(lazy_tr("A clock takes from one second to a day."))
            raise _bad(lazy_tr("{name} must be from {least} to {most}.", name=name, least=least, most=most))


def _check_amounts(rules: Rules) -> None:
    choices = rules.bet_choices or ()
    for cents in (*(getattr(rules, name) for name in AMOUNTS), *choices):
        if cents % 100 or not 100 <= cents <= MAX_AMOUNT:
            whole = lazy_tr("An amount must be whole dollars from {least} to {most}, not {amount}.")
            raise _bad(Lazy(whole, least=lazy_money(100), most=lazy_money(MAX_AMOUNT), amount=lazy_money(cents)))
    limits = lazy_tr("Bets are {stakes}.", stakes=Lazy(show_stakes, replace(rules, bet_choices=None)))
    if rules.min_bet > rules.max_bet:
        raise _bad(limits, lazy_tr("The smallest bet is above the largest. Change one of them."))
    if rules.bet_choices is not None and not 1 <= len(choices) <= 12:
        raise _bad(lazy_tr("A table with chips has 1 to 12 of them."))
    if not all(rules.min_bet <= choice <= rules.max_bet for choice in choices):
        raise _bad(limits, lazy_tr("Each chip must lie between those limits. Change the chips, or the limits."))
    if rules.starting_funds < rules.smallest_bet:
        raise _bad(limits, lazy_tr("What a player starts with must cover the smallest bet."))


def _bad(*words: Words) -> Refusal:
    return Refusal("bad_rules", *words)


def exact_preset(rules: Rules) -> str:
    """The preset that these rules equal, or `custom`."""
    return next((name for name, preset in PRESETS.items() if preset == rules), "custom")


@lru_cache(maxsize=1024)
def preset_name(rules: Rules) -> str:
    """The preset that is played, whatever its stakes and clocks, or `custom`."""
    stakes = {name: getattr(rules, name) for name in CHANGEABLE}
    return next((name for name, preset in PRESETS.items() if replace(preset, **stakes) == rules), "custom")


def show_stakes(rules: Rules) -> str:
    """`$1 to $100`, or `$1, $5 or $10`."""
    if not rules.bet_choices:
        return trc("stakes", "{least} to {most}", least=show_money(rules.min_bet), most=show_money(rules.max_bet))
    return one_of(map(show_money, sorted(set(rules.bet_choices))))
