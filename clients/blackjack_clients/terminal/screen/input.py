"""What keys mean. No widget takes the focus, so keys that come in a burst are all taken in order."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from textual import events

from blackjack_protocol import BadInput
from blackjack_protocol.game.refusals import why_not
from blackjack_protocol.text import lazy_tr, one_of, show_money, tr
from blackjack_protocol.text.names import printable
from blackjack_protocol.typed.bets import BET_WORDS, Stake, parse_money
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.wire.scenes import Choice, Prompt

from ...library.client import Table
from ..layouts import latin
from ..stakes import place, typed_stake

ERASING = ("backspace", "ctrl+w", "ctrl+u")
LONGEST_AMOUNT = 48
_BOUNCE = 0.25
"""The same key again within so many seconds is a double tap, or a key held down."""
_IN_A_WORD = 1.0
"""A letter within so many seconds of another goes on the same word."""

Request = Callable[[], Awaitable[object]]


class Keystrokes:
    """What the latest key's timing says about it."""

    def __init__(self) -> None:
        self.bounced = False
        self.follows = ""
        """The letter just before it, if it came in the middle of a word."""
        self._key, self._at = "", -inf

    def press(self, key: str, at: float) -> None:
        self.bounced = key == self._key and 0 <= at - self._at < _BOUNCE
        in_a_word = len(self._key) == 1 and self._key.isalpha() and self._key != key and at - self._at < _IN_A_WORD
        self.follows, self._key, self._at = self._key if in_a_word else "", key, at

    def begins_bet(self) -> bool:
        """It takes two letters to tell `all` or `half` from the keys `a` and `h`."""
        return self.follows + self._key in (word[:2] for word in BET_WORDS)

    def doubt(self, prompt: Prompt) -> "Doubt | None":
        """The question that the latest key raises, if it is for a move that may be a slip."""
        for choice in prompt.choices:
            if choice.key == self._key and choice.confirm:
                return Doubt(choice, prompt.number, self._at + (_IN_A_WORD if self.follows else 0))
        return None


class Doubt(NamedTuple):
    """A move that waits for a yes. One that comes before `trusted_at` is part of a word, as in "why"."""

    choice: Choice
    turn: int
    trusted_at: float

    @property
    def prompt(self) -> Prompt:
        yes = tr("Yes: {move}", move=self.choice.label)
        answers = Choice(self.choice.action, "y", yes), Choice("decline", "n", tr("No"))
        return Prompt("move", self.choice.confirm, answers, self.turn)


def key_of(event: events.Key) -> str:
    """The character that was typed, whatever its case and layout, or else the key's name."""
    return latin(event.character) if event.is_printable and event.character else event.key


def edited(text: str, key: str, typed: str, longest: int) -> str:
    """The line after a key that either erases or adds `typed`."""
    match key:
        case "backspace":
            return text[:-1]
        case "ctrl+w":
            return text[: text.rstrip().rfind(" ") + 1]
        case "ctrl+u":
            return ""
        case _:
            return (text + printable(typed[:longest]))[:longest]


def edit_bet(typed: str, key: str, chips: Sequence[int], last_bet: Stake | None) -> str | None:
    """The amount after a key, or None if the key is no part of typing one."""
    if key == "escape":
        return ""
    if key in ("up", "down"):
        return _next_chip(typed, chips, last_bet.amount if last_bet else 0, up=key == "up")
    if key in ERASING or (len(key) == 1 and (key in "0123456789$" or (typed and key not in "q?"))):
        return edited(typed, key, key, LONGEST_AMOUNT)
    return None


def _next_chip(typed: str, chips: Sequence[int], last_bet: int, *, up: bool) -> str:
    if not chips:
        return typed
    try:
        current = parse_money(typed)
    except BadInput:
        current = last_bet
    further = [chip for chip in chips if (chip > current if up else chip < current)]
    return show_money(min(further, default=chips[-1]) if up else max(further, default=chips[0]))


def request_for(table: Table, prompt: Prompt, key: str, typed: str, last_bet: Stake | None) -> Request | None:
    """The request that answers the prompt. Raises `BadInput` or `Refusal` for a key that nearly does."""
    move = typed_move(key)
    match prompt.kind:
        case "bet" if places_bet(key):
            amount = typed if key == "enter" else key
            if not (stake := typed_stake(table, amount) if amount else last_bet):
                raise BadInput(lazy_tr("Type an amount, such as 10, and then Enter."))
            return partial(place, table, stake, prompt.number)
        case "move" if move and any(move == choice.action for choice in prompt.choices):
            return partial(table.move, move, turn=prompt.number)
        case "move" if move or key == "enter":
            keys = one_of(tr("{key} for {move}", key=choice.key, move=choice.label) for choice in prompt.choices)
            cannot = why_not(table.state, table.turn, move) if move and table.turn else None
            raise BadInput(cannot, lazy_tr("Press {keys}.", keys=keys))
        case "rebuy" if key in ("enter", "y"):
            return table.rebuy
        case "sit" | "bet" if key == "j":
            return table.join
        case "bet" if move:
            raise BadInput(lazy_tr("Bet first: type an amount and Enter."))
        case _ if move:
            raise BadInput(lazy_tr("It is not your turn."))
        case _:
            return None


def places_bet(key: str) -> bool:
    """A click on a chip comes as its amount."""
    return key == "enter" or key.startswith("$")
