"""All that a table message shows at one moment."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from math import ceil

from msgspec.structs import replace

from blackjack_protocol import State
from blackjack_protocol.game.payouts import bet_total
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.rules import SideBet
from blackjack_protocol.text import listed, show_money, tr
from blackjack_protocol.typed.bets import Stake
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire.scenes import Scene

from ...chatting import show_stake
from ..binding import Binding, Shown
from ..markup import named
from .caption import caption, cut
from .keyboard import AHEAD, REBUY, Keyboard, amount_rows, button, extra_rows, menu, move_rows, plan_rows


@dataclass(frozen=True)
class Content:
    table: str
    scene: Scene
    caption: str
    keyboard: Keyboard
    turn: int
    next_round: int
    for_onlookers: bool
    """Nobody in the chat is playing, so this is not worth a new message."""

    @property
    def digest(self) -> str:
        return sha256(repr((self.scene, self.caption, self.keyboard)).encode()).hexdigest()[:16]

    def shown_in(self, message: int) -> Shown:
        has_buttons = bool(self.keyboard)
        return Shown(message, self.table, self.scene.round, self.turn, self.next_round, self.digest, has_buttons)


@dataclass
class Extras:
    """What a room knows beside the table's state and the binding."""

    held_seconds: float
    app: str | None = None
    """The link to the Mini App, if that works. The button is a plain link, since `web_app` works in no group."""
    odds: Mapping[SideBet, str] = field(default_factory=dict)
    """Each side bet's edge in words, for the round and the shoe of `odds_for`."""
    odds_for: tuple[int, int] | None = None
    planning: dict[str, int] = field(default_factory=dict)
    """The round for which each player has asked to decide ahead."""


def content_of(binding: Binding, state: State, ended: State | None, last_round: int, extras: Extras) -> Content:
    """`ended` is the table as its latest round was settled, and `last_round` the round that was shown before."""
    table, users, waiting = binding.table or "", binding.seated_users(state), binding.promised(state).values()
    held = any(member.due > time.time() for member in waiting)
    shown = _as_settled(state, ended) if ended and ended.round == state.round else state
    opened = held or not state.round or last_round == state.round + 1 or any(seat.bet for seat in state.seats)
    round = state.round + (state.phase == "betting" and (opened or not _holds_its_result(shown)))
    promised = {member.player: bet_total(*member.stake) for member in waiting}
    scene = scene_of(shown if round == state.round else state, round, promised)
    footer = [tr("The deal waits {seconds} s for more players.", seconds=ceil(extras.held_seconds))] if held else []

    keyboard: Keyboard = ()
    if state.turn and state.seat(state.turn.seat).player in users:
        keyboard += move_rows(table, state.rules, state.turn.moves, state.turn.turn)
    if any(prompt_for(state, player).kind == "rebuy" for player in users):
        keyboard += ((button(table, REBUY, "rebuy", state.round + 1),),)
    if binding.is_group or not any(seat.bet and seat.player in users for seat in state.seats):
        new_game, bets = _new_game(binding, state)
        keyboard += ((new_game,), *(() if state.turn else amount_rows(table, state.rules, state.round + 1)))
        keyboard += () if state.turn else extra_rows(table, state.rules, state.round + 1)
        footer += [*bets, *extras.odds.values()]
    plans = {player: prompt_for(state, player).plans for player in users} if state.turn and state.seats[1:] else {}
    if any(plans.values()):
        keyboard += ((button(table, AHEAD, "ahead", state.round),),)
    if moves := {one.action for player in plans if extras.planning.get(player) == state.round for one in plans[player]}:
        keyboard += plan_rows(table, moves, state.round)
    if state.paused and users:
        keyboard += menu({"▶️ " + tr("Resume"): "/resume"})
    if extras.app:
        keyboard += menu({"📱 " + tr("Open the table"): extras.app})

    alone = not binding.is_group or len(scene.seats) == 1
    solo = next(iter(users), None) if alone else None
    new = binding.first_offered(state)
    text = caption(scene, state, users if binding.is_group else {}, solo=solo, footer=footer, new=new)
    turn = state.turn.turn if state.turn else 0
    return Content(table, scene, text, keyboard, turn, state.round + 1, not binding.anyone_playing(state))


def _new_game(binding: Binding, state: State) -> tuple[tuple[str, str], list[str]]:
    """The button, which shows what it would stake, and a line for the caption where a label cannot hold that."""
    label, data = button(binding.table or "", NEW_GAME, "newgame", state.round + 1)
    users, smallest = binding.seated_users(state), state.rules.smallest_bet
    if not binding.is_group:
        stake = binding.usual_stake(binding.chat, state)
        parts = [tr("Your next bet: {stake}.", stake=show_stake(stake))] if stake != Stake(stake.amount) else []
        return (f"{label} · {show_money(bet_total(*stake))}", f"{data}:{stake.amount}"), parts
    bets = {seat.seat: binding.usual_stake(users[seat.player], state) for seat in state.seats if seat.player in users}
    higher = {seat: bet_total(*stake) for seat, stake in bets.items() if stake != Stake(smallest)}
    if not higher:
        return (f"{label} · {show_money(smallest)}", f"{data}:{smallest}"), []
    each = [f"{cut(seat_name(state, seat), 12)} {show_money(amount)}" for seat, amount in higher.items()]
    stakes = listed([*each, tr("others {amount}", amount=show_money(smallest))])
    if len(each) == 1:
        return (f"{label} · {stakes}", data), []
    line = tr("{button} bets: {stakes}.", button=NEW_GAME, stakes=named(stakes))
    return (f"{label} · " + " / ".join(map(show_money, higher.values())), data), [line]


def _as_settled(state: State, ended: State) -> State:
    """A result keeps every hand in its place, whoever has got up or sat down since."""
    played = [
        replace(now, seat=seat.seat, hands=seat.hands, insurance=seat.insurance, dealt=seat.dealt)
        if (now := state.seat_of(seat.player))
        else replace(seat, leaving=True)
        for seat in ended.seats
        if seat.hands
    ]
    others = [new for new in state.seats if all(new.seat != old.seat and new.player != old.player for old in played)]
    return replace(state, seats=tuple(sorted([*played, *others], key=lambda seat: seat.seat)))


def _holds_its_result(state: State) -> bool:
    """It may not, if someone got up while the bridge was away."""
    results = state.settled.seats if state.settled else ()
    return all((seat := state.seat_of(result.player)) and seat.hands for result in results)
