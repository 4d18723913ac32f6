import asyncio
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec.structs import replace
from typer import Argument, Option

from blackjack_protocol import BadInput, Refusal, State, apply
from blackjack_protocol.events import HostEvent, NightEnded, ReshuffleAsked, ShoeRetired
from blackjack_protocol.game.hosting import NOBODY, is_locked
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.text import show_money
from blackjack_protocol.text.names import printable, shown_name
from blackjack_protocol.typed.orders import ALREADY_SO, USAGE, parse_order
from blackjack_protocol.view.boards import standings_lines
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.view.narration import narrate_event
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire import replies, requests

from ...library.link import new_id
from ...replay.read.commits import decode_commit
from ..options import DataOption, RedisOption, ServerOption, chosen_store
from ..servers import chosen_server, locate, suggesting
from ..store import no_such_table, opened

PANEL = "Host"

_ACTIONS = (
    f"{', '.join(USAGE)}, set NAME=VALUE, new shoe, standings, or for the operator no host. "
    "With none, it says who is at the table."
)
_NEW_SHOE = ("new shoe", "reshuffle", "shuffle")
_NO_HOST = ("no host", "hostless")


def command(
    table: Annotated[str, Argument(metavar="TABLE|INVITE", help="The table to act at.")],
    action: Annotated[list[str] | None, Argument(metavar="[ACTION]", help=_ACTIONS)] = None,
    name: Annotated[
        str | None, Option("--name", metavar="NAME", help="The name that you play under. By default, your login name.")
    ] = None,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Pause, kick, change the stakes or end the night: as the host on a server, or as the operator of a store."""
    url, named = locate(table, None if redis or data else server)
    if named is None:
        raise BadInput("That names no table. Give a table, or an invite such as ws://HOST:8765/t/NAME.")
    if url and (redis or data):
        raise BadInput("An invite names its server. With --redis or --data, give the table's name alone.")
    text = " ".join(" ".join(action or ()).split())
    if text.lower() in _NO_HOST:
        text = f"hand over {NOBODY}"
    if url or (name and not (redis or data)):
        lines = asyncio.run(_as_host(url, name, named, text))
    else:
        lines = asyncio.run(_as_operator(chosen_store(redis, data), named, text))
    print(*lines, sep="\n")


async def _as_host(server: str | None, name: str | None, table_name: str, text: str) -> list[str]:
    async with chosen_server(server) as chosen, chosen.connect(name) as client, suggesting(client, table_name):
        table = await client.watch(table_name)
        before, seen = table.state, table.seq
        if not text:
            return list(_status(before, client.player))
        if text.lower() == f"hand over {NOBODY}":
            raise BadInput("Only the operator can keep a table without a host. Give --redis or --data.")
        if text.lower() == "standings":
            return list(standings_lines(await table.standings()))
        try:
            seq = await (table.reshuffle() if text.lower() in _NEW_SHOE else table.host(parse_order(text, before)))
        except Refusal as refusal:
            if refusal.code != "not_allowed" or client.player == before.host:
                raise
            cure = f"You are {client.name}: --name chooses who you are, and --redis or --data makes you the operator."
            raise Refusal(refusal.code, *refusal.words, cure) from None
        commit = await anext(client.history(table_name, after=seq - 1), None) if seq > seen else None
        return _told(before, commit, client.player)


async def _as_operator(location: str | Path, table: str, text: str) -> list[str]:
    from blackjack_server.live.operating import operating

    async with opened(location, write=True) as store, operating(store) as operator:
        game = await operator.game(table)
        before, seen = game.state, game.seq
        if not seen:
            raise await no_such_table(store, table)
        if not text:
            return list(_status(before, None))
        if text.lower() == "standings":
            reply = await operator.ask(requests.Standings(new_id(), table))
            assert isinstance(reply, replies.Standings)
            return list(standings_lines(reply))
        make = requests.Reshuffle if text.lower() in _NEW_SHOE else parse_order(text, before).request
        reply = await operator.ask(make(new_id(), table))
        assert isinstance(reply, replies.Ok)
        entries = await store.commits.read(table, reply.seq - 1, 1) if reply.seq and reply.seq > seen else []
        return _told(before, entries[0].commit if entries else None, None)


def _told(state: State, json: bytes | None, me: str | None) -> list[str]:
    """Others may have played since `state`, so only the act itself is told."""
    lines = []
    for event in decode_commit(json).events if json else ():
        if isinstance(event, HostEvent | NightEnded | ReshuffleAsked | ShoeRetired):
            before, state = state, apply(state, event, 0)
            lines += narrate_event(before, event, state, me)
    return lines or [str(ALREADY_SO)]


def _status(state: State, me: str | None) -> Iterator[str]:
    rules, state = describe_rules(state.rules), replace(state, locked=is_locked(state, int(time.time() * 1000)))
    yield from (*hosting_news(state, me), rules.stakes, rules.clocks)
    if state.hostless:
        yield "The table is kept without a host, until the operator hands it over."
    for seat in state.seats:
        yield f"Seat {seat.seat}: {seat_name(state, seat.seat)}, {show_money(seat.funds)}, id {printable(seat.player)}"
    if not state.seats:
        yield "Nobody is seated."
    for person in state.kicked:
        yield f"Kicked: {shown_name(person.name)}, id {printable(person.player)}"
