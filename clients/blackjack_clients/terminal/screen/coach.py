"""The advisor's lines above the prompt, in each of the three hint modes."""

import contextlib

from blackjack_protocol import BlackjackError

from ...coach import Hints, Tally, hint, show_values
from ...library.table import Table
from ...library.updates import Committed
from .draw import palette
from .draw.rows import Rows, balanced, clipped, line, stable_width
from .prompt import Prompt


class Coach:
    def __init__(self, player: str, hints: Hints) -> None:
        self.tally = Tally(player)
        self.correction = ""
        """What the last move cost, for the trainer. It stays until the player next acts."""
        self._hints = hints

    async def consult(self, table: Table) -> None:
        # A table answers in order, so this reply comes before the commit of any move that follows it.
        if self._hints != Hints.OFF and table.state.rules.advice:
            with contextlib.suppress(BlackjackError):  # The turn is over already.
                self.tally.advice = await table.advise()

    def follow(self, update: Committed) -> None:
        correction = self.tally.follow(update.before, update.commit)
        if correction and self._hints == Hints.AFTER:
            self.correction = correction

    def summary(self) -> list[str]:
        return [] if self._hints == Hints.OFF else self.tally.summary()

    def draw(self, prompt: Prompt, width: int, height: int) -> Rows:
        advice = self.tally.advice
        if self._hints != Hints.BEFORE or prompt.kind != "move" or not advice or advice.turn != prompt.number:
            return balanced(stable_width(self.correction), palette.CHAT, width)[:height]
        recommendation, values, reason = (text.strip() for text in hint(advice))
        words, _, move = recommendation.rpartition(" ")
        rows = [clipped(line(words, " ", (move, palette.GOLD)), width)]
        if rows[0].cell_length < len(recommendation):
            rows = [line("Advice: ", (move, palette.GOLD))]
        if len(values) > width:
            values = show_values(advice)
        for text, style in ((stable_width(reason), palette.PLAIN), (values, palette.GREY)):
            if len(more := balanced(text, style, width)) + len(rows) <= height:
                rows += more
        return rows
