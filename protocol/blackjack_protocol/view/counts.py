"""The count in words: at a table, and as a learner answers it."""

import re
import unicodedata
from collections.abc import Sequence

from ..errors import BadInput, quoted
from ..game.counting import System, count_of, show_count
from ..game.state import State
from ..text import lazy_tr, sentences, show_number, show_percent, tr
from ..wire.drills import Feedback

ASK = lazy_tr("What is the running count?")
NO_ADVICE = lazy_tr("Advice is off at this table, so the count is not shown.")
_ASK_EVERY = 3


def count_words(state: State, system: System, edge: float | None = None) -> str:
    """`Running count +5, true count +1, 4.2 decks left. Edge next round: +0.1%.` The edge is the player's."""
    count = count_of(system, state.rules.decks, state.cards_out)
    figures = {"running": show_count(count.running), "decks": show_number(count.decks_left, 1)}
    if count.true is None:
        words = tr("Running count {running}, {decks} decks left.", **figures)
    else:
        figures["true"] = show_count(count.true)
        words = tr("Running count {running}, true count {true}, {decks} decks left.", **figures)
    if edge is None:
        return words
    return sentences(words, tr("Edge next round: {edge}.", edge=show_percent(edge, 1, signed=True)))


def shuffle_news(state: State) -> str:
    """Why the count is no longer of the cards that the learner has followed. Empty while it is."""
    if state.dealer and not state.shoe.seen:
        return tr("New shoe: the count starts again.")
    if state.shoe.dealt >= 52 * state.rules.decks:
        return tr("The shoe ran out: count only the cards on the table.")
    return ""


def time_to_ask(state: State) -> bool:
    """Between rounds of a used shoe, one time in three."""
    return state.phase == "betting" and bool(state.shoe.seen) and state.round % _ASK_EVERY == 0


def on_guess(state: State, system: System, text: str) -> Feedback:
    given, running = given_number(text), count_of(system, state.rules.decks, state.cards_out).running
    return on_number(given == running, show_count(running), show_count(given))


def on_number(right: bool, answer: str, given: str, reasons: Sequence[str] = ()) -> Feedback:
    if right:
        return Feedback(True, answer, tr("Right: {answer}.", answer=answer), ())
    return Feedback(False, answer, tr("Wrong: it is {answer}, not {given}.", answer=answer, given=given), (*reasons,))


def show_decimal(number: float) -> str:
    """With the places that it needs."""
    return show_number(number, len(f"{number:g}".partition(".")[2]))


def given_number(text: str) -> float:
    """Read `+3`, `- 2`, `1.5`, `1,5`, `2½` or `2 1/2`."""
    plain = (
        unicodedata.normalize("NFKC", text.replace("½", ".5")).lower().translate(str.maketrans("−–ー,٫،。", "---...."))
    )
    plain = re.sub(r"(?<!\d)1/2", ".5", plain)
    plain = re.sub(r"\s|decks?", "", plain.replace("plus", "+").replace("minus", "-"))
    if not re.fullmatch(r"[-+]?(\d{1,4}\.?\d{0,4}|\.\d{1,4})", plain):
        raise BadInput(lazy_tr("{text} is no number. Type one such as 3, -2 or 1.5.", text=quoted(text.strip())))
    return float(plain)
