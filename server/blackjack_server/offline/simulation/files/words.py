"""How people write cards, hands and moves in a table."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from blackjack_protocol import BadInput
from blackjack_protocol.cards import PIPS, Card
from blackjack_protocol.events import Move
from blackjack_protocol.game.strategy import CODES, UP_CARDS, Row

Line = tuple[int, list[str]]
"""A line's number and its fields."""
Section = Literal["hard", "soft", "pair", "surrender"]

_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "ace")
_CARDS = (
    {name: up for up, word in zip(UP_CARDS, _NAMES, strict=True) for name in (up.lower(), word)}
    | dict.fromkeys(("1", "11"), "A")
    | dict.fromkeys(("10", "j", "q", "k", "jack", "queen", "king", "face"), "T")
)
_SECTIONS: dict[str, Section] = {"hard": "hard", "soft": "soft", "pair": "pair", "split": "pair", "surr": "surrender"}
_WORDS: dict[Move, str] = {
    "surrender": "r u su sr sur surr surrender",
    "split": "p sp spl split",
    "double": "d db dd dbl double",
    "stand": "s st stand stay stick",
    "hit": "h hit draw",
}
"""In the order in which a cell tries them."""
_MOVES = {word: move for move, words in _WORDS.items() for word in words.split()}


class Code(NamedTuple):
    """What a cell says. With no moves, a pair is played by its total."""

    moves: tuple[Move, ...]
    needs_das: bool = False
    """Whether its split is only for a table that allows a double after one."""
    hits_from: int | None = None


def tables_in(text: str) -> Iterator[list[Line]]:
    """The lines that are not blank, as each likely separator parts them."""
    text = unicodedata.normalize("NFKC", text)
    for separator in ",;\t| ":
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
        try:
            lines = [(reader.line_num, [field.strip("\ufeff\u200b \t\n.*`") for field in fields]) for fields in reader]
        except csv.Error:
            raise BadInput(f"Line {reader.line_num} is not CSV. Save the file as CSV.") from None
        yield [line for line in lines if any(line[1])]


def _tokens(field: str, filler: str) -> list[str]:
    text = re.sub(r"(?<=\d)[.,]0+$", "", field.lower())
    return [token for token in re.findall(r"[^\W\d_]+|\d{1,9}", text) if token not in filler.split()]


def read_card(field: str) -> Card | None:
    """`7`, `Seven`, `vs 7`, `dealer_7`, `10/J/Q/K`."""
    cards = {_CARDS.get(token) for token in _tokens(field, "dealer up card upcard vs v d s")}
    return cards.pop() if len(cards) == 1 else None


def read_section(text: str) -> Section | None:
    """The one kind of row that a title names. `Dealer hits soft 17` and `Late surrender allowed` name none."""
    words = _tokens(text, "total totals hand hands player s your table chart strategy basic late early of the")
    if words[:1] in (["hard"], ["soft"], ["pair"], ["pairs"]) and not re.search(r"\d", text) and not read_hands(text):
        words = words[:1]
    kinds = {next((kind for start, kind in _SECTIONS.items() if word.startswith(start)), None) for word in words}
    return kinds.pop() if len(kinds) == 1 else None


def read_code(field: str) -> Code | None:
    """`H`, `Dh`, `D/S`, `Double down, else stand`, `Ph`, `Y/N`, or `S4` for a Charlie."""
    words = _tokens(field, "down if allowed possible else or otherwise not then")
    hits_from = int(words.pop()) if len(words) > 1 and words[-1] in ("3", "4", "5", "6") else None
    if words and set(words) <= {"y", "yes", "n", "no"}:
        split = bool({"y", "yes"} & set(words))
        return Code(CODES["P"] if split else (), needs_das=split and len(words) > 1)
    if len(words) == 1 and words[0] not in _MOVES:
        words = [words[0][:1], words[0][1:]]
    if not 1 <= len(words) <= 2 or any(word not in _MOVES for word in words):
        return None
    moves = tuple(move for move in _WORDS if move in map(_MOVES.get, words))
    if moves[0] == "split" and moves[1:]:
        return Code(("split", *(CODES["D"] if moves[1] == "double" else moves[1:])), needs_das=True)
    if (moves[1:] and moves not in CODES.values()) or (hits_from and moves[-1] != "stand"):
        return None
    return Code(moves, hits_from=hits_from)


def read_hands(label: str, section: Section | None = None) -> list[Row]:
    """The rows that a label stands for: `16`, `soft 18`, `A,7`, `88`, `13-16`, `17+`, `8 or less` or `2-2, 3-3`."""
    text = re.sub(r"^p(?=[ajqkt]\b)", "p ", re.sub("[−–—]", "-", label.lower()))
    above = re.search(r"\+(?! ?\w)|[>≥]|\b(?:more|higher|above|over|up|greater)\b", text)
    below = re.search(r"[<≤]|-$|\b(?:less|lower|below|under|fewer)\b", text)
    words = _tokens(text, "of or and to than more higher above over up greater less lower below under fewer total")
    if len(rows := _hands(words, section, ranged=bool(re.search("-|to", text)))) == 1 and (above or below):
        kind, number = rows[0]
        strict = bool(re.search(r"[<>](?!=)|than|^(?:above|over|below|under)", text))
        return [Row(kind, n) for n in (range(number + strict, 22) if above else range(2, number + 1 - strict))]
    return rows


def _hands(words: list[str], section: Section | None, *, ranged: bool) -> list[Row]:
    if row := _hand(words, section):
        return [row]
    for cut in range(1, min(len(words), 5)):
        first = _hand(words[:cut], section)
        # In `soft 13-14` the kind holds for both ends.
        if first and (last := _hand(words[cut:], first.kind)) and first.kind == last.kind:
            if ranged and (len(words) < 4 or first.kind != "pair"):
                least, most = sorted((first.number, last.number))
                return [Row(first.kind, number) for number in range(least, most + 1)]
            # `10,6` is a hand of two cards, and no list of totals.
            return [first, last] if first.kind != "hard" or last.number == first.number + 1 > 11 else []
    return []


def _hand(words: list[str], section: Section | None) -> Row | None:
    marks = {"hard": "hard", "h": "hard", "soft": "soft", "s": "soft", "pair": "pair", "pairs": "pair", "p": "pair"}
    kinds = [marks[word] for word in words if word in marks]
    kind, rest = next(iter(kinds), section), [word for word in words if word not in marks]
    if len(rest) == 1 and rest[0].endswith("s"):
        kind, rest = "pair", [rest[0].replace("sixes", "six").removesuffix("s")]
    if (
        len(rest) == 1
        and rest[0] not in _CARDS
        and (two := re.fullmatch(r"(1[01]|[2-9ajqkt])(1[01]|[2-9ajqkt])", rest[0]))
    ):
        rest = list(two.groups()) if two[1] == two[2] or not rest[0].isdecimal() else rest
    values = [PIPS[_CARDS[word]] for word in rest if word in _CARDS]
    if len(rest) == len(values) == 2:
        if values[0] == values[1]:
            return Row("pair", values[0] if values[0] > 1 else 11)
        return Row("soft", sum(values) + 10) if 1 in values and not all(map(str.isdecimal, rest)) else None
    if len(rest) == len(values) == 1 and (kind == "pair" or words[1:] == ["s"]):
        return Row("pair", values[0] if values[0] > 1 else 11)
    if len(rest) != 1 or not rest[0].isdecimal() or kind == "pair" or (number := int(rest[0])) > 21:
        return None
    return Row("soft", number + 11 * (number <= 10)) if kind == "soft" else Row("hard", number)
