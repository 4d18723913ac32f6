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
_DOUBLE_ON = {"9-11": r"d?9(( ?- ?| to |\W+10\W+)11)?", "10-11": r"d?10((\W+| to )11)?", "any": "any( (2|two).*)?|doa"}


def rule_value(name: str, written: object, notes: list[str]) -> object:
    """The value as it goes on the wire. One that cannot be read is passed on, for `make_rules` to refuse.

    `notes` gains a sentence where the writer may have meant something else.
    """
    text = " ".join(str(written).lower().split())
    if name in AMOUNTS:
        return _cents(name, written, notes)
    if name == "bet_choices":
        # TOML has no null, so an empty list clears a preset's choices.
        listed = written if isinstance(written, list) else [] if text in ("none", "null") else [written]
        return [_cents(name, choice, notes) for choice in listed] or None
    if name == "side_bets":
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


def _cents(name: str, amount: object, notes: list[str]) -> int:
    """A whole number is cents, as on the wire. Dollars must say so, or `"500"` could mean either."""
    if type(amount) is int and abs(amount) < 10**15:
        if amount > 0:
            cents, dollars = show_money(amount), f"${amount:,}"
            means = tr(
                "{rule} = {number} means {amount}, since a bare number is cents.",
                rule=name,
                number=amount,
                amount=cents,
            )
            notes.append(sentences(means, tr('For {amount}, write "{amount}".', amount=dollars)))
        return amount
    if isinstance(amount, str) and re.search(r"\$|dollar", amount):
        return parse_money(amount)
    cure = lazy_tr('For $5, write 500 or "$5".')
    if re.fullmatch(r"[\d., ]+k?", str(amount)):
        raise BadInput(
            lazy_tr("{rule} has {typed}, which could be cents or dollars.", rule=name, typed=quoted(amount)), cure
        )
    raise BadInput(lazy_tr("{rule} has {typed}, which is no amount.", rule=name, typed=quoted(amount)), cure)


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
