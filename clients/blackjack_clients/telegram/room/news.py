"""What a chat is told that its table message cannot show: time-outs, the host's acts, talk and the night's end."""

from blackjack_protocol import events as e
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.view.closing import closing_of
from blackjack_protocol.view.hosting import tell_act
from blackjack_protocol.view.narration import narrate_event

from ...library.updates import Chat, Committed
from ..binding import Binding
from ..markup import bold, code, named
from ..render.canvas import drawn
from ..render.closing import closing_caption, draw_closing
from .notes import Note, Notes


class News:
    def __init__(self, binding: Binding, notes: Notes, unsaid: list[str]) -> None:
        """`unsaid` has the players whose next taking of the crown is no news."""
        self._binding, self._notes, self._unsaid = binding, notes, unsaid
        self.own_talk: set[tuple[str, str]] = set()
        """What has been said from this chat and not yet heard back, by player and text."""

    def hear(self, chat: Chat) -> None:
        if (chat.player, chat.text) in self.own_talk:
            return self.own_talk.remove((chat.player, chat.text))
        # In code, Telegram makes no link, mention or command of a stranger's words.
        return self._notes.talk(f"💬 {bold(named(chat.label))}: {code(chat.text)}")

    async def tell(self, update: Committed) -> None:
        binding, skipped = self._binding, False
        concerned = binding.at_own_table or binding.seated_users(update.before)
        for before, event, after in transitions(update.before, update.commit) if concerned else ():
            if isinstance(event, e.Stood | e.Insured | e.Declined):
                if event.timed_out and not skipped and binding.anyone_playing(before):
                    self._notes.add(f"⏰ {named(narrate_event(before, event, after)[0])}")
            elif isinstance(event, e.HandedOver) and event.player in self._unsaid:
                self._unsaid.remove(event.player)
            elif isinstance(event, e.HostEvent):
                skipped = isinstance(event, e.Skipped)
                self._notes.add(f"👑 {named(tell_act(before, event, after, None))}")
            elif isinstance(event, e.NightEnded):
                closing = closing_of(event)
                self._notes.add(Note(closing_caption(closing), picture=await drawn(draw_closing, closing)))
