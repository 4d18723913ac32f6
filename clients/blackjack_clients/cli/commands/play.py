import asyncio
from typing import Annotated

from typer import Option

from ...coach import Hints
from ...invite import print_link
from ...library.tokens import LOCAL
from ...terminal.plain.play import play_plain
from ...terminal.tty import full_screen_possible
from ..options import AnimationOption, HintsOption, NameOption, PlainOption, RulesOption, ServerOption, TableArgument
from ..rules_file import chosen_rules
from ..seating import bots_beside, sit_down
from ..servers import chosen_server, locate

PANEL = "Play"


def command(
    table: TableArgument = None,
    server: ServerOption = None,
    name: NameOption = None,
    rules: RulesOption = None,
    plain: PlainOption = False,
    cards: Annotated[
        str | None, Option(metavar='"AS KD ..."', help="Open a practice table with these cards on top of the shoe.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Open the table if it is missing; unnamed, open a fresh one.")] = False,
    private: Annotated[bool, Option("--private", help="Open an unlisted table with an unguessable name.")] = False,
    share: Annotated[bool, Option("--share", help="Let friends on your LAN join, and print the invite.")] = False,
    hints: HintsOption = Hints.BEFORE,
    bots: Annotated[int, Option(min=0, max=6, metavar="N", help="Seat bots beside you, until you leave.")] = 0,
    animation: AnimationOption = True,
) -> None:
    """Sit down at a table and play."""
    server, table = locate(table, server)
    wanted = chosen_rules(rules) if rules else None
    screen = not plain and full_screen_possible()

    async def play() -> None:
        async with chosen_server(server, share=share) as chosen, chosen.connect(name) as client:
            seated = await sit_down(client, table, rules=wanted, cards=cards, new=new, private=private, or_watch=screen)
            if share or chosen.key != LOCAL:
                print(f"Friends join with: blackjack play {seated.invite}", flush=True)
                print_link(seated.invite, code=share)
            async with bots_beside(chosen, seated, bots):
                if not screen:
                    return await play_plain(seated, hints)
                from ...terminal.screen.app import ClientApp

                return await ClientApp(client, seated, hints=hints, animation=animation).play()

    asyncio.run(play())
