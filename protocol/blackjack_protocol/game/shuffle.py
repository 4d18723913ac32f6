"""The verifiable shuffle: a shoe's order follows from the server's secret and the players' entropy."""

import hmac
import struct
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256, shake_256

from ..cards import DECK, Card, show_card
from ..errors import Refusal, quoted
from ..events import ShoeRetired
from ..text import lazy_tr
from .state import State


def commitment(secret: bytes) -> str:
    return sha256(b"commit" + secret).hexdigest()


def seeded_secret(seed: int, shoe: int) -> bytes:
    return sha256(f"{seed}:{shoe}".encode()).digest()


def shuffled(secret: bytes, entropy: Sequence[str], decks: int, stacked: Sequence[Card] = ()) -> list[Card]:
    """The whole shoe, first card first."""
    cards = DECK * decks
    key = hmac.digest(secret, ",".join(entropy).encode(), "sha256")
    tags = struct.unpack("16s" * len(cards), shake_256(key).digest(16 * len(cards)))
    rest = [cards[index] for index in sorted(range(len(cards)), key=tags.__getitem__)]
    for card in stacked:
        rest.remove(card)
    return [*stacked, *rest]


def refilled(order: list[Card], secret: bytes, entropy: Sequence[str], start: int, wanted: int) -> list[Card]:
    """At least `wanted` cards, for a round that began at place `start` of a shoe and ran past its end.

    The round goes on from a new shoe without the cards on the table. That shoe follows from the same secret, so it was
    fixed before play too. Should every card be on the table, whole shoes follow.
    """
    cards, number = list(order), 0
    while len(cards) < wanted:
        number += 1
        fresh = shuffled(secret, [*entropy, f"refill {number}"], len(order) // len(DECK))
        for card in order[start:] if number == 1 else ():
            fresh.remove(card)
        cards += fresh
    return cards


def check_stack(cards: Sequence[Card], decks: int, *, decks_fixed: bool = False) -> None:
    """Refuse cards for the top of a shoe that could not supply them."""
    for card, copies in Counter(cards).items():
        if card not in DECK:
            raise Refusal("bad_rules", f"{quoted(card)} is no card. Write rank then suit, such as AS or TD.")
        if copies > decks:
            found = lazy_tr("The cards list {card} more often than this shoe holds it.", card=show_card(card))
            cure = lazy_tr("Use other cards.") if decks_fixed else lazy_tr("Use other cards or more decks.")
            raise Refusal("bad_rules", found, cure)


def shoe_was_fair(state: State, retired: ShoeRetired) -> bool:
    """Whether the cards seen in `state`, just before `retired`, are those that were committed to."""
    shoe = state.shoe
    try:
        secret = bytes.fromhex(retired.secret)
        order = shuffled(secret, shoe.entropy or (), state.rules.decks, retired.stacked)
        order = refilled(order, secret, shoe.entropy or (), shoe.start, len(shoe.seen))
    except ValueError:
        return False
    return (
        commitment(secret) == shoe.commitment
        and (state.practice or not retired.stacked)
        and tuple(order[: len(shoe.seen)]) == shoe.seen
    )
