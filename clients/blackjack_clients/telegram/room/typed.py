"""What a typed message means."""

import re
from collections.abc import Collection
from typing import NamedTuple, Self

from blackjack_protocol.text import Words, lazy_tr
from blackjack_protocol.typed.bets import bet_word
from blackjack_protocol.typed.orders import is_order
from blackjack_protocol.view.moves import typed_move
from blackjack_protocol.view.phrases import NEW_GAME

from ..botapi.updates import Message
from ..render.keyboard import HINT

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
    "leave": lazy_tr("Give up your seat. A hand in play stands as it is"),
    "plan": lazy_tr("Decide ahead, as in /plan stand"),
    "fair": lazy_tr("Was it fair? A round's link, to check or to share"),
    "language": lazy_tr("Change the language"),
    "stop": lazy_tr("Leave, and hear no more from me"),
    "forget": lazy_tr("Erase your name and all that I keep of you"),
    "help": lazy_tr("How to play"),
}
START_LINK = re.compile(r"\b(?:t|telegram)\.me/\w+/?\?start(?:group|app)?=([\w-]+)")

_WORDS = {*MENU, "start", "newgame", "rebuy", "hint"}
_ALSO = {"share": "fair", "lang": "language", "settings": "language", "forgetme": "forget"}
_ONLY_TELL = {"fair", "play", "start", "top", "stats", "funds", "invite", "rules", "tables", "help", "unknown"}
_SLASHED = re.compile(r"/(\w+)(?:@(\w+))?\s*(.*)", re.DOTALL)
_NUMBER = re.compile(r"\$? ?\d[\d,.]* ?(\$|k|%|dollars?)?")
_WHOLE_BET = re.compile(r"\$?\d[\d,. ]*([x×*]|pp\b|ll\b|21 ?\+|perfect|lucky|on \d|\d hands)")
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

    @property
    def is_personal(self) -> bool:
        """Whether it is open even to someone whom the chat has removed."""
        return self.word in ("help", "forget", "unknown")

    @classmethod
    def of_button(cls, data: str) -> Self | None:
        found = _SLASHED.fullmatch(_utf8(data))
        command = _slashed(found[1].lower(), found[3]) if found else None
        return cls(*command) if command else None


def read_command(message: Message, names: Collection[str]) -> Command | None:
    """None for what is not meant for the bot that has these usernames."""
    text, in_group = _utf8(message.text).strip(), message.chat.id < 0
    if found := _SLASHED.fullmatch(text):
        if found[2] and found[2].lower() not in names:
            return None
        command = _slashed(found[1].lower(), found[3]) or (None if in_group and not found[2] else Command("unknown"))
    else:
        quoted = message.reply_to_message and message.reply_to_message.sender
        said, mentions = re.subn(rf"@({'|'.join(map(re.escape, names))})\b", "", text.lower())
        to_bot = not in_group or bool(mentions or (quoted and quoted.username.lower() in names))
        command = _said(text, said.strip(" \n.!?"), to_bot=to_bot, in_group=in_group)
    return command and command._replace(by_anonymous_admin=message.sender_chat == message.chat)


def _typed(label: Words) -> str:
    """A button's words, without the picture before them."""
    return re.sub(r"^\W+", "", str(label)).lower()


def _utf8(text: str) -> str:
    """Without the lone surrogates that JSON can carry."""
    return text.encode(errors="replace").decode()


def _slashed(word: str, argument: str) -> Command | None:
    if (word := _ALSO.get(word, word)) in _WORDS:
        return Command(word, argument)
    if move := typed_move(word):
        return Command("move", move)
    return Command("order", f"{word} {argument}") if is_order(word) else None


def _said(text: str, said: str, *, to_bot: bool, in_group: bool) -> Command | None:
    if move := typed_move(said):
        return Command("move", move, may_be_talk=in_group)
    if said in ("hint", _typed(HINT)):
        return Command("hint", may_be_talk=in_group)
    if re.search(r"(^|\blet['’]?s +)play +black ?jack\b", said):
        return Command("greeting")
    if _NUMBER.fullmatch(said):
        return Command("bet", said, may_be_talk=not to_bot)
    if not (to_bot and said):
        return None
    if said in _SHARES or bet_word(said) or said.startswith("bet ") or _WHOLE_BET.match(said):
        return Command("bet", said.removeprefix("bet "))
    if said in ("new game", "newgame", "deal", _typed(NEW_GAME)):
        return Command("newgame")
    if in_group:
        return None
    if START_LINK.search(text) or re.search(r"\b(ws|http)s?://\S+/t/", text):
        return Command("join", text)
    if re.search(r"\b(rigged|fair|cheat\w*)\b", said):
        return Command("fair")
    return Command("help" if said == "help" else "unknown")
