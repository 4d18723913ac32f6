"""The row that shows the count, or asks for it."""

from collections.abc import Callable

from blackjack_protocol import BadInput, State
from blackjack_protocol.text import tr
from blackjack_protocol.view.counts import ASK

from ...coach.table_count import TableCount
from .draw import palette
from .draw.rows import Rows, centred, fitting, line
from .input import ERASING, edited
from .widgets import Drawing

_LONGEST = 6


class CountBar(Drawing):
    def __init__(self, count: TableCount | None) -> None:
        super().__init__(self._row)
        self.display = count is not None
        self._count, self._state, self._asking, self._typed = count, State(), False, ""
        self._lines: list[str] = []

    def show(self, state: State, *, asking: bool) -> None:
        self._state, self._asking, self._typed = state, asking, self._typed if asking else ""
        self._lines = self._count.lines(state) if self._count else []
        self.styles.height = max(len(self._lines), 1)

    def takes(self, key: str, remark: Callable[[str], None]) -> bool:
        """Whether the key was part of an answer."""
        if not self._count:
            return False
        if key in ("enter", "escape"):
            typed, self._typed = self._typed, ""
            try:
                self._count.answer(self._state, typed if key == "enter" else "")
            except BadInput as error:
                remark(error.message)
        elif key in ERASING or key in tuple("0123456789+-.,"):
            self._typed = edited(self._typed, key, key, _LONGEST)
        else:
            return False
        return True

    def _row(self, width: int, height: int) -> Rows:
        if self._asking:
            asked = line((f"{ASK} ", palette.BOLD), (self._typed, palette.GOLD), (" ", palette.LIT))
            keys = (tr("Enter answers, Esc passes"), palette.GREY)
            return centred([fitting(width, line(asked, "  ", keys), asked)], width)
        return centred([line((words, palette.CHAT)) for words in self._lines], width)
