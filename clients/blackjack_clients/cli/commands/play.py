import asyncio
from typing import Annotated

from typer import Option

from ...coach.coach import Coach
from ...library.addresses import server_url
from ...library.client import Client
from ...library.tokens import LOCAL
from ...terminal.invite import print_invite
from ...terminal.plain.play import LineClient
from ...terminal.tty import full_screen_possible
from .. import options
from ..identity import arriving, renamed
from ..rules_file import rules_and_notes
from ..seating import chosen_table, seat_bots, take_seat
from ..servers import chosen_server, locate
from ..study import AskCountOption, CountOption, StandardOption, chosen_study, offering_review

PANEL = "Play"
TRANSLATED = True


def command(
    table: options.TableArgument = None,
    server: options.ServerOption = None,
    name: options.NameOption = None,
    rename: Annotated[str | None, Option(metavar="NAME", help="Take this name, and keep your funds.")] = None,
    rules: options.RulesOption = None,
    plain: options.PlainOption = False,
    cards: Annotated[
        str | None, Option(metavar='"AS KD ..."', help="Open a practice table with these cards on top of the shoe.")
    ] = None,
    new: Annotated[bool, Option("--new", help="Open the table if it is missing; unnamed, open a fresh one.")] = False,
    private: options.PrivateOption = False,
    share: options.ShareOption = False,
    hints: options.HintsOption = None,
    standard: StandardOption = "chart",
    count: CountOption = None,
    ask_count: AskCountOption = False,
    bots: Annotated[int, Option(min=0, max=6, metavar="N", help="Seat bots beside you. They give way to people.")] = 0,
    animation: options.AnimationOption = True,
) -> None:
    """Sit down at a table and play."""
    server, table = locate(table, server)
    wanted, notes = rules_and_notes(rules) if rules else (None, ())
    screen, mode = not plain and full_screen_possible(), options.chosen_hints(hints)
    studied = chosen_study(standard, count, ask_count)

    if rename:
        name = renamed(server_url(server) if server else LOCAL, name, rename)

    async def find_table(client: Client) -> list[str]:
        return [await chosen_table(client, table, rules=wanted, cards=cards, new=new, private=private)]

    async def play() -> None:
        async with chosen_server(server, share=share) as chosen, arriving(chosen, name, find_table) as arrival:
            seated = await take_seat(arrival.client, arrival.tables[0], or_watch=screen)
            if share or chosen.key != LOCAL:
                print_invite(seated.invite, code=share)
            coach = Coach(arrival.client.player, mode, offering_review(studied, arrival.client, chosen))
            about_bots = await seat_bots(seated, bots) if bots else []
            for words in about_bots:
                print(words, flush=True)
            if not screen:
                return await LineClient(seated, coach).play()
            from ...terminal.screen.app import ClientApp

            told = (*notes, *arrival.notes, *about_bots)
            return await ClientApp(arrival.client, seated, coach, animation=animation, notes=told).play()

    asyncio.run(play())
