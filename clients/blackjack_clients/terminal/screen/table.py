"""The table's screen: it lays out the parts, keeps them up to date, and routes the keys."""

import math
from time import monotonic

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.names import MAX_CHAT

from .controls import LONGEST_AMOUNT, Request, answer, edit_bet, get_up, reshuffle
from .draw import palette
from .draw.bars import draw_alarm, draw_chat_line, draw_header, draw_keys
from .draw.footer import desk_height, draw_desk
from .draw.panels import PANELS, draw_side
from .draw.rows import Rows
from .input import edited, key_of
from .model import TableModel
from .prompt import Button, Prompt
from .widgets import Drawing, Page, TableView, redraw_bars

_WIDE = 120
_A_WAIT = 2.0
"""The bell rings for a turn that comes this many seconds after the player last acted."""
_KEYS = [Button(*key.split(" ", 1)) for key in ("? help", "c chat", "t standings", "f feed", "l lobby", "x reshuffle")]


class _Desk(Drawing):
    shown_at = math.inf
    """When the prompt reached the screen, on the clock that stamps each key."""

    def render_line(self, y: int) -> Strip:
        self.shown_at = min(self.shown_at, Message().time)
        return super().render_line(y)


class TableScreen(Screen[None]):
    DEFAULT_CSS = """
    TableScreen {
        overflow: hidden;
        #header, #alarm, #keys { height: 1; }
        #side { width: 38; padding: 0 1 0 2; background: $surface; }
    }
    """

    class WantsLobby(Message):
        pass

    class WantsPlayer(Message):
        pass

    class Ended(Message):
        """The table was deleted or, with an `error`, can no longer be followed."""

        def __init__(self, visit: TableModel, error: BlackjackError | None) -> None:
            super().__init__()
            self.visit, self.error = visit, error

    def __init__(self, visit: TableModel) -> None:
        super().__init__()
        self.visit = visit
        self._panel: str | None = None
        self._saying: str | None = None
        self._asked = ("", 0)
        self._acted_at = monotonic()
        self._warned = 0
        self._timer: Timer | None = None
        self._felt = TableView()
        self._page = Page(lambda width: PANELS[self._panel](visit, width) if self._panel else [])
        self._side = Drawing(lambda width, height: draw_side(visit, width, height), id="side")
        self._alarm = Drawing(lambda width, _: [draw_alarm(self._trouble(), width)], id="alarm")
        self._desk = _Desk(self._draw_desk)
        self._keys = Drawing(self._draw_keys, id="keys")

    def compose(self) -> ComposeResult:
        yield Drawing(self._draw_header, id="header")
        yield self._alarm
        yield Horizontal(self._felt, self._page, self._side)
        yield from (self._desk, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self._update()

    def on_screen_resume(self) -> None:
        self._update()

    def on_resize(self) -> None:
        self._update()

    async def _follow(self) -> None:
        try:
            async for update in self.visit.table:
                self.visit.hear(update)
                self._update()
        except BlackjackError as error:
            self.post_message(self.Ended(self.visit, error))
        else:
            self.post_message(self.Ended(self.visit, None))

    def _update(self, *, skip: bool = False) -> None:
        visit, now = self.visit, self.visit.table.client.now()
        visit.advance(monotonic(), skip=skip)
        prompt = visit.prompt
        if (prompt.kind, prompt.number) != self._asked:
            self._ask(prompt)
        if len(visit.warnings) > self._warned:
            self._warned = len(visit.warnings)
            self.app.bell()
        width, height = self.app.size
        self._side.display = width >= _WIDE
        self._desk.styles.height = desk_height(height, crowded=bool(self._panel))
        self._alarm.display = bool(self._trouble())
        self._felt.display, self._page.display = not self._panel, bool(self._panel)
        redraw_bars(self)
        self._page.redraw()
        self._tick(now)

    def _tick(self, now: int) -> None:
        """Draw the felt, and wake for the next card or the next second of a clock. An idle table never wakes."""
        visit = self.visit
        self._felt.show(visit.state, visit.me, now)
        if self._timer:
            self._timer.stop()
        if visit.pacer.behind:
            self._timer = self.set_timer(max(visit.pacer.wait(monotonic()), 0.01), self._update)
        elif (deadline := visit.state.deadline) and deadline > now:
            wait = (deadline - now) % 1000 / 1000 + 0.01
            self._timer = self.set_timer(wait, lambda: self._tick(visit.table.client.now()))

    def _ask(self, prompt: Prompt) -> None:
        self._asked = (prompt.kind, prompt.number)
        self._desk.shown_at = math.inf
        self._desk.refresh()
        if prompt.kind == "move":
            self._panel, self.visit.remark, self.visit.typed = None, "", ""
            self._send(lambda: self.visit.coach.consult(self.visit.table))
            self.post_message(self.WantsPlayer())
            if monotonic() - self._acted_at > _A_WAIT:
                self.app.bell()

    def _trouble(self) -> str:
        if not self.visit.online:
            return "Reconnecting... Your seat and your hand are kept."
        return "WARNING: a shoe DID NOT MATCH its commitment. Do not trust this table." if self.visit.warnings else ""

    def _draw_header(self, width: int, height: int) -> Rows:
        visit = self.visit
        return [draw_header(visit.table.name, visit.table.invite, visit.state, width, checked=visit.shoe_checked)]

    def _draw_desk(self, width: int, height: int) -> Rows:
        return draw_desk(self.visit, width, height, feed=not (self._side.display or self._panel))

    def _draw_keys(self, width: int, height: int) -> Rows:
        if self._saying is not None:
            return [draw_chat_line(self._saying, width)]
        if self._panel:
            return [draw_keys([Button("escape", "back to the table")], width)]
        return [draw_keys([*_KEYS, Button("q", "quit")], width)]

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if self._saying is None:
            self._press(key_of(event), event.time)
        else:
            self._chat(self._saying, event)

    def on_click(self, event: events.Click) -> None:
        # The second half of a double click would land on whatever took the button's place.
        if event.chain == 1:
            self._press(event.style.meta.get("key", ""), event.time)

    def on_paste(self, event: events.Paste) -> None:
        text = " ".join(event.text.split())
        if self._saying is not None:
            self._saying = edited(self._saying, "", text, MAX_CHAT)
        elif self.visit.prompt.kind == "bet":
            self.visit.typed = edited(self.visit.typed, "", text, LONGEST_AMOUNT)
        self._update()

    def _chat(self, text: str, event: events.Key) -> None:
        typed = event.character if event.is_printable else ""
        self._saying = None if event.key in ("enter", "escape") else edited(text, event.key, typed or "", MAX_CHAT)
        if event.key == "enter" and text.strip():
            self._send(lambda: self.visit.table.say(text.strip()))
        self._update(skip=True)

    def _press(self, key: str, at: float) -> None:
        visit = self.visit
        skipped, visit.remark = visit.pacer.behind, ""
        self._update(skip=True)
        prompt = visit.prompt
        if self._panel and self._page.scroll_by(key):
            return
        closes_panel = self._panel and key in ("escape", "enter", "q", self._panel)
        unseen = skipped or at < self._desk.shown_at or (prompt.kind == "wait" and visit.answering)
        too_early = unseen and prompt.kind != "sit" and not (prompt.kind == "bet" and visit.typed)
        if closes_panel or (prompt.kind == "bet" and edit_bet(visit, key)):
            self._panel = None
        elif not (self._command(key) or too_early):
            self._answer(prompt, key)
        self._update()

    def _command(self, key: str) -> bool:
        visit = self.visit
        match key:
            case "q":
                self.app.exit()
            case "l":
                self.post_message(self.WantsLobby())
            case "c":
                self._saying = self._saying or ""
            case "a":
                visit.animated = not visit.animated
                visit.journal.add(f"Animation is {'on' if visit.animated else 'off'}.", palette.PLAIN)
            case "x":
                self._send(lambda: reshuffle(visit))
            case "w":
                self._send(lambda: get_up(visit))
            case _ if key in PANELS:
                self._panel = key
                self._page.rewind(to_end=key == "f")
                if key == "i":
                    self.app.copy_to_clipboard(f"blackjack play {visit.table.invite}")
            case _:
                return False
        return True

    def _answer(self, prompt: Prompt, key: str) -> None:
        try:
            request = answer(self.visit, prompt, key)
        except BadInput as error:
            self.visit.remark = str(error)
            return
        if request:
            self._acted_at, self._panel, self.visit.answering = monotonic(), None, prompt
            self.visit.coach.correction, self.visit.takes_part = "", True
            self._send(request, answers=prompt)

    def _send(self, request: Request, answers: Prompt | None = None) -> None:
        async def send() -> None:
            try:
                await request()
            except BlackjackError as error:
                self.visit.remark = str(error)
            if answers is self.visit.answering:
                self.visit.answering = None
            self._update()

        self.run_worker(send())
