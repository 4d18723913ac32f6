"""Fair marks for an open turn: a move is a mistake only against what the learner has set out to learn."""

import zlib
from collections.abc import Mapping

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.events import Move
from blackjack_protocol.game.choices import stake_of
from blackjack_protocol.game.counting import System, count_of
from blackjack_protocol.game.strategy import CODES, ROWS, UP_CARDS, Row, column_of, row_of
from blackjack_protocol.text import sentences, tr
from blackjack_protocol.view.marks import TIE, Advised, move_label, priced, show_cost, show_row
from blackjack_protocol.wire.lessons import MISTAKES, Lesson, Mark, Slip, Standard

from ..advisor.chart import chart_code, chart_move
from ..advisor.indices import index_move


def cell_name(row: Row, up: Card) -> str:
    """`hard 16 v 10`, `soft 18 v A` or `pair 8 v 6`. Stored progress goes by these keys, and nobody is shown them."""
    return f"{row.name} v {show_card(column_of(up))}"


CELLS: Mapping[str, tuple[Row, Card]] = {cell_name(row, up): (row, up) for row in ROWS for up in UP_CARDS}
INSURANCE = "insurance"


def chart_fact(cell: str, move: Move) -> str:
    """The move is part of what is learnt, so other rules share the progress on just the cells where they agree."""
    return f"{cell}: {move}"


def situation_of(state: State) -> str:
    assert state.turn
    cards = state.seat(state.turn.seat).hands[state.turn.hand].cards
    return INSURANCE if "insure" in state.turn.moves else cell_name(row_of(cards), state.dealer[0])


def show_situation(cell: str) -> str:
    """`Hard 16 against 10`, or `Pair of 8s against an ace`."""
    if cell == INSURANCE:
        return tr("Insurance")
    row, up = CELLS[cell]
    if up == "A":
        return tr("{hand} against an ace", hand=show_row(row))
    return tr("{hand} against {card}", hand=show_row(row), card=show_card(up))


def _moment(state: State) -> int:
    """The same number for a decision, whether it is met at the table or in a review."""
    assert state.turn
    seat = state.seat(state.turn.seat)
    parts = state.round, seat.player, state.dealer[0], *seat.hands[state.turn.hand].cards, *state.turn.moves
    return zlib.crc32(" ".join(map(str, parts)).encode()) % MISTAKES


def lesson_of(state: State, advice: Advised, standard: Standard, system: System) -> Lesson:
    assert state.turn
    rules, hand = state.rules, state.seat(state.turn.seat).hands[state.turn.hand]
    seen = hand.cards, state.dealer[0], state.turn.moves
    chart, cell, ev, best = chart_move(rules, *seen), situation_of(state), advice.ev, advice.best
    stake, labels = stake_of(state), {move: move_label(advice, move) for move in ev}
    taught = best if standard == "exact" else chart
    if standard == "index":
        taught = index_move(rules, system, *seen, count_of(system, rules.decks, state.cards_out).acting)
    by_count, hidden = standard == "index" and taught != chart, ev[best] - ev[taught] >= TIE
    says = charted = tr("The chart says {move}.", move=labels[chart])
    if by_count:
        says = tr("At this count the index play is {move}.", move=labels[taught])
    lead = show_cost((ev[best] - ev[taught if hidden else chart]) * stake)
    favours = tr("This shoe favours {move}, by {amount}.", move=labels[best], amount=lead)

    def marked(move: Move) -> Mark:
        mark, label = priced(advice, taught, move, stake), labels[move]
        if not mark.mistake:
            if not hidden:
                return mark
            if move == taught:
                return replace(mark, words=sentences(says, tr("So that was right."), favours))
            return replace(mark, words=sentences(says, tr("But in this shoe {move} was no worse.", move=label)))
        terms = {"right": labels[taught], "move": label, "cost": show_cost(mark.avoidable)}
        price = tr("{right} was better than {move}: that mistake cost {cost} on average.", **terms)
        if move == chart and not by_count:
            words = sentences(says, tr("But you are marked against exact play, which goes by this shoe."), price)
        else:
            words = sentences((hidden or by_count) and says, price, favours if hidden else advice.reason)
        return replace(mark, words=words, slip=slip(move))

    def slip(move: Move) -> Slip | None:
        """What only the shoe could have told is not drilled."""
        loss = ev[taught if by_count else chart] - ev[move]
        if by_count:
            return Slip(f"index {system.name}", cell, round(100 * loss), _moment(state))
        # Where the chart declines an early surrender, the fact to learn is what it does instead.
        right = CODES[chart_code(rules, *CELLS[cell])][0] if chart == "decline" and cell in CELLS else chart
        return Slip("strategy", chart_fact(cell, right), round(100 * loss), _moment(state)) if loss >= TIE else None

    note = ""
    if hidden:
        note = sentences(says, favours, tr("Neither is a mistake."))
    elif ev[best] - ev[chart] >= TIE:
        note = sentences(charted, says if by_count else favours)
    return Lesson(taught, {move: marked(move) for move in ev}, note)
