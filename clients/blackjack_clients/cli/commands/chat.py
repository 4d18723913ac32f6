import asyncio
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import lazy_tr

from ...chat.dealing import act, own_table, typed_action, user_id, user_token
from ...chat.reply import Reply, reply_to
from ...library.client import connect
from ..options import ServerOption
from ..servers import chosen_server

PANEL = "Chat"

_PATIENCE_SECONDS = 20
_NO_ANSWER = lazy_tr("The server does not answer. Later, 'status' shows where the hand is.")


def command(
    typed: Annotated[list[str], Argument(metavar="ACTION", help="newgame, status, hint, or a move as it was typed.")],
    user: Annotated[str, Option("--user", metavar="ID", help="The chat user. Each has a table of their own.")],
    bet: Annotated[
        str | None,
        Option(metavar="N", help="Dollars, half, all or 10%, for newgame. By default the last bet, or the smallest."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a message to send, with buttons.")] = False,
    server: ServerOption = None,
) -> None:
    """Deal for a chat agent: one command for each message."""
    action, user = typed_action(" ".join(typed)), user_id(user)
    if bet is not None and action != "newgame":
        raise BadInput(f"--bet goes with newgame. Leave it out for {action}.")

    async def deal() -> Reply:
        async with (
            chosen_server(server) as chosen,
            connect(chosen.url, "Player", token=user_token(chosen.key, user)) as client,
        ):
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    table = await own_table(client)
                    told = await act(table, action, bet)
            except TimeoutError:
                raise BlackjackError(_NO_ANSWER) from None
            return reply_to(table.state, client.player, told)

    reply = asyncio.run(deal())
    print(reply.as_json(user) if as_json else reply.as_text())
