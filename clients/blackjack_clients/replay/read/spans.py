"""Part of a log: one night, or some rounds."""

import re
import tempfile
from collections.abc import Iterable, Iterator

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted
from blackjack_protocol.text import lazy_tr, lazy_trn

from .lines import UntilError
from .steps import UNOPENED, Folded, no_round, refolded

_ROUNDS = re.compile(r"(\d{1,12})?(?: ?(-|–|\.\.|:|to| ) ?(\d{1,12})?)?")
_LATEST = ("last", "latest", "tonight")


def within(steps: Iterable[Folded], night: str | None, rounds: str | None) -> Iterable[Folded]:
    """`night` is a number or `last`, and `rounds` is `7`, `5-20`, `5-` or `-20`. Raises `BadInput`."""
    if night is not None and rounds is not None:
        raise BadInput(lazy_tr("Choose one of --night and --rounds."))
    if rounds is not None:
        return _of_rounds(steps, *_span(rounds))
    if night is None:
        return steps
    if (night := night.strip().lower()) in _LATEST:
        return _of_last_night(steps)
    if not (re.fullmatch("[0-9]{1,12}", night) and int(night)):
        raise BadInput(lazy_tr("{text} is no night. Give its number, from 1, or 'last'.", text=quoted(night)))
    return _of_night(steps, int(night))


def _span(text: str) -> tuple[int, int | None]:
    found = _ROUNDS.fullmatch(" ".join(text.lower().split()))
    if found and (found[1] or found[3]):
        first, last = int(found[1] or 1), found[3] if found[2] else found[1]
        if first >= 1 and (last is None or first <= int(last)):
            return first, int(last) if last else None
    cure = lazy_tr("Give one round, or the first and the last: 7, 5-20 or 5-.")
    raise BadInput(lazy_tr("{text} is no span of rounds.", text=quoted(text)), cure)


def _of_rounds(steps: Iterable[Folded], first: int, last: int | None) -> Iterator[Folded]:
    dealt = 0
    for step in steps:
        if last is not None and step.round > last and dealt >= first:
            return
        dealt = step.commit.round
        if dealt >= first:
            yield step
    if dealt < first:
        raise no_round(first, dealt)


def _nights(steps: Iterable[Folded]) -> Iterator[tuple[int, Folded]]:
    """The first deal after a night's end starts the next."""
    number = 1
    for step in steps:
        if step.before.ended and step.after.round != step.before.round:
            number += 1
        yield number, step


def _of_night(steps: Iterable[Folded], wanted: int) -> Iterator[Folded]:
    number = 1
    for number, step in _nights(steps):
        if number > wanted:
            return
        if number == wanted:
            yield step
    if number < wanted:
        raise BadInput(
            lazy_trn(
                "There is no night {number}: this log has {count} night.",
                "There is no night {number}: this log has {count} nights.",
                number,
                number=wanted,
            )
        )


def _of_last_night(steps: Iterable[Folded]) -> Iterator[Folded]:
    """Only the end of the log shows which is the last, so a night's lines wait in a file, and are folded again."""
    held, state = 0, UNOPENED
    with tempfile.SpooledTemporaryFile(2**22) as lines, UntilError(_nights(steps)) as sound:
        for number, step in sound:
            if number != held:
                held, state = number, step.before
                lines.seek(0)
                lines.truncate()
            lines.write(step.json.strip() + b"\n")
        lines.seek(0)
        yield from refolded(state, lines)
