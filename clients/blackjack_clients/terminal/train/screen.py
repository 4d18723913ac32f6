"""A drill on the full screen."""

from textual import events
from textual.app import ComposeResult
from textual.timer import Timer

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import sentences, tr
from blackjack_protocol.view.counts import show_decimal
from blackjack_protocol.wire.drills import Mastery, Question

from ..screen.base import BlackjackApp
from ..screen.draw.bars import Button, draw_keys
from ..screen.draw.rows import Rows
from ..screen.input import ERASING, edited, key_of
from ..screen.widgets import Drawing, Page, redraw_bars
from .draw import Asked, draw_drill, draw_header, draw_mastery
from .sitting import SPEEDS, Sitting

_READY_SECONDS, _RIGHT_SECONDS = 1.2, 0.5
_LONGEST_NUMBER = 8


class DrillApp(BlackjackApp[BlackjackError]):
    """Its result is the error that ended it, if one did."""

    TITLE = "Blackjack"
    CSS = "#header, #keys { height: 1; } #drill { height: 1fr; }"

    def __init__(self, sitting: Sitting, first: Question) -> None:
        super().__init__()
        self._sitting, self._asked = sitting, Asked(first)
        self._mastery: Mastery | None = None
        self._timer: Timer | None = None
        self.notices: list[str] = []
        self._drill = Drawing(lambda width, height: draw_drill(self._asked, width, height), id="drill")
        self._page = Page(lambda width: draw_mastery(self._mastery, width) if self._mastery else [])

    def compose(self) -> ComposeResult:
        yield Drawing(lambda width, _: [draw_header(self._sitting, width)], id="header")
        yield from (self._drill, self._page)
        yield Drawing(self._draw_keys, id="keys")

    def on_mount(self) -> None:
        self._show(self._asked.question)

    def _show(self, question: Question) -> None:
        notices = self._sitting.take_notices()
        self.notices += notices
        self._asked = Asked(question, 0 if question.flash else None, sentences(*notices))
        self._after(_READY_SECONDS if question.flash else None)

    def _after(self, seconds: float | None) -> None:
        """Redraw, and go on by itself after so long."""
        if self._timer:
            self._timer.stop()
        self._timer = self._drill.set_timer(seconds, lambda: self._guarded("")) if seconds else None
        self._update()

    def _update(self) -> None:
        self._drill.display, self._page.display = not self._mastery, bool(self._mastery)
        redraw_bars(self._drill.screen)
        self._page.redraw()

    def _draw_keys(self, width: int, height: int) -> Rows:
        keys = [Button("tab", tr("your progress"))]
        if self._mastery:
            keys = [Button("tab", tr("back to the drill")), Button("↑↓", tr("scroll"))]
        elif self._asked.question.flash:
            faster = tr("faster than {speed} a second", speed=show_decimal(self._sitting.speed))
            keys += [Button("[", tr("slower")), Button("]", faster)]
        return [draw_keys([*keys, Button("q", tr("quit"))], width)]

    def on_key(self, event: events.Key) -> None:
        event.prevent_default()
        self._guarded(key_of(event))

    def on_click(self, event: events.Click) -> None:
        if event.chain == 1 and (key := event.style.meta.get("key")):
            self._guarded(key)

    def _guarded(self, key: str) -> None:
        """Take a key or, without one, the timer's tick."""
        try:
            self._press(key) if key else self._go_on()
        except BadInput as error:
            self._asked.remark, self._asked.typed = error.message, ""
        except BlackjackError as error:
            self.exit(error)
        self._update()

    def _go_on(self) -> None:
        if self._asked.feedback:
            self._show(self._sitting.ask())
        elif self._asked.flashed is not None and self._asked.flashed < len(self._asked.question.flash):
            self._asked.flashed += 1
            self._after(1 / self._sitting.speed)
        else:
            self._asked.flashed = None

    def _press(self, key: str) -> None:
        self._asked.remark = ""
        if key == "q":
            self.exit()
        elif key in ("tab", "?") or (self._mastery and key in ("escape", "enter")):
            self._switch_page()
        elif self._mastery:
            self._page.scroll_by(key)
        elif key in ("[", "]", "left", "right"):  # Many layouts have no key for a bracket.
            speed = self._sitting.speed
            further = [one for one in SPEEDS if (one > speed if key in ("]", "right") else one < speed)]
            self._sitting.speed = min(further, key=lambda one: abs(one - speed), default=speed)
        elif self._asked.feedback:
            # A move's key does not go on, so that a second press never answers a question unseen.
            if key in ("enter", " "):
                self._go_on()
        elif self._asked.question.choices:
            if len(key) == 1 and key != " ":
                self._answer(key)
        elif self._asked.flashed is None:
            self._type(key)

    def _type(self, key: str) -> None:
        if key == "enter" and self._asked.typed:
            self._answer(self._asked.typed)
        elif key in ERASING or len(key) == 1:
            self._asked.typed = edited(self._asked.typed, key, key, _LONGEST_NUMBER)

    def _answer(self, given: str) -> None:
        self._asked.feedback = self._sitting.answer(self._asked.question, given)
        self._after(_RIGHT_SECONDS * (1 if self._asked.question.choices else 2) if self._asked.feedback.right else None)

    def _switch_page(self) -> None:
        """Cards that were being counted start again afterwards."""
        self._mastery = None if self._mastery else self._sitting.mastery()
        self._page.rewind(to_end=False)
        if self._asked.flashed is not None:
            self._asked.flashed = 0
        self._after(_READY_SECONDS if self._asked.flashed is not None and not self._mastery else None)
