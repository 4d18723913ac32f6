"""One stay at one table: what has been shown of it so far, and what the player is in the middle of."""

from typing import assert_never

from blackjack_protocol import events as e
from blackjack_protocol.narration import shoe_verdict
from blackjack_protocol.shuffle import shoe_was_fair

from ...library.table import Table
from ...library.updates import Chat, Committed, LinkChanged, Resynced, Update
from .coach import Coach
from .draw import palette
from .journal import Journal
from .pacing import Frame, Pacer, clock_presses
from .prompt import Prompt, prompt_for

FULL = "Every seat is taken, so you are watching. Press j when one is free."

_ANSWERED_ONCE = ("move", "bet", "rebuy")


class TableModel:
    def __init__(self, table: Table, coach: Coach, *, animated: bool, takes_part: bool) -> None:
        self.table, self.coach, self.animated = table, coach, animated
        self.me = table.client.player
        self.state = table.state
        """The table as it is shown, which is behind `table.state` while cards are being revealed."""
        self.pacer = Pacer(self.me)
        self.journal = Journal(self.me)
        self.journal.add(f"Welcome to table {table.name}. Press ? for the keys and the rules.")
        self.takes_part = takes_part
        """False while only watching. Any seat of the player's is then another terminal's, and not ours to give up."""
        self.online = True
        self.typed = ""
        self.last_bet = table.seat.bet if table.seat else 0
        self.remark = FULL if takes_part and not table.seat else ""
        """Why the last thing that the player tried did not work."""
        self.answering: Prompt | None = None
        self.shoe_checked = False
        self.warnings: list[str] = []
        """The verdict on each shoe that failed its check."""

    @property
    def prompt(self) -> Prompt:
        prompt = prompt_for(self.state, self.me)
        if prompt == self.answering:
            return Prompt("wait", "" if self.online else "Your answer will be sent when the server is back.")
        return Prompt("wait") if self.pacer.behind and prompt.kind in _ANSWERED_ONCE else prompt

    def hear(self, update: Update) -> None:
        match update:
            case Committed():
                self.coach.follow(update)
                self.pacer.add(update)
            case Resynced():
                self.pacer.add(update)
            case Chat():
                self.journal.hear(update)
            case LinkChanged():
                self.online = update.online
                self.journal.add("Connected again." if update.online else "The server is not answering.")
            case _:
                assert_never(update)

    def advance(self, now: float, *, skip: bool = False) -> None:
        """Show whatever is due."""
        hurry = skip or not self.animated or clock_presses(self.table.state, self.me, self.table.client.now())
        for frame in self.pacer.due(now, hurry=hurry):
            self.state = frame.state
            if frame.event:
                self._note(frame, frame.event)

    def _note(self, frame: Frame, event: e.Event) -> None:
        mine = frame.before.seat_of(self.me)
        match event:
            case e.ShoeRetired() if not shoe_was_fair(frame.before, event):
                self.warnings.append(shoe_verdict(frame.before, event))
                self.journal.add(self.warnings[-1], palette.LOST)
                return
            case e.ShoeRetired():
                self.shoe_checked = True
            case e.BetPlaced() if mine and event.seat == mine.seat:
                self.last_bet = event.amount
            case e.Left() if mine and event.seat == mine.seat and event.reason == "idle":
                self.remark = "You were idle, so a newcomer got your seat. Your funds are kept."
        self.journal.tell(frame.before, event, frame.state)
