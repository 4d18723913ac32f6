"""A chat's one table message, edited in place and fresh each round."""

import dataclasses

from telegram.error import BadRequest

from blackjack_protocol.text import lazy_tr, speaking

from ..binding import Binding
from ..botapi.outbox import Priority
from ..render.canvas import drawn
from ..render.image import draw_table
from ..render.message import Content
from .notes import Notes
from .services import Services

_MOST_ROUNDS = 3
_MOST_OUTDATED = 20
_NO_PHOTOS = lazy_tr("I may not send photos here, and the table is one. Ask an admin to allow them, then send /play.")


class TableMessage:
    def __init__(self, services: Services, binding: Binding, notes: Notes) -> None:
        self._services, self._binding, self._notes = services, binding, notes
        self._unsent: list[Content] = []
        """The latest unsent content of each round, so that a result is seen even if the next deal follows at once."""
        self._sending = False
        self._afresh = False
        self.messages_since = 0
        """How many messages the chat has been seen to send below it."""

    def show(self, content: Content, *, afresh: bool = False) -> None:
        """With `afresh`, in a new message at the foot of the chat."""
        earlier = [old for old in self._unsent if old.scene.round < content.scene.round and not old.for_onlookers]
        self._unsent = [content] if afresh else [*earlier, content][-_MOST_ROUNDS:]
        self._afresh |= afresh
        shown = self._binding.shown
        if shown and shown.digest == content.digest and not (earlier or self._afresh or self._sending):
            self._unsent = []
        self._post_pending()

    def outdate(self, message: int) -> None:
        """Take a message's buttons away in the next lull. Those that never get one are harmless."""
        self._binding.outdated = [*self._binding.outdated, message][-_MOST_OUTDATED:]
        self._post_pending()

    def withdraw(self) -> None:
        """Send no more of the table, until it is shown again."""
        self._unsent = []
        if shown := self._binding.shown:
            self._binding.shown = None
            self.outdate(shown.message)
        self._services.store.save(self._binding)

    def _post_pending(self) -> None:
        if self._unsent:
            self._notes.post(self._send_content)
        if self._binding.outdated:
            self._notes.post(self._remove_buttons, Priority.TIDYING)

    async def _send_content(self) -> None:
        if not self._unsent:
            return
        content = self._unsent[0]
        afresh, self._afresh, self._sending = self._afresh, False, True
        try:
            done = await self._deliver(
                dataclasses.replace(content, keyboard=()) if self._unsent[1:] else content, afresh
            )
        except BadRequest as error:
            self._unsent = []
            if "rights" in error.message:
                self._notes.add(_NO_PHOTOS)
            raise
        except BaseException:
            self._afresh |= afresh
            raise
        finally:
            self._sending = False
        if done:
            self._unsent = [other for other in self._unsent if other is not content]
        self._services.store.save(self._binding)
        self._post_pending()

    async def _deliver(self, content: Content, afresh: bool) -> bool:
        """False if the message has been deleted, so that the content needs another turn in the queue."""
        api, binding, shown = self._services.api, self._binding, self._binding.shown
        if content.for_onlookers and not (shown or afresh):
            return True
        with speaking(binding.language):
            jpeg = await drawn(draw_table, content.scene)
        if shown and not afresh and (content.for_onlookers or shown.round == content.scene.round):
            try:
                await api.edit_photo(binding.chat, message := shown.message, jpeg, content.caption, content.keyboard)
            except BadRequest:
                binding.shown = None
                return False
        else:
            message = await api.send(binding.chat, binding.topic, content.caption, content.keyboard, jpeg)
            self.messages_since = 0
            if shown and shown.has_buttons:
                self.outdate(shown.message)
        binding.shown = content.shown_in(message)
        return True

    async def _remove_buttons(self) -> None:
        if outdated := self._binding.outdated:
            await self._services.api.remove_buttons(self._binding.chat, message := outdated[-1])
            self._binding.outdated = [other for other in self._binding.outdated if other != message]
            self._services.store.save(self._binding)
            self._post_pending()
