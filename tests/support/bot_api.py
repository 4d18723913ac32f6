"""A fake of Telegram's Bot API on loopback HTTP, with its limits and its errors.

`faults` lists whatever a well-behaved bot would not have done. The keyword arguments are the rate
limits: a gap between calls to one chat, a window with 20 calls to a group, and one with 30 to all.
"""

import asyncio
import contextlib
import hmac
import html
import io
import itertools
import json
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, urlencode

from PIL import Image

TOKEN = "4242:not-a-real-secret_0"
BOT = {"id": 4242, "is_bot": True, "first_name": "Dealer", "username": "dealer_bot"}
_JSON_FIELDS = {"chat_id", "message_id", "message_thread_id", "offset", "timeout", "show_alert"}
_JSON_FIELDS |= {"reply_markup", "media", "commands", "allowed_updates", "link_preview_options", "user_id", "scope"}
_TAG = re.compile(r'<(b|code)>|<(a) href="tg://user\?id=\d+">|</(b|code|a)>')


class ApiError(Exception):
    def __init__(self, code, description, **parameters):
        self.reply = {"ok": False, "error_code": code, "description": description}
        self.reply |= {"parameters": parameters} if parameters else {}


@dataclass
class Sent:
    """One of the bot's messages. `buttons` maps each label to its data, and `links` to its URL."""

    id: int
    chat: int
    topic: int | None
    html: str = ""
    text: str = ""
    photo: bytes | None = field(default=None, repr=False)
    buttons: dict = field(default_factory=dict)
    links: dict = field(default_factory=dict)
    edits: int = 0


@dataclass
class Press:
    update: dict
    at: float
    answers: list = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    seconds: float | None = None

    async def answer(self):
        await asyncio.wait_for(self.answered.wait(), 30)
        return self.answers[0].get("text", "")


def user(id, first_name, **more):
    return {"id": id, "is_bot": False, "first_name": first_name} | more


def launch_data(sender, token=TOKEN, age=0, **more):
    """What Telegram hands a Mini App, signed as its documentation says."""
    fields = {"user": json.dumps(sender), "chat_type": "sender", "auth_date": str(int(time.time() - age))} | more
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    lines = "\n".join(sorted(f"{name}={value}" for name, value in fields.items()))
    return urlencode(fields | {"hash": hmac.digest(key, lines.encode(), "sha256").hex()}, quote_via=quote)


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def _chat(id):
    return {"id": id, "type": "private" if id > 0 else "supergroup" if id < -(10**12) else "group"}


class FakeBotApi:
    def __init__(self, chat_gap=1.0, group_window=60.0, overall_window=1.0):
        self.token, self.commands, self.faults, self.calls, self.presses = TOKEN, {}, [], [], {}
        self.messages = defaultdict(dict)
        self.blocked, self.migrated, self.no_photos = set(), {}, set()
        self.has_main_web_app = False
        self.menus = {}
        """By language or by chat, beside the `commands` that everyone else has."""
        self.webhook = False
        self.statuses = {}
        """By chat and user, for those who are not plain members."""
        self.hung = {}
        """Calls to these chats wait for the event, and are then lost."""
        self.failures = defaultdict(list)
        """By chat or by method: errors for the next calls."""
        self.on_message = lambda message: None
        self._limits = chat_gap, group_window, overall_window
        self._times, self._updates, self._ids = defaultdict(list), [], itertools.count(1)
        self.update_ids = itertools.count(1000)
        self._poll, self._connections = None, set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0, backlog=1024)
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for task in self._connections:
            task.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def deliver(self, **update):
        self._updates.append(update := {"update_id": next(self.update_ids)} | update)
        self._end_poll()
        return update

    def say(self, chat, sender, text=None, topic=None, **more):
        message = self._envelope(chat, next(self._ids), topic) | {"from": sender} | more
        return self.deliver(message=message | ({"text": text} if text else {}))

    def press(self, message, sender, data):
        """Any data can be sent from any message, as a client may. None is an inline message."""
        if not message:
            where = {"inline_message_id": "AgAAAB"}
        elif message.id in self.messages[message.chat]:
            where = {"message": self._envelope(message.chat, message.id, message.topic)}
        else:
            where = {"message": {"chat": _chat(message.chat), "message_id": message.id, "date": 0}}
        query = {"id": str(next(self._ids)), "from": sender, "chat_instance": "1", "data": data} | where
        self.presses[query["id"]] = press = Press(self.deliver(callback_query=query), time.monotonic())
        return press

    def set_status(self, chat, sender, status):
        before = "kicked" if chat in self.blocked else "member" if self.messages[chat] else "left"
        (self.blocked.add if status == "kicked" else self.blocked.discard)(chat)
        change = {
            "old_chat_member": {"status": before, "user": BOT},
            "new_chat_member": {"status": status, "user": BOT},
        }
        self.deliver(my_chat_member={"chat": _chat(chat), "from": sender, "date": int(time.time())} | change)

    def calls_to(self, chat):
        return [method for method, fields in self.calls if fields.get("chat_id") == chat]

    def _envelope(self, chat, id, topic):
        thread = {"message_thread_id": topic, "is_topic_message": True} if topic else {}
        return {"message_id": id, "chat": _chat(chat), "date": int(time.time())} | thread

    async def _serve(self, reader, writer):
        self._connections.add(asyncio.current_task())
        with contextlib.closing(writer), contextlib.suppress(EOFError, ConnectionError, asyncio.CancelledError):
            while True:
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                length = re.search(r"(?i)content-length: (\d+)", head)
                body = await reader.readexactly(int(length[1]) if length else 0)
                try:
                    reply = {"ok": True, "result": await self._call(head.split()[1], _fields(head, body))}
                except ApiError as error:
                    reply = error.reply
                data = json.dumps(reply).encode()
                writer.write(
                    b"HTTP/1.1 %d X\r\nContent-Length: %d\r\n\r\n%b" % (reply.get("error_code", 200), len(data), data)
                )
        self._connections.discard(asyncio.current_task())

    async def _call(self, path, fields):
        token, _, method = path.removeprefix("/bot").partition("/")
        if token != self.token:
            raise ApiError(401, "Unauthorized")
        self.calls.append((method, {name: b"" if isinstance(v, bytes) else v for name, v in fields.items()}))
        chat = fields.get("chat_id")
        if chat in self.hung:
            await self.hung[chat].wait()
            raise ConnectionError
        if failures := self.failures[chat] or self.failures[method]:
            error = failures.pop(0)
            if wait := error.reply.get("parameters", {}).get("retry_after"):
                self._times["banned", chat] = [time.monotonic() + wait]
            raise error
        if method == "getUpdates":
            return await self._get_updates(**fields)
        if chat and not method.startswith("getChat"):
            self._admit(chat)
        return getattr(self, f"_{method}")(**fields)

    def _refuse(self, description, code=400, **parameters):
        self.faults.append(description)
        raise ApiError(code, description, **parameters)

    def _admit(self, chat):
        if chat in self.blocked:
            raise ApiError(403, "Forbidden: bot was blocked by the user" if chat > 0 else "Forbidden: bot was kicked")
        if chat in self.migrated:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            raise ApiError(400, description, migrate_to_chat_id=self.migrated[chat])
        now, (gap, group_window, overall_window) = time.monotonic(), self._limits
        # The clocks of two processes differ by a rounding.
        limits = [(chat, 1, gap - 0.005), (chat, 20, group_window * (chat < 0)), ("all", 30, overall_window)]
        for key, most, window in [*limits, (("banned", chat), 1, -0.005)]:
            if len(self._times[key]) >= most and now - self._times[key][-most] < window:
                self._refuse(f"Too Many Requests: more than {most} in {window} s for {key}", 429, retry_after=1)
        self._times[chat].append(now)
        self._times["all"].append(now)

    def _end_poll(self, error=None):
        if self._poll and not self._poll.done():
            self._poll.set_result(error)

    async def _get_updates(self, offset=0, timeout=0, allowed_updates=None):
        if allowed_updates is None:
            self._refuse("Bad Request: allowed_updates was left to an earlier poller")
        if self.webhook:
            raise ApiError(409, "Conflict: can't use getUpdates method while webhook is active; use deleteWebhook")
        self._end_poll(ApiError(409, "Conflict: terminated by other getUpdates request"))
        self._updates = [update for update in self._updates if update["update_id"] >= offset]
        if not self._updates:
            self._poll = poll = asyncio.get_running_loop().create_future()
            await asyncio.wait([poll], timeout=min(timeout, 50))
            if poll.done() and poll.result():
                raise poll.result()
        return [update for update in self._updates if update["update_id"] >= offset][:100]

    def _getMe(self):
        return BOT | {"has_main_web_app": self.has_main_web_app}

    def _getWebhookInfo(self):
        url = "https://other.example/hook" if self.webhook else ""
        return {"url": url, "has_custom_certificate": False, "pending_update_count": 0}

    def _deleteWebhook(self):
        self.webhook = False
        return True

    def _getChatMember(self, chat_id, user_id):
        return {"status": self.statuses.get((chat_id, user_id), "member"), "user": user(user_id, "Someone")}

    def _getChat(self, chat_id):
        return _chat(chat_id) | {"active_usernames": [BOT["username"], "Croupier_Bot"]}

    def _getChatAdministrators(self, chat_id):
        members = [self._getChatMember(*key) for key in self.statuses if key[0] == chat_id]
        return [member for member in members if member["status"] in ("creator", "administrator")]

    def _setMyCommands(self, commands, language_code=None, scope=None):
        for entry in commands:
            if not (re.fullmatch("[a-z0-9_]{1,32}", entry["command"]) and 1 <= len(entry["description"]) <= 256):
                self._refuse("Bad Request: BOT_COMMAND_INVALID")
        menu = {entry["command"]: entry["description"] for entry in commands}
        if language_code or scope:
            self.menus[language_code or scope["chat_id"]] = menu
        else:
            self.commands = menu
        return True

    def _answerCallbackQuery(self, callback_query_id, **answer):
        if _units(answer.get("text", "")) > 200:
            self._refuse("Bad Request: MESSAGE_TOO_LONG")
        press = self.presses[callback_query_id]
        press.answers.append(answer)
        if press.answers[1:]:
            self._refuse("Bad Request: query is too old and response timeout expired or query ID is invalid")
        press.seconds = time.monotonic() - press.at
        press.answered.set()
        return True

    def _sendMessage(
        self, chat_id, text, parse_mode, link_preview_options=None, message_thread_id=None, reply_markup=None
    ):
        return self._send(chat_id, message_thread_id, self._words(text, parse_mode, 4096) | self._buttons(reply_markup))

    def _sendPhoto(self, chat_id, photo, caption, parse_mode, reply_markup=None, message_thread_id=None):
        if chat_id in self.no_photos:
            raise ApiError(400, "Bad Request: not enough rights to send photos to the chat")
        content = self._words(caption, parse_mode, 1024) | self._photo(photo) | self._buttons(reply_markup)
        return self._send(chat_id, message_thread_id, content)

    def _editMessageMedia(self, chat_id, message_id, media, reply_markup=None, **files):
        content = self._photo(files[media["media"].removeprefix("attach://")]) | self._buttons(reply_markup)
        return self._edit(chat_id, message_id, content | self._words(media["caption"], media["parse_mode"], 1024))

    def _editMessageReplyMarkup(self, chat_id, message_id, reply_markup=None):
        return self._edit(chat_id, message_id, self._buttons(reply_markup))

    def _send(self, chat, topic, content):
        if topic == 1:
            self._refuse("Bad Request: message thread not found")
        message = Sent(next(self._ids), chat, topic, **content)
        self.messages[chat][message.id] = message
        self.on_message(message)
        return self._envelope(chat, message.id, topic)

    def _edit(self, chat, id, content):
        if not (message := self.messages[chat].get(id)):
            raise ApiError(400, "Bad Request: message to edit not found")
        if content.items() <= vars(message).items():
            raise ApiError(400, "Bad Request: message is not modified")
        vars(message).update(content, edits=message.edits + 1)
        self.on_message(message)
        return self._envelope(chat, id, message.topic)

    def _words(self, markup, parse_mode, most):
        open_tags = []
        for plain, link, closing in _TAG.findall(markup):
            if not closing:
                open_tags.append(plain or link)
            elif not open_tags or open_tags.pop() != closing:
                self._refuse(f"Bad Request: can't parse entities: {markup}")
        bare = _TAG.sub("", markup)
        if parse_mode != "HTML" or open_tags or re.search("[<>]|&(?!(lt|gt|amp|quot);)", bare):
            self._refuse(f"Bad Request: can't parse entities: {markup}")
        if not 0 < _units(text := html.unescape(bare)) <= most:
            self._refuse("Bad Request: message is too long, or empty")
        return {"html": markup, "text": text}

    def _photo(self, data):
        width, height = Image.open(io.BytesIO(data)).size
        if width + height > 10_000 or max(width, height) > 20 * min(width, height) or len(data) > 100_000:
            self._refuse("Bad Request: PHOTO_INVALID_DIMENSIONS, or large enough to be throttled")
        return {"photo": data}

    def _buttons(self, markup):
        rows = markup["inline_keyboard"] if markup else []
        buttons, links = (
            {button["text"]: button[kind] for row in rows for button in row if kind in button}
            for kind in ("callback_data", "url")
        )
        if len(buttons) + len(links) != sum(map(len, rows)):
            self._refuse("Bad Request: BUTTON_TYPE_INVALID")
        if not all(1 <= len(data.encode()) <= 64 for data in buttons.values()):
            self._refuse("Bad Request: BUTTON_DATA_INVALID")
        return {"buttons": buttons, "links": links}


def _fields(head, body):
    if boundary := re.search(r"boundary=(\w+)", head):
        fields = {}
        for part in body.split(b"--" + boundary[1].encode())[1:-1]:
            headers, _, value = part[:-2].partition(b"\r\n\r\n")
            fields[re.search(rb' name="(.*?)"', headers)[1].decode()] = (
                value if b"filename=" in headers else value.decode()
            )
    else:
        fields = dict(parse_qsl(body.decode()))
    return {name: json.loads(value) if name in _JSON_FIELDS else value for name, value in fields.items()}
