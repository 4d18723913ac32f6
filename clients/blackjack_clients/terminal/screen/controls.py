"""What each key asks of the table."""

from collections.abc import Awaitable, Callable
from functools import partial

from blackjack_protocol import BadInput
from blackjack_protocol.money import parse_money, show_money

from .draw import palette
from .input import ERASING, edited
from .model import TableModel
from .prompt import MOVE_KEYS, Prompt, chips_for

Request = Callable[[], Awaitable[object]]

_MOVES = {key: move for move, key in MOVE_KEYS.items()}
LONGEST_AMOUNT = 16


def edit_bet(visit: TableModel, key: str) -> bool:
    """Whether the key was part of typing an amount."""
    if key == "escape":
        visit.typed = ""
    elif key in ("up", "down"):
        _step(visit, up=key == "up")
    elif key in ERASING or (len(key) == 1 and (key in "0123456789$" or (visit.typed and key not in "q?"))):
        visit.typed = edited(visit.typed, key, key, LONGEST_AMOUNT)
    else:
        return False
    return True


def _step(visit: TableModel, *, up: bool) -> None:
    try:
        current = parse_money(visit.typed)
    except BadInput:
        current = visit.last_bet
    chips = chips_for(visit.state, visit.me)
    further = [chip for chip in chips if (chip > current if up else chip < current)]
    if chips:
        visit.typed = show_money(min(further, default=chips[-1]) if up else max(further, default=chips[0]))


def answer(visit: TableModel, prompt: Prompt, key: str) -> Request | None:
    """The request that answers the prompt. Raises `BadInput` for a key that is close to being an answer."""
    table = visit.table
    match prompt.kind:
        case "bet" if key == "enter" or key.startswith("$"):
            typed, visit.typed = visit.typed if key == "enter" else key, ""
            if not (typed or visit.last_bet):
                raise BadInput("Type an amount, such as 10, and then Enter.")
            return partial(table.bet, parse_money(typed) if typed else visit.last_bet, round=prompt.number)
        case "move" if any(key == button.key for button in prompt.buttons):
            return partial(table.move, _MOVES[key], turn=prompt.number)
        case "move" if key in _MOVES or key == "enter":
            *most, last = (f"{button.key} to {button.label.lower()}" for button in prompt.buttons)
            cannot = f"You cannot {_MOVES[key]} now. " if key in _MOVES else ""
            raise BadInput(f"{cannot}Press {', '.join(most)} or {last}.")
        case "rebuy" if key in ("enter", "y"):
            return table.rebuy
        case "sit" | "bet" if key == "j":
            return table.join
        case _ if key in _MOVES:
            raise BadInput("Bet first: type an amount and Enter." if prompt.kind == "bet" else "It is not your turn.")
        case _:
            return None


async def reshuffle(visit: TableModel) -> None:
    await visit.table.reshuffle()
    later = visit.table.state.shoe.reshuffle_asked
    visit.journal.add("The shoe will be changed after this round." if later else "The shoe is fresh.", palette.PLAIN)


async def get_up(visit: TableModel) -> None:
    seat = visit.table.seat
    if seat and seat.bet and visit.table.state.phase == "playing" and any(hand.status == "open" for hand in seat.hands):
        raise BadInput("Play your hand first. Then w gives up your seat.")
    await visit.table.leave()
