"""One rule's value as people write it: `1.5` for 3:2, `0.75` for 75%, `late` for a surrender, `$10` for 1000."""

import re
from typing import get_args

from ..errors import BadInput, quoted
from ..lacking import lacking
from ..rules import AMOUNTS, FLAGS, SIDE_BETS, Odds
from ..text import lazy_tr, sentences, show_money, tr
from .bets import SIDE_WORDS, parse_money

_YES, _NO = ("true", "yes", "y", "on", "1"), ("false", "no", "n", "off", "0", "none")
_NUMBER = r"(\d{1,9}(?:[.,]\d{1,20})?|\.\d{1,9})"
_DOUBLE_ON = {"9-11": r"d?9((\D+10)?\D+11)?", "10-11": r"d?10(\D+11)?", "any": "any( (2|two).*)?|doa"}


def rule_value(name: str, written: object, notes: list[str], *, in_cents: bool = False) -> object:
    """The value as it goes on the wire. One that cannot be read is passed on, for `make_rules` to refuse.

    `notes` gains a sentence where the writer may have meant something else. A bare amount is refused, unless it is
    known to be `in_cents`.
    """
    text = " ".join(str(written).lower().split())
    if name in AMOUNTS:
        return _cents(name, written, notes, in_cents)
    if name == "bet_choices":
        # TOML has no null, so an empty list clears a preset's choices.
        listed = written if isinstance(written, list) else [] if text in ("none", "null") else [written]
        return [_cents(name, choice, notes, in_cents) for choice in listed] or None
    if name == "side_bets" and not isinstance(written, dict):
        return _side_bets(text)
    if name in ("charlie", "early_surrender") and text in (*_NO, "null"):
        return None if name == "charlie" else "none"
    if name == "early_surrender":
        return "any" if text in _YES else "ten" if text == "10" else text
    if not text[:1].isdigit() and (missing := lacking(f"{name} {text}")):
        raise BadInput(missing)
    if name in FLAGS:
        yes = text in _YES or (name, text) == ("surrender", "late")
        return yes if yes or text in _NO else text
    if name == "penetration":
        return _percent(text, notes)
    if name == "blackjack_pays":
        return _odds(text)
    if name == "double_on":
        return next((value for value, form in _DOUBLE_ON.items() if re.fullmatch(form, text.strip("[]"))), text)
    whole = re.fullmatch(r"([+-]?\d{1,9})(\.0+)?" + (" ?(s|secs?|seconds)?" if name.endswith("seconds") else ""), text)
    return int(whole[1]) if whole else text


def _side_bets(text: str) -> list[str]:
    if text in ("all", *_YES):
        return list(SIDE_BETS)
    for name, words in SIDE_WORDS.items():
        text = re.sub(rf"(?<!\w)(?:{words})(?!\w)", name, text)
    return [name for name in re.split(r"""[\s,;/\[\]'"]+""", text) if name and name not in _NO]


def _cents(name: str, amount: object, notes: list[str], in_cents: bool) -> int:
    if isinstance(amount, str) and re.search(r"\$|dollar", amount):
        return parse_money(amount)
    if type(amount) is int and abs(amount) < 10**15 and in_cents:
        if amount > 0:
            means = lazy_tr("{rule} = {number} means {amount}, since a whole number in a file is cents.")
            other = tr('For {amount}, write "{amount}".', amount=f"${amount:,}")
            notes.append(sentences(means(rule=name, number=amount, amount=show_money(amount)), other))
        return amount
    dollars = parse_money(str(amount)) / 100
    write = lazy_tr("Write {dollars} or {cents}.", dollars=f"${dollars:,.0f}", cents=f"${dollars / 100:,.0f}")
    if dollars % 100 or not dollars:
        write = lazy_tr("Write it with its sign, as in {dollars}.", dollars=f"${max(dollars, 1):,.0f}")
    raise BadInput(lazy_tr("{typed} could be cents or dollars.", typed=quoted(amount)), write)


def _ratio(text: str) -> float | None:
    """`3:2`, `3/2`, `3 to 2` or `1.5`."""
    found = re.fullmatch(f"{_NUMBER}(?:(?: ?[:/-] ?| ?to ?| of ){_NUMBER})?", text)
    above, below = (float(number.replace(",", ".")) for number in found.groups("1")) if found else (0, 0)
    return above / below if below else None


def _percent(text: str, notes: list[str]) -> object:
    number = _ratio(text.removesuffix("%").strip())
    if number is None:
        return text
    is_share = number <= 1 and not (text.isdigit() or text.endswith("%"))
    percent = number * 100 if is_share else number
    if abs(percent - round(percent)) > 1e-6:
        notes.append(
            tr(
                "The penetration is a whole percentage, so {typed}% is taken as {taken}%.",
                typed=f"{percent:.4g}",
                taken=round(percent),
            )
        )
    return round(percent)


def _odds(text: str) -> str:
    ratio = 1 if text in ("even", "even money", "evens") else _ratio(text)
    odds: tuple[str, ...] = get_args(Odds)
    if ratio is None:
        return text
    if same := [known for known in odds if _ratio(known) == ratio]:
        return same[0]
    raise BadInput(
        lazy_tr(
            "This game does not have a payout of {text}. A blackjack can pay one of {choices}.",
            text=text,
            choices=", ".join(odds),
        )
    )
