"""Telegram's launch data for a Mini App, by which a page proves that it is one of the bridge's players."""

import hmac
import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import parse_qsl, urlencode

import msgspec

from ..errors import BadInput, Refusal
from ..text import lazy_tr
from ..text.names import trimmed, visible_name
from .names import derived_token

_MOST_AGE_SECONDS, _MOST_SKEW_SECONDS = 86_400, 600
_REOPEN = lazy_tr("Close the table, and open it again from the chat.")


class User(msgspec.Struct, frozen=True):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str = ""

    @property
    def name(self) -> str:
        return visible_name(f"{self.first_name} {self.last_name}") or visible_name(self.username) or "Player"


def user_token(secret: str, user: int) -> str:
    """A Telegram user's token, given the bridge's secret. User 0 is the bridge itself."""
    return derived_token(secret, f"telegram:{user}")


@dataclass(frozen=True, repr=False)
class MiniAppKey:
    """What a server needs of a bridge. `signing` follows from the bot's token, and does not give it away."""

    signing: bytes
    secret: str

    @classmethod
    def of_bot(cls, token: str, secret: str) -> Self:
        return cls(hmac.digest(b"WebAppData", token.encode(), "sha256"), secret)

    @classmethod
    def parse(cls, text: str) -> Self:
        if found := re.fullmatch(r"([0-9a-f]{64})\.([!-~]{32,128})", trimmed(text).strip("'\"")):
            return cls(bytes.fromhex(found[1]), found[2])
        raise BadInput("BLACKJACK_TELEGRAM_KEY holds no key. Set it to what 'blackjack telegram --print-key' prints.")

    @property
    def text(self) -> str:
        return f"{self.signing.hex()}.{self.secret}"

    def start_param(self, table: str, password: str) -> str:
        """What a chat's button hands the Mini App: the table, and with a password, `_` and a pass.

        Telegram signs any `start_param` that a user types into a link, so only the pass shows that the bridge made it.
        The pass hangs on the password, so that a new password ends it. With a table's name it fits in 64 characters.
        """
        if not password:
            return table
        signed = f"pass:{table}:{password}".encode(errors="replace")
        return f"{table}_{hmac.digest(self.secret.encode(), signed, 'sha256').hex()[:22]}"

    def sign(self, user: User, now: int, start_param: str = "") -> str:
        """Launch data as Telegram would make it at `now`, in milliseconds."""
        fields = {"auth_date": str(now // 1000), "user": msgspec.json.encode(user).decode(), "start_param": start_param}
        return urlencode(fields | {"hash": self._hash(fields)})

    def user_of(self, launch_data: str, now: int, password: str) -> User:
        """Raises `bad_password` unless Telegram signed this for the bot within a day, with the pass for `password`."""
        pairs = parse_qsl(launch_data, keep_blank_values=True)
        fields = dict(pairs)
        repeated, claimed = len(fields) < len(pairs), fields.pop("hash", "")
        if repeated or not hmac.compare_digest(claimed.encode(), self._hash(fields).encode()):
            raise Refusal("bad_password", lazy_tr("This server's bot did not open this table."), _REOPEN)
        try:
            user, age = msgspec.json.decode(fields["user"], type=User), now // 1000 - int(fields["auth_date"])
        except (KeyError, ValueError, msgspec.DecodeError):
            user, age = User(0), 0
        if user.id <= 0:
            raise Refusal("bad_password", lazy_tr("Telegram did not say who you are."), _REOPEN)
        if not -_MOST_SKEW_SECONDS <= age <= _MOST_AGE_SECONDS:
            raise Refusal(
                "bad_password", lazy_tr("Telegram's sign-in lasts a day, and this one is out of date."), _REOPEN
            )
        given = fields.get("start_param", "")
        expected = self.start_param(given.partition("_")[0], password)
        if password and not hmac.compare_digest(given.encode(), expected.encode()):
            raise Refusal("bad_password", lazy_tr("This server has a password."), _REOPEN)
        return user

    def _hash(self, fields: dict[str, str]) -> str:
        lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        return hmac.digest(self.signing, lines.encode(), "sha256").hex()
