"""The sentences that more than one front end says."""

from collections.abc import Sequence

from ..events import Move
from ..game.state import State
from ..text import lazy_tr, sentences, tr
from ..text.names import printable
from .moves import words_for
from .rules import describe_rules, show_preset

PRACTICE = lazy_tr("Practice table: its cards were set up or seeded.")
# Translators: The button in a chat that takes a seat and bets.
NEW_GAME = lazy_tr("🎰 New Game")
LEAVING = lazy_tr("If you leave now, your hand stands as it is, and is settled with the others.")
CLOCK_RUNS = lazy_tr("Your clock is still running. If it runs out, you stand.")
LINK_LOST, LINK_BACK = lazy_tr("The server is not answering."), lazy_tr("Connected again.")


def table_and_rules(table: str, state: State, *, clocks: bool = True) -> list[str]:
    """A heading that names the table, and under it a line for each topic of its rules."""
    preset = show_preset(state.rules)
    heading = tr("Table {table}, {preset} rules.", table=printable(table), preset=preset)
    rules = describe_rules(state.rules)
    topics = rules if clocks else (*rules.of_play, rules.stakes)
    return [sentences(heading, state.practice and PRACTICE), *(f"  {line}" for line in topics)]


def link_news(online: bool) -> str:
    return str(LINK_BACK) if online else sentences(LINK_LOST, tr("Reconnecting..."))


def after_reshuffle(state: State) -> str:
    """The answer to a `reshuffle`, given the state that followed it."""
    return tr("The shoe will be changed after this round.") if state.shoe.reshuffle_asked else tr("The shoe is fresh.")


def best_move(move: Move, reason: str, offered: Sequence[Move] = ()) -> str:
    """A hint in a chat, naming the move as its button does."""
    return sentences(tr("Best: {move}.", move=words_for(move, offered).chat_label), printable(reason))


def says(name: str, text: str) -> str:
    # Translators: Keep the quotes. They stop anyone from passing chat off as the table's own words.
    return tr('{name} says: "{text}"', name=name, text=text)
