"""What every full-screen command shares: the theme, and coping with the terminal that it finds."""

import asyncio
import locale
import os
import signal
import sys
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import ClassVar, TypeVar

from rich.cells import cell_len
from rich.color import ColorSystem
from rich.segment import Segment
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from blackjack_protocol import BlackjackError

from .draw import palette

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
_STAND_INS = dict(zip("♠♥♦♣♞♛♚░▕│─━╭╮╰╯┌┐└┘▶▲●·…↑↓✓▁▂▃▄▅▆▇█", "SHDCJQK#||-=++++++++>^*-~^v+       #", strict=True))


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
        self._spelling = [] if _has_unicode() else [_Ascii()]
        self.register_theme(_THEME)
        self.theme = _THEME.name

    async def run_to_end(self) -> Result | None:
        """Run on the terminal. A signal ends it as Ctrl-C does, and a crash exits with status 1."""
        loop = asyncio.get_running_loop()
        numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
        before = {number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(self.exit)) for number in numbers}
        try:
            result = await self.run_async()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
        if self.return_code:
            raise BlackjackError("The screen failed, as shown above. Nothing is lost: run the command again.")
        return result

    def on_load(self) -> None:
        # On Python 3.12 and later Textual makes every task eager, which a server on the same loop does not expect.
        asyncio.get_running_loop().set_task_factory(None)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._spelling]


def _has_unicode() -> bool:
    encodings = [getattr(sys.__stderr__, "encoding", "utf-8"), *([locale.getencoding()] if os.name == "posix" else [])]
    return all(encoding.lower().startswith("utf") for encoding in encodings)


class _Ascii(LineFilter):
    """Puts ASCII of the same width in place of every other character."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment("".join(map(_stand_in, text)), style, control) for text, style, control in segments]


@cache
def _stand_in(char: str) -> str:
    bare = unicodedata.normalize("NFKD", char)[0]
    return _STAND_INS.get(char) or (bare if bare.isascii() else "?") * cell_len(char)
