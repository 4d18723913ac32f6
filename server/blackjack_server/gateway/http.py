"""The HTTP side: the pages, the WebSocket handshake, `/healthz` and `/metrics`."""

import re
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from blackjack_protocol.wire.names import TABLE_PATTERN

from ..store import StoreUnavailable
from .origins import host_trusted, origin_allowed
from .shared import Shared
from .site import File

_SOCKET_PATH = re.compile(f"(/t/{TABLE_PATTERN})?/*")
_PLAIN_HOST = re.compile(r"[A-Za-z0-9._-]+(:[0-9]+)?")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors {framers}; require-trusted-types-for 'script'"
)
_NOT_FOUND = "Nothing is here. Check the link: the lobby is at /, and a table at /t/NAME.\n"
_UNKNOWN_NAME = (
    "This server has not been told that it goes by this name. Open it by its IP address, "
    "or ask its host to add the name with --public-url or --allow-origin.\n"
)
_FOREIGN_PAGE = "Pages from that origin may not connect. The server's host can add it with --allow-origin.\n"


async def respond(shared: Shared, wire: ServerProtocol, request: Request) -> Response:
    path = request.path.partition("?")[0]
    if request.method not in ("GET", "HEAD"):
        response = wire.reject(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
        response.headers["Allow"] = "GET, HEAD"
    elif path.rstrip("/") == "/healthz":
        response = wire.reject(*await _health(shared))
    elif path.rstrip("/") == "/metrics":
        response = wire.reject(HTTPStatus.OK, shared.metrics.exposition())
    elif "websocket" in _header(request, "Upgrade").lower():
        response = _upgrade(shared, wire, request, path)
    else:
        response = _page(shared, wire, request, path)
    if request.method == "HEAD":
        response.body = b""
    return response


def _upgrade(shared: Shared, wire: ServerProtocol, request: Request, path: str) -> Response:
    if not _SOCKET_PATH.fullmatch(path):
        return wire.reject(HTTPStatus.NOT_FOUND, "Nothing is here. Connect a WebSocket to / or /t/TABLE.\n")
    host = _header(request, "Host")
    if not all(origin_allowed(origin, host, _named(shared)) for origin in request.headers.get_all("Origin")):
        return wire.reject(HTTPStatus.FORBIDDEN, _FOREIGN_PAGE)
    if shared.tables.closing or shared.quotas.sessions >= shared.settings.max_connections:
        shared.metrics.refused("limit_reached")
        return wire.reject(HTTPStatus.SERVICE_UNAVAILABLE, "This server takes no more connections. Try later.\n")
    return wire.accept(request)


def _page(shared: Shared, wire: ServerProtocol, request: Request, path: str) -> Response:
    file, host = shared.site.find(path), _header(request, "Host")
    if file is None and _SOCKET_PATH.fullmatch(path):
        invite = shared.url + path if path.strip("/") else f"--server {shared.url}"
        text = f"This server has no pages. To sit down, run: blackjack play {invite}\n"
        return wire.reject(HTTPStatus.UPGRADE_REQUIRED, text)
    if file is None:
        return wire.reject(HTTPStatus.NOT_FOUND, _NOT_FOUND)
    # A page is not told why its socket was refused, so this is the place to say it.
    if not file.lasting and not host_trusted(host, _named(shared)):
        return wire.reject(HTTPStatus.FORBIDDEN, _UNKNOWN_NAME)
    return _serve(request, file, _policy(shared, host))


def _serve(request: Request, file: File, policy: str) -> Response:
    # A new connection for each file would cost a phone a round trip each time.
    connection = "keep-alive" if _header(request, "Connection").lower() == "keep-alive" else "close"
    headers, body = Headers(Connection=connection, Vary="Accept-Encoding"), file.body
    if _GZIP.search(_header(request, "Accept-Encoding")) and len(file.gzipped) < len(body):
        headers["Content-Encoding"], body = "gzip", file.gzipped
    headers["Content-Type"] = file.type
    headers["Content-Length"] = str(len(body))
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Cache-Control"] = "max-age=31536000, immutable" if file.lasting else "no-cache"
    if not file.lasting:
        headers["Content-Security-Policy"] = policy
        headers["Referrer-Policy"] = "no-referrer"  # A private table's name is its key.
    return Response(HTTPStatus.OK, "OK", headers, body)


def _policy(shared: Shared, host: str) -> str:
    # Before version 16, Safari's 'self' leaves out WebSockets.
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    return _POLICY.format(sockets=sockets, framers="https://web.telegram.org" if shared.settings.telegram else "'none'")


async def _health(shared: Shared) -> tuple[HTTPStatus, str]:
    if shared.tables.closing:
        return HTTPStatus.SERVICE_UNAVAILABLE, "The server is stopping.\n"
    try:
        await shared.store.health.probe()
    except StoreUnavailable as error:
        return HTTPStatus.SERVICE_UNAVAILABLE, f"The server's store takes no moves: {error.cause}.\n"
    return HTTPStatus.OK, "ok\n"


def _named(shared: Shared) -> tuple[str, ...]:
    return shared.url, *shared.settings.origins


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))
