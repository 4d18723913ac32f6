"""Opening, drawing from and retiring the shoe."""

from blackjack_protocol.cards import Card
from blackjack_protocol.events import ReshuffleAsked, ShoeCalled, ShoeCommitted, ShoeRetired, Shuffled
from blackjack_protocol.game.hosting import bet_is_down
from blackjack_protocol.game.shuffle import commitment, refilled, seeded_secret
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


def _order(draft: Draft, wanted: int) -> list[Card]:
    state, hidden = draft.state, draft.game.shoe
    entropy = state.shoe.entropy or ()
    if wanted <= len(order := hidden.order(entropy, state.rules.decks)):
        return order
    start = state.shoe.start if state.phase == "playing" else state.shoe.dealt
    return refilled(order, bytes.fromhex(hidden.secret), entropy, start, wanted)


def next_cards(draft: Draft, count: int) -> list[Card]:
    """The top of the shoe. The event that shows a card is what takes it off."""
    top = draft.state.shoe.dealt
    return _order(draft, top + count)[top : top + count]


def hole_card(draft: Draft) -> Card:
    position = draft.state.shoe.hole
    assert position is not None
    return _order(draft, position + 1)[position]


def retire_shoe(draft: Draft) -> None:
    hidden = draft.game.shoe
    draft.emit(ShoeRetired(draft.state.shoe.number, hidden.secret, hidden.stacked))
    open_shoe(draft, draft.game.seed)


def reveal(draft: Draft) -> None:
    """The table has emptied, so its rounds can be checked now. Cards that were set up and not yet dealt are kept."""
    state = draft.state
    if state.shoe.dealt >= max(len(draft.game.shoe.stacked), 1) and not bet_is_down(state):
        retire_shoe(draft)


def reshuffle(draft: Draft, asking: ReshuffleAsked | ShoeCalled) -> None:
    state = draft.state
    if not state.shoe.dealt:
        return
    at_once = not bet_is_down(state)
    if at_once or not state.shoe.reshuffle_asked:
        draft.emit(asking)
    if at_once:
        retire_shoe(draft)
