"""Players who do not answer: one reminder in a turn, and no wait for their next bet once they have timed out."""

from collections.abc import Callable

from blackjack_protocol import Commit, State
from blackjack_protocol.events import Declined, Insured, Stood
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.text import sentences, tr
from blackjack_protocol.view.prompt import question
from blackjack_protocol.view.scene import scene_of

from ..binding import Binding
from ..markup import named
from ..render.keyboard import move_rows
from ..tasks import Timer
from .notes import Note, Notes
from .services import Services
from .table_message import TableMessage

_BURIED_UNDER = 3


class SlowPlayers:
    """`repost` sends the table again, at the foot of the chat."""

    def __init__(
        self, services: Services, binding: Binding, message: TableMessage, notes: Notes, repost: Callable[[], None]
    ) -> None:
        self._services, self._binding, self._message, self._notes = services, binding, message, notes
        self._repost = repost
        self._timer = Timer(self._remind)
        self._state = State()
        self._reminders: list[int] = []
        self._absent: set[str] = set()

    def follow(self, state: State) -> None:
        before, self._state = self._state.turn, state
        turn = state.turn
        if not (turn and before and turn.turn == before.turn):
            while self._reminders:
                self._message.outdate(self._reminders.pop())
        if not turn or state.paused or not (turn.deadline or self._binding.is_group):
            self._timer.cancel()
        elif turn != before:
            self._timer.set(min(self._services.timings.nudge, state.rules.turn_seconds / 2))

    def note_time_outs(self, before: State, commit: Commit) -> None:
        for event in commit.events:
            if isinstance(event, Stood | Insured | Declined) and event.timed_out:
                self._absent.add(before.seat(event.seat).player)

    def is_back(self, player: str) -> None:
        self._absent.discard(player)

    def in_the_way(self, state: State) -> list[int]:
        """The users who timed out, have done nothing since, and for whose bets the deal now waits."""
        if not (self._absent and state.bet_deadline):
            return []
        users, self._absent = self._binding.seated_users(state), self._absent & {seat.player for seat in state.seats}
        return [users[seat.player] for seat in awaited(state) if seat.player in self._absent and seat.player in users]

    def stop(self) -> None:
        self._timer.cancel()
        self._state = State()

    def _remind(self) -> None:
        state, binding, turn = self._state, self._binding, self._state.turn
        if not turn or turn.turn == binding.nudged_turn:
            return
        scene = scene_of(state)
        seat = next(seat for seat in scene.seats if seat.to_play)
        if not (user := binding.seated_users(state).get(seat.player)):
            return
        binding.nudged_turn = turn.turn
        self._services.store.save(binding)
        if self._message.messages_since >= _BURIED_UNDER:
            self._repost()
            return
        # In privacy mode the bot sees no chatter, so the table may be out of sight all the same.
        cards = tr("You have {hand}, and the dealer {dealer}.", hand=seat.hands[turn.hand], dealer=scene.dealer)
        text = sentences(tr("{name}, it is your turn.", name=named(seat.name, user)), cards, question(state, turn))
        buttons = move_rows(binding.table or "", state.rules, turn.moves, turn.turn)
        self._notes.add(Note(text, buttons, sent=self._reminders.append))
