import asyncio
import time
from datetime import datetime
from pathlib import Path
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput
from blackjack_protocol.game.hosting import is_locked
from blackjack_protocol.rules import preset_name, show_stakes
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.replies import Listing

from ...machine.text import columns
from ..options import DataOption, RedisOption, ServerOption, chosen_store
from ..servers import chosen_server

PANEL = "Play"

_SHORT_ID = 8


def command(
    server: ServerOption = None,
    everything: Annotated[
        bool, Option("--all", help="For the operator: every table in a store, private ones too, and who sits there.")
    ] = False,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """List the public tables, those with players first."""

    async def listed() -> list[Listing]:
        async with chosen_server(server) as chosen, chosen.connect() as client:
            return await client.tables(players_first=True)

    if everything and server and not (redis or data):
        raise BadInput("A server does not tell its private tables. On its machine, give --all with --redis or --data.")
    if everything or redis or data:
        lines = asyncio.run(_in_store(chosen_store(redis, data), private_too=everything))
    else:
        lines = _public(asyncio.run(listed()))
    print("\n".join(lines) or f"There are no {'' if everything else 'public '}tables yet. 'blackjack play' opens one.")


def _public(listings: list[Listing]) -> list[str]:
    return list(columns(("table", "seated", "rules", "bets", "last played"), map(_row, listings))) if listings else []


def _row(listing: Listing) -> tuple[str, ...]:
    rules, played = listing.rules, datetime.fromtimestamp(listing.active_at / 1000)
    seated = f"{listing.seated}/{rules.seats}" + " locked" * listing.locked
    return printable(listing.table), seated, preset_name(rules), show_stakes(rules), f"{played:%Y-%m-%d %H:%M}"


async def _in_store(location: str | Path, *, private_too: bool) -> list[str]:
    from blackjack_server.live.operating import census

    from ..store import opened

    async with opened(location) as store:
        tables = [table async for table in census(store)]
    tables.sort(key=lambda table: (not table.state.seats, -table.active_at))
    now = int(time.time() * 1000)
    listings = [
        Listing(t.table, len(t.state.seats), t.state.rules, t.active_at, locked=is_locked(t.state, now)) for t in tables
    ]
    if not private_too:
        return _public([row for row, t in zip(listings, tables, strict=True) if not (t.state.private or t.damage)])
    rows = []
    for listing, table in zip(listings, tables, strict=True):
        players = ", ".join(f"{seat.name} ({seat.player[:_SHORT_ID]})" for seat in table.state.seats)
        kind = "damaged" if table.damage else "private" if table.state.private else "public"
        name, *about = _row(listing) if table.commits else (printable(table.table), "", "", "", "")
        opener = printable(table.opened_by[:_SHORT_ID])
        rows.append((name, kind, *about, f"{table.commits:,}", opener, printable(table.damage or players)))
    heads = ("table", "kind", "seated", "rules", "bets", "last played", "commits", "opened by", "players")
    return list(columns(heads, rows, "<<<<<<>")) if rows else []
