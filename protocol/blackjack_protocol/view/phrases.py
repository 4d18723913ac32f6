"""The sentences that more than one front end says."""

from ..events import Move
from ..game.state import State
from ..rules import preset_name
from ..text.names import printable
from .moves import MOVES
from .rules import describe_rules

PRACTICE = "Practice table: its cards were set up or seeded."
NEW_GAME = "🎰 New Game"
"""The button in a chat that takes a seat and bets."""
LINK_LOST, LINK_BACK = "The server is not answering.", "Connected again."


def table_and_rules(table: str, state: State, *, clocks: bool = True) -> list[str]:
    """A heading that names the table, and under it a line for each topic of its rules."""
    practice = f" {PRACTICE}" if state.practice else ""
    rules = describe_rules(state.rules)
    topics = rules if clocks else (*rules.of_play, rules.stakes)
    return [f"Table {printable(table)}, {preset_name(state.rules)} rules.{practice}", *(f"  {line}" for line in topics)]


def link_news(online: bool) -> str:
    return LINK_BACK if online else f"{LINK_LOST} Reconnecting..."


def after_reshuffle(state: State) -> str:
    """The answer to a `reshuffle`, given the state that followed it."""
    return "The shoe will be changed after this round." if state.shoe.reshuffle_asked else "The shoe is fresh."


def best_move(move: Move, reason: str) -> str:
    """A hint in a chat, naming the move as its button does."""
    return f"Best: {MOVES[move].chat_label}. {printable(reason)}"


def says(name: str, text: str) -> str:
    # The quotes keep anyone from passing chat off as the table's own words.
    return f'{name} says: "{text}"'
