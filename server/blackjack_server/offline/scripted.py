"""One round of the `simple` preset on the real game, with no server."""

import itertools
import operator
from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypedDict

from blackjack_protocol import PRESETS, BadInput, Refusal, State
from blackjack_protocol import events as e
from blackjack_protocol.cards import parse_cards, show_cards, with_suits
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.game.shuffle import check_stack
from blackjack_protocol.game.state import Turn
from blackjack_protocol.text.names import trimmed
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.narration import narrate_event
from blackjack_protocol.view.wording import OUTCOMES, show_hand, to_ascii
from blackjack_protocol.wire import requests

from ..game import Player
from . import OfflineTable

_PROMPT = "Hit (h) or stand (s)? "
_MOST_TRIES = 10
_UNTOLD = (e.Joined, e.BetPlaced, e.ShoeRetired, e.Settled)
"""Nobody plays for money here, and the results are told as they are returned."""
_RULES = PRESETS["simple"]


class Row(TypedDict):
    player: str
    hand: str
    score: int
    result: str


def play_blackjack_multi(
    n_players: int = 2,
    input_fn: Callable[[str], str] = input,
    cards: str | Iterable[str] | None = None,
    seed: int | None = None,
) -> list[Row]:
    """Play and narrate one round, and return a plain dict for each player.

    `input_fn(prompt)` gives each decision. `cards` lie on top of the shoe in deal order, and a `seed`
    fixes the rest. Raises `BadInput`, which is a `ValueError`.
    """
    count = _whole(n_players)
    if count is None or not 1 <= count <= _RULES.seats:
        raise BadInput(f"A round takes 1 to {_RULES.seats} players, not {quoted(n_players)}.")
    if seed is not None and _whole(seed) is None:
        raise BadInput(f"The seed must be a whole number, not {quoted(seed)}.")
    stacked = None if cards is None else with_suits(parse_cards(cards))
    players = [Player(str(number), f"Player {number}") for number in range(1, count + 1)]
    table, ids = OfflineTable(), map(str, itertools.count())

    def do(player: Player, request: requests.Change) -> None:
        state, commit = table.game.state, table.request(player, request)
        for before, event, after in transitions(state, commit) if commit else ():
            if not isinstance(event, _UNTOLD):
                _say(*narrate_event(before, event, after))

    try:
        check_stack(stacked or (), _RULES.decks, decks_fixed=True)
        do(players[0], requests.Create(next(ids), table.name, "simple", cards=stacked, seed=_whole(seed)))
    except Refusal as refusal:
        raise BadInput(*refusal.words) from None
    for player in players:
        do(player, requests.Join(next(ids), table.name))
    for player in players:
        do(player, requests.Bet(next(ids), table.name, _RULES.min_bet))
    while turn := table.game.state.turn:
        move = _ask(table.game.state, turn, input_fn)
        do(players[turn.seat - 1], requests.MOVE_REQUESTS[move](next(ids), table.name))
    settled = table.game.state.settled
    assert settled
    rows = [
        Row(player=player.name, hand=show_cards(hand.cards), score=hand.total, result=str(OUTCOMES[hand.outcome]))
        for player, hand in zip(players, settled.hands, strict=True)
    ]
    _say(f"The dealer ends on {settled.dealer_total}.")
    _say(*(f"{row['player']} ends on {row['score']}: {row['result']}." for row in rows))
    return rows


def _whole(number: object) -> int | None:
    return operator.index(number) if isinstance(number, SupportsIndex) and not isinstance(number, bool) else None


def _ask(state: State, turn: Turn, input_fn: Callable[[str], str]) -> e.Move:
    seat = state.seat(turn.seat)
    _say(f"{seat.name} to move: {show_hand(seat.hands[0].cards)} against the dealer's {show_cards(state.dealer)}.")
    for _ in range(_MOST_TRIES):
        answer = input_fn(_PROMPT)
        move = typed_move(trimmed(str(answer)))
        if move and move in turn.moves:
            return move
        _say(f"{quoted(answer)} is no move. Type h or s.")
    raise BadInput(f"{_MOST_TRIES} answers in a row were neither hit (h) nor stand (s). The last was {quoted(answer)}.")


def _say(*lines: str) -> None:
    for line in lines:
        try:
            print(line)
        except UnicodeEncodeError:
            print(to_ascii(line))
