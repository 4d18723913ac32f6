"""One row for each settled hand, and the forms in which rows are printed."""

import csv
import io
import itertools
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import astuple

from blackjack_protocol import BlackjackError
from blackjack_protocol.cards import show_cards
from blackjack_protocol.events import Dealt, Outcome, Settled
from blackjack_protocol.money import show_money
from blackjack_protocol.names import printable
from blackjack_protocol.wording import OUTCOMES

from .columns import columns
from .history import is_player
from .steps import Step


class Result(Struct, frozen=True, gc=False):
    round: int
    player: str
    hand: str
    score: int
    result: Outcome
    bet: int
    net: int


class Names:
    """What to call each player: their name, with the start of their id if another player had it first."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}

    def of(self, player: str, name: str) -> str:
        if self._owners.setdefault(name.strip().casefold(), player) != player or not name.strip():
            name = f"{name} ({player[:6]})"
        return printable(name)


def results(steps: Iterable[Step], player: str | None = None) -> Iterator[Result]:
    names, seated = Names(), dict[int, str]()
    for step in steps:
        for event in step.commit.events:
            if type(event) is Dealt:
                seated = {
                    hand.seat: names.of(hand.player, hand.name) for hand in event.hands if is_player(hand, player)
                }
            elif type(event) is Settled:
                for hand in (hand for hand in event.hands if hand.seat in seated):
                    cards = " ".join(hand.cards)
                    yield Result(event.round, seated[hand.seat], cards, hand.total, hand.outcome, hand.bet, hand.net)


def results_table(rows: Iterable[Result]) -> Iterator[str]:
    cells = (
        (
            str(row.round),
            row.player,
            show_cards(row.hand.split()),
            str(row.score),
            OUTCOMES[row.result],
            show_money(row.bet),
            show_money(row.net, signed=True),
        )
        for row in rows
    )
    return columns(Result.__struct_fields__, cells, "><<><>>")


def as_csv(kind: type[Struct], rows: Iterable[Struct]) -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, lineterminator="")
    rest = iter(rows)
    # The first row is fetched before the heading, so that a file that is no log prints nothing.
    first = list(itertools.islice(rest, 1))
    yield ",".join(kind.__struct_fields__)
    for row in itertools.chain(first, rest):
        writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in astuple(row)])
        yield line.getvalue()
        line.seek(0)
        line.truncate()


def _inert(text: str) -> str:
    """No spreadsheet may read this as a formula, even one that splits cells at semicolons."""
    if ";" in text:
        return ";".join(map(_inert, text.split(";")))
    return f"'{text}" if text.lstrip().lstrip('"').startswith(tuple("=+-@＝＋－＠")) else text


def as_json(rows: Iterable[Struct]) -> Iterator[str]:
    """One array with a row on each line. It is closed even if the log turns out to be damaged."""
    held, failure = None, None
    try:
        for row in rows:
            yield "[" if held is None else f"{held},"
            held = msgspec.json.encode(row).decode()
    except BlackjackError as error:
        failure = error
    if held:
        yield from (held, "]")
    if failure:
        raise failure
    if not held:
        yield "[]"
