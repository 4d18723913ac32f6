"""Checking a shared round: its moves and payouts by the rules, and its cards against the shoe's secret."""

from blackjack_protocol import State
from blackjack_protocol import events as e
from blackjack_protocol.cards import is_natural, show_cards
from blackjack_protocol.game import moves, shuffle
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.payouts import settlement
from blackjack_protocol.wire.replies import SharedRound

from .read.shared import shared_steps
from .verifier.mismatch import Mismatch, same

NOT_REVEALED = (
    "Its shoe is still in use, so its cards cannot be checked yet. Ask for a new shoe at the table "
    "(x, or reshuffle), or wait until everyone has left. Then verify it again."
)


def verify_shared(shared: SharedRound) -> str:
    """The report. Raises `Mismatch`."""
    for step in shared_steps(shared):
        for before, event, _ in transitions(step.before, step.commit):
            try:
                _check(before, event)
                if isinstance(event, e.Settled) and shared.shoe.secret:
                    _check_cards(shared, shared.shoe.secret, before)
            except Mismatch as mismatch:
                mismatch.seq = shared.commits[step.commit.seq - 1].seq
                raise
    lines = [
        f"OK: round {shared.round}. Every move, dealer's draw and payout follows the rules.",
        f"Its cards follow from the commitment {shared.shoe.commitment!r}." if shared.shoe.secret else NOT_REVEALED,
        "The link holds this round alone. Only the table's log shows that the commitment came before the bets.",
    ]
    if shared.practice:
        lines.append("This is a practice table: whoever opened it chose its cards or its seed.")
    return "\n".join(lines)


def _check(state: State, event: e.Event) -> None:
    if isinstance(event, e.MoveEvent):
        due = moves.next_offer(state)
        if not due and (hand := moves.next_to_play(state)):
            due = (*hand, moves.moves_of(state, *hand))
        made = event.seat, getattr(event, "hand", 0), moves.move_of(event)
        if not due or made not in [(due[0].seat, due[1], move) for move in due[2]]:
            raise Mismatch("a move", "a legal one, in its turn", f"{made[2]} at seat {event.seat}")
    elif isinstance(event, e.DealerRevealed):
        peeked = state.rules.peek and is_natural((*state.dealer, event.card))
        if not peeked and (moves.next_offer(state) or moves.next_to_play(state)):
            raise Mismatch("the dealer's turn", "a player's move first", "DealerRevealed")
    elif isinstance(event, e.DealerDrew | e.Settled):
        same(moves.dealer_draws(state), isinstance(event, e.DealerDrew), "whether the dealer draws")
        if isinstance(event, e.Settled):
            same(settlement(state), event, "Settled")


def _check_cards(shared: SharedRound, revealed: str, state: State) -> None:
    shoe, dealt = shared.shoe, state.shoe.seen
    try:
        secret = bytes.fromhex(revealed)
        order = shuffle.shuffled(secret, shoe.entropy, state.rules.decks, shoe.stacked if shared.practice else ())
    except ValueError:
        raise Mismatch("the shoe's secret", "hex digits, and cards that the shoe holds", "something else") from None
    same(shoe.commitment, shuffle.commitment(secret), "the commitment of the shoe's secret")
    start = min(max(shoe.start, 0), len(order))
    due = shuffle.refilled(order, secret, shoe.entropy, start, start + len(dealt))[start : start + len(dealt)]
    if tuple(due) != dealt:
        raise Mismatch("the round's cards", show_cards(due), show_cards(dealt))
