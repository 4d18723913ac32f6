"""What keys mean. No widget takes the focus, so keys that come in a burst are all taken in order."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from textual import events

from blackjack_protocol import BadInput
from blackjack_protocol.money import parse_money, show_money
from blackjack_protocol.names import printable
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.prompt import Prompt

from ...library.client import Table

ERASING = ("backspace", "ctrl+w", "ctrl+u")
LONGEST_AMOUNT = 16

Request = Callable[[], Awaitable[object]]


def key_of(event: events.Key) -> str:
    """The character that was typed, whatever its case, or else the key's name."""
    return event.character.lower() if event.is_printable and event.character else event.key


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


def edit_bet(typed: str, key: str, chips: Sequence[int], last_bet: int) -> str | None:
    """The amount after a key, or None if the key is no part of typing one."""
    if key == "escape":
        return ""
    if key in ("up", "down"):
        return _next_chip(typed, chips, last_bet, up=key == "up")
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


def request_for(table: Table, prompt: Prompt, key: str, typed: str, last_bet: int) -> Request | None:
    """The request that answers the prompt. Raises `BadInput` for a key that is close to being an answer."""
    move = typed_move(key)
    match prompt.kind:
        case "bet" if places_bet(key):
            amount = typed if key == "enter" else key
            if not (amount or last_bet):
                raise BadInput("Type an amount, such as 10, and then Enter.")
            return partial(table.bet, parse_money(amount) if amount else last_bet, round=prompt.number)
        case "move" if move and any(move == choice.action for choice in prompt.choices):
            return partial(table.move, move, turn=prompt.number)
        case "move" if move or key == "enter":
            *most, last = (f"{choice.key} to {choice.action}" for choice in prompt.choices)
            cannot = f"You cannot {move} now. " if move else ""
            raise BadInput(f"{cannot}Press {', '.join(most)} or {last}.")
        case "rebuy" if key in ("enter", "y"):
            return table.rebuy
        case "sit" | "bet" if key == "j":
            return table.join
        case _ if move:
            raise BadInput("Bet first: type an amount and Enter." if prompt.kind == "bet" else "It is not your turn.")
        case _:
            return None


def places_bet(key: str) -> bool:
    """A click on a chip comes as its amount."""
    return key == "enter" or key.startswith("$")
