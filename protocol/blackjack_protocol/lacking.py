"""Variants that casinos have and this game lacks, so that asking for one is not taken for a typo."""

import re

from .text import Lazy, lazy_tr, sentences

_VARIANTS = {
    r"lucky lad|royal match|match the dealer|buster|jackpot": lazy_tr(
        "This game has no side bets but Perfect Pairs, 21+3 and Lucky Lucky."
    ),
    r"\bbb ?\+ ?1\b": lazy_tr("This game does not have busted bets plus one (the nearest is OBO)."),
    r"\bcsm\b|continuous": lazy_tr(
        "This game does not have a continuous shuffler (the nearest is penetration = 0, a fresh shoe each round)."
    ),
    r"\bdsa\b|doubl\w* (on )?split aces": lazy_tr("This game does not have doubling on split aces."),
    r"redouble|rescue|double (for less|on any number|on (3|three)|after hit)": lazy_tr(
        "This game does not have doubling but for one full stake."
    ),
    r"bonus|suited|\b7 ?7 ?7\b|\b6 ?7 ?8\b": lazy_tr("This game does not have bonus hands."),
    r"push(es)? (on )?22|22 push|wins? (on )?(ties|push)": lazy_tr(
        "This game does not have another result for a tie or a dealer's 22."
    ),
    r"\bburn": lazy_tr("This game does not have burnt cards."),
    r"spanish|switch|pontoon|free ?bet|double exposure|super fun": lazy_tr(
        "This game does not have that game: it deals only standard blackjack."
    ),
}


def lacking(text: str) -> Lazy | None:
    """The sentence that names the variant which `text` asks for, if it asks for one."""
    words = re.sub("[_-]", " ", text[:200].lower())
    variant = next((variant for pattern, variant in _VARIANTS.items() if re.search(pattern, words)), None)
    return variant and Lazy(sentences, variant, lazy_tr("Leave it out."))
