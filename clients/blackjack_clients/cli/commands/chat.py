import asyncio
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import LANGUAGE, lazy_tr

from ...chat.dealing import act, guidance, own_table, typed_action, user_id, user_token
from ...chat.reply import Reply, reply_to
from ...library.client import connect
from ..options import RulesOption, ServerOption
from ..rules_file import chosen_rules
from ..servers import chosen_server

PANEL = "Chat"
TRANSLATED = True

_PATIENCE_SECONDS = 20
_NO_ANSWER = lazy_tr("The server does not answer. Later, 'status' shows where the hand is.")


def command(
    typed: Annotated[
        list[str],
        Argument(metavar="ACTION", help="newgame, status, hint, help, rules, fair, reshuffle, or a move as typed."),
    ],
    user: Annotated[str, Option("--user", metavar="ID", help="The chat user. Each has a table of their own.")],
    bet: Annotated[
        str | None,
        Option(
            metavar="N", help='For newgame: dollars, half, all, 10%, or such as "10 x2 pp 1". By default the last bet.'
        ),
    ] = None,
    rules: RulesOption = None,
    as_json: Annotated[bool, Option("--json", help="Print a message to send, with buttons.")] = False,
    server: ServerOption = None,
) -> None:
    """Deal for a chat agent: one command for each message."""
    action, user = typed_action(" ".join(typed)), user_id(user)
    if bet is not None and action != "newgame":
        raise BadInput(f"--bet goes with newgame. Leave it out for {action}.")
    wanted = None if rules is None else chosen_rules(rules)

    async def deal() -> Reply:
        async with (
            chosen_server(server) as chosen,
            connect(chosen.url, "Player", token=user_token(chosen.key, user), lang=LANGUAGE.get().tag) as client,
        ):
            try:
                async with asyncio.timeout(_PATIENCE_SECONDS):
                    table = await own_table(client, wanted)
                    told = await act(table, action, bet)
                    lines = await guidance(table)
            except TimeoutError:
                raise BlackjackError(_NO_ANSWER) from None
            return reply_to(table.state, client.player, told, lines)

    reply = asyncio.run(deal())
    print(reply.as_json(user) if as_json else reply.as_text())
