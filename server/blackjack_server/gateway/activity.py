"""The operator's log of who came, who played, who misbehaved and who was refused. No client can flood it.

Within a minute nothing is said twice, and each address has so many lines. The rest is counted, and summed up after it.
"""

import logging
import re
from collections import Counter, defaultdict

from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import ANIMALS, MOODS

from ..game import Player

MINUTE_SECONDS = 60
LINES_AN_ADDRESS = {logging.INFO: 40, logging.WARNING: 20}
LINES_IN_ALL = 600
"""Of each level, so that comings and goings cannot crowd out trouble."""
_MOST_SUMMED_UP = 20
_LONGEST = 300

_PRIVATE_NAME = re.compile(f"((?:{'|'.join(MOODS)})-(?:{'|'.join(ANIMALS)})-[a-z2-7]{{4}})[a-z2-7]{{2,}}")


def _cut_private_names(record: logging.LogRecord) -> bool:
    """A private table's name is its key. Its start is enough to find it in `blackjack tables --all`."""
    record.msg, record.args = _PRIVATE_NAME.sub(r"\1*", record.getMessage()), ()
    return True


_logger = logging.getLogger("blackjack")
_logger.addFilter(_cut_private_names)


class Activity:
    def __init__(self) -> None:
        self._said: set[tuple[str, Player | None, str, str]] = set()
        self._lines: Counter[tuple[int, str]] = Counter()
        self._left_out: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def news(self, address: str, player: Player | None, kind: str, text: str) -> None:
        self._log(logging.INFO, address, player, kind, text, text)

    def trouble(self, address: str, player: Player | None, kind: str, text: str, about: str = "") -> None:
        """One line of each `kind` for a player and what it is `about`, whatever its `text`."""
        self._log(logging.WARNING, address, player, kind, text, about)

    def _log(self, level: int, address: str, player: Player | None, kind: str, text: str, about: str) -> None:
        lines, key = self._lines, (address, player, kind, about)
        if key in self._said or lines[level, address] >= LINES_AN_ADDRESS[level] or lines[level, ""] >= LINES_IN_ALL:
            self._left_out[address][kind] += 1
            return
        self._said.add(key)
        lines.update(((level, address), (level, "")))
        who = f"{player.name!r} ({player.id[:8]})" if player else "A client"
        _logger.log(level, "%s from %s %s", who, address, printable(text[:_LONGEST]))

    def end_minute(self) -> None:
        worst = sorted(self._left_out.items(), key=lambda item: -item[1].total())
        for address, kinds in worst[:_MOST_SUMMED_UP]:
            counts = ", ".join(f"{kind} {count:,}" for kind, count in kinds.most_common())
            _logger.info("More from %s in the last minute: %s.", address, counts)
        if rest := worst[_MOST_SUMMED_UP:]:
            _logger.info("And %d more lines, from %d other addresses.", sum(k.total() for _, k in rest), len(rest))
        for record in (self._said, self._lines, self._left_out):
            record.clear()
