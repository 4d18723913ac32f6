"""Which table `blackjack play` sits down at, opening it if the player means that, and the bots beside them."""

from hashlib import sha256

import msgspec
from msgspec.structs import asdict

from blackjack_protocol import BadInput, Commit, Refusal, Rules
from blackjack_protocol.errors import ignoring
from blackjack_protocol.events import Opened
from blackjack_protocol.game.bots import house_bots
from blackjack_protocol.rules import exact_preset
from blackjack_protocol.text import Words, lazy_tr, listed, sentences, tr
from blackjack_protocol.view.rules import show_preset
from blackjack_protocol.wire.names import looks_private

from ..bots import shortfall
from ..library.client import Client, Table
from ..terminal.seat import join_or_watch
from .servers import suggesting

MAIN = "main"


async def take_seat(client: Client, table: str, *, or_watch: bool = False) -> Table:
    """With `or_watch`, a full table is followed without a seat."""
    async with suggesting(client, table, lazy_tr("To open it, add --new.")):
        return await (join_or_watch(client, table) if or_watch else client.join(table))


async def chosen_table(
    client: Client,
    name: str | None,
    *,
    rules: Rules | None = None,
    cards: str | None = None,
    new: bool = False,
    private: bool = False,
) -> str:
    async def create(table: str | None) -> str:
        return await client.create(table, rules=asdict(rules) if rules else None, cards=cards, private=private)

    async def objection(table: str, *, may_create: bool) -> Words | None:
        """Why the table will not do, if it will not."""
        found = await _rules_at(client, table)
        if found is None and may_create:
            with ignoring("table_exists"):
                await create(table)
                return None
            found = await _rules_at(client, table)
        if found and cards:
            return lazy_tr(
                "Table '{table}' exists, and its shoe cannot be stacked: --cards needs a new table.", table=table
            )
        # A table whose host has changed the stakes is still the one that these rules led to.
        if not (found and rules) or rules == found or rules == await _opening_rules(client, table):
            return None
        return _difference(table, found, rules)

    if private or ((new or cards) and name is None):
        return await create(name)
    table = name or MAIN
    if why := await objection(table, may_create=(new and not looks_private(table)) or table == MAIN):
        if name:
            raise BadInput(why, lazy_tr("Join it as it is, or give another name with --new."))
        # The same rules lead to the same table, so funds last and a second terminal finds the first.
        table = _named_after(rules or Rules())
        if await objection(table, may_create=True):
            table = await create(None)
    return table


async def seat_bots(table: Table, count: int) -> list[str]:
    """Returns what to tell the player, who plays on with however many bots could be seated."""
    try:
        await table.bots(count)
    except Refusal as refusal:
        return [sentences(tr("The bots could not sit down."), refusal.message)]
    return [shortfall(seated, count)] if (seated := len(house_bots(table.state))) < count else []


async def _rules_at(client: Client, name: str) -> Rules | None:
    with ignoring("no_such_table"):
        table = await client.watch(name)
        await table.unwatch()
        return table.state.rules
    return None


async def _opening_rules(client: Client, name: str) -> Rules | None:
    async for first in client.history(name):
        opened = msgspec.json.decode(first, type=Commit).events[0]
        return opened.rules if isinstance(opened, Opened) else None
    return None


def _difference(table: str, found: Rules, wanted: Rules) -> Words:
    differing = [
        f"{rule} = {msgspec.json.encode(value).decode()}"
        for rule, value in asdict(found).items()
        if value != getattr(wanted, rule)
    ]
    shown = listed([*differing[:3], "..."] if len(differing) > 3 else differing)
    return lazy_tr(
        "Table '{table}' exists, and its {preset} rules differ ({rules}).",
        table=table,
        preset=show_preset(found),
        rules=shown,
    )


def _named_after(rules: Rules) -> str:
    preset = exact_preset(rules)
    return preset if preset != "custom" else f"custom-{sha256(msgspec.json.encode(rules)).hexdigest()[:6]}"
