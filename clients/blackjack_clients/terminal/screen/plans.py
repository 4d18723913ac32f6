"""Deciding ahead. It takes a key of its own and then a digit, so that no key for a move can ever leave a plan."""

from functools import partial

from msgspec.structs import replace

from blackjack_protocol.text import sentences, tr
from blackjack_protocol.view.moves import MOVES, typed_move
from blackjack_protocol.wire.scenes import Choice, Prompt

from ...library.client import Table
from .input import Request

PLAN_KEY = "e"
_WITHDRAW = "0"


def offering_plans(prompt: Prompt, *, choosing: bool) -> Prompt:
    """A waiting player's prompt, with the button that opens the plans or, while `choosing`, the plans themselves."""
    if not prompt.plans:
        return prompt
    if choosing:
        choices = [replace(plan, key=str(digit)) for digit, plan in enumerate(prompt.plans, 1)]
        choices += [Choice("decline", _WITHDRAW, tr("No plan"))] * bool(prompt.planned)
        return replace(prompt, words=tr("When your turn comes:"), choices=tuple(choices))
    planned = prompt.planned and tr("Your plan: {move}.", move=MOVES[prompt.planned].label)
    button = Choice("decline", PLAN_KEY, tr("Change") if planned else tr("Decide ahead"))
    return replace(prompt, words=sentences(prompt.words, planned), choices=(button,))


def plan_for(table: Table, prompt: Prompt, key: str) -> Request | None:
    """The request for a key that was pressed while the plans were shown."""
    moves = {str(digit): typed_move(plan.action) for digit, plan in enumerate(prompt.plans, 1)} | {_WITHDRAW: None}
    return partial(table.plan, moves[key], round=prompt.number) if key in moves else None
