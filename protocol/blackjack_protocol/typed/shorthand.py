"""Casino shorthand, such as `6D S17 DAS LS`, and the phrases that surveys and forums use for the same."""

import re

BASE = {"max_hands": 4, "split_by": "value", "insurance": True}
"""How the game that shorthand starts from differs from `classic`."""

EXAMPLES = "6D S17 H17 DAS NDAS DOA D9 D10 LS NS RSA HSA ENHC SP4 3:2 75% 5CC ES10 OBO PP 21+3 LL"

_WORDS = {
    "single": "1",
    "one": "1",
    "two": "2",
    "three": "3",
    "four": "4",
    "five": "5",
    "six": "6",
    "seven": "7",
    "eight": "8",
}
_N = rf"(\d{{1,9}}|{'|'.join(_WORDS)})"
_DECIMAL, _DOLLARS = r"\d{1,9}(?:\.\d{1,9})?", r"\$ ?\d{1,9}(?:,\d{3})*k?"
_NO, _RESPLIT = "n(?:o[ -]?)?", "re-?split(?:s|ting)?"
_SOFT_17 = "(?: on)?(?: all| any| a)?(?: soft)?[ -]?(?:17|seventeen)'?s?"
_DOUBLE, _PEN = "doubl(?:e|es|ing)(?:[ -]down)?", r"pen(?:etration)?\.?"
_AND_11 = r"(?:(?:[ ,/&-]|or|and|to|through)+1[01]){0,2}"

# Each form, and the rules that it sets. A value of None is the form's next group. The longest that fits is taken.
_FORMS: list[tuple[str, dict[str, object]]] = [
    (f"{_N}[ -]?(?:d|dks?|decks?)", {"decks": None}),
    ("sd", {"decks": 1}),
    ("dd|double[ -]deck", {"decks": 2}),
    (f"s[ -]?17|(?:dealer )?(?:must )?(?:stands?|stays?){_SOFT_17}", {"dealer_hits_soft_17": False}),
    (f"h[ -]?17|(?:dealer )?(?:must )?(?:hits?|draws?(?: to)?){_SOFT_17}", {"dealer_hits_soft_17": True}),
    (f"das|ds|{_DOUBLE} (?:allowed )?after (?:a )?split(?:s|ting)?", {"double_after_split": True}),
    (f"{_NO}da?s", {"double_after_split": False}),
    (f"doa|da2?|{_DOUBLE} (?:on )?any(?:thing|(?: first)?(?: two| 2)?(?: cards?)?)", {"double_on": "any"}),
    (rf"(?:d|{_DOUBLE} (?:only )?(?:on )?(?:hard )?)(\d{{1,2}}{_AND_11})(?: only)?", {"double_on": None}),
    ("ls(?:r|urr)?|surr?|late[ _-]surr(?:ender)?", {"surrender": True}),
    (f"ns(?:r|urr)?|{_NO}ls", {"surrender": False}),
    (r"(?:es|early[ _-]surrender) ?(?:vs?\.?|against|on)? ?(?:a )?(?:10|ten)s?(?: only)?", {"early_surrender": "ten"}),
    ("es|(?:full )?early[ _-]surrender", {"early_surrender": "any"}),
    ("no (?:es|early[ _-]surrender)", {"early_surrender": "none"}),
    (f"rsa|{_RESPLIT} (?:of )?aces|aces (?:may|can) be re-?split", {"resplit_aces": True}),
    (
        f"{_NO}rsa|aces (?:may not|cannot|can't) be re-?split|split aces (?:only )?once(?: only)?",
        {"resplit_aces": False},
    ),
    ("hsa|(?:hit(?:ting)?(?: on)?|draw(?:ing)? to) split aces|split aces (?:may|can) be hit", {"hit_split_aces": True}),
    (
        f"{_NO}hsa|(?:only )?one card (?:only )?(?:on|to) split aces|"
        "split aces (?:get|receive) (?:only )?one card(?: only| each)?",
        {"hit_split_aces": False},
    ),
    ("e?nhc|(?:european )?no[ -]hole[ -]?card|dealer (?:does not|doesn't) peek", {"peek": False}),
    ("(?:dealer )?peeks(?: for (?:bj|blackjack))?", {"peek": True}),
    ("obo|original bets? only", {"original_bets_only": True}),
    (f"(?:r?spl?|rs|(?:re-?)?split(?:ting)? (?:up )?to ){_N}(?: hands)?", {"max_hands": None}),
    (f"{_NO}(?:rsp?|{_RESPLIT})|{_RESPLIT} not allowed|split (?:only )?once(?: only)?", {"max_hands": 2}),
    ("(?:re-?)?split (?:up to )?(?:twice|(?:2|two) times)", {"max_hands": 3}),
    (f"rsp?|{_RESPLIT}|(?:re-?)?split (?:up to )?(?:3|three) times", {"max_hands": 4}),
    ("no split(?:s|ting)", {"max_hands": 1}),
    (f"{_N}[ -]?(?:cc|cards?[ -]charlie)", {"charlie": None}),
    (f"no (?:{_N}[ -]cards?[ -])?charlie", {"charlie": "none"}),
    (r"(pp|perfect[ _]pairs|21 ?\+ ?3|ll|lucky[ _]lucky)", {"side_bets": None}),
    ("no side[ -]?bets?", {"side_bets": "none"}),
    (f"{_N} spots?", {"spots": None}),
    (rf"(?:{_PEN} ?)?~?({_DECIMAL} ?%)(?: ?(?:{_PEN}|dealt))?", {"penetration": None}),
    (rf"{_PEN} ?(\d?\.\d{{1,9}}|[1-8]\d)", {"penetration": None}),
    (rf"(?:{_PEN} ?)?({_DECIMAL}(?: ?/ ?| of )\d{{1,3}})(?: decks)?(?: ?(?:{_PEN}|dealt))?", {"penetration": None}),
    (rf"({_DECIMAL}) decks? cut(?: off)?", {"decks_cut": None}),
    (
        r"(?:(?:bj|blackjack|natural)s? ?)?(?:pays? )?(\d{1,2}(?: ?: ?|/|-| ?to ?)\d{1,2})"
        r"(?: (?:on )?(?:bj|blackjack|payout)s?)?",
        {"blackjack_pays": None},
    ),
    ("(?:bj|blackjack) pays (even money)", {"blackjack_pays": None}),
    (rf"({_DOLLARS}) ?(?:-|/|to) ?(\$? ?\d{{1,9}}(?:,\d{{3}})*k?)(?: limits?)?", {"min_bet": None, "max_bet": None}),
    (rf"({_DOLLARS}) (?:table )?min(?:imum)?(?: bet)?|min(?:imum)?(?: bet)?:? ({_DOLLARS})", {"min_bet": None}),
    (rf"({_DOLLARS}) (?:table )?max(?:imum)?(?: bet)?|max(?:imum)?(?: bet)?:? ({_DOLLARS})", {"max_bet": None}),
    # These ask for nothing that the game could get wrong.
    ("shoe|game|table|blackjack|pitch|hand[ -]?(?:held|shuffled|dealt)|face[ -](?:up|down)|no csm|split any pair", {}),
]
_WORD_ENDS = r"(?![^\W_]|%| ?=)"


def shorthand_at(text: str, start: int) -> tuple[dict[str, object], int]:
    """The rules that the shorthand there in lower-case text sets, and where it ends: at `start`, if there is none."""
    best: tuple[dict[str, object], int] = {}, start
    for form, rules in _FORMS:
        if (found := re.compile(f"(?:{form}){_WORD_ENDS}").match(text, start)) and found.end() > best[1]:
            groups = (_WORDS.get(group, group) for group in found.groups() if group)
            values = {rule: next(groups) if value is None else value for rule, value in rules.items()}
            if "min_bet" in values and "max_bet" in values:
                values["max_bet"] = f"${str(values['max_bet']).lstrip('$')}"
            if not _is_odds(values.get("penetration")):
                best = values, found.end()
    return best


def _is_odds(share: object) -> bool:
    """`3/2` is a payout, and `2/3` a share of the shoe."""
    above, slash, below = str(share).partition("/")
    return bool(slash) and float(above) >= float(below)
