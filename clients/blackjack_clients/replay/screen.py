"""The table view, stepped through a log, with each commit's raw events beside it."""

import asyncio
import itertools
from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import lazy_tr, sentences, tr
from blackjack_protocol.view.closing import closing_of
from blackjack_protocol.view.hosting import hosting_of

from ..terminal.screen.base import BlackjackApp
from ..terminal.screen.draw import palette
from ..terminal.screen.draw.bars import draw_badges
from ..terminal.screen.draw.closing import draw_closing
from ..terminal.screen.draw.rows import Rows, fitting, line, spread, stable_width, wrapped
from ..terminal.screen.input import key_of
from ..terminal.screen.widgets import Drawing, Page, TableView, redraw_bars
from .read.commits import decode_envelope
from .read.seekable import SeekableLog
from .read.steps import Folded
from .report.history import tell_commit

_KEYS = (
    # Translators: The next three are one bar of keys, for a wide, a middling and a narrow terminal.
    lazy_tr("Left/Right commit   Up/Down round   Home/End   G go to round   E events   J/K scroll   Q quit"),
    lazy_tr("Left/Right commit  Up/Down round  G go to round  E events  J/K scroll  Q quit"),
    lazy_tr("Arrows step  G round  E events  Q quit"),
)


class ReplayApp(BlackjackApp[None]):
    CSS = """
    #title, #keys { height: 1; }
    #damage { height: 2; }
    #closing { width: 1fr; height: 1fr; }
    Page { width: 40%; max-width: 64; padding: 0 0 0 1; }
    """

    def __init__(self, steps: SeekableLog, seq: int = 1, whole: Iterator[Folded] | None = None) -> None:
        """If `steps` is only a part, the `whole` log is read behind the screen, and then takes its place."""
        super().__init__()
        self.seq = seq
        self.steps = steps
        self._whole = whole
        self._typed: str | None = None
        """The round number so far, while one is being asked for."""
        self._notice = ""
        self._cards_wanted = False

    def compose(self) -> ComposeResult:
        yield Drawing(self._title, id="title")
        with Horizontal():
            yield TableView()
            yield Drawing(self._closing_screen, id="closing")
            yield Page(self._events)
        yield Drawing(self._damage, id="damage")
        yield Drawing(self._keys, id="keys")

    def on_mount(self) -> None:
        self._show()
        if self._whole:
            self.run_worker(self._read_whole(self._whole))

    async def _read_whole(self, steps: Iterator[Folded]) -> None:
        try:
            whole = await asyncio.to_thread(SeekableLog, itertools.takewhile(lambda _: self.is_running, steps))
        except BlackjackError as error:
            self.steps.damage = error
        else:
            if whole.last >= self.steps.last:
                self.steps = whole
            self.steps.damage = whole.damage
        self._whole, self._notice = None, ""
        if self.is_running:
            self._show()

    def on_key(self, event: events.Key) -> None:
        key, steps, page, self._notice = key_of(event), self.steps, self.query_one(Page), ""
        before = self.seq
        match key:
            case _ if key.isascii() and key.isdigit():
                self._typed = ((self._typed or "") + key)[:9]
            case "backspace" if self._typed is not None:
                self._typed = self._typed[:-1]
            case "enter" if self._typed:
                self._go_to_round(int(self._typed))
            case "enter" | "escape" if self._typed is not None:
                self._typed = None
            case "g":
                self._typed = ""
            case "right" | " " | "enter":
                self.seq = min(self.seq + 1, steps.last)
            case "left" | "backspace":
                self.seq = max(self.seq - 1, steps.first)
            case "down" | "pagedown" | "n":
                self.seq = steps.deal_after(self.seq)
            case "up" | "pageup" | "p":
                self.seq = steps.deal_before(self.seq)
            case "home" | "end":
                self.seq = steps.first if key == "home" else steps.last
            case "c":
                self._cards_wanted = not self._cards_wanted
            case "e":
                page.display = not page.display
            case "j" | "k":
                page.scroll_relative(y=3 if key == "j" else -3, animate=False)
            case "q" | "escape":
                self.exit()
            case _:
                pass
        if self.seq != before:
            self._typed, self._cards_wanted = None, False
            page.rewind(to_end=False)
        self._show()

    def _go_to_round(self, number: int) -> None:
        self._typed = None
        if seq := self.steps.deal_of(number):
            self.seq = seq
        elif self._whole:
            self._notice = tr("The other rounds are still being read.")
        else:
            self._notice = tr("There is no round {number}: the last is {last}.", number=number, last=self.steps.rounds)

    def _show(self) -> None:
        step = self.steps[self.seq]
        closing = self._night_ends and not self._cards_wanted
        self.query_one("#closing").display, self.query_one(TableView).display = closing, not closing
        self.query_one(TableView).show(step.after)
        self.query_one(Page).redraw()
        self.query_one("#damage").display = self.steps.damage is not None
        redraw_bars(self)

    @property
    def _night_ends(self) -> bool:
        step = self.steps[self.seq]
        return step.after.ended is not None and step.after.ended is not step.before.ended

    def _closing_screen(self, width: int, height: int) -> Rows:
        ended = self.steps[self.seq].after.ended
        return draw_closing(closing_of(ended), None, width, height, tr("C shows the cards")) if ended else []

    def _title(self, width: int, _: int) -> Rows:
        step, steps = self.steps[self.seq], self.steps
        time = datetime.fromtimestamp(step.commit.at / 1000, UTC).astimezone()
        title = tr("Replay (practice)") if step.after.practice else tr("Replay")
        badges = draw_badges(hosting_of(step.after))
        name = line((f" {title} ", palette.GOLD), stable_width(step.commit.table), badges)
        rounds, last = ("...", "...") if self._whole else (steps.rounds, steps.last)
        place = tr("Round {at}/{rounds}  seq {seq}/{last}", at=step.after.round, rounds=rounds, seq=self.seq, last=last)
        when = f" {time:%Y-%m-%d %H:%M:%S} " if width >= 80 else ""
        return [spread(name, line(f" {place} ", (when, palette.GREY)), width)]

    def _damage(self, width: int, _: int) -> Rows:
        why = self.steps.damage and self.steps.damage.message
        return wrapped(stable_width(sentences(tr("The replay ends early."), why)), palette.LOST, width)

    def _events(self, width: int) -> Rows:
        step = self.steps[self.seq]
        rows = [row for text in tell_commit(step) for row in wrapped(stable_width(text), palette.PLAIN, width, "  ")]
        rows += [line(), line((tr("Raw events of commit {seq}", seq=self.seq), palette.GOLD))]
        for event in decode_envelope(step.json).events:
            text = msgspec.json.format(bytes(event), indent=0).decode(errors="replace")
            rows += wrapped(stable_width(text), palette.GREY, width, "  ")
        return rows

    def _keys(self, width: int, _: int) -> Rows:
        if self._typed is not None:
            asked = tr("Go to round (1-{last}), then Enter:", last=self.steps.rounds)
            return [line((f" {asked} ", palette.GOLD), self._typed)]
        if self._notice:
            return [line((f" {self._notice}", palette.LOST))]
        return [fitting(width, *(line((f" {keys}", palette.GREY)) for keys in _KEYS))]
