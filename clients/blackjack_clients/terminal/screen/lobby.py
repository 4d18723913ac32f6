"""The lobby: the public tables, and a form that opens a new one."""

import contextlib
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from blackjack_protocol import PRESETS, BlackjackError, Rules
from blackjack_protocol.rules import preset_name, show_stakes
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.replies import Listing

from ...library.client import Client
from ...library.link import Unreachable
from .draw import palette
from .draw.bars import Button, draw_keys
from .draw.cards import fans
from .draw.rows import Rows, beside, blank, centred, clickable, joined, line, padded, spread, stable_width, wrapped
from .input import ERASING, edited, key_of
from .widgets import Drawing

_REFRESH_SECONDS = 3
_PAGE = 100
_WIDEST = 96
_LONGEST_NAME = 40


class Chose(Message):
    def __init__(self, table: str, *, sit: bool = True) -> None:
        super().__init__()
        self.table, self.sit = table, sit


class Menu(Screen[None]):
    """A page under the title, a line for what went wrong, and its keys."""

    DEFAULT_CSS = "Menu { overflow: hidden; Drawing { height: 1fr; } }"

    def __init__(self, client: Client, remark: str = "") -> None:
        super().__init__()
        self._client, self._remark = client, remark
        self._drawing = Drawing(self._draw)

    def compose(self) -> ComposeResult:
        yield self._drawing

    def page(self, width: int, height: int) -> Rows:
        raise NotImplementedError

    def keys(self) -> list[Button]:
        raise NotImplementedError

    def press(self, key: str) -> None:
        raise NotImplementedError

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._take(key_of(event))

    def on_click(self, event: events.Click) -> None:
        self._take(event.style.meta.get("key", ""))

    def remark(self, words: str) -> None:
        self._remark = words
        self._drawing.redraw()

    def attempt(self, work: Callable[[], Awaitable[None]], group: str) -> None:
        """Start `work`, unless the last of its group is still under way."""

        async def attempt() -> None:
            try:
                await work()
            except BlackjackError as error:
                self._remark = str(error)
            self._drawing.redraw()

        if not any(worker.group == group and not worker.is_finished for worker in self.workers):
            self.run_worker(attempt(), group=group)

    def _take(self, key: str) -> None:
        if self.app.screen is not self:  # An earlier key of the same burst has closed or covered this page.
            return
        self._remark = ""
        self.press(key)
        self._drawing.redraw()

    def _draw(self, width: int, height: int) -> Rows:
        inside = min(width - 2, _WIDEST)
        top = _title(width, 3 if height >= 36 else 2 if height >= 20 else 0)
        remark = wrapped(stable_width(self._remark if self._client.online else "Reconnecting..."), palette.LOST, inside)
        room = max(height - len(top) - len(remark) - 1, 0)
        page = (self.page(inside, room) + blank(room))[:room]
        return [*top, *centred((padded(row, inside) for row in page + remark), width), draw_keys(self.keys(), width)]


def _title(width: int, size: int) -> Rows:
    cards = next(fans(["AS", "JH"], size))
    words = [line(("B L A C K J A C K", palette.GOLD)), line(("A shared table that forgets nothing", palette.SOFT))]
    rows = beside([cards, blank((len(cards) - 1) // 2) + words[: len(cards)]], gap=3)
    return [row.apply_style(palette.FELT) for row in centred(blank(size > 0) + rows + blank(size > 0), width)]


def _rules(rules: Rules, width: int) -> Rows:
    return wrapped(" ".join(describe_rules(rules)), palette.GREY, width)


class Lobby(Menu):
    def __init__(self, client: Client, current: str | None, remark: str = "") -> None:
        super().__init__(client, remark)
        self._current = self._chosen = current
        self._listings: list[Listing] | None = None
        self._cut_short = False

    def on_mount(self) -> None:
        self._refresh_list()
        self.set_interval(_REFRESH_SECONDS, self._refresh_list)

    def _refresh_list(self) -> None:
        async def fetch() -> None:
            with contextlib.suppress(Unreachable):
                # A page more is asked for as the cursor nears the end.
                limit = ((self._place() + _PAGE // 2) // _PAGE + 1) * _PAGE
                self._listings = await self._client.tables(players_first=True, limit=limit)
                self._cut_short = len(self._listings) == limit

        self._drawing.redraw()
        self.attempt(fetch, "listing")

    def _place(self) -> int:
        return next((at for at, listing in enumerate(self._listings or ()) if listing.table == self._chosen), 0)

    def page(self, width: int, height: int) -> Rows:
        if not self._listings:
            words = "Looking for tables..." if self._listings is None else "No public tables yet. Press n to open one."
            return blank(1) + centred(wrapped(words, palette.BOLD, width), width)
        place = self._place()
        rules = blank(1) + _rules(self._listings[place].rules, width) if height >= 12 else []
        room = max(height - max(len(rules), 7 if rules else 0) - 2, 1)
        first = max(min(place - room // 2, len(self._listings) - room), 0)
        more = f" ({place + 1} of {len(self._listings)}{'+' * self._cut_short})" if len(self._listings) > room else ""
        rows = [*blank(1), _row(f"  Table{more}", "Rules", "Bets", "Seats", width).apply_style(palette.GREY)]
        for at, listing in enumerate(self._listings[first : first + room], first):
            rules_of, free = listing.rules, listing.rules.seats - listing.seated
            here = " (here)" if listing.table == self._current else ""
            name = f"{'▶' if at == place else ' '} {stable_width(listing.table)}{here}"
            seats = f"{free} of {rules_of.seats} free" if free > 0 else "full"
            row = _row(name, preset_name(rules_of), show_stakes(rules_of), seats, width)
            rows.append(clickable(row.apply_style(palette.LIT) if at == place else row, f"/{listing.table}"))
        return rows + rules

    def keys(self) -> list[Button]:
        choose = [Button("enter", "sit down"), Button("w", "watch")] if self._listings else []
        back = Button("escape", "back") if self._current else Button("q", "quit")
        return [*choose, Button("n", "new table"), Button("p", "new private table"), back]

    def press(self, key: str) -> None:
        names = [listing.table for listing in self._listings or ()]
        step = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -len(names), "end": len(names)}.get(key)
        if key in ("n", "p") or (key == "enter" and self._listings == []):
            self.app.push_screen(Opening(self._client, private=key == "p"))
        elif key in ("escape", "l") and self._current:
            self.dismiss()
        elif key == "q":
            self.app.exit()
        elif names and key in ("enter", "w", f"/{names[self._place()]}"):
            self.post_message(Chose(names[self._place()], sit=key != "w"))
        elif names and step:
            self._chosen = names[min(max(self._place() + step, 0), len(names) - 1)]
        elif key[1:] in names and key.startswith("/"):
            self._chosen = key[1:]


def _row(name: str, rules: str, bets: str, seats: str, width: int) -> Strip:
    columns = [(rules, 9), (bets, 21), (seats, 12)] if width >= 66 else [(rules, 9), (seats, 12)]
    return spread(line(name), line(*(line(" ", padded(line(text), room)) for text, room in columns)), width)


class Opening(Menu):
    def __init__(self, client: Client, *, private: bool) -> None:
        super().__init__(client)
        self._private, self._preset, self._typed = private, next(iter(PRESETS)), ""

    def page(self, width: int, height: int) -> Rows:
        presets = joined(
            clickable(line((f" ▶ {name} ", palette.LIT) if name == self._preset else f"   {name} "), f"/{name}")
            for name in PRESETS
        )
        name = line(("made up, so that only your invite leads here", palette.GREY))
        if not self._private:
            hint = "" if self._typed else " type one, or have one made up"
            name = line((self._typed, palette.GOLD), (" ", palette.LIT), (hint, palette.GREY))
        gap = blank(height >= 12)
        return [
            *gap,
            line((f"Open a {'private' if self._private else 'public'} table", palette.GOLD)),
            *gap,
            line(("Name   ", palette.BOLD), name),
            line(("Rules  ", palette.BOLD), presets if width >= 56 else line((f" {self._preset} ", palette.LIT))),
            *gap,
            *_rules(PRESETS[self._preset], width),
        ]

    def keys(self) -> list[Button]:
        return [Button("enter", "open it and sit down"), Button("tab", "other rules"), Button("escape", "back")]

    def press(self, key: str) -> None:
        names = list(PRESETS)
        if step := {"tab": 1, "right": 1, "down": 1, "shift+tab": -1, "left": -1, "up": -1}.get(key):
            self._preset = names[(names.index(self._preset) + step) % len(names)]
        elif key[1:] in names:
            self._preset = key[1:]
        elif key == "escape":
            self.dismiss()
        elif key == "enter":
            self.attempt(self._open, "opening")
        elif (key in ERASING or len(key) == 1) and not self._private:
            self._typed = edited(self._typed, key, stable_width(key).replace(" ", "-"), _LONGEST_NAME)

    async def _open(self) -> None:
        name = await self._client.create(self._typed or None, preset=self._preset, private=self._private)
        self.post_message(Chose(name))
