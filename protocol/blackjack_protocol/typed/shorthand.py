"""Casino shorthand, such as `6D S17 DAS LS`, and the phrases that it stands for."""

import re

BASE = {"max_hands": 4, "split_by": "value", "insurance": True}
"""How the game that shorthand starts from differs from `classic`."""

WORDS = (
    "6D",
    "S17",
    "H17",
    "DAS",
    "NDAS",
    "DOA",
    "D9",
    "D10",
    "LS",
    "NS",
    "RSA",
    "HSA",
    "ENHC",
    "SP4",
    "3:2",
    "75%",
    "5CC",
    "ES10",
    "OBO",
    "PP",
    "21+3",
    "LL",
)

_NO = "n(?:o[ -]?)?"
_SOFT_17 = "(?: on)?(?: all| soft)? ?17s?"
# Each form, its rule and its value; None takes the value from the form's group. The first that fits is taken.
_FORMS: list[tuple[str, str, object]] = [
    (r"(\d{1,9})[ -]?(?:cc|cards? charlie)", "charlie", None),
    (f"{_NO}charlie", "charlie", "none"),
    ("es ?10|early[ _-]surrender (?:vs?|against|on) (?:10|ten)s?", "early_surrender", "ten"),
    ("es|early[ _-]surrender", "early_surrender", "any"),
    ("obo|original bets? only", "original_bets_only", True),
    (r"(pp|perfect[ _]pairs|21 ?\+ ?3|ll|lucky[ _]lucky)", "side_bets", None),
    (r"(\d{1,9}) spots?", "spots", None),
    (r"(\d{1,9})[ -]?(?:d|decks?)", "decks", None),
    ("sd|(?:single|one)[ -]deck", "decks", 1),
    ("dd|double[ -]deck|two[ -]decks?", "decks", 2),
    (f"s[ -]?17|(?:dealer )?stands?{_SOFT_17}", "dealer_hits_soft_17", False),
    (f"h[ -]?17|(?:dealer )?hits?{_SOFT_17}", "dealer_hits_soft_17", True),
    ("das", "double_after_split", True),
    (f"{_NO}das", "double_after_split", False),
    ("doa|da2|double (?:on )?any(?: two| 2)?(?: cards)?", "double_on", "any"),
    (r"(?:d|double (?:on )?)(\d{1,2}(?:-1\d)?)(?: only)?", "double_on", None),
    ("ls|late[ _-]surrender", "surrender", True),
    (f"ns|{_NO}ls", "surrender", False),
    ("rsa", "resplit_aces", True),
    (f"{_NO}rsa", "resplit_aces", False),
    ("hsa", "hit_split_aces", True),
    (f"{_NO}hsa", "hit_split_aces", False),
    ("e?nhc|no[ -]hole[ -]card", "peek", False),
    (r"(?:sp|split to )(\d{1,9})(?: hands)?", "max_hands", None),
    (r"(?:pen(?:etration)? ?)?(\d{1,9}(?:\.\d{1,9})? ?%)(?: ?(?:pen(?:etration)?|dealt))?", "penetration", None),
    (r"(?:(?:bj|blackjack) ?)?(?:pays )?(\d{1,2}(?: ?: ?|/|-| ?to ?)\d{1,2})(?: bj)?", "blackjack_pays", None),
]
_PATTERNS = [(re.compile(rf"(?:{form})(?![^\W_]|%| ?=)"), rule, value) for form, rule, value in _FORMS]


def shorthand_at(text: str, start: int) -> tuple[str, object, int] | None:
    """The rule and the value of the shorthand that begins there in lower-case text, and where it ends."""
    for pattern, rule, value in _PATTERNS:
        if found := pattern.match(text, start):
            return rule, found[1] if value is None else value, found.end()
    return None
