"""The table's screen: it lays out the parts, keeps them up to date, and routes the keys."""

import math
from collections.abc import Callable
from time import monotonic

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip
from textual.timer import Timer

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import lazy_tr, lazy_trc, sentences, tr
from blackjack_protocol.wire.names import MAX_CHAT, web_address
from blackjack_protocol.wire.scenes import Prompt

from ..seat import clock_warning
from .count_bar import CountBar
from .draw import palette
from .draw.bars import Button, draw_field, draw_header, draw_keys
from .draw.footer import draw_footer, footer_height
from .draw.panels import PANELS, draw_side
from .draw.rows import Rows, line, padded, stable_width
from .input import LONGEST_AMOUNT, Doubt, Keystrokes, Request, edit_bet, edited, key_of, places_bet, request_for
from .model import TableModel
from .night import NightView
from .plans import PLAN_KEY, offering_plans, plan_for
from .widgets import Drawing, Page, TableView, redraw_bars

_WIDE = 120
_A_WAIT = 2.0
"""The bell rings for a turn that comes this many seconds after the player last acted."""
_KEYS = (
    Button("?", lazy_tr("help")),
    Button("c", lazy_tr("chat")),
    Button("t", lazy_tr("standings")),
    Button("f", lazy_trc("of news", "feed")),
    Button("l", lazy_tr("lobby")),
    Button("x", lazy_tr("reshuffle")),
    Button("q", lazy_tr("quit")),
)


class _Footer(Drawing):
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

        def __init__(self, model: TableModel, error: BlackjackError | None) -> None:
            super().__init__()
            self.model, self.error = model, error

    def __init__(self, model: TableModel) -> None:
        super().__init__()
        self.model = model
        self._panel: str | None = None
        self._saying: str | None = None
        self._typed = ""
        self._keystrokes = Keystrokes()
        self._doubt: Doubt | None = None
        self._choosing_plan = False
        self._asked = ("", 0)
        self._shown = model.shown()
        self._acted_at = monotonic()
        self._warned = 0
        self._timer: Timer | None = None
        self._felt = TableView()
        self._night = NightView(model, self._send)
        self._page = Page(lambda width: PANELS[self._panel](self._shown, width) if self._panel else [])
        self._side = Drawing(lambda width, height: draw_side(self._shown, width, height), id="side")
        self._alarm = Drawing(self._draw_alarm, id="alarm")
        self._count = CountBar(model.coach.count)
        self._footer = _Footer(self._draw_footer)
        self._keys = Drawing(self._draw_keys, id="keys")

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, _: [draw_header(self._shown, width)], id="header")
        yield self._alarm
        yield Horizontal(self._felt, self._page, self._night, self._side)
        yield from (self._footer, self._count, self._keys)

    def on_mount(self) -> None:
        self.run_worker(self._follow())
        self._update()

    @on(events.ScreenResume)
    @on(events.Resize)
    def _lay_out(self) -> None:
        self._update()

    async def _follow(self) -> None:
        try:
            async for update in self.model.table:
                self.model.receive(update)
                self._update()
        except BlackjackError as error:
            self.post_message(self.Ended(self.model, error))
        else:
            self.post_message(self.Ended(self.model, None))

    def _update(self, *, skip: bool = False) -> None:
        model, now = self.model, self.model.table.client.now()
        model.advance(monotonic(), skip=skip)
        prompt = model.prompt
        if (prompt.kind, prompt.number) != self._asked:
            self._ask(prompt)
        self._choosing_plan &= bool(prompt.plans)
        prompt = self._doubt.prompt if self._doubt else offering_plans(prompt, choosing=self._choosing_plan)
        self._shown = model.shown()._replace(prompt=prompt)
        if len(model.warnings) > self._warned:
            self._warned = len(model.warnings)
            self.app.bell()
        width, height = self.app.size
        night = self._night
        self._shown = night.follow(self._shown, standings=width >= _WIDE or self._panel == "t")
        self._side.display = width >= _WIDE and not night.closing_shown
        crowded = bool(self._panel or night.covers) and not self._shown.remark
        self._footer.styles.height = footer_height(self._shown, width, height, crowded=crowded)
        self._alarm.display = bool(model.warnings or model.state.queued) or not model.online
        self._panel, night.display = None if night.covers else self._panel, night.covers
        self._felt.display, self._page.display = not (self._panel or night.covers), bool(self._panel)
        self._count.show(model.state, asking=model.asks_count)
        if (count := model.coach.count) and count.unpriced(model.state):
            self._send(count.pricing(model.state))
        if model.odds.falls_due():
            self._send(model.odds.ask)
        redraw_bars(self)
        self._page.redraw()
        self._tick(now)

    def _tick(self, now: int) -> None:
        """Draw the felt, and wake for the next card or the next second of a clock. An idle table never wakes."""
        model = self.model
        self._felt.show(model.state, model.me, now, model.table.deadline)
        if self._timer:
            self._timer.stop()
        if model.pacer.behind:
            self._timer = self.set_timer(max(model.pacer.wait(monotonic()), 0.01), self._update)
        elif deadline := model.table.deadline:
            # A clock at zero goes on ticking, since a server that restarts gives it more time.
            wait = (deadline - now) % 1000 / 1000 + 0.01
            self._timer = self.set_timer(wait, lambda: self._tick(model.table.client.now()))

    def _ask(self, prompt: Prompt) -> None:
        self._asked, self._doubt = (prompt.kind, prompt.number), None
        self._footer.shown_at = math.inf
        self._footer.refresh()
        if prompt.kind == "move":
            self._panel, self._typed, self._night.closing_shown = None, "", False
            self.model.remark("")
            self._send(lambda: self.model.coach.ask(self.model.table))
            self.post_message(self.WantsPlayer())
            if monotonic() - self._acted_at > _A_WAIT:
                self.app.bell()

    def _draw_alarm(self, width: int, height: int) -> Rows:
        model, hosting, style = self.model, self._shown.view.hosting, palette.LIT_LOST
        if not model.online:
            warning = clock_warning(model.table.state, model.me) or tr("Your seat and your hand are kept.")
            words = sentences(tr("Reconnecting..."), warning)
        elif model.warnings:
            words = tr("WARNING: a shoe DID NOT MATCH its commitment. Do not trust this table.")
        else:
            words, style = hosting.coming if hosting else "", palette.LIT_EVEN
        return [padded(line(f" {stable_width(words)}"), width).apply_style(style)]

    def _draw_footer(self, width: int, height: int) -> Rows:
        return draw_footer(self._shown, self._typed, width, height, feed=self._felt.display and not self._side.display)

    def _draw_keys(self, width: int, height: int) -> Rows:
        if self._saying is not None:
            return [line(" ", draw_field(tr("Say:"), self._saying, tr("Enter sends, Esc cancels"), width - 1))]
        if self._panel:
            return [draw_keys([Button("escape", tr("back to the table"))], width)]
        usual = () if self._night.covers else _KEYS
        return [draw_keys([*usual[:1], *self._night.keys(), *usual[1:]], width)]

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        if self._saying is None:
            self._press(key_of(event), event.time, event.character if event.is_printable else None)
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
        elif self._night.menu:
            self._night.press("", text)
        elif self.model.prompt.kind == "bet":
            self._typed = edited(self._typed, "", text, LONGEST_AMOUNT)
        self._update()

    def _chat(self, text: str, event: events.Key) -> None:
        typed = event.character if event.is_printable else ""
        self._saying = None if event.key in ("enter", "escape") else edited(text, event.key, typed or "", MAX_CHAT)
        if event.key == "enter" and text.strip():
            self._send(lambda: self.model.table.say(text.strip()))
        self._update(skip=True)

    def _press(self, key: str, at: float, char: str | None = None) -> None:
        """Any key first skips the animation. Then it is offered to the panel, the bet, a command, the prompt."""
        model = self.model
        was_animating = model.pacer.behind
        model.remark("")
        self._update(skip=True)
        prompt, strokes = model.prompt, self._keystrokes
        strokes.press(key, at)
        if self._night.press(key, char or "") or (self._doubt and self._settle_doubt(self._doubt, key, at)):
            self._update()
            return
        if self._plans(prompt, key, at):
            self._update()
            return
        if self._panel and self._page.scroll_by(key):
            return
        closes_panel = self._panel and key in ("escape", "enter", "q", self._panel)
        if closes_panel or (model.asks_count and self._count.takes(key, model.remark)):
            self._panel = None
        elif prompt.kind == "bet" and (typed := edit_bet(self._typed, key, prompt.chips, model.last_bet)) is not None:
            self._panel, self._typed = None, typed
        elif prompt.kind == "bet" and strokes.begins_bet():
            self._panel, self._typed = None, strokes.follows + key
            if strokes.follows == "a":
                model.switch_animation(undo=True)
        elif key == "n" and model.state.ended:
            self._night.open_closing()
        elif key in PANELS:
            self._open_panel(key)
        elif command := self._commands().get(key):
            command()
        elif self._may_answer(prompt, seen=not (was_animating or strokes.bounced) and at >= self._footer.shown_at):
            self._doubt = strokes.doubt(prompt)
            if not self._doubt:
                self._answer(prompt, key)
        self._update()

    def _plans(self, prompt: Prompt, key: str, at: float) -> bool:
        """Returns whether that was all the key does. A digit counts only once the plans have been on the screen."""
        was_choosing, self._choosing_plan = self._choosing_plan, key == PLAN_KEY and bool(prompt.plans)
        if self._choosing_plan and not was_choosing:
            self._panel, self._footer.shown_at = None, math.inf
        elif was_choosing and at >= self._footer.shown_at and (plan := plan_for(self.model.table, prompt, key)):
            self._send(plan)
        return self._choosing_plan

    def _settle_doubt(self, doubt: Doubt, key: str, at: float) -> bool:
        """Returns whether that was all the key does. Any other key is a no, and keeps its own meaning."""
        if key not in ("y", doubt.choice.key):
            self._doubt = None
            return key in ("n", "escape")
        if at >= doubt.trusted_at and not self._keystrokes.bounced:
            self._answer(self.model.prompt, doubt.choice.key)
        return True

    def _commands(self) -> dict[str, Callable[[], object]]:
        return {
            "q": self.app.exit,
            "l": lambda: self.post_message(self.WantsLobby()),
            "c": self._open_chat,
            "o": self._night.open_menu,
            "a": self.model.switch_animation,
            "v": lambda: self._send(self.model.switch_hints),
            "x": lambda: self._send(self.model.reshuffle),
            "w": lambda: self._send(self.model.get_up),
        }

    def _open_chat(self) -> None:
        self._saying = self._saying or ""

    def _open_panel(self, key: str) -> None:
        self._panel = key
        self._page.rewind(to_end=key == "f")
        if key == "i":
            self.app.copy_to_clipboard(web_address(self.model.table.invite))

    def _may_answer(self, prompt: Prompt, *, seen: bool) -> bool:
        """Typing ahead never plays a hand or repeats a bet: those need a prompt that the player has `seen`."""
        match prompt.kind:
            case "sit":
                return True
            case "bet" if self._typed:
                return True
            case "wait" if self.model.answering:
                return False
            case _:
                return seen

    def _answer(self, prompt: Prompt, key: str) -> None:
        typed = self._typed
        if prompt.kind == "bet" and places_bet(key):
            self._typed = ""
        try:
            request = request_for(self.model.table, prompt, key, typed, self.model.last_bet)
        except BlackjackError as error:
            self.model.remark(error.message)
            return
        if request:
            self._acted_at, self._panel = monotonic(), None
            self._send(self.model.answer(prompt, request))

    def _send(self, request: Request) -> None:
        async def send() -> None:
            try:
                await request()
            except BlackjackError as error:
                self.model.remark(error.message)
            self._update()

        self.run_worker(send())
