"""The HTTP side: the WebSocket handshake, `/healthz` and `/metrics`."""

import re
from http import HTTPStatus

from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from blackjack_protocol.names import TABLE_PATTERN

from ..store import StoreUnavailable
from .shared import Shared

_SOCKET_PATH = re.compile(f"(/t/{TABLE_PATTERN})?")


async def respond(shared: Shared, wire: ServerProtocol, request: Request) -> Response:
    path = request.path.partition("?")[0].rstrip("/")
    if request.method not in ("GET", "HEAD"):
        response = wire.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
        response.headers["Allow"] = "GET, HEAD"
    elif path == "/healthz":
        response = wire.reject(*await _health(shared))
    elif path == "/metrics":
        response = wire.reject(HTTPStatus.OK, shared.metrics.exposition())
    elif not _SOCKET_PATH.fullmatch(path):
        response = wire.reject(HTTPStatus.NOT_FOUND, "Nothing is here. Connect a WebSocket to / or /t/TABLE.\n")
    elif "Upgrade" not in request.headers:
        invite = shared.url + path if path else f"--server {shared.url}"
        text = f"This is a blackjack table for the terminal. To sit down, run: blackjack play {invite}\n"
        response = wire.reject(HTTPStatus.UPGRADE_REQUIRED, text)
    elif not _origin_allowed(shared, request):
        response = wire.reject(HTTPStatus.FORBIDDEN, "Pages from that origin may not connect. See --allow-origin.\n")
    elif shared.tables.closing or shared.quotas.sessions >= shared.settings.max_connections:
        shared.metrics.refused("limit_reached")
        response = wire.reject(HTTPStatus.SERVICE_UNAVAILABLE, "This server takes no more connections. Try later.\n")
    else:
        response = wire.accept(request)
    if request.method == "HEAD":
        response.body = b""
    return response


async def _health(shared: Shared) -> tuple[HTTPStatus, str]:
    if shared.tables.closing:
        return HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.\n"
    try:
        await shared.store.health.ping()
    except StoreUnavailable:
        return HTTPStatus.SERVICE_UNAVAILABLE, "The server cannot reach its store.\n"
    return HTTPStatus.OK, "ok\n"


def _origin_allowed(shared: Shared, request: Request) -> bool:
    """A web page that a player happens to visit must not be able to use a server on their machine or LAN."""
    allowed = (*request.headers.get_all("Host"), shared.url, *shared.settings.origins)
    return "*" in shared.settings.origins or all(
        _authority(origin) in map(_authority, allowed) for origin in request.headers.get_all("Origin")
    )


def _authority(url: str) -> str:
    return url.lower().rpartition("://")[2].partition("/")[0]
