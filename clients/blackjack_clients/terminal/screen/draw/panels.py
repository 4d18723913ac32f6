"""The pages that open over the felt: help, standings, the feed and the invite."""

from collections.abc import Callable

from blackjack_protocol.game.moves import INSURANCE_MOVES
from blackjack_protocol.text import sentences, tr, trc
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import PRACTICE
from blackjack_protocol.view.rules import describe_rules, show_preset
from blackjack_protocol.wire.scenes import AIM

from ....library.addresses import is_loopback
from ...invite import qr_lines, this_machine_only
from ...seat import IS_IT_FAIR
from ...stakes import how_to_stake, pay_tables
from . import palette
from .bars import key_name
from .boards import draw_brief_standings, draw_standings
from .rows import Rows, beside, blank, line, spread, width_of, wrapped
from .shown import Shown, draw_notes


def _heading(words: str) -> Rows:
    return [line((words, palette.GOLD))]


def _keys(keys: dict[str, object]) -> Rows:
    names = [line((key, palette.GOLD)) for key in keys]
    column = [spread(line(), name, width_of(names)) for name in names]
    return beside([column, [line(str(does)) for does in keys.values()]], gap=2)


def _help(shown: Shown, width: int) -> Rows:
    enter, rules = key_name("enter"), shown.state.rules
    play: dict[str, object] = {
        f"10 {enter}": tr("bet $10; Enter alone repeats"),
        f"all {enter}": tr("also min, half, max, 10%, 1k"),
        trc("key", "Up Down"): tr("choose a chip"),
        **{words.key: words.does for move, words in MOVES.items() if move not in INSURANCE_MOVES},
        " ".join(MOVES[move].key for move in INSURANCE_MOVES): tr("take or decline insurance"),
        "e": tr("decide ahead, while you wait"),
        "q": tr("quit: a hand in play stands"),
    }
    table: dict[str, object] = {
        "c": tr("chat"),
        "f": tr("the feed"),
        "t": tr("standings"),
        "i": tr("the invite for friends"),
        "j w": tr("take a seat, or get up"),
        "o": tr("bots, and the host's controls"),
        "x": tr("ask for a new shoe"),
        "v": tr("hints: before, after or off"),
        "a": tr("animation on or off"),
        "l": tr("lobby: other tables"),
    }
    keys = beside([_keys(play), _keys(table)], gap=2)
    paragraphs = (
        AIM,
        sentences(*describe_rules(rules)),
        *how_to_stake(rules),
        *pay_tables(rules),
        PRACTICE if shown.state.practice else IS_IT_FAIR(command="x"),
    )
    return [
        *(keys if width_of(keys) <= width else _keys(play) + _keys(table)),
        *blank(1),
        *_heading(tr("This table's rules ({preset})", preset=show_preset(rules))),
        *(row for words in paragraphs for row in wrapped(str(words), palette.PLAIN, width)),
    ]


def _feed(shown: Shown, width: int) -> Rows:
    return draw_notes(shown.notes, width, 1000)


def _invite(shown: Shown, width: int) -> Rows:
    invite = shown.invite
    notes = [tr("The link is on your clipboard, if your terminal allows that. Otherwise, hold Shift and select it.")]
    if shown.state.private:
        notes.append(tr("This table is private: it is not listed, and anyone who has its name can join."))
    if is_loopback(invite):
        notes.append(this_machine_only(invite))
    code = [] if is_loopback(invite) else qr_lines(invite)
    return [
        *_heading(tr("Friends open this in a browser")),
        *wrapped(invite, palette.BOLD, width),
        *(line((row, palette.QR_CODE)) for row in code if len(row) <= width),
        *blank(1),
        *_heading(tr("Or in a terminal")),
        *wrapped(f"blackjack play {invite}", palette.PLAIN, width),
        *(row for note in notes for row in blank(1) + wrapped(note, palette.GREY, width)),
    ]


PANELS: dict[str, Callable[[Shown, int], Rows]] = {"?": _help, "t": draw_standings, "f": _feed, "i": _invite}
"""By the key that opens each."""


def draw_side(shown: Shown, width: int, height: int) -> Rows:
    """The standings above the feed, beside the felt of a wide window."""
    top = [*blank(1), *draw_brief_standings(shown, width), *blank(1), *_heading(tr("Feed"))]
    return top + draw_notes(shown.notes, width, height - len(top))
