"""The pages that open over the felt: help, standings, the feed and the invite."""

from collections.abc import Callable

from blackjack_protocol.money import show_money
from blackjack_protocol.wording import describe_rules, preset_name

from ....library.addresses import is_loopback
from ..model import TableModel
from . import palette
from .rows import Rows, beside, blank, line, spread, width_of, wrapped
from .seats import name_of

_PLAY_KEYS = {
    "10 Enter": "bet $10; Enter alone repeats",
    "Up Down": "choose a chip",
    "h": "hit: take a card",
    "s": "stand: keep this hand",
    "d": "double the bet, for one card",
    "p": "split a pair into two hands",
    "r": "surrender half the bet",
    "y n": "take or decline insurance",
    "q": "leave and quit",
}
_TABLE_KEYS = {
    "c": "chat",
    "f": "the feed",
    "t": "standings",
    "i": "the invite for friends",
    "j": "take a seat",
    "w": "get up and watch",
    "x": "ask for a new shoe",
    "a": "animation on or off",
    "l": "lobby: other tables",
}
_AIM = "Get closer to 21 than the dealer without going over. Aces count 1 or 11, and face cards 10."


def _heading(words: str) -> Rows:
    return [line((words, palette.GOLD))]


def _help(visit: TableModel, width: int) -> Rows:
    columns = [
        [line((key.rjust(max(map(len, keys))), palette.GOLD), f"  {does}") for key, does in keys.items()]
        for keys in (_PLAY_KEYS, _TABLE_KEYS)
    ]
    keys = beside(columns, gap=2)
    rules = visit.state.rules
    sentences = [_AIM, " ".join(describe_rules(rules))]
    if visit.state.practice:
        sentences.append("This is a practice table: its cards were set up or seeded.")
    return [
        *(keys if width_of(keys) <= width else columns[0] + columns[1]),
        *blank(1),
        *_heading(f"This table's rules ({preset_name(rules)})"),
        *(row for sentence in sentences for row in wrapped(sentence, palette.PLAIN, width)),
    ]


def standings(visit: TableModel, width: int) -> Rows:
    state, width = visit.state, min(width, 52)
    profits = 1 + max([6, *(len(show_money(seat.profit, signed=True)) for seat in state.seats)])
    funds = 2 + max([5, *(len(show_money(seat.funds)) for seat in state.seats)])
    titles = line(("profit".rjust(profits) + "funds".rjust(funds), palette.GREY))
    rows = [spread(line(("Standings", palette.GOLD)), titles, width)]
    for seat in sorted(state.seats, key=lambda seat: -seat.profit):
        rank = 1 + sum(other.profit > seat.profit for other in state.seats)
        style = palette.GOLD if seat.player == visit.me else palette.PLAIN
        name = line((f"{rank} ", palette.GREY), (name_of(state, seat.seat), style))
        profit = (show_money(seat.profit, signed=True).rjust(profits), palette.of_net(seat.profit))
        rows.append(spread(name, line(profit, show_money(seat.funds).rjust(funds)), width))
    return rows


def _standings(visit: TableModel, width: int) -> Rows:
    note = wrapped("Profit is all that a player has won at this table. Rebuys are left out.", palette.GREY, width)
    return standings(visit, width) + blank(1) + note


def _feed(visit: TableModel, width: int) -> Rows:
    return visit.journal.column(width, 1000)


def _invite(visit: TableModel, width: int) -> Rows:
    invite = visit.table.invite
    notes = ["It is on your clipboard, if your terminal allows that. Otherwise, hold Shift and select it."]
    if visit.state.private:
        notes.append("This table is private: it is not listed, and anyone who has its name can join.")
    if is_loopback(invite):
        notes.append("This address works on this machine only. For friends on your network: blackjack play --share")
    return [
        *_heading("Friends join with"),
        *blank(1),
        *wrapped(f"blackjack play {invite}", palette.BOLD, width),
        *(row for note in notes for row in blank(1) + wrapped(note, palette.GREY, width)),
    ]


PANELS: dict[str, Callable[[TableModel, int], Rows]] = {"?": _help, "t": _standings, "f": _feed, "i": _invite}
"""By the key that opens each."""


def draw_side(visit: TableModel, width: int, height: int) -> Rows:
    """The standings above the feed, beside the felt of a wide window."""
    top = [*blank(1), *standings(visit, width), *blank(1), *_heading("Feed")]
    return top + visit.journal.column(width, height - len(top))
