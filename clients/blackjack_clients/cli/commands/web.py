import asyncio
import threading
import webbrowser
from typing import Annotated

from typer import Option

from blackjack_protocol.text import tr
from blackjack_protocol.wire.names import web_address

from ...library.tokens import LOCAL
from ...machine.process import until_interrupted
from ...terminal.invite import print_invite
from ..options import PrivateOption, RulesOption, ServerOption, ShareOption, TableArgument
from ..rules_file import chosen_rules
from ..seating import chosen_table
from ..servers import chosen_server, locate

PANEL = "Play"


def command(
    table: TableArgument = None,
    server: ServerOption = None,
    rules: RulesOption = None,
    private: PrivateOption = False,
    share: ShareOption = False,
    browser: Annotated[bool, Option("--open/--no-open", help="Start the browser, or only print the link.")] = True,
) -> None:
    """Play in the browser, at a table on this machine."""
    server, table = locate(table, server)
    wanted = chosen_rules(rules) if rules else None

    async def host() -> None:
        async with chosen_server(server, share=share, for_browser=True) as chosen:
            async with chosen.connect() as client:
                name = await chosen_table(client, table, rules=wanted, new=bool(table), private=private)
                invite = client.invite(name)
            link = web_address(f"{chosen.url}/t/{name}")
            print(tr("Your table: {link}", link=link), flush=True)
            if share:
                print_invite(invite, code=True)
            if browser:
                # A browser in the terminal would not return, and its page needs this server meanwhile.
                threading.Thread(target=_open, args=[link], daemon=chosen.key == LOCAL).start()
            if chosen.key == LOCAL:
                with until_interrupted():
                    print(tr("Press Ctrl-C to close it. Your seat and funds are kept."), flush=True)
                    await asyncio.Event().wait()

    asyncio.run(host())


def _open(link: str) -> None:
    if not webbrowser.open(link):
        print(tr("No browser could be started here. Open that link in one."), flush=True)
