"""A chat's language, and the command menu in each."""

import asyncio
import contextlib
from functools import partial
from zlib import crc32

from telegram.error import TelegramError

from blackjack_protocol import BadInput, BlackjackError, Refusal
from blackjack_protocol.errors import quoted
from blackjack_protocol.text import lazy_tr, speaking, tr
from blackjack_protocol.text.languages import TAGS, language_for, own_name, tag_for

from ..botapi.polling import retry
from ..botapi.updates import User
from ..render.keyboard import menu
from .hosting import decides
from .notes import Note
from .room import Room
from .rooms import Rooms
from .services import Services
from .typed import MENU

_NOT_YOURS = lazy_tr("Only the table's host or an admin of this group can change its language.")


def follow_user(room: Room, user: User) -> None:
    """Telegram leaves the code out at times, which changes nothing."""
    if room.binding.chat == user.id and user.language_code and not room.binding.lang_chosen:
        room.binding.lang = tag_for(user.language_code) or "en"


async def choose(rooms: Rooms, room: Room, user: User, typed: str) -> str:
    names = {own_name(tag): tag for tag in TAGS}
    if not typed:
        choices = menu({name: f"/language {tag}" for name, tag in names.items()})
        room.notes.add(Note(tr("Which language shall I use here?"), choices))
        return ""
    tag = next((tag for name, tag in names.items() if name.casefold() == typed.casefold()), tag_for(typed))
    if not tag:
        raise BadInput(lazy_tr("{typed} is none of my languages. Send /language to see them.", typed=quoted(typed)))
    state = (await room.table()).state if room.binding.is_group and room.binding.table else None
    others = state and set(room.binding.seated_users(state).values()) - {user.id}
    if others and not await decides(room, user):
        raise Refusal("not_allowed", _NOT_YOURS)
    for topic in {room, *rooms.of_chat(room.binding.chat)}:
        topic.binding.lang, topic.binding.lang_chosen = tag, True
        room.services.store.save(topic.binding)
    rooms.tasks.spawn(_set_menu(room.services, _menu_in(tag), chat=room.binding.chat))
    if room.watched:
        with contextlib.suppress(BlackjackError):
            await room.table()
    with speaking(room.binding.language):
        return tr("Language: {name}.", name=own_name(tag))


async def set_menus(services: Services) -> None:
    """A few of these calls earn a wait of minutes, so a language's menu is sent only when it has changed."""
    english = _menu_in("en")
    await _set_menu(services, english)
    for tag in TAGS:
        commands = await asyncio.to_thread(_menu_in, tag)  # A language's first use is slow.
        key = f"menu {services.api.bot_id} {tag} {crc32(repr(commands).encode())}"
        if commands != english and not services.store.has_seen(key):
            await _set_menu(services, commands, lang=tag)
            services.store.first_sight([key])


def _menu_in(tag: str) -> dict[str, str]:
    with speaking(language_for(tag)):
        return {command: str(about) for command, about in MENU.items()}


async def _set_menu(services: Services, commands: dict[str, str], *, lang: str | None = None, chat: int = 0) -> None:
    with contextlib.suppress(BlackjackError, TelegramError):  # Polling reports a refused token.
        call = partial(services.api.set_menu, commands, lang=lang, chat=chat)
        await (call() if chat else retry(services.api, services.timings, call))
