import os
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput

from ...library.addresses import server_url

PANEL = "Chat"


def command(
    server: Annotated[
        str | None, Option("--server", envvar="BLACKJACK_SERVER", metavar="URL", help="The server with the tables.")
    ] = None,
    api_url: Annotated[
        str, Option(metavar="URL", help="The Bot API's origin, such as http://127.0.0.1:8081.")
    ] = "https://api.telegram.org",
) -> None:
    """Run a Telegram bot that plays at a server's tables. Set TELEGRAM_BOT_TOKEN first."""
    from ...telegram.api import api_origin, bot_token
    from ...telegram.daemon import run

    token = bot_token(os.environ.get("TELEGRAM_BOT_TOKEN", ""))
    if not server:
        raise BadInput("The bot needs a server. Start 'blackjack serve', and add --server ws://127.0.0.1:8765.")
    run(server_url(server), api_origin(api_url), token)
