"""Finding the players of a store, for the operator."""

import contextlib
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import quoted
from blackjack_protocol.game.bots import HOUSE_BOTS
from blackjack_protocol.text.names import likeness, printable, shown_name
from blackjack_protocol.wire.mini_app import user_token
from blackjack_protocol.wire.names import derived_token, player_id
from blackjack_server.store import DamagedLog, Rewritten, Store
from blackjack_server.store.people import entries_of, names_in
from blackjack_server.store.rounds import commit_of

from ..library.tokens import kept_secret
from ..machine.files import home

SHORT_ID = 8
LEAST_ID = 6


@dataclass
class Player:
    id: str
    names: dict[str, None] = field(default_factory=dict)
    """In the order in which they came."""
    tables: dict[str, int] = field(default_factory=dict)
    """When each table's log last named the player."""

    @property
    def seen_at(self) -> int:
        return max(self.tables.values(), default=0)

    @property
    def called(self) -> str:
        return ", ".join(map(shown_name, self.names))

    def __str__(self) -> str:
        return f"{self.called} ({printable(self.id[:SHORT_ID])})" if self.names else self.id


async def everyone(store: Store) -> list[Player]:
    """All whom any log names, the latest first. It reads every log, and says which it could not."""
    players: dict[str, Player] = {}
    for table in await store.directory.names():
        latest = {}
        try:
            async for entry in entries_of(store.commits, table):
                for player, name in names_in(entry):
                    (players.get(player) or players.setdefault(player, Player(player))).names[name] = None
                    latest[player] = entry
        except (DamagedLog, Rewritten) as error:
            print(printable(f"Table '{table}' was not searched to its end: {error}"), file=sys.stderr)
        for player, entry in latest.items():
            players[player].tables[table] = 0
            with contextlib.suppress(DamagedLog):
                players[player].tables[table] = commit_of(entry.commit).at
    return sorted((p for p in players.values() if p.id not in HOUSE_BOTS), key=lambda player: -player.seen_at)


def matching(players: list[Player], text: str, location: str | Path, *, whole: bool = False) -> list[Player]:
    """By a name or, unless it must be `whole`, a part of one; by an id's start; or by a chat or Telegram user's id."""
    like, users = likeness(text), _players_of_user(text, location)

    def fits(player: Player) -> bool:
        by_name = like and any(like == name or (like in name and not whole) for name in map(likeness, player.names))
        return bool(by_name) or player.id in users or (len(text) >= LEAST_ID and player.id.startswith(text.lower()))

    return list(filter(fits, players))


async def one_player(store: Store, text: str, location: str | Path) -> Player:
    """A whole id needs no log to name it, since a watcher is in none."""
    players = await everyone(store)
    if re.fullmatch("[0-9a-fA-F]{32}", text):
        return next((player for player in players if player.id == text.lower()), Player(text.lower()))
    found = matching(players, text, location, whole=True)
    if not found:
        raise BadInput(f"Nobody in {store.description} is {quoted(text)}. 'blackjack players TEXT' searches.")
    if found[1:]:
        raise BadInput(f"{quoted(text)} could be {'; '.join(map(str, found[:7]))}. Give the id.")
    return found[0]


def _players_of_user(text: str, location: str | Path) -> set[str]:
    """Such a user's player follows from a secret, which this finds if `chat` or the bridge ran on this machine."""
    user, tokens = text.removeprefix("user:"), []
    for path in (home() / "tokens").glob("*chat-users-*.token"):
        with contextlib.suppress(BlackjackError):
            tokens.append(derived_token(kept_secret(path), user))
    for folder in {home(), location} if user.isascii() and user.isdigit() and len(user) < 20 else ():
        if isinstance(folder, Path) and (path := folder / "telegram" / "secret").exists():
            with contextlib.suppress(BlackjackError):
                tokens.append(user_token(kept_secret(path), int(user)))
    return set(map(player_id, tokens))
