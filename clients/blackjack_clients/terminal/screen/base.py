"""What every full-screen command shares: the theme, and coping with the terminal that it finds."""

import asyncio
import os
from collections.abc import Sequence
from functools import cache
from typing import ClassVar, TypeVar

from rich.cells import cell_len, set_cell_size
from rich.color import ColorSystem
from rich.segment import Segment
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.view.wording import to_ascii

from ...machine.process import on_stop_signal
from .draw import palette, rows

Result = TypeVar("Result")

_THEME = Theme(
    "blackjack",
    primary=palette.GOLD_COLOUR,
    foreground=palette.TEXT_COLOUR,
    background=palette.BAR_COLOUR,
    surface=palette.PANEL_COLOUR,
    panel=palette.PANEL_COLOUR,
    variables={"input-cursor-text-style": "reverse", "input-cursor-background": palette.BAR_COLOUR},
)
_STAND_INS = dict(zip("♞♛♚░▕│─━╭╮╰╯┌┐└┘▶▲●·…↑↓✓▁▂▃▄▅▆▇█", "JQK#||-=++++++++>^*-~^v+       #", strict=True))


class BlackjackApp(App[Result]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, priority=True)]

    def __init__(self) -> None:
        # Textual answers NO_COLOR with shades of grey, unless it is told to keep to the terminal's own colours.
        if not os.environ.get("NO_COLOR"):
            os.environ.pop("NO_COLOR", None)
        super().__init__(ansi_color="NO_COLOR" in os.environ)
        if self.console.color_system == "standard":
            # Sixteen colours turn the felt grey, and terminals that claim no more (TERM=xterm) do take 256.
            self.console._color_system = ColorSystem.EIGHT_BIT
        self._spelling = [_Ascii()] if rows.ascii_only() else []
        self.register_theme(_THEME)
        self.theme = _THEME.name

    async def run_to_end(self) -> Result | None:
        """Run on the terminal. A signal ends it as Ctrl-C does, and a crash exits with status 1."""
        with on_stop_signal(self.exit):
            result = await self.run_async()
        if self.return_code:
            raise BlackjackError(lazy_tr("The screen failed, as shown above. Nothing is lost: run the command again."))
        return result

    def on_load(self) -> None:
        # On Python 3.12 and later Textual makes every task eager, which a server on the same loop does not expect.
        asyncio.get_running_loop().set_task_factory(None)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._spelling]


class _Ascii(LineFilter):
    """Puts ASCII of the same width in place of the artwork. Text was spelt out before it was laid out."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment("".join(map(_stand_in, text)), style, control) for text, style, control in segments]


@cache
def _stand_in(char: str) -> str:
    return _STAND_INS.get(char) or set_cell_size(to_ascii(char), cell_len(char))
