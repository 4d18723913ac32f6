"""What a typed message means."""

import re
from typing import NamedTuple, Self

from blackjack_protocol.text import lazy_tr
from blackjack_protocol.typed.orders import is_order
from blackjack_protocol.view.moves import typed_move

from ..botapi.updates import Message

MENU = {
    "play": lazy_tr("Show the table"),
    "bet": lazy_tr("Bet an amount, as in /bet 20"),
    "say": lazy_tr("Chat with everyone at the table"),
    "top": lazy_tr("Standings, tonight and all time"),
    "stats": lazy_tr("Your record at this table"),
    "funds": lazy_tr("Your play money"),
    "invite": lazy_tr("Invite a friend, on Telegram, in a browser or in a terminal"),
    "bots": lazy_tr("Add bots, as in /bots 2"),
    "host": lazy_tr("Pause, change the stakes, kick, or finish the night"),
    "rules": lazy_tr("This table's rules"),
    "new": lazy_tr("Start afresh, with rules of your choice"),
    "tables": lazy_tr("List the public tables"),
    "join": lazy_tr("Move this chat to another table: /join TABLE"),
    "reshuffle": lazy_tr("Ask for a fresh shoe"),
    "leave": lazy_tr("Give up your seat"),
    "help": lazy_tr("How to play"),
}
START_LINK = re.compile(r"\b(?:t|telegram)\.me/\w+/?\?start(?:group|app)?=([\w-]+)")

_WORDS = {*MENU, "start", "newgame", "rebuy", "hint"}
_ONLY_TELL = {"play", "start", "top", "stats", "funds", "invite", "rules", "tables", "help", "unknown"}
_SLASHED = re.compile(r"/(\w+)(?:@(\w+))?\s*(.*)", re.DOTALL)
_NUMBER = re.compile(r"\$? ?\d[\d,.]* ?(\$|k|%|dollars?)?")
_SHARES = ("all", "all in", "all-in", "half", "max", "min")


class Command(NamedTuple):
    """`word` is one of the bot's, or else `move`, `order`, `greeting` or `unknown`.

    A word that `may_be_talk` was said in a group, to nobody in particular. It counts only from a player who is being
    asked for just that.
    """

    word: str
    argument: str = ""
    may_be_talk: bool = False
    by_anonymous_admin: bool = False

    @property
    def acts(self) -> bool:
        return self.word not in _ONLY_TELL

    @classmethod
    def of_button(cls, data: str) -> Self | None:
        found = _SLASHED.fullmatch(_utf8(data))
        command = _slashed(found[1].lower(), found[3]) if found else None
        return cls(*command) if command else None


def read_command(message: Message, bot: str) -> Command | None:
    """None for what is not meant for this bot."""
    text, bot, in_group = _utf8(message.text).strip(), bot.lower(), message.chat.id < 0
    if found := _SLASHED.fullmatch(text):
        if found[2] and found[2].lower() != bot:
            return None
        command = _slashed(found[1].lower(), found[3]) or (None if in_group and not found[2] else Command("unknown"))
    else:
        quoted = message.reply_to_message and message.reply_to_message.sender
        to_bot = not in_group or f"@{bot}" in text.lower() or bool(quoted and quoted.username.lower() == bot)
        command = _said(text, text.lower().replace(f"@{bot}", "").strip(" \n.!?"), to_bot=to_bot, in_group=in_group)
    return command and command._replace(by_anonymous_admin=message.sender_chat == message.chat)


def _utf8(text: str) -> str:
    """Without the lone surrogates that JSON can carry."""
    return text.encode(errors="replace").decode()


def _slashed(word: str, argument: str) -> Command | None:
    if word in _WORDS:
        return Command(word, argument)
    if move := typed_move(word):
        return Command("move", move)
    return Command("order", f"{word} {argument}") if is_order(word) else None


def _said(text: str, said: str, *, to_bot: bool, in_group: bool) -> Command | None:
    if move := typed_move(said):
        return Command("move", move, may_be_talk=in_group)
    if said == "hint":
        return Command("hint", may_be_talk=in_group)
    if re.search(r"(^|\blet['’]?s +)play +black ?jack\b", said):
        return Command("greeting")
    if _NUMBER.fullmatch(said):
        return Command("bet", said, may_be_talk=not to_bot)
    if not (to_bot and said):
        return None
    if said in _SHARES or said.startswith("bet "):
        return Command("bet", said.removeprefix("bet "))
    if said in ("new game", "newgame", "deal"):
        return Command("newgame")
    if in_group:
        return None
    if START_LINK.search(text) or re.search(r"\b(ws|http)s?://\S+/t/", text):
        return Command("join", text)
    return Command("help" if said == "help" else "unknown")
