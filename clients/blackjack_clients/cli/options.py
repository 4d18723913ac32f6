"""Options that several commands share, and what they default to."""

import getpass
import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput
from blackjack_protocol.text.names import MAX_NAME, printable
from blackjack_protocol.wire.mini_app import MiniAppKey
from blackjack_protocol.wire.names import check_player_name

from ..coach.coach import Hints
from ..machine.files import home, recalled, remember

PAGES = Path(__file__).parents[1] / "web"
"""The browser's pages, which every server that a command starts is handed."""

ServerOption = Annotated[
    str | None,
    Option(
        "--server",
        envvar="BLACKJACK_SERVER",
        metavar="URL",
        help="The server to use. Without one, the command brings its own, on this machine's tables.",
    ),
]
NameOption = Annotated[
    str | None,
    Option("--name", metavar="NAME", help="Your name at the table. By default, the last one, or your login name."),
]
RulesOption = Annotated[
    str | None,
    Option(
        "--rules",
        metavar="RULES",
        help='classic, simple, arcade, vegas, european, a file, pairs such as "vegas decks=2", or "6D S17 DAS LS".',
    ),
]
SystemOption = Annotated[
    str,
    Option(
        "--system",
        metavar="NAME",
        show_default=False,
        help="The count: hi-lo (the default), ko, hi-opt-1, hi-opt-2, omega-2, zen, halves or red-7.",
    ),
]
RedisOption = Annotated[
    str | None, Option("--redis", metavar="URL", help="The Redis that holds the tables. Also BLACKJACK_REDIS.")
]
DataOption = Annotated[
    Path | None, Option("--data", metavar="DIR", help="The folder of the embedded log. By default, BLACKJACK_HOME.")
]
TableArgument = Annotated[str | None, Argument(metavar="[TABLE|INVITE]", help="By default, the table 'main'.")]
PrivateOption = Annotated[bool, Option("--private", help="Open an unlisted table with an unguessable name.")]
ShareOption = Annotated[bool, Option("--share", help="Let friends on your LAN join, and print the invite.")]
PlainOption = Annotated[bool, Option("--plain", help="Go line by line, as when piped.")]
HintsOption = Annotated[
    Hints | None,
    Option(
        case_sensitive=False,
        help="Show the best move before you move, only after a mistake, or never. It is remembered.",
    ),
]
AnimationOption = Annotated[
    bool, Option(envvar="BLACKJACK_ANIMATION", help="On the full screen, reveal the cards one by one.")
]


def chosen_store(redis: str | None = None, data: Path | None = None) -> str | Path:
    """What to pass to `open_store`. A flag wins over the environment."""
    if redis and data:
        raise BadInput("Tables live in one store. Give --redis or --data, not both.")
    if data:
        return data.expanduser()
    return (redis or os.environ.get("BLACKJACK_REDIS", "")).strip() or home()


def chosen_name(name: str | None) -> str:
    if name is None:
        return printable(recalled().name or "").strip()[:MAX_NAME] or login_name()
    check_player_name(name.strip())
    return name.strip()


def login_name() -> str:
    try:
        return printable(getpass.getuser())[:MAX_NAME] or "Player"
    except (OSError, KeyError):
        return "Player"


def chosen_hints(hints: Hints | None) -> Hints:
    """A choice is remembered for the next time."""
    if hints:
        remember(hints=hints.value)
    last = recalled().hints
    return hints or next((mode for mode in Hints if mode == last), Hints.BEFORE)


def telegram_key() -> MiniAppKey | None:
    text = os.environ.get("BLACKJACK_TELEGRAM_KEY", "").strip()
    return MiniAppKey.parse(text) if text else None


def password() -> str | None:
    return os.environ.get("BLACKJACK_PASSWORD") or None
