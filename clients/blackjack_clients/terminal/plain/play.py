"""Playing and watching a table line by line."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterable

from msgspec.structs import replace

from blackjack_protocol import BadInput, BlackjackError, Refusal, State
from blackjack_protocol.game.hosting import KICKED, is_kicked
from blackjack_protocol.game.refusals import typed_word
from blackjack_protocol.text import Lazy, Words, lazy_tr, one_of, sentences, tr
from blackjack_protocol.typed.orders import USAGE
from blackjack_protocol.view.boards import standings_lines
from blackjack_protocol.view.hosting import hosting_news
from blackjack_protocol.view.moves import EXPLAINED
from blackjack_protocol.view.phrases import LEAVING, after_reshuffle, table_and_rules
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.wire.scenes import AIM, Prompt

from ...coach.coach import Coach, hint, note_of
from ...library.client import Table
from ...library.updates import Committed, LinkChanged, Resynced
from ...machine.process import until_interrupted
from ..invite import print_invite
from ..layouts import latin
from ..primer import Primer
from ..seat import BOTS_DO, IS_IT_FAIR, clock_warning, give, is_command, leave, switch_hints, typed_command
from ..stakes import SideOdds, how_to_stake, pay_tables
from ..tty import on_a_terminal
from .narration import tell
from .questions import QUIT, Question, Questions, Quit, move_in, with_count
from .stdin import StdinLines

_COMMANDS = (*QUIT, "help", "?", "rules", "hints", "reshuffle", "invite", "say", "standings", "host", "plan", "fair")
_DECIDE_AHEAD = lazy_tr("While you wait, you can decide ahead: type plan stand, or plan none to take it back.")
_HELP: list[Words] = [
    AIM,
    lazy_tr("Wager with an amount, such as 10 or $10, or with min, half, all or 10%. Enter repeats your last wager."),
    *EXPLAINED.values(),
    _DECIDE_AHEAD,
    lazy_tr("At any time: {commands}.", commands="rules, reshuffle, fair, invite, hints, standings, host, say, help"),
    Lazy(sentences, lazy_tr("Type help at any time, or q to leave."), LEAVING),
]
_MORE_USAGE = {
    "kick NAME only": lazy_tr("at a private table, without locking it"),
    "take over": lazy_tr("become the host"),
    "bots 2": BOTS_DO,
}
_NO_PLAN = ("none", "no", "off", "cancel")


def _deleted(table: Table) -> BlackjackError:
    return BlackjackError(lazy_tr("Table '{table}' has been deleted. Choose another.", table=table.name))


async def watch_plain(table: Table) -> None:
    """Tell what happens, until Ctrl-C."""
    with until_interrupted():
        print(*table_and_rules(table.name, table.state), sep="\n", flush=True)
        await tell_forever(table)


async def tell_forever(table: Table) -> None:
    async for update in table:
        for line in tell(update, table.client.player):
            print(line, flush=True)
    raise _deleted(table)


class LineClient:
    def __init__(self, table: Table, coach: Coach) -> None:
        self._table, self._coach = table, coach
        self._at_keyboard = on_a_terminal()
        self._questions = Questions(table, at_keyboard=self._at_keyboard)
        self._odds, self._primer = SideOdds(table), Primer()
        self._plans_offered = not self._at_keyboard
        self._wake = asyncio.Event()
        self._stdin = StdinLines(self._heard)
        self._quit_in_outage = False
        self._waited = False
        self._told: State | None = None
        self._asked: tuple[str, int] | None = None
        self._prompt_shown = False
        self._teller = asyncio.create_task(self._tell_updates())
        self._teller.add_done_callback(lambda _: self._wake.set())

    async def play(self) -> None:
        """Play from a seat until the player leaves."""
        try:
            with until_interrupted(), contextlib.suppress(Quit):
                self._say(table_and_rules(self._table.name, self._table.state))
                self._say(how_to_stake(self._table.state.rules))
                self._say([tr("Type help at any time, or q to leave.")])
                while True:
                    await self._step()
        finally:
            farewell = await leave(self._table)
            while self._told is not self._table.state and not self._teller.done():
                await self._woken()
            self._teller.cancel()
        self._say([*self._coach.summary(), farewell or tr("Goodbye.")])

    def _heard(self, text: str | None) -> None:
        self._quit_in_outage |= not self._table.client.online and (text is None or latin(text) in QUIT)
        self._wake.set()

    async def _woken(self) -> None:
        self._wake.clear()
        await self._wake.wait()

    async def _tell_updates(self) -> None:
        async for update in self._table:
            self._say(tell(update, me := self._table.client.player))
            if isinstance(update, Committed):
                self._told = update.after
                self._questions.follow(update)
                if correction := self._coach.follow(update):
                    self._say([correction])
            elif isinstance(update, Resynced):
                self._told = update.state
            elif update == LinkChanged(online=False):
                self._say(filter(None, [clock_warning(self._table.state, me)]))
            self._wake.set()

    def _say(self, lines: Iterable[Words]) -> None:
        for line in lines:
            if self._prompt_shown and self._at_keyboard:
                print()
                self._prompt_shown = False
            print(line, flush=True)

    async def _step(self) -> None:
        if self._teller.done():
            raise self._teller.exception() or _deleted(self._table)
        if self._told is not self._table.state:
            return await self._woken()
        if self._coach.due(self._table):
            return await self._coach.ask(self._table)
        if self._odds.falls_due():
            return await self._odds.ask()
        if (count := self._coach.count) and count.unpriced(self._table.state) and self._table.may_bet:
            return await count.pricing(self._table.state)()
        question = with_count(self._questions.current(), count, self._table.state)
        if question:
            self._ask(question)
        elif not self._plans_offered and self._prompt.plans:
            self._plans_offered = True
            self._say([_DECIDE_AHEAD])
        self._waited = not question
        if not self._stdin.lines or not (question or self._may_interrupt()):
            return await self._woken()
        self._prompt_shown = False
        return await self._attempt(self._handle(self._stdin.take(), question))

    async def _attempt(self, request: Coroutine[None, None, None]) -> None:
        try:
            await self._unless_quit(request)
        except (BadInput, Refusal) as error:
            self._say([error.message])

    @property
    def _prompt(self) -> Prompt:
        return prompt_for(self._table.state, self._table.client.player)

    async def _unless_quit(self, request: Coroutine[None, None, None]) -> None:
        """A request waits out any outage, but not against the wish of a player who quits meanwhile."""
        task = asyncio.create_task(request)
        task.add_done_callback(lambda _: self._wake.set())
        try:
            while not task.done():
                if not self._table.client.online and self._quit_in_outage:
                    raise Quit
                await self._woken()
            task.result()
        finally:
            task.cancel()

    def _ask(self, question: Question) -> None:
        if question.key != self._asked:
            if self._at_keyboard and (question.context or question.key[0] == "bet"):
                self._say(self._primer.lines(self._prompt))
            if question.context:
                seconds = max(round(((self._table.deadline or 0) - self._table.client.now()) / 1000), 0)
                self._say([sentences(question.context, seconds and tr("You have {seconds} s.", seconds=seconds))])
            if question.key[0] == "bet":
                self._say(self._odds.lines(self._table.state))
            self._say(self._hint(question))
            self._asked, self._prompt_shown = question.key, False
            if self._at_keyboard and self._waited and self._table.turn:
                print(end="\a")
        if not self._prompt_shown:
            print(question.prompt, end=" " if self._at_keyboard else "\n", flush=True)
            self._prompt_shown = True

    def _hint(self, question: Question) -> list[str]:
        turn = self._table.turn
        if not (turn and (advice := self._coach.advice_for(turn.turn))):
            return []
        if question.pair_kept and advice.best == "split":
            rest = {move: value for move, value in advice.ev.items() if move != "split"}
            reason = tr("That is the best of the other moves. Splitting is better still: type p.")
            advice = replace(advice, best=max(rest, key=rest.__getitem__), reason=reason)
        return hint(advice, note_of(advice))

    def _may_interrupt(self) -> bool:
        """Whether to take the next line although nothing is being asked.

        A pipe's answers wait for their prompts, and a script that ends in mid-round still gets its result.
        """
        text, typed_ahead_of = self._stdin.lines[0]
        if self._at_keyboard or is_kicked(self._table.state, self._table.client.player):
            return True
        if text is not None and text.lower().partition(" ")[0] not in _COMMANDS and not is_command(text):
            return False
        seat = self._table.seat
        only_the_result_is_left = bool(seat and seat.bet and self._table.state.phase == "playing") and not any(
            hand.status == "open" for hand in (seat.hands if seat else ())
        )
        return typed_ahead_of == self._stdin.taken or not only_the_result_is_left

    async def _handle(self, text: str | None, question: Question | None) -> None:
        table = self._table
        typed = " ".join((text or "").lower().split())
        if text is None or latin(typed) in QUIT:
            self._prompt_shown = text is None
            raise Quit
        word, _, rest = typed.partition(" ")
        if latin(typed) in ("help", "?"):
            self._say([*_HELP[:2], *how_to_stake(table.state.rules), *_HELP[2:]])
        elif typed == "rules":
            self._say([*table_and_rules(table.name, table.state), *pay_tables(table.state.rules)])
        elif typed.rstrip("?") == "fair":
            self._say([IS_IT_FAIR(command="reshuffle")])
        elif word == "plan":
            await self._plan(rest)
        elif typed == "invite":
            print_invite(table.invite, code=False)
        elif word == "hints":
            self._say([switch_hints(self._coach, rest)])
            self._asked = None
        elif typed == "reshuffle":
            await table.reshuffle()
            note = after_reshuffle(table.state)
            await asyncio.sleep(0)
            self._say([note])
        elif word == "say":
            await table.say(text[3:].strip())
        elif typed == "standings":
            self._say(standings_lines(await table.standings()))
        elif typed == "host":
            self._say([sentences(*hosting_news(table.state, table.client.player), tr("The host can type:"))])
            self._say(f"  {usage:<15} {does}" for usage, does in (USAGE | _MORE_USAGE).items())
        elif is_command(typed):
            self._say(filter(None, [await give(table, typed_command(text, table.state, table.client.player))]))
        elif is_kicked(table.state, table.client.player):
            self._say([KICKED])
        elif question:
            prompt = self._prompt
            await question.answer(typed)
            if self._at_keyboard:
                self._primer.answered(prompt)
        elif table.seat and table.seat.sitting_out:
            await table.join()
        else:
            self._say([tr("It is not your turn. Wait for the prompt, or type help.")])

    async def _plan(self, wanted: str) -> None:
        prompt = self._prompt
        if not prompt.plans:
            raise BadInput(lazy_tr("You can decide ahead once you have cards, until your first turn."))
        moves = [move for plan in prompt.plans if (move := move_in(plan.action))]
        if wanted not in _NO_PLAN and move_in(wanted) not in moves:
            raise BadInput(tr("Type plan and then {moves}.", moves=one_of([*map(typed_word, moves), _NO_PLAN[0]])))
        await self._table.plan(None if wanted in _NO_PLAN else move_in(wanted), round=prompt.number)
