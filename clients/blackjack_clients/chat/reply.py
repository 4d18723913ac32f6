"""What a call prints: text with `MEDIA:` lines, or the same message as JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

from blackjack_protocol import State
from blackjack_protocol.events import Move
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import sentences, show_money, tr
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import question
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire.scenes import ShownHand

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
        labels = [(str(move), MOVES[move].chat_label) for move in self.moves] or [("newgame", str(NEW_GAME))]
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


def reply_to(state: State, player: str, told: str = "") -> Reply:
    scene = scene_of(state)
    seat = next(seat for seat in scene.seats if seat.player == player)
    lines: list[str | Path] = [told] if told else []
    funds, again = tr("Funds: {amount}.", amount=show_money(seat.funds)), tr("New game?")
    if not (scene.dealer and seat.hands):
        first = tr("No hand has been dealt yet. Bets are {stakes} of play money.", stakes=show_stakes(state.rules))
        return Reply([*lines, first, funds, again], (), "no_hand")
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
    if state.turn:
        return Reply([*lines, funds, question(state, state.turn)], state.turn.moves, "in_progress")
    if seat.broke:
        again = sentences(tr("You are out of money. A new game starts with a rebuy."), again)
    return Reply([*lines, *results, funds, again], (), _outcome(seat.hands))


def _outcome(hands: tuple[ShownHand, ...]) -> str:
    if len(hands) == 1 and hands[0].outcome:
        return hands[0].outcome
    net = sum(hand.net for hand in hands)
    return "player_wins" if net > 0 else "dealer_wins" if net < 0 else "push"
