"""Options of the commands that show a table."""

from typing import Annotated

from typer import Argument, Option

from ..coaching import Hints

TableArgument = Annotated[str | None, Argument(metavar="[TABLE|INVITE]", help="By default, the table 'main'.")]
PlainOption = Annotated[bool, Option("--plain", help="Go line by line, as when piped.")]
HintsOption = Annotated[
    Hints, Option(case_sensitive=False, help="Show the best move before you move, only after a mistake, or never.")
]
AnimationOption = Annotated[
    bool, Option(envvar="BLACKJACK_ANIMATION", help="On the full screen, reveal the cards one by one.")
]
