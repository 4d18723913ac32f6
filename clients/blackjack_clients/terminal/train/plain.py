"""A drill, line by line."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence

from blackjack_protocol import BadInput
from blackjack_protocol.cards import show_card, show_cards
from blackjack_protocol.events import Move
from blackjack_protocol.text import lazy_tr, listed, tr
from blackjack_protocol.view.moves import MOVES, keyed_label
from blackjack_protocol.wire.drills import Question

from ...machine.process import until_interrupted
from ...machine.text import shows_unicode
from ..layouts import latin
from ..plain.questions import QUIT, move_in
from ..plain.stdin import StdinLines
from ..tty import on_a_terminal, yes_or_no
from .sitting import Sitting

# Translators: "progress", "help" and "q" are typed as they stand.
_HELP = lazy_tr("Type your answer and Enter. At any time: progress, help, and q to stop.")
_TRAY = 40


async def train_plain(sitting: Sitting, rules: Sequence[str]) -> None:
    typed = asyncio.Semaphore(0)
    stdin = StdinLines(lambda _: typed.release())

    async def read() -> str:
        await typed.acquire()
        text = stdin.take()
        return QUIT[0] if text is None else text.lower()

    with until_interrupted():
        print(f"{listed([sitting.title, sitting.setting])}.", *(f"  {line}" for line in rules), _HELP, sep="\n")
        while await _ask(sitting, read):
            await asyncio.sleep(0)
    print("", *sitting.summary() or [tr("Goodbye.")], sep="\n")


def print_mastery(sitting: Sitting) -> None:
    from rich.console import Console

    from .mastery import mastery_rows

    console, mastery = Console(highlight=False), sitting.mastery()
    _tell_notices(sitting)
    for row in mastery_rows(mastery, console.width, unicode=shows_unicode(sys.stdout)):
        if not console.is_terminal:
            row.rstrip()
        console.print(row, soft_wrap=True)


async def _ask(sitting: Sitting, read: Callable[[], Awaitable[str]]) -> bool:
    """Whether the learner goes on."""
    question = sitting.ask()
    _tell_notices(sitting)
    print("", *_lines(sitting, question), sep="\n")
    if question.flash:
        await _flash(question, sitting.speed)
    moves = [move for move in MOVES for choice in question.choices if choice.answer == move]
    prompt = tr("{moves}?", moves=listed(map(keyed_label, moves))) if moves else question.words
    if "insure" in moves:
        prompt = tr("Insure? (Y/N)")
    while True:
        print(prompt, end=" " if on_a_terminal() else "\n", flush=True)
        text = await read()
        if latin(text) in QUIT:
            return False
        if latin(text) == "progress":
            print_mastery(sitting)
        elif latin(text) in ("", "?", "help"):
            print(_HELP)
        else:
            try:
                feedback = sitting.answer(question, _meant(text, moves))
            except BadInput as error:
                print(error.message)
                continue
            print(feedback.words, *(f"  {reason}" for reason in feedback.reasons), sep="\n")
            return True


def _meant(text: str, moves: Sequence[Move]) -> str:
    """The move that a word or a key on any layout stands for, and any other answer as it was typed."""
    if "insure" in moves and (yes := yes_or_no(text)) is not None:
        return "insure" if yes else "decline"
    return (move_in(text) if moves else None) or text


def _lines(sitting: Sitting, question: Question) -> Iterator[str]:
    said = (f"{sitting.asked + 1}.", question.setting, question.words if question.choices else "", f"[{question.why}]")
    yield " ".join(filter(None, said))
    if question.tray is not None:
        full, empty = "█░" if shows_unicode(sys.stdout) else "#."
        yield f"[{(full * round(question.tray * _TRAY)).ljust(_TRAY, empty)}]"


async def _flash(question: Question, speed: float) -> None:
    """Each card takes the place of the last. A pipe gets them all at once."""
    if not on_a_terminal():
        print(show_cards(question.flash))
        return
    for number, card in enumerate((None, *question.flash)):
        shown = f"{number:>3}/{len(question.flash)}   {show_card(card):>3}" if card else tr("Ready...")
        print(shown, end="\r", flush=True)
        await asyncio.sleep(1 / speed if card else 1)
        print(" " * len(shown), end="\r")


def _tell_notices(sitting: Sitting) -> None:
    for notice in sitting.take_notices():
        print(notice, file=sys.stderr)
