"""Every call that the bridge makes to the Bot API."""

import contextlib
import re
import warnings
from collections.abc import Mapping, Sequence
from datetime import timedelta
from functools import partial
from typing import TypeVar
from urllib.parse import urlsplit

import msgspec
from telegram import (
    Bot,
    BotCommandScopeChat,
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputFile,
    InputMediaPhoto,
    LinkPreviewOptions,
)
from telegram.error import BadRequest, RetryAfter, TelegramError

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.text.names import trimmed

from ..markup import as_html
from ..tasks import logger
from .transport import Transport
from .updates import KINDS, ChatMember, Update

T = TypeVar("T")

Buttons = Sequence[Sequence[tuple[str, str]]]
"""Rows of labels, each with its data or an https link."""

NEW_TOKEN = "Copy it from @BotFather into TELEGRAM_BOT_TOKEN."


def bot_token(text: str) -> str:
    token = trimmed(text).strip("'\"").removeprefix("bot")
    if not re.fullmatch(r"[0-9]+:[\w-]+", token, re.ASCII):
        cause = "That is no bot token: one looks like 123456:ABC-def." if token else "The bot needs its token."
        raise BadInput(f"{cause} {NEW_TOKEN}")
    return token


def api_origin(text: str) -> str:
    with contextlib.suppress(ValueError):
        parts = urlsplit(text.strip())
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and "@" not in text:
            return f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/bot')}"
    raise BadInput("--api-url takes the Bot API's origin, such as http://127.0.0.1:8081.")


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


class BotApi:
    """Methods raise the library's errors. Their text may hold the token, so it is shown only through `describe`."""

    def __init__(self, origin: str, token: str, timeout: float) -> None:
        warnings.filterwarnings("ignore", "Please use 'Bot.get|.*attribute `retry_after` will be")
        self.username = ""
        self.usernames: set[str] = set()
        """In lower case, with any that the bot has beside its main one."""
        self.has_mini_app = False
        self.bot_id, _, self._secret = token.partition(":")
        self._timeout = timeout
        self._http = Transport(origin, timeout)
        self._bot = Bot(token, f"{origin}/bot", request=self._http, get_updates_request=self._http)
        self._answer_url = f"{self._bot.base_url}/answerCallbackQuery"

    def describe(self, error: object) -> str:
        return str(error).replace(self._secret, "<token>")

    async def close(self) -> None:
        await self._http.shutdown()

    async def introduce(self) -> None:
        me = await self._bot.get_me()
        self.username, self.has_mini_app = me.username or "", bool(me.has_main_web_app)
        self.usernames = {self.username.lower()}
        with contextlib.suppress(TelegramError):
            about = await self._bot.do_api_request("getChat", {"chat_id": me.id})
            self.usernames |= {name.lower() for name in about.get("active_usernames", ())}

    async def set_menu(self, commands: Mapping[str, str], *, lang: str | None = None, chat: int = 0) -> None:
        """For everyone, or for the users whose Telegram is in `lang`, or for one `chat`."""
        try:
            await self._bot.set_my_commands(list(commands.items()), BotCommandScopeChat(chat) if chat else None, lang)
        except BadRequest as error:
            logger.warning("Telegram refused the command menu: %s. Typed commands still work.", error)

    async def has_webhook(self) -> bool:
        return bool((await self._bot.get_webhook_info()).url)

    async def delete_webhook(self) -> None:
        await self._bot.delete_webhook()

    async def member(self, chat: int, user: int) -> ChatMember:
        return await self._ask("getChatMember", ChatMember, chat_id=chat, user_id=user)

    async def admins(self, chat: int) -> set[int]:
        found = await self._ask("getChatAdministrators", list[ChatMember], chat_id=chat)
        return {admin.user.id for admin in found if admin.user}

    async def _ask(self, method: str, answer: type[T], **fields: int) -> T:
        """Raises `BlackjackError` if Telegram does not say."""
        try:
            return msgspec.convert(await self._bot.do_api_request(method, fields), answer)
        except (TelegramError, msgspec.ValidationError):
            raise BlackjackError(lazy_tr("Telegram did not say what you may do in this group. Try again.")) from None

    async def updates(self, offset: int | None, wait: int) -> list[Update]:
        """Each is decoded by itself, since `Bot.get_updates` fails the whole batch for one that it cannot read."""
        asked = {"offset": offset, "timeout": wait, "allowed_updates": list(KINDS)}
        updates = []
        for raw in await self._bot.do_api_request("getUpdates", asked, read_timeout=wait + self._timeout):
            try:
                updates.append(msgspec.convert(raw, Update))
            except msgspec.ValidationError as error:
                logger.warning("Skipped an update that could not be read: %s.", error)
                updates.append(Update(raw["update_id"]))
        return updates

    async def answer(self, press_id: str, text: str, *, alert: bool = False) -> None:
        # The limit of 200 may be counted in UTF-16 units.
        if len(units := text.encode("utf-16-le")) > 400:
            text = units[:398].decode("utf-16-le", "ignore") + "…"
        fields = {"callback_query_id": press_id, "text": text, "show_alert": "true" if alert else ""}
        await self._http.post_form(self._answer_url, {name: value for name, value in fields.items() if value})

    async def send(self, chat: int, topic: int, text: str, buttons: Buttons = (), jpeg: bytes | None = None) -> int:
        """With a `jpeg`, the text is its caption. Returns the message's id."""
        if jpeg:
            send = partial(self._bot.send_photo, chat, InputFile(jpeg, "table.jpg"))
        else:
            send = partial(self._bot.send_message, chat, link_preview_options=LinkPreviewOptions(is_disabled=True))
        markup, thread = _markup(buttons), topic or None
        return (await send(as_html(text), parse_mode="HTML", reply_markup=markup, message_thread_id=thread)).message_id

    async def edit_photo(self, chat: int, message: int, jpeg: bytes, text: str, buttons: Buttons) -> None:
        media = InputMediaPhoto(jpeg, as_html(text), "HTML", filename="table.jpg")
        try:
            await self._bot.edit_message_media(media, chat, message, reply_markup=_markup(buttons))
        except BadRequest as error:
            if "not modified" not in error.message:
                raise

    async def remove_buttons(self, chat: int, message: int) -> None:
        with contextlib.suppress(BadRequest):  # The message is gone, or has none.
            await self._bot.edit_message_reply_markup(chat, message)


def _markup(buttons: Buttons) -> InlineKeyboardMarkup | None:
    rows = [[_button(text, data) for text, data in row] for row in buttons]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(text: str, data: str) -> InlineKeyboardButton:
    is_link = data.startswith("https://")
    return InlineKeyboardButton(text, url=data) if is_link else InlineKeyboardButton(text, callback_data=data)
