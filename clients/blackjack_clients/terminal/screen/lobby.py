"""The lobby: the public tables, and a form that opens a new one."""

import contextlib
from collections.abc import Awaitable, Callable
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Vertical
from textual.screen import Screen
from textual.widgets import DataTable, Input, Static, Tab, Tabs

from blackjack_protocol import PRESETS, BlackjackError, Rules
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import sentences, tr, trc
from blackjack_protocol.view.rules import describe_rules, show_preset
from blackjack_protocol.wire.replies import Listing

from ...library.client import Client
from ...library.link import Unreachable
from .draw import palette
from .draw.bars import Button, draw_keys
from .draw.cards import fans
from .draw.rows import Rows, beside, blank, centred, line, stable_width
from .input import key_of
from .widgets import Drawing, redraw_bars

_REFRESH_SECONDS = 3
_PAGE = 100
_LONGEST_NAME = 40


class _Menu(Screen[None]):
    """A page under the title, its rules in words, a line for what went wrong, and its keys."""

    VERTICAL_BREAKPOINTS = [(0, "-low"), (20, "-usual"), (36, "-tall")]  # noqa: RUF012
    DEFAULT_CSS = f"""
    _Menu {{
        overflow: hidden; align-horizontal: center;
        #title {{ dock: top; height: 5; }}
        &.-low #title {{ height: 1; }}
        &.-tall #title {{ height: 7; }}
        #keys {{ dock: bottom; height: 1; }}
        #page {{ max-width: 98; padding: 1 1 0 1; }}
        #rules {{ color: {palette.GREY_COLOUR}; margin-top: 1; min-height: 6; }}
        &.-low #rules {{ display: none; }}
        #remark {{ dock: bottom; color: {palette.LOST_COLOUR}; text-style: bold; }}
        DataTable {{ height: 1fr; background: $background; overflow-x: hidden; scrollbar-size-vertical: 1; }}
        DataTable:focus, DataTable:focus > .datatable--header, Input:focus {{ background-tint: transparent; }}
        DataTable > .datatable--header {{ background: $background; color: {palette.GREY_COLOUR}; text-style: none; }}
        DataTable:focus > .datatable--cursor, Tab.-active {{
            color: $primary; background: $background; text-style: bold reverse;
        }}
        #empty {{ text-align: center; text-style: bold; }}
        #heading {{ color: $primary; text-style: bold; margin-bottom: 1; }}
        Grid {{ grid-size: 2; grid-columns: auto 1fr; grid-gutter: 0 2; height: 2; }}
        Grid > Static {{ text-style: bold; }}
        Input, Input:focus {{ color: $primary; background: $background; opacity: 1; }}
        Input > .input--placeholder {{ color: {palette.GREY_COLOUR}; }}
        Input > .input--cursor {{ color: $primary; }}
        Tabs, #tabs-list-bar {{ height: 1; }}
        Tab {{ color: $foreground; padding: 0 2; }}
        Underline {{ display: none; }}
    }}
    """

    def __init__(self, client: Client, choose: Callable[[str, bool], None], remark: str = "") -> None:
        """`choose` takes a table's name, and whether to sit down."""
        super().__init__()
        self._client, self._choose = client, choose
        self._rules, self._remark = Static(id="rules", markup=False), Static(remark, id="remark", markup=False)

    def _framed(self, page: Vertical, keys: Callable[[], list[Button]]) -> ComposeResult:
        yield from (Drawing(_title, id="title"), page, Drawing(lambda width, _: [draw_keys(keys(), width)], id="keys"))

    def _describe(self, rules: Rules | None) -> None:
        self._rules.update(sentences(*describe_rules(rules)) if rules else "")

    def _attempt(self, work: Callable[[], Awaitable[None]]) -> None:
        """Start `work`, unless the last is still under way."""

        async def attempt() -> None:
            try:
                await work()
            except BlackjackError as error:
                self._remark.update(error.message)

        if not any(worker.node is self and not worker.is_finished for worker in self.workers):
            self.run_worker(attempt())

    async def on_key(self, event: events.Key) -> None:
        """Bindings run here and now. Left to Textual, the rest of a burst would act on whichever page came next."""
        event.stop()
        if self.app.screen is self:
            self._remark.update()
            if bound := self.active_bindings.get(key_of(event)):
                await self.app.run_action(bound.binding.action, bound.node)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def _title(width: int, height: int) -> Rows:
    cards = next(fans(["AS", "JH"], (height + 1) // 2 - 1))
    name, motto = tr("B L A C K J A C K"), tr("A shared table that forgets nothing")
    words = [line((name, palette.GOLD)), line((motto, palette.SOFT))]
    rows = beside([cards, blank((len(cards) - 1) // 2) + words[: len(cards)]], gap=3)
    return [row.apply_style(palette.FELT) for row in centred(blank(height > 1) + rows + blank(1), width)]


class _Tables(DataTable[Text]):
    BINDINGS: ClassVar[list[BindingType]] = [("home", "scroll_top"), ("end", "scroll_bottom")]


class Lobby(_Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        ("enter,n", "open(False)"),
        ("p", "open(True)"),
        ("w", "watch"),
        ("escape,l", "back"),
        ("q", "app.quit"),
    ]

    def __init__(self, client: Client, choose: Callable[[str, bool], None], current: str | None, remark: str) -> None:
        super().__init__(client, choose, remark)
        self._current = current
        self._listings: list[Listing] = []
        self._table = _Tables(cursor_type="row")
        self._empty = Static(tr("Looking for tables..."), id="empty", markup=False)

    def compose(self) -> ComposeResult:
        return self._framed(Vertical(self._empty, self._table, self._rules, self._remark, id="page"), self._keys)

    def _keys(self) -> list[Button]:
        choose = [Button("enter", tr("sit down")), Button("w", trc("verb", "watch"))] if self._listings else []
        back = Button("escape", tr("back")) if self._current else Button("q", tr("quit"))
        return [*choose, Button("n", tr("new table")), Button("p", tr("new private table")), back]

    def on_mount(self) -> None:
        self._refresh_list()
        self.set_interval(_REFRESH_SECONDS, self._refresh_list)

    def on_resize(self) -> None:
        self._show(self._listings)

    def _refresh_list(self) -> None:
        if (away := tr("Reconnecting...")) == self._remark.content or not self._client.online:
            self._remark.update("" if self._client.online else away)
        self._attempt(self._fetch)

    async def _fetch(self) -> None:
        # A page more is asked for as the cursor nears the end.
        limit = ((self._table.cursor_row + _PAGE // 2) // _PAGE + 1) * _PAGE
        with contextlib.suppress(Unreachable):
            listings = await self._client.tables(players_first=True, limit=limit)
            self._empty.update(tr("No public tables yet. Press n to open one."))
            if listings != self._listings:
                self._show(listings)

    def _show(self, listings: list[Listing]) -> None:
        """The cursor stays on its table, wherever that is now listed."""
        table, names = self._table, [listing.table for listing in listings]
        chosen = self._listings[table.cursor_row].table if self._listings else self._current
        self._listings, self._empty.display, table.display = listings, not listings, bool(listings)
        heads = [trc("column", "Table"), trc("column", "Rules"), trc("column", "Bets"), trc("column", "Seats")]
        rows, room, scrolled = [heads, *map(self._cells, listings)], min(self.size.width, 98) - 3, table.scroll_y
        widths = {at: max(cell_len(row[at]) for row in rows) + 2 for at in ((1, 2, 3) if room >= 64 else (1, 3))}
        widths = {0: max(room - sum(widths.values()) - 2 * len(widths) - 2, 4)} | widths
        table.clear(columns=True)
        for at, width in widths.items():
            table.add_column(Text(heads[at]), width=width)
        table.add_rows([Text(row[at], overflow="ellipsis", no_wrap=True) for at in widths] for row in rows[1:])
        table.scroll_y = table.scroll_target_y = scrolled
        table.move_cursor(row=names.index(chosen) if chosen in names else 0)
        self.set_focus(table if listings else None)
        self.on_data_table_row_highlighted()
        redraw_bars(self)

    def _cells(self, listing: Listing) -> list[str]:
        name, rules, free = stable_width(listing.table), listing.rules, listing.rules.seats - listing.seated
        seats = tr("{free} of {seats} free", free=free, seats=rules.seats) if free > 0 else trc("table", "full")
        seats = tr("Locked") if listing.locked else seats
        name = tr("{table} (here)", table=name) if listing.table == self._current else name
        return [name, show_preset(rules), show_stakes(rules), seats]

    def on_data_table_row_highlighted(self) -> None:
        self._describe(self._listings[self._table.cursor_row].rules if self._listings else None)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._choose(self._listings[event.cursor_row].table, True)

    def action_watch(self) -> None:
        if self._listings:
            self._choose(self._listings[self._table.cursor_row].table, False)

    def action_open(self, private: bool) -> None:
        self.app.push_screen(_Opening(self._client, self._choose, private=private))

    def action_back(self) -> None:
        if self._current:
            self.dismiss()


class _Name(Input):
    def on_key(self, event: events.Key) -> None:
        # Textual takes a letter at once and a binding later, so a fast typist's correction would erase too late.
        if event.key == "backspace":
            event.stop()
            self.action_delete_left()


class _Opening(_Menu):
    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        ("tab,down,right", "other_rules(True)"),
        ("shift+tab,up,left", "other_rules(False)"),
        ("enter", "open"),
        ("escape", "dismiss"),
    ]

    def __init__(self, client: Client, choose: Callable[[str, bool], None], *, private: bool) -> None:
        super().__init__(client, choose)
        hint = tr("made up, so that only your invite leads here") if private else tr("type one, or have one made up")
        self._table_name = _Name(placeholder=hint, max_length=_LONGEST_NAME, compact=True, disabled=private)
        self._presets = Tabs(*(Tab(show_preset(rules), id=name) for name, rules in PRESETS.items()))
        self._private, self._presets.can_focus, self._table_name.cursor_blink = private, False, False

    def compose(self) -> ComposeResult:
        heading = Static(
            tr("Open a private table") if self._private else tr("Open a public table"), id="heading", markup=False
        )
        form = Grid(Static(tr("Name")), self._table_name, Static(tr("Rules")), self._presets)
        keys = [
            Button("enter", tr("open it and sit down")),
            Button("tab", tr("other rules")),
            Button("escape", tr("back")),
        ]
        return self._framed(Vertical(heading, form, self._rules, self._remark, id="page"), lambda: keys)

    def on_tabs_tab_activated(self) -> None:
        self._describe(PRESETS[self._presets.active])

    def action_other_rules(self, forward: bool) -> None:
        (self._presets.action_next_tab if forward else self._presets.action_previous_tab)()

    @on(Input.Submitted)
    def action_open(self) -> None:
        self._attempt(self._open)

    async def _open(self) -> None:
        name = "-".join(self._table_name.value.split()) or None
        self._choose(await self._client.create(name, preset=self._presets.active, private=self._private), True)
