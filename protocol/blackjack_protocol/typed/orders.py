"""A host's request as a value that a button can hold, and as people type it."""

import re
from typing import Any

from ..errors import BadInput, did_you_mean, quoted
from ..game.hosting import MOST_ROUNDS
from ..game.state import State
from ..rules import Rules
from ..text import lazy_tr
from ..text.names import printable
from ..wire.orders import Order
from .bets import parse_money
from .rule_values import rule_value

ALREADY_SO = lazy_tr("That is so already: nothing was changed.")
USAGE = {
    "pause": lazy_tr("stop the clocks"),
    "resume": lazy_tr("start them again"),
    "skip": lazy_tr("the slow player stands, or the cards are dealt"),
    "stakes 5 50": lazy_tr("bets of $5 to $50"),
    "chips 5 10 25": lazy_tr("only these bets"),
    "clocks 60 20": lazy_tr("seconds for a move, and to bet"),
    "advice off": lazy_tr("no hints, or on"),
    "kick NAME": lazy_tr("remove a player or a watcher"),
    "pardon NAME": lazy_tr("let them back"),
    "lock": lazy_tr("keep out all who have not played here"),
    "unlock": lazy_tr("let anyone in"),
    "hand over NAME": lazy_tr("make another the host"),
    "finish 3": lazy_tr("end the night after three more rounds"),
    "cancel finish": lazy_tr("play on after all"),
}
_SYNONYMS = {
    "unpause": "resume",
    "ban": "kick",
    "unban": "pardon",
    "unkick": "pardon",
    "handover": "hand",
    "last": "finish",
    "clock": "clocks",
    "limits": "stakes",
    "setrules": "set",
    "cancelfinish": "cancel",
}
_WORDS = [*(usage.split()[0] for usage in USAGE), "set"]
_LONGEST = 300


def is_order(text: str) -> bool:
    """Whether the first word is one that `parse_order` knows."""
    return _split(text)[0] in _WORDS


def parse_order(text: str, state: State) -> Order:
    """`kick Bob`, `/stakes $5-$50`, `last three rounds`. Raises `BadInput`. The server finds whom a name means."""
    word, rest = _split(text)
    if word not in _WORDS or len(text) > _LONGEST:
        near = did_you_mean(word, _WORDS) or lazy_tr("Try {commands}.", commands=", ".join(USAGE))
        raise BadInput(lazy_tr("{typed} is nothing that a host can do.", typed=quoted(text.strip())), near)
    match word:
        case "pause" | "resume" | "lock" | "unlock" | "skip" if rest:
            raise BadInput(lazy_tr("Type {word} alone, without {typed}.", word=word, typed=quoted(rest)))
        case "pause" | "resume" | "lock" | "unlock":
            return Order(word)
        case "skip":
            return skip_order(state)
        case "kick" | "pardon":
            name = re.sub(r"(?i),? +(no ?lock|only)$", "", rest)
            lock = word == "kick" and name == rest and state.private and not state.locked
            return Order(word, player=_name(word, name), lock=lock or None)
        case "cancel":
            return Order("cancel_finish")
        case "hand":
            return Order("hand_over", player=_name("hand over", re.sub(r"(?i)^(over\b *)?(to +)?", "", rest)))
        case "finish":
            return Order("finish", rounds=_rounds(rest.lower()))
        case _:
            return Order("set_rules", rules=_changes(word, rest.lower(), state.rules))


def skip_order(state: State) -> Order:
    """It names what the host saw, so that a late press skips nobody else."""
    return Order("skip", turn=state.turn.turn) if state.turn else Order("skip", round=state.round + 1)


def stakes(least: int, most: int) -> dict[str, Any]:
    return {"min_bet": least, "max_bet": most, "bet_choices": None}


def _split(text: str) -> tuple[str, str]:
    word, _, rest = printable(" ".join(text[: _LONGEST + 1].split())).removeprefix("/").partition(" ")
    word = re.sub("[-_]", "", word.lower())
    return _SYNONYMS.get(word, word), rest


def _name(command: str, text: str) -> str:
    if not text:
        raise BadInput(lazy_tr("Say whom: {command} NAME, or {command} seat 2.", command=command))
    return text


def _rounds(text: str) -> int:
    count = re.sub(r"^(after|in) |( ?more)? ?(rounds?|hands?)$", "", text)
    words = {word: number for number, word in enumerate(NUMBERS)} | {"now": 0} | ({"": 1} if text else {})
    number = int(count) if count.isascii() and count.isdigit() else words.get(count)
    if number is None or number > MOST_ROUNDS:
        raise BadInput(
            lazy_tr(
                "Say after how many more rounds the night ends, from 0 to {most_rounds}: finish 3.",
                most_rounds=MOST_ROUNDS,
            )
        )
    return number


def _changes(word: str, text: str, rules: Rules) -> dict[str, Any]:
    match word:
        case "set":
            return _pairs(text)
        case "advice":
            if not isinstance(wanted := _value("advice", text), bool):
                raise BadInput(lazy_tr("Type advice on, or advice off."))
            return {"advice": wanted}
        case "clocks":
            found = re.fullmatch(r"(\d{1,9}) ?(?:s|secs?|seconds)?(?:[ ,/]+(\d{1,9}) ?(?:s|secs?|seconds)?)?", text)
            if not found:
                raise BadInput(lazy_tr("Give the seconds for a move, and if you like those to bet: clocks 60 20."))
            return {"turn_seconds": int(found[1])} | ({"bet_seconds": int(found[2])} if found[2] else {})
        case _:
            amounts = _amounts(text)
            if not amounts or any(amount % 100 or not amount for amount in amounts):
                raise BadInput(
                    lazy_tr("Give whole dollars: stakes 5 50 for $5 to $50, or chips 5 10 25 for only those.")
                )
            if word == "chips" or len(amounts) > 2:
                return stakes(min(amounts), max(amounts)) | {"bet_choices": sorted(set(amounts))}
            return stakes(min(amounts), max(amounts) if amounts[1:] else max(*amounts, rules.max_bet))


def _amounts(text: str) -> list[int]:
    """A comma is part of an amount (`5 1,500`) where something else parts the amounts, or a 0 follows it."""
    parts = [part for part in re.split(r",? (?:to |or |and )?|(?<=\S)[-–/;]|[–/;]|(?<= )- ", text) if part]
    return list(map(parse_money, re.split(",(?!0)", parts[0]) if len(parts) == 1 else parts))


def _pairs(text: str) -> dict[str, Any]:
    """Values as in any typed rules, so an amount needs its `$`."""
    before, *rest = re.split(r"[ ,;]*([a-z_]+) ?= ?", text.removeprefix("rules "))
    if before or not rest:
        raise BadInput(lazy_tr("Give rules as NAME=VALUE, such as: set min_bet=$5 turn_seconds=60."))
    return {name: _value(name, value) for name, value in zip(rest[::2], rest[1::2], strict=True)}


def _value(name: str, text: str) -> object:
    if name == "bet_choices":
        choices = re.split("[, ]+", text.strip("[] "))
        return None if text in ("null", "none") else [_value("min_bet", choice) for choice in choices]
    return rule_value(name, int(text) if text.isascii() and text.isdigit() else text, [])


NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
