"""A Redis URL, and the connections that it describes."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, parse_url, to_bool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackjack_protocol.errors import quoted

from ..interface import TIMEOUT_SECONDS, StoreUnavailable

Place = tuple[str, int]

_SENTINEL_URL = re.compile(r"(rediss?)\+sentinel://(.*@)?([^/?]*)/?([^/?]*)(.*)", re.IGNORECASE)
_SEVERAL_NODES = re.compile(r"(rediss?://(?:.*@)?)([^/?@]*,[^/?@]*)([^@]*)", re.IGNORECASE)
_SENTINEL_PORT = 26379
# These hold whatever the URL says. One timeout covers each batch, and retries are ours to decide.
_FIXED: dict[str, Any] = {
    "protocol": 2,
    "decode_responses": False,
    "socket_timeout": None,
    "socket_connect_timeout": TIMEOUT_SECONDS,
    "health_check_interval": 0,
    "retry": Retry(NoBackoff(), 0),
}


@dataclass(frozen=True, repr=False)
class Address:
    shown: str
    """The URL without its password."""
    options: dict[str, Any]
    sentinels: tuple["Address", ...] = ()
    service: str = ""
    """The name under which the sentinels know the primary."""
    spares: tuple[Place, ...] = ()
    """Further nodes of a cluster, for when the first is away."""

    @property
    def place(self) -> Place:
        return self.options.get("host", "localhost"), self.options.get("port", 6379)

    def at(self, place: Place) -> Self:
        return replace(self, options=self.options | {"host": place[0], "port": place[1]})

    def connection(self) -> AbstractConnection:
        options = self.options | _FIXED
        connection: AbstractConnection = options.pop("connection_class", Connection)(**options)
        return connection


def parse_address(url: str) -> Address:
    # What is shown needs no parsing, since the URL may be the thing that is wrong.
    shown = re.sub(r"^([\w+]+://)?.*@", r"\1", url, flags=re.DOTALL).partition("?")[0]
    sentinel = _SENTINEL_URL.fullmatch(url)
    try:
        # A password with an unescaped delimiter would be taken for a host, and shown in errors.
        if re.search("://[^@]*[/?#].*@", url):
            raise ValueError
        address = _behind_sentinels(shown, *sentinel.groups("")) if sentinel else _direct(shown, url)
        address.connection()
    except (ValueError, TypeError) as error:
        example = "redis+sentinel://HOST:26379,HOST:26379/NAME" if sentinel else "redis://localhost:6379"
        cure = f"Give one such as {example}, with any special characters in its password percent-encoded."
        if unknown := re.search(r"unexpected keyword argument '(\w+)'", str(error)):
            needs_tls = unknown[1].startswith("ssl_") and not url.lower().startswith("rediss")
            cure = f"Its option {quoted(unknown[1])} " + ("needs rediss://." if needs_tls else "is unknown.")
        raise StoreUnavailable(f"'{shown}' is no Redis URL. {cure}") from None
    return address


def _options(url: str) -> dict[str, Any]:
    options: dict[str, Any] = dict(parse_url(url))
    if to_bool(options.pop("ssl", None)):  # As some hosted services write it.
        options["connection_class"] = SSLConnection
    for of_a_pool in ("max_connections", "timeout"):
        options.pop(of_a_pool, None)
    return options


def _direct(shown: str, url: str) -> Address:
    if not (several := _SEVERAL_NODES.fullmatch(url)):
        return Address(shown, _options(url))
    first, *spares = (Address(shown, _options(several[1] + host + several[3])) for host in several[2].split(","))
    return replace(first, spares=tuple(spare.place for spare in spares))


def _behind_sentinels(shown: str, scheme: str, login: str, hosts: str, service: str, rest: str) -> Address:
    options = _options(f"{scheme}://{login}primary{rest}")
    own = {name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")}
    template, places = Address(shown, options | own | {"db": 0}), []
    for host in hosts.split(","):
        parts = urlsplit(f"//{host.strip()}")
        if not (parts.hostname and service):
            raise ValueError
        places.append((parts.hostname, parts.port or _SENTINEL_PORT))
    return Address(shown, options, tuple(map(template.at, places)), unquote(service))
