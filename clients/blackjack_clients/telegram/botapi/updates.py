"""The parts of Telegram's updates that the bridge reads."""

from msgspec import Struct, field

from blackjack_protocol.wire.mini_app import User as User

ANONYMOUS = 1087968824
"""The user whom Telegram names for every anonymous admin."""
KINDS = ("message", "callback_query", "my_chat_member", "chat_member")


class Chat(Struct, frozen=True):
    id: int


class Quoted(Struct, frozen=True):
    sender: User | None = field(default=None, name="from")


class Message(Struct, frozen=True):
    """One that was deleted has only `chat`, `message_id` and a `date` of 0."""

    chat: Chat
    message_id: int
    date: int = 0
    sender: User | None = field(default=None, name="from")
    sender_chat: Chat | None = None
    text: str = ""
    message_thread_id: int = 0
    is_topic_message: bool = False
    reply_to_message: Quoted | None = None
    new_chat_members: tuple[User, ...] = ()
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None

    @property
    def topic(self) -> int:
        """0 outside topics and in General. A thread of replies has an id too, but is no topic."""
        return self.message_thread_id if self.is_topic_message and self.message_thread_id != 1 else 0

    @property
    def person(self) -> User | None:
        """None for an anonymous admin or a channel, whose `from` is a placeholder that many share."""
        anonymous = self.sender_chat or not self.sender or self.sender.is_bot or self.sender.id == ANONYMOUS
        return None if anonymous else self.sender


class Press(Struct, frozen=True):
    id: str
    sender: User = field(name="from")
    message: Message | None = None
    """A press on an inline message has none."""
    data: str = ""


class ChatMember(Struct, frozen=True):
    status: str
    user: User | None = None
    is_member: bool = True

    @property
    def is_admin(self) -> bool:
        return self.status in ("creator", "administrator")

    @property
    def is_gone(self) -> bool:
        return self.status in ("left", "kicked") or not self.is_member


class Membership(Struct, frozen=True):
    chat: Chat
    new_chat_member: ChatMember
    old_chat_member: ChatMember | None = None


class Update(Struct, frozen=True):
    update_id: int
    message: Message | None = None
    callback_query: Press | None = None
    my_chat_member: Membership | None = None
    chat_member: Membership | None = None
