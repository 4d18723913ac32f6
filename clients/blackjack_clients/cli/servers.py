"""Where a command plays: on the server it was given, or on one that it runs for itself."""

import contextlib
import os
import socket
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from blackjack_protocol import BadInput, BlackjackError, Refusal
from blackjack_protocol.errors import did_you_mean
from blackjack_protocol.text import LANGUAGE, Words, lazy_tr
from blackjack_protocol.wire.names import GONE, looks_private

from ..library.addresses import DEFAULT_PORT, server_url, table_or_invite
from ..library.client import Client, connect
from ..library.tokens import LOCAL, token_for
from .options import PAGES, chosen_name, chosen_store, password


@dataclass(frozen=True)
class Server:
    url: str
    key: str
    """What tokens are kept under: the URL, or `LOCAL`."""

    def connect(self, name: str | None = None) -> AbstractAsyncContextManager[Client]:
        name = chosen_name(name)
        return connect(self.url, name, token=token_for(self.key, name), lang=LANGUAGE.get().tag)


def locate(table: str | None, server: str | None) -> tuple[str | None, str | None]:
    """The server and table of a `TABLE or INVITE` argument. An invite's server wins over `--server`."""
    invited, name = table_or_invite(table) if table else (None, None)
    return invited or server or None, name


@contextlib.asynccontextmanager
async def chosen_server(server: str | None, *, share: bool = False, for_browser: bool = False) -> AsyncIterator[Server]:
    if server:
        if share:
            raise BadInput(lazy_tr("--share is for tables on this machine. A server's table is shared by its invite."))
        yield Server(server_url(server), server_url(server))
        return
    from blackjack_server.gateway import Settings, addresses, serving

    rate_limit = Settings.rate_limit if share else 0
    settings = Settings(store=chosen_store(), password=password(), pages=PAGES, rate_limit=rate_limit)
    host = "0.0.0.0" if share else "127.0.0.1"
    # A browser keeps its player for each address, so a page's port had better be the same next time.
    for port in range(DEFAULT_PORT, DEFAULT_PORT + 10) if share or for_browser else ():
        with contextlib.suppress(addresses.CannotListen, OSError):
            _check_free("127.0.0.1" if share else "0.0.0.0", port)
            listener = addresses.listen(host, port)
            break
    else:
        listener = addresses.listen(host, 0)
    async with serving(settings, listener) as own:
        yield Server(f"ws://127.0.0.1:{own.port}", LOCAL)


def _check_free(host: str, port: int) -> None:
    """macOS and Windows let one server take a port on 127.0.0.1 and another on 0.0.0.0, so both are tried."""
    with socket.socket() as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        probe.bind((host, port))


@contextlib.asynccontextmanager
async def suggesting(client: Client, table: str, advice: Words = "") -> AsyncIterator[None]:
    """If the block finds no such table, name the nearest public one."""
    try:
        yield
    except Refusal as refusal:
        if refusal.code != "no_such_table":
            raise
        if looks_private(table):
            raise Refusal("no_such_table", GONE) from None
        names = []
        with contextlib.suppress(BlackjackError):
            names = [listing.table for listing in await client.tables(players_first=True, limit=500)]
        near = did_you_mean(table, names) or lazy_tr("'blackjack tables' lists the public ones.")
        raise Refusal("no_such_table", lazy_tr("There is no table '{table}'.", table=table), near, advice) from None
