"""A logged round dealt again at a practice table, with one person in every seat."""

import asyncio
import contextlib
import secrets

from msgspec.structs import asdict

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.game.people import seat_name
from blackjack_protocol.rules import MAX_SECONDS
from blackjack_protocol.text import listed, sentences, show_money, tr
from blackjack_protocol.text.names import MAX_NAME, printable
from blackjack_protocol.view.narration import narrate
from blackjack_protocol.view.phrases import table_and_rules

from ..library.client import Table, connect
from ..library.updates import Committed
from ..terminal.plain.questions import QUIT, Questions
from ..terminal.plain.stdin import StdinLines
from .case import Case

_NO_HURRY = {"turn_seconds": MAX_SECONDS, "bet_seconds": MAX_SECONDS}


async def practise(played: Case, url: str, *, at_keyboard: bool) -> None:
    """Open the table on the server at `url`, place the round's bets, and ask for each move."""
    async with contextlib.AsyncExitStack() as stack:
        seats: dict[int, Table] = {}
        name = ""
        for seat in played.seats:
            player = printable(seat.name)[:MAX_NAME] or tr("Player")
            client = await stack.enter_async_context(connect(url, player, token=secrets.token_hex(32)))
            rules = asdict(played.rules) | _NO_HURRY
            name = name or await client.create(rules=rules, cards=played.cards, private=True)
            seats[seat.seat] = await client.join(name, seat.seat)
        # The last to sit down has seen nothing yet, so its updates start with the first bet.
        seen = seats[played.seats[-1].seat]
        again = tr("Round {number} of table {table}, dealt again.", number=played.number, table=printable(played.table))
        print(sentences(again, tr("You play every seat; q leaves.")))
        print(*table_and_rules(name, seen.state, clocks=False), sep="\n")
        for seat in played.seats:
            await seats[seat.seat].bet(seat.bet, spots=seat.spots, side=seat.side)
        if await _play(seats, seen, at_keyboard) and played.settled:
            names = {seat.seat: seat_name(seen.state, seat.seat) for seat in played.seats}
            nets = (f"{names[seat.seat]} {show_money(seat.net, signed=True)}" for seat in played.settled.seats)
            print(tr("In the log: {results}.", results=listed(nets)))


async def _play(seats: dict[int, Table], seen: Table, at_keyboard: bool) -> bool:
    """Whether the round was played to its end."""
    typed = asyncio.Event()
    stdin = StdinLines(lambda _: typed.set())
    questions = {number: Questions(table) for number, table in seats.items()}
    told, asked = 0, None
    while True:
        head = max(table.seq for table in seats.values())
        while told < head:
            if isinstance(update := await anext(seen), Committed):
                told = update.commit.seq
                print(*narrate(update.before, update.commit), sep="\n")
        if (turn := seen.state.turn) is None:
            return True
        while seats[turn.seat].seq < head:
            await anext(seats[turn.seat])
        question = questions[turn.seat].current()
        assert question
        if question.context and question.key != asked:
            print(sentences(tr("As {name}.", name=seat_name(seen.state, turn.seat)), question.context))
        asked = question.key
        print(question.prompt, end=" " if at_keyboard else "\n", flush=True)
        while not stdin.lines:
            typed.clear()
            await typed.wait()
        answer = stdin.take()
        if answer is None or answer.lower() in QUIT:
            print(tr("Goodbye."))
            return False
        try:
            await question.answer(" ".join(answer.lower().split()))
        except (BadInput, Refusal) as error:
            print(error.message)
