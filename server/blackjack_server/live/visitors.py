"""Who is at a table without being in its log: the watchers, and those who have spoken lately."""

import asyncio
import contextlib
import secrets

import msgspec
from msgspec import Struct

from blackjack_protocol import State
from blackjack_protocol.game.people import meant_by, present, speaker_label
from blackjack_protocol.game.state import Person
from blackjack_protocol.wire.replies import Said
from blackjack_protocol.wire.requests import UNREADABLE, Say

from ..game import Game, Player
from ..store import Notices, StoreUnavailable
from .watchers import Watchers

ASK_SECONDS = 1.5
_MOST_SPEAKERS = 200
_MOST_FOUND = 8


class Spoken(Struct, tag="spoken"):
    """A line of chat, said when the table was at commit `seq`. Each server labels it in its readers' languages."""

    seq: int
    speaker: Person
    text: str


class _Who(Struct, tag="who"):
    """One server asks the others whom they know by this name or id."""

    ask: str
    text: str


class _Here(Struct, tag="here"):
    ask: str
    people: list[Person]


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Spoken | _Who | _Here).decode


class Visitors:
    __slots__ = ("_asked", "_notices", "_speakers", "_table", "_watchers")

    def __init__(self, table: str, watchers: Watchers, notices: Notices) -> None:
        self._table, self._watchers, self._notices = table, watchers, notices
        self._speakers: dict[str, Person] = {}
        self._asked: dict[str, asyncio.Event] = {}

    async def say(self, game: Game, player: Player, request: Say) -> None:
        spoken = Spoken(game.seq, Person(*player), request.text)
        self.relay(game.state, spoken)
        await self.tell(_encode(spoken))

    def relay(self, state: State, spoken: Spoken) -> None:
        speaker = spoken.speaker

        def said() -> Said:
            label = speaker_label(state, speaker, self._speakers.values())
            return Said(
                self._table, speaker.player, speaker.name, spoken.text, None if label == speaker.name else label
            )

        self._watchers.broadcast(said)
        self._remember(speaker)

    def heard(self, message: bytes) -> Spoken | bytes | None:
        """Take in a message from another server. Returns chat to `relay`, or what to `tell` them in answer."""
        try:
            news = _decode(message)
        except UNREADABLE:
            return None
        if isinstance(news, Spoken):
            return news
        if isinstance(news, _Who):
            if found := meant_by(news.text, State(), self.known()):
                return _encode(_Here(news.ask, found[:_MOST_FOUND]))
        elif answered := self._asked.get(news.ask):
            for person in news.people:
                self._remember(person)
            answered.set()
        return None

    async def tell(self, message: bytes) -> None:
        with contextlib.suppress(StoreUnavailable):
            await self._notices.tell(self._table, message)

    async def ask_around(self, text: str, state: State) -> None:
        """If `text` fits nobody who is present here, get to know whom another server knows by it."""
        if meant_by(text, state, [*present(state, self.known()), *state.kicked]):
            return
        ask = secrets.token_hex(8)
        answered = self._asked[ask] = asyncio.Event()
        try:
            with contextlib.suppress(TimeoutError, StoreUnavailable):
                await self._notices.follow(self._table)
                await self._notices.tell(self._table, _encode(_Who(ask, text)))
                async with asyncio.timeout(ASK_SECONDS):
                    await answered.wait()
        finally:
            del self._asked[ask]

    def known(self) -> list[Person]:
        return [*(Person(*peer.player) for peer in self._watchers), *self._speakers.values()]

    def _remember(self, person: Person) -> None:
        self._speakers.pop(person.player, None)
        self._speakers[person.player] = person
        if len(self._speakers) > _MOST_SPEAKERS:
            del self._speakers[next(iter(self._speakers))]
