"""One user's own table, found again on every call: nothing but its log remembers the game."""

import re
from typing import Literal

import msgspec

from blackjack_protocol import BadInput, Commit, Refusal, State
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import Move
from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.text import lazy_tr, show_money, tr
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.phrases import best_move
from blackjack_protocol.view.prompt import usual_bet
from blackjack_protocol.wire.names import derived_token

from ..library.client import Client, Table
from ..library.tokens import token_for

Action = Move | Literal["newgame", "status", "hint"]
_OTHERS: dict[str, Action] = {"newgame": "newgame", "new game": "newgame", "status": "status", "hint": "hint"}

CREATE_ID = "chat"
"""A made-up table name follows from the token and this id, so the same `create` always finds the same table."""


def typed_action(text: str) -> Action:
    if action := _OTHERS.get(text.strip().lower()) or typed_move(text):
        return action
    cure = lazy_tr("Give newgame, hit, stand, double, split, hint or status.")
    raise BadInput(lazy_tr("{typed} is no action.", typed=quoted(text)), cure)


def user_id(text: str) -> str:
    user = text.strip().removeprefix("user:")
    if not (user.isprintable() and re.fullmatch(r"\S{1,128}", user)):
        raise BadInput(f"{quoted(text)} is no user id. Give 1 to 128 characters without spaces, such as 12345.")
    return user


def user_token(server: str, user: str) -> str:
    # No player's name holds a tab, so this secret is nobody's own token.
    return derived_token(token_for(server, "chat\tusers"), user)


async def own_table(client: Client) -> Table:
    return await client.join(await client.create(private=True, request_id=CREATE_ID))


async def act(table: Table, action: Action, bet: str | None) -> str:
    """Do what the user asked, as far as the table allows. Returns what they should be told first, if anything."""
    try:
        if action == "newgame":
            return await _new_game(table, bet)
        if action == "status":
            return ""
        if not table.turn:
            return tr("That hand is over.") if table.state.round else ""
        if action == "hint":
            advice = await table.advise()
            return best_move(advice.best, advice.reason)
        await table.move(action)
    except Refusal as refusal:
        # The first three mean that another call for this user got in first.
        if refusal.code not in ("stale_turn", "wrong_phase", "not_your_turn", "illegal_move"):
            raise
        return refusal.message
    return ""


async def _new_game(table: Table, bet: str | None) -> str:
    state, told = table.state, ""
    if state.phase == "playing":
        return tr("Finish this hand first.")
    if table.may_rebuy:
        await table.rebuy()
        told = tr("You were out of money, so you rebuy to {amount}.", amount=show_money(state.rules.starting_funds))
    funds = table.seat.funds if table.seat else 0
    if bet is None:
        amount = usual_bet(state.rules, await _last_bet(table, state), funds)
    else:
        amount = parse_bet(bet, state.rules, funds)
    await table.bet(amount, round=state.round + 1)
    return told


async def _last_bet(table: Table, state: State) -> int | None:
    """The state holds only what a hand's bet came to after doubling, so the opening stake is read from the log."""
    if not state.round:
        return None
    lines = table.client.history(table.name, round=state.round)
    played = next(rounds_of([msgspec.json.decode(json, type=Commit) async for json in lines], (), state))
    return hand.bet if (hand := played.hand_of(table.client.player)) else None
