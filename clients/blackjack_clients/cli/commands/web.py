import asyncio
import contextvars
import html
import os
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlencode

from typer import Option

from blackjack_protocol.text import tr
from blackjack_protocol.wire.names import web_address

from ...library.tokens import LOCAL, token_for
from ...machine.process import until_interrupted
from ...terminal.invite import print_invite
from ..options import NameOption, PrivateOption, RulesOption, ServerOption, ShareOption, TableArgument
from ..rules_file import chosen_rules
from ..seating import chosen_table
from ..servers import chosen_server, locate, suggesting

PANEL = "Play"
TRANSLATED = True

_SECONDS_TO_START = 15


def command(
    table: TableArgument = None,
    server: ServerOption = None,
    player_name: NameOption = None,
    rules: RulesOption = None,
    private: PrivateOption = False,
    share: ShareOption = False,
    browser: Annotated[bool, Option("--open/--no-open", help="Start the browser, or only print the link.")] = True,
) -> None:
    """Play in the browser, at a table on this machine."""
    # A link to a table that has gone must not open another in its place.
    opens = bool(table and "/" not in table)
    server, table = locate(table, server)
    wanted = chosen_rules(rules) if rules else None

    async def host() -> None:
        async with chosen_server(server, share=share, for_browser=True) as chosen:
            async with chosen.connect(player_name) as client:
                name = await chosen_table(client, table, rules=wanted, new=opens, private=private)
                async with suggesting(client, name):
                    await client.watch(name)
                invite = client.invite(name)
            link = web_address(f"{chosen.url}/t/{name}")
            print(tr("Your table: {link}", link=link), flush=True)
            if share:
                print_invite(invite, code=True)
            player = urlencode({"player": token_for(chosen.key, client.name), "name": client.name, "own": 1})
            with until_interrupted():
                if chosen.key == LOCAL:
                    print(tr("Press Ctrl-C to close it. Your seat and funds are kept."), flush=True)
                if browser:
                    await _open(f"{link}#{player}")
                if chosen.key == LOCAL:
                    await asyncio.Event().wait()

    asyncio.run(host())


async def _open(link: str) -> None:
    """The link holds a token, and any user can read a command line, so the browser starts at a private file."""
    # A browser that is installed as a snap can read the home folder, but neither a hidden one nor /tmp.
    with tempfile.TemporaryDirectory(
        prefix="blackjack-", dir=Path.home() if os.access(Path.home(), os.W_OK) else None
    ) as folder:
        page = Path(folder, "table.html")
        page.write_text(f'<!doctype html><meta http-equiv="refresh" content="0;url={html.escape(link)}">', "utf-8")
        # A browser in the terminal would not return, and its page needs this server meanwhile.
        threading.Thread(target=contextvars.copy_context().run, args=[_start_browser, page], daemon=True).start()
        await asyncio.sleep(_SECONDS_TO_START)


def _start_browser(page: Path) -> None:
    if not webbrowser.open(page.as_uri()):
        print(tr("No browser could be started here. Open that link in one."), flush=True)
