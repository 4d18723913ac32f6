"""Who outranks the host at a chat's own table: a group's admins, or a private chat's one user."""

import contextlib
from collections.abc import AsyncIterator

from blackjack_protocol import Refusal, State
from blackjack_protocol.events import Person
from blackjack_protocol.game.hosting import is_admin, is_kicked

from ...library.client import Table
from ..binding import Binding
from ..botapi.updates import ANONYMOUS
from .services import BRIDGE, Players, Services

_MOST_ADMINS = 60


class Standing:
    """Its methods take the table as the chat watches it, and are called with the room's lock held."""

    def __init__(self, services: Services, binding: Binding, players: Players) -> None:
        self._services, self._binding, self._players = services, binding, players
        self.unsaid: list[str] = []
        """The players to whom the crown is about to pass only for the sake of one act, in order."""

    async def chats_admins(self) -> set[int]:
        """Telegram is asked each time, since it tells of a demotion only to a bot that is an admin itself."""
        binding = self._binding
        people = await self._services.api.admins(binding.chat) if binding.is_group else {binding.chat}
        return people | {ANONYMOUS, BRIDGE}

    async def name_admins(self, watched: Table, acting: int | None = None) -> State:
        """Tell the table of the admins who play or act there. The others' names stay out of its log."""
        if not self._binding.at_own_table:
            return watched.state
        known = {person.player: person for person in watched.state.admins}
        users = {self._services.player(user): user for user in sorted(await self.chats_admins())}
        admins = [
            known.get(player) or Person(player, self._name(watched.state, player, user))
            for player, user in users.items()
            if player in known or user == acting or user in self._binding.members
        ][:_MOST_ADMINS]
        if set(admins) == set(known.values()):
            return watched.state
        opener = await self._players.caught_up(watched, BRIDGE)
        await opener.set_admins(admins)
        for admin in admins:
            self._binding.pardon(admin.player)
        state = opener.state
        if state.host in known and not is_admin(state, state.host):  # The host has been demoted.
            for user in [users[one.player] for one in admins if users[one.player] not in (ANONYMOUS, BRIDGE)][:1]:
                heir = await self._players.caught_up(opener, user)
                await heir.host("hand_over", player=heir.client.player)
                return heir.state
        return state

    @contextlib.asynccontextmanager
    async def as_host(self, watched: Table, user: int) -> AsyncIterator[Table]:
        """The user's own connection, with the crown if they are an admin. The host gets it back afterwards."""
        state, me = await self.name_admins(watched, user), self._services.player(user)
        own = await self._players.caught_up(watched, user)
        if state.host == me or not is_admin(state, me):
            yield own
            return
        await self._pass_crown(own, me)
        try:
            yield own
        finally:
            heir = self._heir(own.state, state.host, user)
            if heir and own.state.host == me:
                with contextlib.suppress(Refusal):
                    await self._pass_crown(own, heir)

    def _heir(self, state: State, former: str, user: int) -> str | None:
        """Where the host is gone, an admin keeps the crown, and a stand-in gives it to someone who has a seat."""
        stand_ins = map(self._services.player, (ANONYMOUS, BRIDGE))
        if former and former not in stand_ins and not is_kicked(state, former):
            return former
        people = (seat.player for seat in state.seats if not (seat.bot or seat.leaving))
        return next(people, None) if user in (ANONYMOUS, BRIDGE) else None

    async def _pass_crown(self, own: Table, to: str) -> None:
        self.unsaid.append(to)
        try:
            await own.host("hand_over", player=to)
        except Refusal:
            self.unsaid.remove(to)
            raise

    def _name(self, state: State, player: str, user: int) -> str:
        return seat.name if (seat := state.seat_of(player)) else self._players.name(user)
