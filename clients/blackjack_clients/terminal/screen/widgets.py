"""Widgets that show pictures. They need no client and no connection."""

from collections.abc import Callable

from msgspec.structs import replace
from textual.dom import DOMNode
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from blackjack_protocol import State
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire.scenes import View

from .draw.felt import draw_felt
from .draw.rows import Rows, line, padded


class Drawing(Widget):
    """Shows what `draw(width, height)` returns, and repaints only the rows that change."""

    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Rows], *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._rows: Rows = []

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


class Page(ScrollView, can_focus=False):
    """Shows what `draw(width)` returns, however long it is."""

    ALLOW_SELECT = False
    DEFAULT_CSS = """
    Page {
        width: 1fr; height: 1fr; padding: 1 1 0 2; background: $surface;
        overflow: hidden auto; scrollbar-gutter: stable; scrollbar-size-vertical: 1; scrollbar-background: $surface;
    }
    """

    def __init__(self, draw: Callable[[int], Rows]) -> None:
        super().__init__()
        self._draw = draw
        self._rows: Rows = []

    def redraw(self) -> None:
        if self.display and (width := self.scrollable_content_region.width):
            self._rows = self._draw(width)
            self.virtual_size = Size(width, len(self._rows))
            self.refresh()

    def rewind(self, *, to_end: bool) -> None:
        self.anchor(to_end)
        if not to_end:
            self.scroll_home(animate=False)

    def scroll_by(self, key: str) -> bool:
        """Whether `key` is one that scrolls."""
        page = self.size.height
        rows = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, " ": page}.get(key)
        if rows:
            self.scroll_relative(y=rows, animate=False)
        return bool(rows)

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        y += self.scroll_offset.y
        row = self._rows[y] if 0 <= y < len(self._rows) else line()
        return padded(row, self.size.width).apply_style(self.rich_style)


class TableView(Drawing):
    """A `State` on the felt, in whatever room it is given."""

    DEFAULT_CSS = "TableView { width: 1fr; height: 1fr; }"

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(lambda width, height: draw_felt(*self._shown, width, height), id=id)
        self._shown: tuple[View, str | None, int | None] = (view_of(State()), None, None)

    def show(self, state: State, me: str | None = None, now: int | None = None, deadline: int | None = None) -> None:
        """Draw `state` as the player `me` sees it. With the time `now`, a clock runs to `deadline`."""
        view = view_of(state)
        clock = view.clock and replace(view.clock, deadline=deadline or view.clock.deadline)
        self._shown = (view, me, clock.seconds_left(now) if clock and now is not None else None)
        self.redraw()


def redraw_bars(screen: DOMNode) -> None:
    """Redraw all but the table, which redraws itself when it is shown a state."""
    # Not `.exclude()`: on a screen that is being taken down the query is empty, and Textual then drops its filter.
    for drawing in screen.query(Drawing):
        if not isinstance(drawing, TableView):
            drawing.redraw()
