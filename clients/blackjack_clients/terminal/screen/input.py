"""Typing a line. No widget takes the focus, so keys that come in a burst are all taken in order."""

from textual import events

from blackjack_protocol.names import printable

ERASING = ("backspace", "ctrl+w", "ctrl+u")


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
