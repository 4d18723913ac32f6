import io
import sys
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput
from blackjack_server import play_blackjack_multi

from ...machine.text import columns
from ...terminal.tty import on_a_terminal

PANEL = "Learn"


def command(
    players: Annotated[int, Option(metavar="N", help="How many play, from 1 to 7.")] = 2,
    cards: Annotated[str | None, Option(metavar='"AS KD ..."', help="Cards for the top of the shoe.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed gives the same shoe.")] = None,
) -> None:
    """Play one round of hit or stand at this keyboard, with no server and no money."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(newline=None)
    rows = play_blackjack_multi(players, _ask, cards, seed)
    print("", *columns(list(rows[0]), ([str(value) for value in row.values()] for row in rows)), sep="\n")


def _ask(prompt: str) -> str:
    try:
        answer = input(prompt)
    except UnicodeDecodeError:
        raise BadInput("The input is not readable text. Type h or s, or save the answers as UTF-8.") from None
    except (EOFError, RuntimeError):  # The second is for a standard input that was never open.
        print()
        raise BadInput("The input ended before the round did. Give h or s for each decision.") from None
    if not on_a_terminal():
        print()
    return answer
