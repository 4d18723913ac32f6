"""Sitting down, leaving and rebuying."""

from math import inf

from blackjack_protocol import Refusal, State
from blackjack_protocol.events import Joined, Leaving, Left, Person, Rebought, SeatPromised
from blackjack_protocol.game.bots import HOUSE_BOTS, house_bots
from blackjack_protocol.game.hosting import idle_deadline, is_kicked, promised_seat, why_barred
from blackjack_protocol.game.ledger import Record
from blackjack_protocol.game.moves import may_rebuy
from blackjack_protocol.game.payouts import at_stake
from blackjack_protocol.game.state import BOT_MARK, Seat
from blackjack_protocol.text import Lazy, lazy_money, lazy_tr

from .betting import deal_if_ready
from .dealer import carry_on, start_clock
from .draft import OPERATOR, Draft, Player
from .record import Game


def join(draft: Draft, player: Player, wanted: int | None) -> None:
    state = draft.state
    if wanted is not None and not 1 <= wanted <= state.rules.seats:
        cure = lazy_tr("Choose 1 to {seats}.", seats=state.rules.seats)
        raise Refusal("bad_request", lazy_tr("This table has no seat {seat}.", seat=wanted), cure)
    check_welcome(draft.game, player, draft.now)
    bot = player.name.endswith(BOT_MARK)
    if seat := state.seat_of(player.id):
        if seat.sitting_out or seat.leaving or seat.name != player.name:
            draft.emit(Joined(seat.seat, player.id, player.name, seat.funds, bot=bot))
        return
    if promised_seat(state, player.id):
        return
    available = _free(state) or ([] if bot else _of_bots(state)) or _idle(draft)
    if not available:
        start_clock(draft)
        raise Refusal("table_full", lazy_tr("Every seat is taken. Watch until one is free, or open a table."))
    if wanted is not None and wanted not in available:
        other = lazy_tr("Seat {seat} can be had.", seat=available[0])
        raise Refusal("seat_taken", lazy_tr("Seat {seat} is taken.", seat=wanted), other)
    number = wanted or available[0]
    for old in state.seats:
        if old.seat == number:
            if state.turn and old.bet:
                draft.emit(SeatPromised(number, Person(*player)))
                return
            draft.emit(Left(number, old.funds + at_stake(state, old), "left" if old.bot and not bot else "idle"))
    _sit(draft, number, player)
    deal_if_ready(draft)


def _sit(draft: Draft, number: int, player: Player) -> None:
    record = draft.game.ledger.records.get(player.id) or Record(player.name, draft.state.rules.starting_funds)
    draft.emit(Joined(number, *player, record.funds, record.profit or None, player.name.endswith(BOT_MARK)))
    start_clock(draft)


def keep_promises(draft: Draft, before: State) -> None:
    """After a round, give each bot's seat to the person who was waiting for it."""
    for old in before.seats:
        state = draft.state
        if old.heir and not state.turn and not (state.seat_of(old.heir.player) or is_kicked(state, old.heir.player)):
            if bot := state.seat_of(old.player):
                draft.emit(Left(bot.seat, bot.funds, "left"))
            _sit(draft, old.seat, Player(old.heir.player, old.heir.name))


def keep_bots(draft: Draft, count: int) -> None:
    """Have this many of the table's own bots, or as many as fit."""
    staying = [seat.player for seat in house_bots(draft.state) if not (seat.leaving or seat.heir)]
    for player in reversed(staying[count:]):
        if seat := draft.state.seat_of(player):
            leave(draft, seat)
    state = draft.state
    if count <= len(staying):
        return
    taken = {name for seat in state.seats for name in (seat.player, seat.name)} | {out.player for out in state.kicked}
    fresh = [Player(*bot) for bot in HOUSE_BOTS.items() if taken.isdisjoint(bot)][: count - len(staying)]
    for number, bot in zip(_free(state), fresh, strict=False):
        _sit(draft, number, bot)
    if not (draft.events or staying):
        raise Refusal("table_full", lazy_tr("There is no free seat for a bot."))


def check_welcome(game: Game, player: Player, now: int = 0) -> None:
    """Raises `Refusal` for someone who may neither sit down nor speak."""
    if why := _why_barred(game, player, now):
        raise Refusal("not_allowed", why)


def may_read(game: Game, player: Player) -> bool:
    """Whether this player may see anything of the table. If not, and it exists, `check_welcome` says why."""
    return game.seq > 0 and not (game.state.private and _why_barred(game, player, 0))


def _why_barred(game: Game, player: Player, now: int) -> Lazy | None:
    """No lock shuts out the operator, or the program that opened a private table."""
    if player is OPERATOR or (game.state.private and player.id == game.opener and not is_kicked(game.state, player.id)):
        return None
    return why_barred(game.state, player.id, game.ledger.records, now)


def _free(state: State) -> list[int]:
    taken = {seat.seat for seat in state.seats}
    return [number for number in range(1, state.rules.seats + 1) if number not in taken]


def _of_bots(state: State) -> list[int]:
    """The seats that bots give up to a person: first those without cards, and the table's own before others'."""
    bots = [seat for seat in reversed(state.seats) if seat.bot and not seat.heir]
    return [seat.seat for seat in sorted(bots, key=lambda seat: (bool(seat.bet), seat.player not in HOUSE_BOTS))]


def _idle(draft: Draft) -> list[int]:
    """The seats that a newcomer to a full table may take, longest idle first."""
    state = draft.state
    idle = [seat for seat in state.seats if not seat.bet and (idle_deadline(state, seat) or inf) <= draft.now]
    return [seat.seat for seat in sorted(idle, key=lambda seat: seat.active_at)]


def leave(draft: Draft, seat: Seat) -> None:
    turn = draft.state.turn
    if turn is None or not seat.bet:
        draft.emit(Left(seat.seat, seat.funds + at_stake(draft.state, seat), "left"))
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
