"""Rules as people write them: a preset, `NAME=VALUE` pairs, casino shorthand, or the text of a file."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import BadInput, BlackjackError, did_you_mean, quoted
from ..lacking import lacking
from ..rules import FLAGS, PRESETS, PRESETS_ARE, RULE_NAMES, Rules, check_name, make_rules
from ..text import Words, lazy_tr
from . import shorthand
from .rule_values import rule_value

MOST_CHARACTERS = 64 * 1024
_MOST_SETTINGS = 100
_FORMS = lazy_tr("A rule is written as in decks=2, and shorthand as in {words}.", words=shorthand.EXAMPLES)

_PASTED = str.maketrans("“”„‘’–—−‑\t", '"""\'\'---- ', "\ufeff\u200b")
_ALIASES = {
    "deck": "decks",
    "h17": "dealer_hits_soft_17",
    "das": "double_after_split",
    "rsa": "resplit_aces",
    "hsa": "hit_split_aces",
    "late_surrender": "surrender",
    "pen": "penetration",
    "payout": "blackjack_pays",
}
_KNOWN = "|".join(
    name.replace("_", "[ _-]") for name in sorted([*RULE_NAMES, *_ALIASES, "preset"], key=len, reverse=True)
)
_BETWEEN = re.compile(
    r"(?:[\s,;:/|+&·•(){}_-]|\[rules]|\.(?!\d)|(?:and|with|rules|an?|the|but|may|can|you|players?)\b)*"
)
_NAME = re.compile(rf"""["']?(?:({_KNOWN})["']? *[=:]|(\w[\w-]{{0,63}})["']? *=) *""")
_FLAG = re.compile(rf"(no[ _-]?)?({_KNOWN})(?!\w)")
_DENIAL = re.compile(r"(?:no|without|cannot|can't|not) ")
_VERDICT = re.compile(
    r"[ :]+(?:is |are )?(?:(not )?(?:allowed|permitted|available|offered)|(?:yes|(no))(?= *(?:[,;|/\n]|$)))(?!\w)"
)
_AMOUNT = r"\$ ?\d{1,3}(?:,\d{3})+(?!\d)|\$? ?\d[\d._]*k?(?:\$| dollars?)?"
_VALUE = re.compile(
    r"""["']([^"'\n]*)["']|\[([^\]]*)]|"""
    r"((?:\$ )?(?:[^\s,;|/}]|,(?=perfect|21\+|lucky|pp|ll)|"
    r"(?<=\d)[,/](?=[\d$][\d.]*+(?![d%:])))+(?: ?%| to \d+| ?: ?\d+| dollars?)?)"
)
_WORD = re.compile(r"[^\s,;/|+]+")


class TypedRules(NamedTuple):
    rules: Rules
    notes: tuple[str, ...]
    """What to tell the writer, who may have meant something else: that `starting_funds = 1000` is $10."""


class _Written(NamedTuple):
    name: str
    value: object
    start: int | None = None
    is_shorthand: bool = False


def parse_rules(text: str, *, saved: bool = False) -> TypedRules:
    """Raises `BadInput`, whose text names the cause and, where there are several lines, the line.

    A bare amount is cents only in TOML that was `saved` in a file.
    """
    if len(text) > MOST_CHARACTERS:
        raise BadInput(lazy_tr("That is over {size} KiB, which is too long for rules.", size=MOST_CHARACTERS // 1024))
    # Undo what a web page or a word processor does to pasted text, and keep the line numbers.
    lines = unicodedata.normalize("NFKC", text).translate(_PASTED).lower().splitlines()
    text = "\n".join("" if line.startswith("```") else line.partition("#")[0] for line in lines)
    values: dict[str, object] = {}
    notes: list[str] = []
    in_shorthand = False
    toml = _as_toml(text)
    for count, written in enumerate(toml or _as_words(text)):
        if count == _MOST_SETTINGS:
            raise BadInput(lazy_tr("That sets far more rules than there are. Give each once."))
        in_shorthand |= written.is_shorthand
        try:
            _add(values, written, notes, in_cents=saved and bool(toml))
        except BlackjackError as error:
            raise _at(text, written.start, *error.words) from None
    if not values:
        raise BadInput(lazy_tr("It holds no rules."), PRESETS_ARE, _FORMS)
    preset = values.pop("preset", None)
    base = shorthand.BASE if in_shorthand and preset is None else {}
    told = tuple(dict.fromkeys(notes))[:4]
    try:
        return TypedRules(make_rules(None if preset is None else str(preset), base | values), told)
    except BlackjackError as error:
        raise BadInput(*error.words, *told) from None


def _add(values: dict[str, object], written: _Written, notes: list[str], *, in_cents: bool) -> None:
    name = re.sub("[ -]", "_", written.name.strip())
    name = _ALIASES.get(name, name)
    if (name, written.value) == ("surrender", "early"):
        name, written = "early_surrender", written._replace(value="any")
    if name == "decks_cut":
        if not isinstance(decks := values.get("decks"), int):
            raise BadInput(lazy_tr("Give the number of decks before how many are cut off."))
        name, written = "penetration", written._replace(value=f"{decks - float(str(written.value))}/{decks}")
    if name != "preset":
        check_name(name)
    value = rule_value(name, written.value, notes, in_cents=in_cents)
    if name == "side_bets" and isinstance(value, list) and isinstance(earlier := values.get(name), list):
        values[name] = earlier + value
    elif values.setdefault(name, value) != value:
        one, other = (quoted(each).lower() for each in (values[name], value))
        raise BadInput(
            lazy_tr("{name} is given twice, as {one} and as {other}. Keep one.", name=name, one=one, other=other)
        )


def _as_toml(text: str) -> list[_Written]:
    """Nothing, if it is not TOML. Most lines that come close to it can be read as words."""
    if text.count(".") > _MOST_SETTINGS:
        return []  # tomllib takes quadratic time over a dotted key, and a server reads these for anyone.
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError):
        return []
    inner = table.pop("rules") if isinstance(table.get("rules"), dict) else {}
    return [_Written(name, value) for name, value in (table | inner).items()]


def _as_words(text: str) -> Iterator[_Written]:
    end = 0
    while (start := _past_separators(text, end)) < len(text):
        if name := _NAME.match(text, start):
            rule, value = name[1] or name[2], _VALUE.match(text, name.end())
            if not value:
                raise _at(text, start, lazy_tr("{typed} has no value. Write it as in decks = 2.", typed=quoted(rule)))
            end = value.end()
            yield _Written(rule, _value(rule, value), start)
        elif (phrase := _phrase_at(text, start))[1] > start:
            values, end, is_shorthand = phrase
            if (verdict := _VERDICT.match(text, end)) and (_is_on(values) or not any(verdict.groups())):
                values, end = dict.fromkeys(values, False) if any(verdict.groups()) else values, verdict.end()
            yield from (_Written(rule, meaning, start, is_shorthand) for rule, meaning in values.items())
        elif (word := re.compile(r"\w+").match(text, start)) and word[0] in PRESETS:
            end = word.end()
            yield _Written("preset", word[0], start)
        else:
            raise _at(text, start, *_unknown(text, start))


def _phrase_at(text: str, start: int) -> tuple[dict[str, object], int, bool]:
    """What shorthand or a rule's own name sets, where it ends, and whether it is shorthand."""
    values, end = shorthand.shorthand_at(text, start)
    if denial := _DENIAL.match(text, start):
        denied, further = shorthand.shorthand_at(text, denial.end())
        if _is_on(denied) and further > end:
            values, end = dict.fromkeys(denied, False), further
    flag = _FLAG.match(text, start)
    if flag and re.sub("[ -]", "_", flag[2]) in FLAGS and flag.end() >= end:
        return {flag[2]: not flag[1]}, flag.end(), False
    return values, end, bool(values)


def _is_on(values: dict[str, object]) -> bool:
    return bool(values) and all(value is True for value in values.values())


def _past_separators(text: str, start: int) -> int:
    between = _BETWEEN.match(text, start)
    return between.end() if between else start


def _value(rule: str, found: re.Match[str]) -> object:
    in_quotes, listed, bare = found.groups()
    if in_quotes is not None:
        return in_quotes
    if rule.endswith("bets"):
        return bare or listed
    if rule.endswith("choices") and not re.sub(rf"{_AMOUNT}|[\s,/\"']", "", bare or listed):
        return [_bare(amount.strip()) for amount in re.findall(_AMOUNT, bare or listed)]
    return _bare(bare or listed)


def _bare(value: str) -> object:
    return int(value) if re.fullmatch("[0-9]{1,12}", value) else value


def _unknown(text: str, start: int) -> tuple[Words, ...]:
    word = found[0] if (found := _WORD.match(text, start)) else text[start]
    if missing := lacking(text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0][-200:]):
        return (missing,)
    if word in RULE_NAMES:
        return (lazy_tr("{rule} needs an equals sign and a value, as in decks=2.", rule=word),)
    near = did_you_mean(word, [*PRESETS, *RULE_NAMES, *shorthand.EXAMPLES.lower().split()])
    return lazy_tr("{typed} is no preset, rule or shorthand.", typed=quoted(word)), near, PRESETS_ARE, _FORMS


def _at(text: str, start: int | None, *problem: Words | None) -> BadInput:
    if start is None or "\n" not in text.strip():
        return BadInput(*problem)
    return BadInput(lazy_tr("Line {line}:", line=text.count("\n", 0, start) + 1), *problem)
