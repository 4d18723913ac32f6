"""Server URLs and invites, as people type and paste them."""

import ipaddress
import re
from urllib.parse import urlsplit

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted
from blackjack_protocol.text import lazy_tr
from blackjack_protocol.wire.names import table_name

DEFAULT_PORT = 8765
_SCHEMES = {"ws": "ws", "wss": "wss", "http": "ws", "https": "wss"}
_INVITE = re.compile(r"(.+)/t/([^/?#]*)(?:/r/([1-9]\d{0,9}))?/?(?:[?#].*)?")
_SHARED = re.compile("(.+)/r/([^/?#]*)/?(?:[?#].*)?")


def server_url(text: str) -> str:
    """The WebSocket URL for `ws://host:port`, `https://host`, `host:port`, a bare host, or an invite."""
    text = text.strip()
    if invite := _INVITE.fullmatch(text):
        text = invite[1]
    try:
        parts = urlsplit(text if "://" in text else f"ws://{text}")
        port = f":{DEFAULT_PORT}" if parts.port is None and "://" not in text else ""
        if parts.hostname and parts.hostname.encode("idna") and not re.search(r"[\s@]", parts.netloc):
            return f"{_SCHEMES[parts.scheme]}://{parts.netloc.lower()}{port}{parts.path.rstrip('/')}"
    except (ValueError, KeyError):
        pass
    shown = quoted(text.rpartition("@")[2])
    raise BadInput(lazy_tr("{text} is no server address. Give one such as ws://192.168.1.20:8765.", text=shown))


def table_or_invite(text: str) -> tuple[str | None, str | None]:
    """The server and the table that `text` names. Either may be missing: it can be a table or a server alone."""
    text = text.strip()
    if invite := _INVITE.fullmatch(text):
        return server_url(text), table_name(invite[2])
    if shared_link(text):
        raise BadInput(lazy_tr("That link shows one round, and is no invite. Open it in a browser, or with replay."))
    return (server_url(text), None) if ":" in text else (None, table_name(text))


def linked_round(text: str) -> int | None:
    """The round that a link such as `/t/friday/r/7` names."""
    return int(link[3]) if (link := _INVITE.fullmatch(text.strip())) and link[3] else None


def shared_link(text: str) -> tuple[str, str] | None:
    """The server and the code in the link to a private table's round."""
    link = None if _INVITE.fullmatch(text.strip()) else _SHARED.fullmatch(text.strip())
    return (server_url(link[1]), link[2]) if link else None


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
