"""The line client's words for a host, and its chart of a night."""

import sys
from collections.abc import Iterator

from blackjack_protocol import State
from blackjack_protocol.text import show_money
from blackjack_protocol.typed.orders import USAGE
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.view.sparkline import ASCII_BLOCKS, BLOCKS, sparkline
from blackjack_protocol.wire.scenes import Closing

from ...machine.text import columns, shows_unicode

_CHART_WIDTH = 32


def on_arrival(state: State, me: str) -> Iterator[str]:
    if news := hosting_news(state, me):
        yield " ".join([*news, *your_powers(state, me)])


def your_powers(state: State, me: str) -> list[str]:
    if me == state.host:
        return ["Type host to see what you can do."]
    return ["Anyone seated can type resume."] if state.paused else []


def host_help(state: State, me: str) -> Iterator[str]:
    if state.host is None:
        yield "This server is too old to have hosts."
        return
    yield " ".join([*hosting_news(state, me), "The host can type:"])
    yield from (f"  {usage:<15} {does}" for usage, does in USAGE.items())


def chart(closing: Closing) -> Iterator[str]:
    """All on one scale."""
    if len(closing.rounds) < 3:
        return
    blocks = BLOCKS if shows_unicode(sys.stdout) else ASCII_BLOCKS
    scale = closing.low, closing.high
    rows = [
        (place.name, sparkline(place.trend, _CHART_WIDTH, blocks, scale), show_money(place.funds))
        for place in closing.places
    ]
    yield f"Funds through the night, from {show_money(closing.low)} to {show_money(closing.high)}:"
    yield from (f"  {row}" for row in columns(rows[0], rows[1:], "<<>"))
