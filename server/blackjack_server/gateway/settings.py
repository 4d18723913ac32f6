"""How a server is set up. The defaults are those of `blackjack serve`."""

from dataclasses import dataclass, field
from pathlib import Path

from blackjack_protocol.wire.mini_app import MiniAppKey

from .addresses import Network


@dataclass(frozen=True, kw_only=True)
class Settings:
    store: str | Path = field(repr=False)
    """A Redis URL, or the folder of the embedded log."""
    host: str = "127.0.0.1"
    port: int = 8765
    public_url: str | None = None
    password: str | None = field(default=None, repr=False)
    origins: tuple[str, ...] = ()
    """Web pages that may connect, besides those from the server's own address."""
    trusted_proxies: tuple[Network, ...] = ()
    """Peers whose `X-Forwarded-For` is believed."""
    pages: Path | None = None
    """The folder of the browser's pages."""
    telegram: MiniAppKey | None = None
    rate_limit: float = 50
    """Requests a second on each connection. 0 lifts every rate limit."""
    max_connections: int = 20_000
    expire_days: float | None = None
    most_watched: int = 1000
    hello_seconds: float = 10
    ping_seconds: float = 20
