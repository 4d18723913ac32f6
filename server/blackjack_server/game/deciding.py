"""The ways in: a player's request, a deadline, and a shoe whose secret may be out."""

from collections.abc import Sequence

from msgspec.structs import astuple

from blackjack_protocol import Refusal, State
from blackjack_protocol.events import (
    FORMAT,
    Opened,
    ReshuffleAsked,
    Resumed,
    RulesChanged,
    SeatPromised,
    ShoeCalled,
    Unlocked,
)
from blackjack_protocol.game.hosting import (
    bet_is_down,
    fresh_deadline,
    has_people,
    is_locked,
    may_call_shoe,
    promised_seat,
)
from blackjack_protocol.game.ledger import night_is_due
from blackjack_protocol.game.refusals import check_turn
from blackjack_protocol.game.shuffle import check_stack
from blackjack_protocol.game.state import BOT_MARK, Person, Seat, Turn
from blackjack_protocol.rules import make_rules
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.names import GONE, looks_private
from blackjack_protocol.wire.requests import (
    Bet,
    Bots,
    Change,
    Create,
    Join,
    Leave,
    MoveRequest,
    Plan,
    Rebuy,
    Reshuffle,
    SetAdmins,
)

from . import betting, hosting, seating, shoe, turns
from .draft import OPERATOR, Draft, Player, SecretSource
from .record import Game


def decide(
    game: Game,
    player: Player,
    request: Change | Bots,
    now: int,
    new_secret: SecretSource,
    visitors: Sequence[Person] = (),
) -> Draft:
    """The events that a request leads to, none if its work is already done, or else its `refusal`."""
    draft = Draft(game, now, new_secret)
    try:
        if game.state.locked:
            _lapse_lock(draft)
        _carry_out(draft, player, request, visitors)
        _follow_up(draft)
        draft.sender = (player.id, request.id)
    except Refusal as refusal:
        draft.refusal = refusal.with_traceback(None)  # The traceback would hold the draft in a cycle.
    return draft


def _carry_out(draft: Draft, player: Player, request: Change | Bots, visitors: Sequence[Person]) -> None:
    game = draft.game
    if not game.seq and not isinstance(request, Create):
        raise no_such_table(request.table)
    if game.state.private and not seating.may_read(game, player):
        seating.check_welcome(game, player)
    match request:
        case MoveRequest():
            turns.play(draft, _seat(game.state, player), request.move, request.turn)
        case Bet():
            betting.bet(draft, _seat(game.state, player), request)
        case Join():
            seating.join(draft, player, request.seat)
        case Plan():
            turns.plan(draft, _seat(game.state, player), request)
        case Bots():
            _seat(game.state, player)
            seating.keep_bots(draft, request.count)
        case SetAdmins():
            hosting.name_admins(draft, player, request.admins)
        case Leave() if promised := promised_seat(game.state, player.id):
            draft.emit(SeatPromised(promised.seat, None))
        case Leave():
            seating.leave(draft, _seat(game.state, player))
        case Rebuy():
            seating.rebuy(draft, _seat(game.state, player))
        case Reshuffle() if player is OPERATOR:
            shoe.reshuffle(draft, ShoeCalled(None))
        case Reshuffle() if not game.state.seat_of(player.id) and may_call_shoe(
            game.state, player.id, game.ledger.records, draft.now
        ):
            shoe.reshuffle(draft, ShoeCalled(player.id))
        case Reshuffle():
            shoe.reshuffle(draft, ReshuffleAsked(_seat(game.state, player).seat))
        case Create():
            _create(draft, player, request)
        case _:
            hosting.act(draft, player, request, visitors)


def expire(game: Game, now: int, new_secret: SecretSource) -> Draft:
    """The events of the running clock, if it has run out."""
    draft = Draft(game, now, new_secret)
    _lapse_lock(draft)
    state = game.state
    if state.deadline is not None and state.deadline <= draft.now:
        hosting.close_clock(draft)
        _follow_up(draft)
    return draft


def _lapse_lock(draft: Draft) -> None:
    if draft.state.locked and not is_locked(draft.state, draft.now):
        draft.emit(Unlocked(None, lapsed=True))


def _follow_up(draft: Draft) -> None:
    """What waits for a round's end, or for the last person to leave."""
    before = draft.game.state
    if draft.state.settled is not before.settled:
        seating.keep_promises(draft, before)
    if len(draft.state.seats) < len(before.seats) and not has_people(draft.state):
        _emptied(draft)
    if (queued := draft.state.queued) and not bet_is_down(draft.state):
        draft.emit(RulesChanged(*astuple(queued)))
    if night_is_due(draft.state):
        hosting.end_night(draft)


def _emptied(draft: Draft) -> None:
    seating.keep_bots(draft, 0)
    if not draft.state.private:
        if draft.state.locked:
            draft.emit(Unlocked(None, lapsed=True))
        if draft.state.paused:
            draft.emit(Resumed(None, fresh_deadline(draft.state, draft.now), lapsed=True))
    shoe.reveal(draft)


def replace_shoe(draft: Draft, secret: str) -> None:
    """Retire the shoe with this secret, unless it has gone. If a round is being played from it, mark it to go next."""
    state = draft.state
    if draft.secret is None and draft.game.shoe.secret == secret:
        if not state.turn:
            shoe.retire_shoe(draft)
        elif not state.shoe.reshuffle_asked:
            draft.emit(ReshuffleAsked(state.turn.seat, exposed=True))


def open_turn(state: State, player: Player) -> Turn:
    """The turn that this player may ask advice on. Raises `Refusal`."""
    turn = check_turn(state, _seat(state, player))
    if not state.rules.advice:
        raise Refusal("illegal_move", lazy_tr("This table is played without advice. Open another to get hints."))
    return turn


def no_such_table(name: str) -> Refusal:
    if looks_private(name):
        return Refusal("no_such_table", GONE)
    return Refusal("no_such_table", lazy_tr("There is no table '{name}'. Check the name, or create it.", name=name))


def _seat(state: State, player: Player) -> Seat:
    seat = state.seat_of(player.id)
    if seat is None:
        raise Refusal("not_seated", lazy_tr("You have no seat at this table. Join it first."))
    return seat


def _create(draft: Draft, player: Player, request: Create) -> None:
    if draft.game.seq:
        raise Refusal(
            "table_exists",
            lazy_tr("Table '{table}' already exists. Join it, or choose another name.", table=request.table),
        )
    rules = make_rules(request.preset, request.rules)
    check_stack(request.cards or (), rules.decks)
    draft.seed, draft.cards = request.seed, tuple(request.cards or ()) or None
    practice = draft.seed is not None or draft.cards is not None
    hosts = request.private and request.host is not False and not player.name.endswith(BOT_MARK)
    opener = Person(*player) if hosts else None
    kicked = tuple({person.player: person for person in request.kicked or () if person.player != player.id}.values())
    draft.emit(Opened(FORMAT, rules, bool(request.private), practice, opener, kicked))
    shoe.open_shoe(draft, request.seed)
