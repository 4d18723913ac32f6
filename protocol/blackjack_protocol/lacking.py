"""Variants that casinos have and this game lacks, so that asking for one is not taken for a typo."""

import re

_VARIANTS = {
    r"charlie|\b\d ?cc\b|\b(five|six|seven|[567]) cards? (trick|win)": "a Charlie rule (a win for holding many cards)",
    r"early surr|surrender\W+early|\bes(10)?\b": "early surrender (late surrender is LS, or surrender = true)",
    r"side ?bet|21 ?\+ ?3|perfect pair|lucky (lad|luck)|royal match|match the dealer|buster|jackpot": "side bets",
    r"\bobo\b|\bbb ?\+ ?1\b|original bets?": "original bets only (with peek = false, a natural takes every stake)",
    r"\bcsm\b|continuous": "a continuous shuffler (the nearest is penetration = 0, a fresh shoe each round)",
    r"\bdsa\b|doubl\w* (on )?split aces": "doubling on split aces",
    r"redouble|rescue|double (for less|on any number|on (3|three)|after hit)": "doubling but for one full stake",
    r"bonus|suited|\b7 ?7 ?7\b|\b6 ?7 ?8\b": "bonus hands",
    r"push(es)? (on )?22|22 push|wins? (on )?(ties|push)": "another result for a tie or a dealer's 22",
    r"\bburn": "burnt cards",
    r"spanish|switch|pontoon|free ?bet|double exposure|super fun": "that game: it deals only standard blackjack",
}


def lacking(text: str) -> str | None:
    """The sentence that names the variant which `text` asks for, if it asks for one."""
    words = re.sub("[_-]", " ", text[:200].lower())
    variant = next((variant for pattern, variant in _VARIANTS.items() if re.search(pattern, words)), None)
    return variant and f"This game does not have {variant}. Leave it out."
