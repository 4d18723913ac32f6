"""Widgets that show pictures. They need no client and no connection."""

from collections.abc import Callable

from textual.strip import Strip
from textual.widget import Widget

from blackjack_protocol import State

from .banner import seconds_left
from .felt import draw_felt
from .picture import Picture, line, padded


class Drawing(Widget):
    """Shows what `draw(width, height)` returns, and repaints only the rows that change."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Picture], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._rows: Picture = []

    def redraw(self) -> None:
        width, height = self.size
        before, self._rows = self._rows, self._draw(width, height) if width and height else []
        if len(before) != len(self._rows):
            self.refresh()
            return
        for y, (old, new) in enumerate(zip(before, self._rows, strict=True)):
            if old != new:
                self.refresh(self.size.region.translate((0, y)).crop_size((width, 1)))

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else line()
        return padded(row, self.size.width).apply_style(self.rich_style)


class TableView(Drawing):
    """A `State` on the felt, in whatever room it is given."""

    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; }"

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(lambda width, height: draw_felt(*self._shown, width, height), id=id)
        self._shown: tuple[State, str | None, int | None] = (State(), None, None)

    def show(self, state: State, me: str | None = None, now: int | None = None) -> None:
        """Draw `state` as the player `me` sees it. With the time `now`, a running clock is shown."""
        self._shown = (state, me, seconds_left(state, now))
        self.redraw()
