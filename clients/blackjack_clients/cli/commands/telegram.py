import contextlib
import logging
import os
import re
from collections.abc import Callable
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted
from blackjack_protocol.text.english import counted
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.mini_app import MiniAppKey, user_token
from blackjack_protocol.wire.names import player_id

from ...library.addresses import server_url
from ...machine.files import home
from ...machine.process import freeze_heap, log_to_stderr, run_service, until_interrupted

PANEL = "Chat"


def command(
    server: Annotated[
        str | None, Option("--server", envvar="BLACKJACK_SERVER", metavar="URL", help="The server with the tables.")
    ] = None,
    api_url: Annotated[
        str, Option(metavar="URL", help="The Bot API's origin, such as http://127.0.0.1:8081.")
    ] = "https://api.telegram.org",
    print_key: Annotated[
        bool, Option("--print-key", help="Print the server's BLACKJACK_TELEGRAM_KEY, for the Mini App, and stop.")
    ] = False,
    allow_chat: Annotated[
        list[str] | None,
        Option(
            envvar="BLACKJACK_TELEGRAM_CHATS",
            metavar="ID",
            help="Serve only this chat, or 'all'. May be repeated. With a password, no other chat is served.",
        ),
    ] = None,
    delete_webhook: Annotated[
        bool, Option("--delete-webhook", help="Delete the bot's webhook, which cuts off the program that set it.")
    ] = False,
    forget: Annotated[
        int | None, Option(metavar="USER_ID", min=1, help="Erase what the bridge keeps of this user, and stop.")
    ] = None,
) -> None:
    """Run a Telegram bot that plays at a server's tables. Set TELEGRAM_BOT_TOKEN first."""
    from ...telegram.botapi.client import api_origin, bot_token
    from ...telegram.bridge import Bridge
    from ...telegram.store import bridge_secret
    from ...telegram.timings import Timings

    if forget:
        _forget(forget)
        return
    token = bot_token(os.environ.get("TELEGRAM_BOT_TOKEN", ""))
    if print_key:
        print(MiniAppKey.of_bot(token, bridge_secret(home() / "telegram")).text)
        return
    if not server:
        raise BadInput("The bot needs a server. Start 'blackjack serve', and add --server ws://127.0.0.1:8765.")
    bridge = Bridge(
        server_url(server), api_origin(api_url), token, home() / "telegram", Timings(), _chats(allow_chat or [])
    )

    async def deal() -> None:
        with until_interrupted(hangup=False):
            await bridge.run(delete_webhook=delete_webhook)
        logging.getLogger("blackjack.telegram").info("Stopped.")

    log_to_stderr(_Redacting(bridge.services.api.describe))
    logging.getLogger("telegram").setLevel(logging.CRITICAL)  # It logs a traceback for what it also raises.
    freeze_heap()
    run_service(deal(), open_files=65_536)  # Each active chat and player is a socket.


def _chats(typed: list[str]) -> list[int] | None:
    words = " ".join(typed).replace(",", " ").lower().split()
    if set(words) == {"all"}:
        return None
    for word in words:
        if word == "all":
            raise BadInput("--allow-chat takes either 'all' or chats' ids. Leave one of them out.")
        if not re.fullmatch("-?[0-9]{1,18}", word):
            raise BadInput(f"{quoted(word)} is no chat's id. The bot tells a chat that is not listed what its id is.")
    return list(map(int, words))


def _forget(user: int) -> None:
    from ...telegram.store import Store

    if not (folder := home() / "telegram").is_dir():
        raise BadInput(f"There is no bridge's state in {folder}. Set BLACKJACK_HOME as the bridge has it.")
    with contextlib.closing(Store(folder)) as store:
        found, player = store.forget_user(user), player_id(user_token(store.secret, user))
    if found:
        print(f"User {user} is erased from {counted(len(found), 'chat')}.")
    else:
        print(f"The bridge keeps nothing of user {user}.")
    print(f"To erase their name from the server's tables too, run: blackjack forget {player}")


class _Redacting(logging.Formatter):
    def __init__(self, describe: Callable[[object], str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._describe = describe

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(printable, self._describe(super().format(record)).split("\n")))
