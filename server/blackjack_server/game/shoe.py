"""Opening, drawing from and retiring the shoe."""

from blackjack_protocol.cards import Card
from blackjack_protocol.events import ReshuffleAsked, ShoeCommitted, ShoeRetired, Shuffled
from blackjack_protocol.game.depth import shoe_is_short
from blackjack_protocol.game.shuffle import commitment, seeded_secret
from blackjack_protocol.game.state import Seat

from .draft import Draft


def open_shoe(draft: Draft, seed: int | None) -> None:
    number = draft.state.shoe.number + 1
    secret = draft.new_secret() if seed is None else seeded_secret(seed, number)
    draft.secret = secret.hex()
    draft.emit(ShoeCommitted(number, commitment(secret)))


def shuffle_if_new(draft: Draft, betting: list[Seat]) -> None:
    shoe = draft.state.shoe
    if shoe.entropy is None:
        entropy = tuple(seat.entropy for seat in betting if seat.entropy and draft.game.seed is None)
        draft.emit(Shuffled(shoe.number, entropy))


def _order(draft: Draft) -> list[Card]:
    return draft.game.shoe.order(draft.state.shoe.entropy or (), draft.state.rules.decks)


def next_cards(draft: Draft, count: int) -> list[Card]:
    """The top of the shoe. The event that shows a card is what takes it off."""
    top = draft.state.shoe.dealt
    return _order(draft)[top : top + count]


def hole_card(draft: Draft) -> Card:
    position = draft.state.shoe.hole
    assert position is not None
    return _order(draft)[position]


def retire_shoe(draft: Draft) -> None:
    hidden = draft.game.shoe
    draft.emit(ShoeRetired(draft.state.shoe.number, hidden.secret, hidden.stacked))
    open_shoe(draft, draft.game.seed)


def change_if_short(draft: Draft) -> None:
    """A newcomer may need more cards than were kept back. Whoever has bet keeps the shoe that they bet on."""
    state = draft.state
    if not any(seat.bet for seat in state.seats) and shoe_is_short(state):
        retire_shoe(draft)


def reshuffle(draft: Draft, seat: Seat) -> None:
    state = draft.state
    if not state.shoe.dealt:
        return
    at_once = not any(other.bet for other in state.seats)
    if at_once or not state.shoe.reshuffle_asked:
        draft.emit(ReshuffleAsked(seat.seat))
    if at_once:
        retire_shoe(draft)
