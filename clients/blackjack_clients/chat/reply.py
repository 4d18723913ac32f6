"""What a call prints: text with `MEDIA:` lines, or the same message as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack_protocol import State
from blackjack_protocol.events import Move
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import sentences, show_money, tr
from blackjack_protocol.view.moves import words_for
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import prompt_for, question
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire.scenes import ShownSeat

from ..machine.card_files import card_file


@dataclass(frozen=True)
class Reply:
    lines: list[str | Path]
    """A path is a card of the hand that was named last."""
    moves: tuple[Move, ...]
    """Without any, a new game is offered."""
    status: str

    def as_text(self) -> str:
        return "\n".join(f"MEDIA:{line}" if isinstance(line, Path) else line for line in self.lines)

    def as_json(self, user: str) -> str:
        labels = [(str(move), words_for(move, self.moves).chat_label) for move in self.moves]
        labels = labels or [("newgame", str(NEW_GAME))]
        return json.dumps(
            {
                "action": "send",
                "channel": "telegram",
                "target": f"user:{user}",
                "text": "\n".join(line for line in self.lines if isinstance(line, str)),
                "buttons": [[{"text": label, "data": word}] for word, label in labels],
                "media": [str(line) for line in self.lines if isinstance(line, Path)],
                "status": self.status,
            }
        )


def reply_to(state: State, player: str, told: str = "", guidance: Sequence[str] = ()) -> Reply:
    scene = scene_of(state)
    seat = next(seat for seat in scene.seats if seat.player == player)
    lines: list[str | Path] = [told] if told else []
    funds, again = tr("Funds: {amount}.", amount=show_money(seat.funds)), tr("New game?")
    if not (scene.dealer and seat.hands):
        first = tr("No hand has been dealt yet. Bets are {stakes} of play money.", stakes=show_stakes(state.rules))
        return Reply([*lines, first, *guidance, funds, again], (), "no_hand")
    lines.append(tr("Round {round}", round=scene.round))
    results = []
    for n, hand in enumerate(seat.hands, 1):
        if len(seat.hands) > 1:
            lines.append(tr("Your hand {n}: {hand}, bet {bet}", n=n, hand=hand, bet=show_money(hand.bet)))
            results.append(tr("Hand {n}: {result}.", n=n, result=hand.result))
        else:
            lines.append(tr("Your hand: {hand}, bet {bet}", hand=hand, bet=show_money(hand.bet)))
            # Translators: a result such as "Player wins, +$20", as a sentence.
            results.append(tr("{result}.", result=hand.result))
        lines += map(card_file, hand.cards)
    lines += [tr("Dealer: {hand}", hand=scene.dealer), *map(card_file, scene.dealer.cards)]
    side = [f"{one.label}: {one.line}" for one in seat.side if one.line] + [*filter(None, [seat.note])]
    if state.turn:
        return Reply([*lines, *side, *guidance, funds, question(state, state.turn)], state.turn.moves, "in_progress")
    if seat.broke:
        again = sentences(prompt_for(state, player).words, tr("A new game starts with a rebuy."), again)
    return Reply([*lines, *results, *side, *guidance, funds, again], (), _outcome(seat))


def _outcome(seat: ShownSeat) -> str:
    if len(seat.hands) == 1 and (outcome := seat.hands[0].outcome):
        return outcome
    return "player_wins" if seat.net > 0 else "dealer_wins" if seat.net < 0 else "push"
