"""Sitting down, leaving and rebuying."""

from math import inf

from blackjack_protocol import Refusal
from blackjack_protocol.events import Joined, Leaving, Left, Rebought
from blackjack_protocol.game.hosting import idle_deadline, why_barred
from blackjack_protocol.game.ledger import Record
from blackjack_protocol.game.moves import may_rebuy
from blackjack_protocol.game.state import Seat
from blackjack_protocol.text import lazy_money, lazy_tr

from .betting import deal_if_ready
from .dealer import carry_on, start_clock
from .draft import Draft, Player
from .record import Game


def join(draft: Draft, player: Player, wanted: int | None) -> None:
    state = draft.state
    if wanted is not None and not 1 <= wanted <= state.rules.seats:
        raise Refusal(
            "bad_request",
            lazy_tr("This table has no seat {wanted}. Choose 1 to {seats}.", wanted=wanted, seats=state.rules.seats),
        )
    check_welcome(draft.game, player)
    if seat := state.seat_of(player.id):
        if seat.sitting_out or seat.leaving:
            draft.emit(Joined(seat.seat, player.id, player.name, seat.funds))
        return
    taken = {seat.seat for seat in state.seats}
    available = [number for number in range(1, state.rules.seats + 1) if number not in taken] or _idle(draft)
    if not available:
        start_clock(draft)
        raise Refusal("table_full", lazy_tr("Every seat is taken. Watch until one is free, or open a table."))
    if wanted is not None and wanted not in available:
        raise Refusal(
            "seat_taken",
            lazy_tr("Seat {wanted} is taken. Seat {available} can be had.", wanted=wanted, available=available[0]),
        )
    number = wanted or available[0]
    if number in taken:
        draft.emit(Left(number, state.seat(number).funds, "idle"))
    record = draft.game.ledger.records.get(player.id) or Record(player.name, state.rules.starting_funds)
    draft.emit(Joined(number, player.id, player.name, record.funds, record.profit or None))
    start_clock(draft)
    deal_if_ready(draft)


def check_welcome(game: Game, player: Player) -> None:
    """Raises `Refusal` for someone who may neither sit down nor speak."""
    if why := why_barred(game.state, player.id, game.ledger.records):
        raise Refusal("not_allowed", why)


def may_read(game: Game, player: Player) -> bool:
    """Whether this player may see anything of the table. Knowing its name is enough."""
    return game.seq > 0


def _idle(draft: Draft) -> list[int]:
    """The seats that a newcomer to a full table may take, longest idle first."""
    state = draft.state
    idle = [seat for seat in state.seats if not seat.bet and (idle_deadline(state, seat) or inf) <= draft.now]
    return [seat.seat for seat in sorted(idle, key=lambda seat: seat.active_at)]


def leave(draft: Draft, seat: Seat) -> None:
    turn = draft.state.turn
    if turn is None or not seat.bet:
        draft.emit(Left(seat.seat, seat.funds + seat.bet, "left"))
        deal_if_ready(draft)
    elif not seat.leaving:
        draft.emit(Leaving(seat.seat))
        if turn.seat == seat.seat:
            carry_on(draft)


def rebuy(draft: Draft, seat: Seat) -> None:
    rules = draft.state.rules
    if not may_rebuy(draft.state, seat):
        smallest = lazy_money(rules.smallest_bet)
        raise Refusal(
            "illegal_move",
            lazy_tr("You can rebuy only with nothing at stake and less than {smallest}.", smallest=smallest),
        )
    draft.emit(Rebought(seat.seat, rules.starting_funds - seat.funds))
