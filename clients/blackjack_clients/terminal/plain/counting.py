"""The count in the line client."""

from blackjack_protocol import State
from blackjack_protocol.view.counts import ASK

from ...coach.table_count import TableCount
from .questions import Question


def with_count(question: Question | None, count: TableCount | None, state: State) -> Question | None:
    """The question with the count above it or, before some bets, the question of the count in its place."""
    if not (question and count):
        return question

    async def answer(text: str) -> None:
        count.answer(state, text)

    if question.key[0] == "bet" and count.asks(state):
        return Question(("count", state.round), f"{ASK} (Enter passes)", answer)
    if question.key[0] == "bet" or question.context:
        return question._replace(context="\n".join(filter(None, (*count.lines(state), question.context))))
    return question
