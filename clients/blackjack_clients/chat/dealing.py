"""One user's own table, found again on every call: nothing but its log remembers the game."""

import contextlib
import re
from hashlib import sha256
from typing import Literal, get_args

import msgspec
from msgspec.structs import asdict

from blackjack_protocol import BadInput, BlackjackError, Commit, Refusal, Rules, State
from blackjack_protocol.errors import ignoring, quoted
from blackjack_protocol.events import Dealt, Move, TurnStarted
from blackjack_protocol.text import lazy_tr, listed, show_money, tr
from blackjack_protocol.typed.bets import Stake, parse_stake
from blackjack_protocol.view.moves import EXPLAINED, typed_move
from blackjack_protocol.view.phrases import after_reshuffle, best_move, table_and_rules
from blackjack_protocol.view.side_bets import side_offers
from blackjack_protocol.wire.names import derived_token
from blackjack_protocol.wire.scenes import AIM

from ..chatting import fairness, first_lines, how_to_add, repeated
from ..library.client import Client, Table
from ..library.tokens import token_for
from ..machine.files import home, private_file

Other = Literal["newgame", "status", "hint", "help", "rules", "fair", "reshuffle"]
Action = Move | Other
_OTHERS: dict[str, Other] = {word: word for word in get_args(Other)} | {"new game": "newgame", "share": "fair"}
_ACTIONS = lazy_tr("Give a move, such as hit or stand, or one of these: {actions}.", actions=", ".join(get_args(Other)))
_NEWCOMER_ROUNDS = 30

CREATE_ID = "chat"
"""A made-up table name follows from the token and this id, so the same `create` always finds the same table."""


def typed_action(text: str) -> Action:
    if action := _OTHERS.get(text.strip(" /?").lower()) or typed_move(text):
        return action
    raise BadInput(lazy_tr("{typed} is no action.", typed=quoted(text)), _ACTIONS)


def user_id(text: str) -> str:
    user = text.strip().removeprefix("user:")
    if not (user.isprintable() and re.fullmatch(r"\S{1,128}", user)):
        raise BadInput(f"{quoted(text)} is no user id. Give 1 to 128 characters without spaces, such as 12345.")
    return user


def user_token(server: str, user: str) -> str:
    # No player's name holds a tab, so this secret is nobody's own token.
    return derived_token(token_for(server, "chat\tusers"), user)


async def own_table(client: Client, rules: Rules | None = None) -> Table:
    """The table where the user last played or, given `rules`, the one that they have with those.

    An open hand is finished first. For a user who is not at their first table, a file holds the name of the other.
    """
    note, table = home() / "chat" / client.player, None
    with contextlib.suppress(FileNotFoundError), ignoring("no_such_table"):
        table = await client.join(note.read_text("ascii").strip())
    table = table or await client.join(await client.create(private=True, request_id=CREATE_ID))
    if rules in (None, table.state.rules):
        return table
    if table.turn:
        raise Refusal("wrong_phase", lazy_tr("Finish this hand first."))
    chosen = {name: value for name, value in asdict(rules or Rules()).items() if value != getattr(Rules(), name)}
    mark = sha256(msgspec.json.encode(chosen, order="sorted")).hexdigest()[:16] if chosen else ""
    name = await client.create(rules=chosen, private=True, request_id=CREATE_ID + mark)
    note.parent.mkdir(parents=True, exist_ok=True)
    with private_file(note) as file:
        file.write(name.encode())
    return await client.join(name)


async def act(table: Table, action: Action, bet: str | None) -> str:
    """Do what the user asked, as far as the table allows. Returns what they should be told first, if anything."""
    try:
        return await _act(table, action, bet)
    except Refusal as refusal:
        # The first three mean that another call for this user got in first.
        if refusal.code not in ("stale_turn", "wrong_phase", "not_your_turn", "illegal_move"):
            raise
        return refusal.message


async def _act(table: Table, action: Action, bet: str | None) -> str:
    state = table.state
    match action:
        case "newgame":
            return await _new_game(table, bet)
        case "status":
            return ""
        case "help":
            return "\n".join(map(str, (AIM, *EXPLAINED.values(), _ACTIONS)))
        case "rules":
            side = [f"{one.label}: {one.about} {listed(one.pays)}" for one in side_offers(state.rules)]
            return "\n".join([*table_and_rules(table.name, state, clocks=False), *side])
        case "fair":
            link, in_use = await fairness(table)
            return "\n".join([link, tr("For a fresh shoe, send {command}.", command="reshuffle")]) if in_use else link
        case "reshuffle":
            await table.reshuffle()
            return after_reshuffle(table.state)
        case _ if not table.turn:
            return tr("That hand is over.") if state.round else ""
        case "hint":
            advice = await table.advise()
            return best_move(advice.best, advice.reason, state.turn.moves if state.turn else ())
        case _:
            await table.move(action)
            return ""


async def guidance(table: Table) -> list[str]:
    """In a turn, the moves that a newcomer has not met before. Between rounds, the side bets with their edge."""
    state = table.state
    if state.turn:
        if state.round > _NEWCOMER_ROUNDS:
            return []
        earlier = (event for commit in await _commits(table) if commit.round < state.round for event in commit.events)
        known = {move for event in earlier if isinstance(event, TurnStarted) for move in event.moves}
        return first_lines([move for move in state.turn.moves if move not in known])
    lines: list[str] = []
    if state.rules.side_bets and state.rules.advice:
        with contextlib.suppress(BlackjackError):
            lines += (await table.odds()).words.values()
    return [*lines, *filter(None, [how_to_add(state.rules, "bet")])]


async def _new_game(table: Table, bet: str | None) -> str:
    state, told = table.state, ""
    if state.phase == "playing":
        return tr("Finish this hand first.")
    if table.may_rebuy:
        await table.rebuy()
        told = tr("You had too little to bet, so you rebuy to {amount}.", amount=show_money(state.rules.starting_funds))
    funds = table.seat.funds if table.seat else 0
    if bet is None:
        stake = repeated(state.rules, await _last_bet(table, state), funds)
    else:
        stake = parse_stake(bet, state.rules, funds)
    await table.bet(stake.amount, round=state.round + 1, spots=stake.spots, side=stake.side)
    return told


async def _last_bet(table: Table, state: State) -> Stake:
    """The state holds only what the hands came to after doubling and splitting, so the log is read."""
    for commit in await _commits(table, state.round) if state.round else ():
        for dealt in (event for event in commit.events if isinstance(event, Dealt)):
            if hands := [hand for hand in dealt.hands if hand.player == table.client.player]:
                return Stake(hands[0].bet, len(hands), hands[0].side)
    return Stake(0)


async def _commits(table: Table, round: int | None = None) -> list[Commit]:
    return [msgspec.json.decode(json, type=Commit) async for json in table.client.history(table.name, round=round)]
