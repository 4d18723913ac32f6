"""Staying the same player when the server's address changes, or the name is typed another way or not at all."""

import contextlib
import shlex
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from blackjack_protocol import Refusal
from blackjack_protocol.text import sentences, show_money, tr
from blackjack_protocol.text.names import printable, shown_name

from ..library.client import Client
from ..library.tokens import LOCAL, keep_token, kept_secret, kept_tokens, made_for, rename, token_file
from ..machine.files import remember
from ..terminal.tty import ask_yes_or_no, on_a_terminal
from .options import chosen_name, login_name
from .servers import Server

_MOST_OFFERS = 3


class Arrival(NamedTuple):
    client: Client
    tables: Sequence[str]
    notes: Sequence[str]
    """What the player was told about who they are, for a full screen to show again."""


class _Regular(NamedTuple):
    """Someone who sits or has played at a table."""

    player: str
    name: str
    funds: int
    table: str
    seated: bool

    @property
    def facts(self) -> dict[str, str]:
        return {"name": shown_name(self.name), "funds": show_money(self.funds), "table": self.table}


@contextlib.asynccontextmanager
async def arriving(
    server: Server, given: str | None, find_tables: Callable[[Client], Awaitable[Sequence[str]]]
) -> AsyncIterator[Arrival]:
    """Connect under the name `given`, or as the player that this machine already has at those tables."""
    name, notes = chosen_name(given), list[str]()

    def tell(note: str) -> None:
        notes.append(note)
        print(note, flush=True)

    async with contextlib.AsyncExitStack() as connection:
        client = await connection.enter_async_context(server.connect(name))
        tables = await find_tables(client)
        regulars = [regular for table in tables for regular in await _regulars(client, table)]
        known = any(regular.player == client.player for regular in regulars)
        if not known and (earlier := await _earlier_self(server, regulars, name, tell, any_name=given is None)):
            await connection.aclose()
            name = earlier.name
            client = await connection.enter_async_context(server.connect(name))
            tell(tr("You continue as {name}, with {funds}.", **earlier.facts))
            remember(name=name)
        elif given:
            remember(name=name)
        elif tables and name != login_name():
            print(tr("You play as {name}, as you did last time. --name changes that.", name=name), flush=True)
        yield Arrival(client, tables, notes)


def renamed(server: str, old: str | None, new: str) -> str:
    """A table learns the new name when the player next joins it."""
    rename(server, chosen_name(old), new := chosen_name(new))
    remember(name=new)
    return new


async def _regulars(client: Client, name: str) -> list[_Regular]:
    """A table that cannot be had is for the caller to complain of."""
    found = []
    with contextlib.suppress(Refusal):
        table = await client.watch(name)
        found = [_Regular(seat.player, seat.name, seat.funds, name, True) for seat in table.state.seats]
        rows = (await table.standings()).rows
        found += [_Regular(row.player, row.name, row.funds, name, False) for row in rows if not row.seated]
        await table.unwatch()
    return found


async def _earlier_self(
    server: Server, regulars: list[_Regular], name: str, tell: Callable[[str], None], *, any_name: bool
) -> _Regular | None:
    """If one is returned, their token is now the one kept for this server and their name.

    Any server can list any player's id, so a token that was made for another is sent only after a yes.
    """
    namesakes = [regular for regular in regulars if regular.name.casefold() == name.casefold()]
    tokens = kept_tokens()
    ours = {each.player: each for each in (*namesakes, *regulars * any_name) if each.player in tokens}
    for regular in list(ours.values())[:_MOST_OFFERS]:
        files = tokens[regular.player]
        kept_here = token_file(server.key, regular.name) in files
        if kept_here and regular in namesakes and not regular.seated:
            return regular
        if kept_here and regular not in namesakes and regular.seated:
            continue  # Most likely a friend or a bot, who is playing from this machine now.
        whose = tr(
            "{name} has {funds} at table '{table}', and this machine has that player's token, made for {server}.",
            server=_origin(files[0], regular.name),
            **regular.facts,
        )
        if not on_a_terminal():
            flag = f"--name {_quoted(regular.name)}"
            command = f"{_token_command(server, regular)} --set < {_quoted(str(files[0]))}"
            how = tr("To continue as them, run {command}, and play with {flag}.", command=command, flag=flag)
            how = tr("To continue as them, play with {flag}.", flag=flag) if kept_here else how
            tell(sentences(whose, tr("You are a new player here."), how))
            return None
        risk = tr(
            "Continuing sends it to {server}: do that only if these are the same tables.", server=_place(server.key)
        )
        if await ask_yes_or_no(
            sentences(whose, not kept_here and risk) + "\n" + tr("Continue as {name}?", **regular.facts)
        ):
            keep_token(server.key, regular.name, kept_secret(files[0]))
            return regular
    if stranger := next((regular for regular in namesakes if regular.player not in tokens), None):
        note = tr(
            "Another {name} has {funds} at table '{table}'. If that is you, bring your funds: "
            "run {command} on the machine where you played, then the same with --set here.",
            command=_token_command(server, stranger),
            **stranger.facts,
        )
        tell(note)
    return None


def _origin(file: Path, name: str) -> str:
    return _place(made_for(file, name) or tr("the server in its file's name, {file}", file=file.name))


def _place(server: str) -> str:
    return tr("this machine's own tables") if server == LOCAL else printable(server)


def _token_command(server: Server, regular: _Regular) -> str:
    where = "" if server.key == LOCAL else f" --server {_quoted(server.key)}"
    return f"blackjack token{where} --name {_quoted(regular.name)}"


def _quoted(argument: str) -> str:
    return shlex.quote(printable(argument))
