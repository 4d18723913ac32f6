"""One table as the screen knows it: how much of it has been shown, and what the player has asked of it."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Iterator, Sequence
from typing import assert_never, get_args

from rich.style import Style

from blackjack_protocol import BadInput, BlackjackError, State
from blackjack_protocol import events as e
from blackjack_protocol.game.hosting import is_kicked
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.game.shuffle import shoe_was_fair
from blackjack_protocol.game.state import Person
from blackjack_protocol.text import Words, lazy_tr, sentences, tr
from blackjack_protocol.view.narration import narrate_event, shoe_verdict
from blackjack_protocol.view.phrases import LINK_BACK, LINK_LOST, after_reshuffle, says
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.steps import Step, steps_of
from blackjack_protocol.view.table import view_of
from blackjack_protocol.wire.names import web_address
from blackjack_protocol.wire.scenes import Prompt

from ...coach.coach import Coach
from ...library.addresses import is_loopback
from ...library.client import Table
from ...library.updates import Chat, Committed, LinkChanged, Resynced, Update
from ..primer import Primer
from ..seat import leave, switch_hints
from ..stakes import SideOdds, how_to_stake, last_stake
from .draw import palette
from .draw.rows import stable_width
from .draw.shown import Note, Shown
from .input import Request

_MOST_BEHIND = 8.0
_ANSWERED_ONCE = ("move", "bet", "rebuy")
_NOTES_KEPT = 300
_STYLES = dict.fromkeys((e.Settled, e.NightEnded), palette.PLAIN) | dict.fromkeys(get_args(e.HostEvent), palette.CHAT)
"""A host's act stays in view as long as chat does."""


class Pacer:
    """Lets a commit's steps out one at a time, without a clock of its own."""

    def __init__(self, me: str) -> None:
        self._me = me
        self._waiting: deque[Step] = deque()
        self._cards_changed_at = 0.0

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def add(self, update: Committed | Resynced) -> None:
        self._waiting += (
            steps_of(update.before, update.commit) if isinstance(update, Committed) else [Step(update.state)]
        )

    def due(self, now: float, *, hurry: bool = False) -> Iterator[Step]:
        while self._waiting and (hurry or not self.wait(now)):
            step = self._waiting.popleft()
            if step.moves_cards:
                self._cards_changed_at = now
            yield step

    def wait(self, now: float) -> float:
        """The seconds until the next step is due."""
        if not self._waiting or sum(step.pause_for(self._me) for step in self._waiting) > _MOST_BEHIND:
            return 0
        return max(self._cards_changed_at + self._waiting[0].pause_for(self._me) - now, 0)


def clock_presses(latest: State, me: str, now: int) -> bool:
    """Whether pacing would cost the player time: any of a turn, or more than a third of the betting."""
    seat = latest.seat_of(me)
    if seat is None or latest.deadline is None:
        return False
    if latest.turn:
        return latest.turn.seat == seat.seat
    return seat in awaited(latest) and latest.deadline - now < latest.rules.bet_seconds * 1000 * 2 / 3


class TableModel:
    """Others read its fields. Only its own methods write them."""

    def __init__(self, table: Table, coach: Coach, *, animated: bool, sit: bool, notes: Sequence[Words] = ()) -> None:
        """`notes` were printed before the screen covered them. They stay above the prompt until the first answer."""
        self.table, self.coach, self.animated = table, coach, animated
        self.me = table.client.player
        self.state = table.state
        """The table as it is shown, which is behind `table.state` while cards are being revealed."""
        self.pacer = Pacer(self.me)
        self.online = True
        self.last_bet = last_stake(self.state, self.me)
        self.odds, self._primer = SideOdds(table), Primer()
        self.answering: Prompt | None = None
        self.speakers: dict[str, Person] = {}
        """The latest few, whom a host may want to kick."""
        self.warnings: list[str] = []
        """The verdict on each shoe that failed its check."""
        self._shoe_checked = False
        self._notes: deque[Note] = deque(maxlen=_NOTES_KEPT)
        self._animation_note: Note | None = None
        self._remark, self._correction = "", sentences(*notes)
        self._remarked_at: object = None
        self._takes_part = False
        """False while only watching. Any seat of the player's is then another terminal's, and not ours to give up."""
        coach.change_table()
        welcome = tr("Welcome to table {table}. Press ? for the keys and the rules.", table=table.name)
        self.note(sentences(welcome, not is_loopback(table.invite) and tr("Press i for a QR code.")))
        self.arrive(sit=sit)

    @property
    def prompt(self) -> Prompt:
        prompt = prompt_for(self.state, self.me)
        if self.asks_count:
            return Prompt("wait")
        if prompt == self.answering:
            return Prompt("wait", "" if self.online else tr("Your answer will be sent when the server is back."))
        return Prompt("wait") if self.pacer.behind and prompt.kind in _ANSWERED_ONCE else prompt

    @property
    def asks_count(self) -> bool:
        """Whether the question of the count stands before the bet."""
        count = self.coach.count
        betting = count and not self.pacer.behind and prompt_for(self.state, self.me).kind == "bet"
        return bool(count and betting and count.asks(self.state))

    def shown(self) -> Shown:
        prompt = self.prompt
        return Shown(
            self.table.name,
            web_address(self.table.invite),
            self.me,
            self.state,
            view_of(self.state),
            prompt,
            self._notes,
            self.coach.advice_for(prompt.number) if prompt.kind == "move" else None,
            self._correction,
            self._remark if self._remarked_at == self._situation else "",
            self.last_bet,
            self._shoe_checked,
            self._guidance(prompt),
        )

    def _guidance(self, prompt: Prompt) -> list[str]:
        stakes = [*self.odds.lines(self.state), *how_to_stake(self.state.rules)] if prompt.kind == "bet" else []
        return [*self._primer.lines(prompt), *stakes]

    @property
    def _situation(self) -> object:
        """All that a refusal can be about. A remark goes when this changes."""
        state = self.table.state
        seats = [seat.player for seat in state.seats]
        return state.round, state.rules, state.host, state.locked, state.paused, state.kicked, seats

    def note(self, text: Words, style: Style = palette.GREY) -> None:
        self._notes.append(Note(stable_width(str(text)), style))

    def remark(self, words: str) -> None:
        """Say, beside the prompt, why the last thing that the player tried did not work."""
        self._remark, self._remarked_at = words, self._situation

    def receive(self, update: Update) -> None:
        match update:
            case Committed():
                self._correction = self.coach.follow(update) or self._correction
                self.pacer.add(update)
            case Resynced():
                self.pacer.add(update)
            case Chat():
                self.note(says(update.label, update.text), palette.CHAT)
                earlier = [person for person in self.speakers.values() if person.player != update.player]
                self.speakers = {one.player: one for one in (Person(update.player, update.name), *earlier[:9])}
            case LinkChanged():
                self.online = update.online
                self.note(LINK_BACK if update.online else LINK_LOST)
            case _:
                assert_never(update)

    def advance(self, now: float, *, skip: bool = False) -> None:
        """Show whatever is due."""
        hurry = skip or not self.animated or clock_presses(self.table.state, self.me, self.table.client.now())
        for step in self.pacer.due(now, hurry=hurry):
            self.state, self.last_bet = step.state, last_stake(step.state, self.me, self.last_bet)
            if step.event:
                self._narrate(step.before, step.event)

    def _narrate(self, before: State, event: e.Event) -> None:
        match event:
            case e.ShoeRetired() if not shoe_was_fair(before, event):
                self.warnings.append(shoe_verdict(before, event))
                self.note(self.warnings[-1], palette.LOST)
                return
            case e.ShoeRetired():
                self._shoe_checked = True
            case e.Left(reason="idle") if before.seat(event.seat).player == self.me:
                self._correction = tr("You were idle, so a newcomer got your seat. Your funds are kept.")
        for text in narrate_event(before, event, self.state, self.me):
            self.note(text, _STYLES.get(type(event), palette.GREY))

    def switch_animation(self, *, undo: bool = False) -> None:
        """With `undo`, the last switch is taken back with its line in the feed."""
        self.animated = not self.animated
        if not undo:
            self.note(tr("Animation is on.") if self.animated else tr("Animation is off."), palette.PLAIN)
            self._animation_note = self._notes[-1]
        elif self._notes[-1] is self._animation_note:
            self._notes.pop()

    async def switch_hints(self) -> None:
        self._correction = ""
        self.note(switch_hints(self.coach), palette.PLAIN)
        if self.coach.due(self.table):
            await self.coach.ask(self.table)

    def answer(self, prompt: Prompt, request: Request) -> Request:
        """Close the prompt at once, before the next key of a burst. Returns the request, made to open it again."""
        self.answering, self._correction, self._takes_part = prompt, "", True
        self._primer.answered(prompt)

        async def send() -> None:
            try:
                await request()
            finally:
                if self.answering is prompt:
                    self.answering = None

        return send

    async def reshuffle(self) -> None:
        await self.table.reshuffle()
        self.note(after_reshuffle(self.table.state), palette.PLAIN)

    async def get_up(self) -> None:
        seat = self.table.seat
        if seat and self.table.state.phase == "playing" and any(hand.status == "open" for hand in seat.hands):
            raise BadInput(lazy_tr("Play your hand first. Then w gives up your seat."))
        await self.table.leave()

    def arrive(self, *, sit: bool) -> None:
        self._takes_part |= sit
        full = sit and not (
            self.table.seat or self.table.promised or self.state.locked or is_kicked(self.state, self.me)
        )
        self.remark(tr("Every seat is taken, so you are watching. Press j when one is free.") if full else "")

    async def depart(self) -> list[str]:
        """Give up the seat, and return what to tell the player."""
        farewell = await leave(self.table) if self._takes_part else None
        # Leaving may settle a hand. That commit has arrived, and belongs in the tally.
        with contextlib.suppress(TimeoutError, BlackjackError):
            async with asyncio.timeout(0):
                async for update in self.table:
                    self.receive(update)
        self.advance(0, skip=True)
        return [farewell] if farewell else []
