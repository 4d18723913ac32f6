import asyncio
from typing import Annotated, Any

from typer import Option

from blackjack_protocol import BadInput
from blackjack_protocol.text import lazy_tr, sentences, tr, trn

from ...bots import PACE, bots_at, shortfall
from ...library.client import Table
from ...library.tokens import token_for
from ...machine.process import until_interrupted
from ...terminal.plain.play import tell_forever
from ..options import ServerOption, TableArgument
from ..seating import MAIN
from ..servers import chosen_server, locate, suggesting

PANEL = "Play"
TRANSLATED = True


def command(
    table: TableArgument = None,
    count: Annotated[int, Option(min=1, max=7, metavar="N", help="How many bots to seat.")] = 1,
    server: ServerOption = None,
    pace: Annotated[float, Option(metavar="SECONDS", help="How long a bot takes over a move.")] = PACE,
    keep_playing: Annotated[bool, Option("--keep-playing", help="Play on even when no person does.")] = False,
) -> None:
    """Seat bots that follow the advice, until Ctrl-C."""
    if not 0 <= pace <= 60:
        raise BadInput(lazy_tr("--pace must be from 0 to 60 seconds."))
    server, table = locate(table, server)

    async def run(table: str) -> None:
        async with chosen_server(server) as chosen, chosen.connect() as client:
            async with suggesting(client, table, lazy_tr("'blackjack play --new' opens a table.")):
                watched = await client.watch(table)
            secret = token_for(chosen.key, "bots\n")
            with until_interrupted():
                async with bots_at(chosen.url, watched, count, secret, pace=pace, keep_playing=keep_playing) as bots:
                    if not bots:
                        raise BadInput(lazy_tr("There is no free seat for a bot."), lazy_tr("Choose another table."))
                    if len(bots) < count:
                        print(shortfall(len(bots), count))
                    seated = trn("Seated {count} bot.", "Seated {count} bots.", len(bots))
                    when = "" if keep_playing else tr("Bots bet once a person has.")
                    print(sentences(seated, when, tr("Ctrl-C takes them away.")), flush=True)
                    if not watched.state.rules.advice:
                        print(tr("This table gives no advice, so bots hit below 17 and otherwise stand."))
                    await _while_seated(bots, watched)

    asyncio.run(run(table or MAIN))


async def _while_seated(bots: list[asyncio.Task[None]], table: Table) -> None:
    """Tell what happens until the table is deleted, a bot fails, or none has a seat."""
    telling = asyncio.create_task(tell_forever(table))
    playing: asyncio.Future[Any] = asyncio.gather(*bots)
    try:
        done, _ = await asyncio.wait([telling, playing], return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
        print(tr("The bots have no seat any more."))
    finally:
        telling.cancel()
        playing.cancel()
        await asyncio.gather(telling, playing, return_exceptions=True)
