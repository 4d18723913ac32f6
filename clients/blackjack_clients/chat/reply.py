"""What a call prints: text with `MEDIA:` lines, or the same message as JSON."""

import json
from dataclasses import dataclass
from pathlib import Path

from blackjack_protocol import State
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import show_money
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import prompt_for, question
from blackjack_protocol.view.scene import scene_of
from blackjack_protocol.wire.scenes import ShownHand, ShownSeat

from ..machine.card_files import card_file

_LABELS = {"newgame": NEW_GAME} | {move: words.chat_label for move, words in MOVES.items()}


@dataclass(frozen=True)
class Reply:
    lines: list[str | Path]
    """A path is a card of the hand that was named last."""
    buttons: tuple[str, ...]
    status: str

    def as_text(self) -> str:
        return "\n".join(f"MEDIA:{line}" if isinstance(line, Path) else line for line in self.lines)

    def as_json(self, user: str) -> str:
        return json.dumps(
            {
                "action": "send",
                "channel": "telegram",
                "target": f"user:{user}",
                "text": "\n".join(line for line in self.lines if isinstance(line, str)),
                "buttons": [[{"text": _LABELS[word], "data": word}] for word in self.buttons],
                "media": [str(line) for line in self.lines if isinstance(line, Path)],
                "status": self.status,
            }
        )


def reply_to(state: State, player: str, told: str = "") -> Reply:
    scene = scene_of(state)
    seat = next(seat for seat in scene.seats if seat.player == player)
    lines: list[str | Path] = [told] if told else []
    funds = f"Funds: {show_money(seat.funds)}."
    if not (scene.dealer and seat.hands):
        lines += [f"No hand has been dealt yet. Bets are {show_stakes(state.rules)} of play money.", funds, "New game?"]
        return Reply(lines, ("newgame",), "no_hand")
    lines.append(f"Round {scene.round}")
    for number, hand in enumerate(seat.hands, 1):
        which = f"Your hand {number}" if len(seat.hands) > 1 else "Your hand"
        lines += [f"{which}: {hand}, bet {show_money(hand.bet)}", *map(card_file, hand.cards)]
    lines += [f"Dealer: {scene.dealer}", *map(card_file, scene.dealer.cards)]
    prompt = prompt_for(state, player)
    if state.turn:
        moves = tuple(choice.action for choice in prompt.choices)
        return Reply([*lines, funds, question(state, state.turn)], moves, "in_progress")
    again = "You are out of money. A new game starts with a rebuy. New game?" if prompt.kind == "rebuy" else "New game?"
    return Reply([*lines, *_results(seat), funds, again], ("newgame",), _outcome(seat.hands))


def _results(seat: ShownSeat) -> list[str]:
    if len(seat.hands) == 1:
        return [f"{seat.hands[0].result}."]
    return [f"Hand {number}: {hand.result}." for number, hand in enumerate(seat.hands, 1)]


def _outcome(hands: tuple[ShownHand, ...]) -> str:
    if len(hands) == 1 and hands[0].outcome:
        return hands[0].outcome
    net = sum(hand.net for hand in hands)
    return "player_wins" if net > 0 else "dealer_wins" if net < 0 else "push"
