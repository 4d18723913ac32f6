import asyncio
from typing import Annotated

from typer import Option

from ...library.client import Client
from ...library.tokens import LOCAL
from ...terminal.invite import print_link
from ...terminal.plain.play import play_plain
from ...terminal.tty import full_screen_possible
from ..identity import arriving
from ..options import (
    AnimationOption,
    HintsOption,
    NameOption,
    PlainOption,
    RulesOption,
    ServerOption,
    TableArgument,
    chosen_hints,
)
from ..rules_file import rules_and_notes
from ..seating import bots_beside, chosen_table, take_seat
from ..servers import chosen_server, locate
from ..study import AskCountOption, CountOption, Standard, StandardOption, chosen_study, offering_review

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
    hints: HintsOption = None,
    standard: StandardOption = Standard.CHART,
    count: CountOption = None,
    ask_count: AskCountOption = False,
    bots: Annotated[int, Option(min=0, max=6, metavar="N", help="Seat bots beside you, until you leave.")] = 0,
    animation: AnimationOption = True,
) -> None:
    """Sit down at a table and play."""
    server, table = locate(table, server)
    wanted, notes = rules_and_notes(rules) if rules else (None, ())
    screen, mode = not plain and full_screen_possible(), chosen_hints(hints)
    studied = chosen_study(standard, count, ask_count)

    async def find_table(client: Client) -> list[str]:
        return [await chosen_table(client, table, rules=wanted, cards=cards, new=new, private=private)]

    async def play() -> None:
        async with chosen_server(server, share=share) as chosen, arriving(chosen, name, find_table) as arrival:
            seated = await take_seat(arrival.client, arrival.tables[0], or_watch=screen)
            if share or chosen.key != LOCAL:
                print(f"Friends join with: blackjack play {seated.invite}", flush=True)
                print_link(seated.invite, code=share)
            study = offering_review(studied, arrival.client, chosen)
            async with bots_beside(chosen, seated, bots):
                if not screen:
                    return await play_plain(seated, mode, study)
                from ...terminal.screen.app import ClientApp

                told = (*notes, *arrival.notes)
                app = ClientApp(arrival.client, seated, hints=mode, study=study, animation=animation, notes=told)
                return await app.play()

    asyncio.run(play())
