"""What a newcomer is told, once on this machine: the aim, and each move where it is first offered."""

from blackjack_protocol.view.moves import EXPLAINED
from blackjack_protocol.wire.scenes import AIM, Prompt

from ..machine.files import recalled, remember

_TOPICS = {"aim": AIM} | {str(move): words for move, words in EXPLAINED.items()}


class Primer:
    def __init__(self) -> None:
        self._known = set(recalled().explained.split())

    def lines(self, prompt: Prompt) -> list[str]:
        return [str(_TOPICS[topic]) for topic in self._new(prompt)]

    def answered(self, prompt: Prompt) -> None:
        """Only an answer shows that the lines were read. If time runs out instead, they come again."""
        if new := self._new(prompt):
            self._known.update(new)
            remember(explained=" ".join(sorted(self._known)))

    def _new(self, prompt: Prompt) -> list[str]:
        offered = ["aim", *(choice.action for choice in prompt.choices)] if prompt.kind in ("bet", "move") else []
        return [topic for topic in offered if topic in _TOPICS and topic not in self._known]
