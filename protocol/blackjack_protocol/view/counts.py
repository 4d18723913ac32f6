"""The count in words: at a table, and as a learner answers it."""

import re
from collections.abc import Sequence
from itertools import groupby

from ..cards import show_card
from ..errors import BadInput, quoted
from ..game.counting import System, count_of, show_count, tag
from ..game.state import State
from ..game.strategy import UP_CARDS
from ..wire.drills import Feedback

ASK = "What is the running count?"
NO_ADVICE = "Advice is off at this table, so the count is not shown."
_ASK_EVERY = 3


def count_words(state: State, system: System, edge: float | None = None) -> str:
    """`Running count +5, true count +1, 4.2 decks left. Edge next round: +0.1%.` The edge is the player's."""
    count = count_of(system, state.rules.decks, state.shoe.seen)
    true = "" if count.true is None else f", true count {show_count(count.true)}"
    words = f"Running count {show_count(count.running)}{true}, {count.decks_left:.1f} decks left."
    return words if edge is None else f"{words} Edge next round: {edge:+z.1%}."


def time_to_ask(state: State) -> bool:
    """Between rounds of a used shoe, one time in three."""
    return state.phase == "betting" and bool(state.shoe.seen) and state.round % _ASK_EVERY == 0


def on_guess(state: State, system: System, text: str) -> Feedback:
    given, running = given_number(text), count_of(system, state.rules.decks, state.shoe.seen).running
    return on_number(given == running, show_count(running), show_count(given))


def on_number(right: bool, answer: str, given: str, reasons: Sequence[str] = ()) -> Feedback:
    if right:
        return Feedback(True, answer, f"Right: {answer}.", ())
    return Feedback(False, answer, f"Wrong: it is {answer}, not {given}.", tuple(reasons))


def show_tags(system: System) -> str:
    """`Hi-Lo: 2 to 6 = +1; 7 to 9 = 0; 10 and A = -1.`"""
    parts = []
    for value, run in groupby(UP_CARDS, lambda rank: tag(system, rank)):
        first, *rest = map(show_card, run)
        ranks = f"{first} {'to' if len(rest) > 1 else 'and'} {rest[-1]}" if rest else first
        parts.append(f"{ranks} = {show_count(value)}")
    red = f"; but a red 7 = {show_count(tag(system, '7H'))}" if system.red_seven else ""
    return f"{system.title}: {'; '.join(parts)}{red}."


def given_number(text: str) -> float:
    """Read `+3`, `- 2`, `1.5`, `1,5`, `2½` or `2 1/2`."""
    plain = re.sub(r"\s*(½|(?<!\d)1/2)", ".5", text.lower().translate(str.maketrans("−–,", "--.")))
    plain = re.sub(r"\s|decks?", "", plain.replace("plus", "+").replace("minus", "-"))
    if not re.fullmatch(r"[-+]?(\d{1,4}\.?\d{0,4}|\.\d{1,4})", plain):
        raise BadInput(f"{quoted(text.strip())} is no number. Type one such as 3, -2 or 1.5.")
    return float(plain)
