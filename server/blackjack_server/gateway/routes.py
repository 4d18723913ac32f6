"""What HTTP is answered with: the pages, the WebSocket handshake, `/healthz` and `/metrics`."""

import asyncio
import ipaddress
import re
import socket
from contextvars import copy_context
from functools import cache
from http import HTTPStatus
from urllib.parse import parse_qs

from websockets.datastructures import Headers
from websockets.http11 import Request, Response
from websockets.server import ServerProtocol

from blackjack_protocol import BlackjackError
from blackjack_protocol.text import Words, lazy_tr
from blackjack_protocol.text.languages import tag_for
from blackjack_protocol.wire.names import TABLE_PATTERN

from ..store import StoreUnavailable
from ..tasks import ONE_THREAD
from . import cookies
from .shared import Shared
from .site import File

_SOCKET_PATH = re.compile(f"(/t/{TABLE_PATTERN})?/*")
_PLAIN_HOST = re.compile(r"[A-Za-z0-9._-]+(:[0-9]+)?")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]*)?")
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{sockets}; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors {framers}; "
    "require-trusted-types-for 'script'"
)
_UNKNOWN_NAME = lazy_tr(
    "This server has not been told that it goes by this name. Open it by its IP address, "
    "or ask its host to add the name with --public-url or --allow-origin."
)
_FOREIGN_PAGE = lazy_tr("Pages from that origin may not connect. The server's host can add it with --allow-origin.")
_HANDSHAKES = ServerProtocol()
"""It only makes responses, and belongs to no socket."""
plain_text = _HANDSHAKES.reject


class TurnedAway(BlackjackError):
    def __init__(self, status: int, words: Words) -> None:
        super().__init__(words)
        self.status = status


async def respond(shared: Shared, request: Request, address: str) -> Response:
    """Raises `TurnedAway`."""
    path = request.path.partition("?")[0]
    if request.method not in ("GET", "HEAD"):
        response = plain_text(HTTPStatus.METHOD_NOT_ALLOWED, "Use GET.\n")
        response.headers["Allow"] = "GET, HEAD"
        return response
    if path.rstrip("/") == "/healthz":
        status, words = await _health(shared)
        bare = "ok\n" if status == HTTPStatus.OK else "down\n"
        return plain_text(status, words if await _has_password(shared, request, address) else bare)
    if path.rstrip("/") == "/metrics":
        if await _has_password(shared, request, address):
            return plain_text(HTTPStatus.OK, shared.metrics.exposition())
        response = plain_text(
            HTTPStatus.UNAUTHORIZED, "Send the server's password as 'Authorization: Bearer PASSWORD'.\n"
        )
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
    if path == "/player":
        if not _host_trusted(shared, _header(request, "Host")):
            raise TurnedAway(HTTPStatus.FORBIDDEN, _UNKNOWN_NAME)
        return cookies.kept_player(request.headers)
    if "websocket" in _header(request, "Upgrade").lower():
        return _upgrade(shared, request, path, address)
    return await _page(shared, request, path)


def language_wanted(request: Request) -> str | None:
    return (
        _language_chosen(request)
        or tag_for(cookies.read(request.headers, "lang"))
        or _header(request, "Accept-Language")
    )


def _language_chosen(request: Request) -> str | None:
    return tag_for(",".join(parse_qs(request.path.partition("?")[2]).get("lang", ())))


def _upgrade(shared: Shared, request: Request, path: str, address: str) -> Response:
    if not _SOCKET_PATH.fullmatch(path):
        raise TurnedAway(HTTPStatus.NOT_FOUND, lazy_tr("Nothing is here. Connect a WebSocket to / or /t/TABLE."))
    host = _header(request, "Host")
    if not all(_origin_allowed(shared, origin, host) for origin in request.headers.get_all("Origin")):
        raise TurnedAway(HTTPStatus.FORBIDDEN, _FOREIGN_PAGE)
    if shared.tables.closing or not shared.quotas.has_room(address, shared.settings):
        shared.metrics.refused("limit_reached")
        raise TurnedAway(HTTPStatus.SERVICE_UNAVAILABLE, lazy_tr("This server takes no more connections. Try later."))
    return _HANDSHAKES.accept(request)


async def _page(shared: Shared, request: Request, path: str) -> Response:
    # The first request in a language translates every script.
    file = await asyncio.get_running_loop().run_in_executor(ONE_THREAD, copy_context().run, shared.site.find, path)
    host = _header(request, "Host")
    if file is None and _SOCKET_PATH.fullmatch(path):
        invite = shared.url + path if path.strip("/") else f"--server {shared.url}"
        text = lazy_tr("This server has no pages. To sit down, run: {command}", command="blackjack play " + invite)
        raise TurnedAway(HTTPStatus.UPGRADE_REQUIRED, text)
    if file is None:
        text = lazy_tr("Nothing is here. Check the link: the lobby is at /, and a table at /t/NAME.")
        raise TurnedAway(HTTPStatus.NOT_FOUND, text)
    # A page is not told why its socket was refused, so this is the place to say it.
    if not file.lasting and not _host_trusted(shared, host):
        raise TurnedAway(HTTPStatus.FORBIDDEN, _UNKNOWN_NAME)
    return _serve(request, file, _policy(shared, host))


def _serve(request: Request, file: File, policy: str) -> Response:
    # A new connection for each file would cost a phone a round trip each time.
    connection = "keep-alive" if _header(request, "Connection").lower() == "keep-alive" else "close"
    headers, body = (
        Headers(
            Connection=connection,
        ),
        file.body,
    )
    headers["Vary"] = "Accept-Encoding" if file.lasting else "Accept-Encoding, Accept-Language, Cookie"
    if _GZIP.search(_header(request, "Accept-Encoding")) and len(file.gzipped) < len(body):
        headers["Content-Encoding"], body = "gzip", file.gzipped
    headers["Content-Type"] = file.type
    headers["Content-Length"] = str(len(body))
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Cache-Control"] = "max-age=31536000, immutable" if file.lasting else "no-cache"
    if not file.lasting:
        headers["Content-Security-Policy"] = policy
        headers["Referrer-Policy"] = "no-referrer"  # A private table's name is its key.
        if tag := _language_chosen(request):
            headers["Set-Cookie"] = f"lang={tag}; Path=/; Max-Age={cookies.LIFE_SECONDS}; SameSite=Lax"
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
    return HTTPStatus.OK, f"ok\n{shared.store.health.caveat()}"


async def _has_password(shared: Shared, request: Request, address: str) -> bool:
    """Guesses count towards the same limit as a socket's."""
    scheme, _, given = _header(request, "Authorization").partition(" ")
    given = given.strip().encode("latin-1").decode(errors="replace") if scheme.lower() == "bearer" else ""
    if shared.greeter.must_wait(given, address):
        await shared.greeter.wait(address)
    return shared.greeter.is_password(given, address)


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def _origin_allowed(shared: Shared, origin: str, host: str) -> bool:
    """A page that a player happens to visit must not reach a server on their machine or LAN."""
    if any(named == "*" or _authority(named) == _authority(origin) for named in (shared.url, *shared.settings.origins)):
        return True
    return _authority(origin) == _authority(host) and _host_trusted(shared, host)


def _host_trusted(shared: Shared, host: str) -> bool:
    """Whether no stranger controls the name. One who does could point it at the server (DNS rebinding)."""
    name, named = _hostname(host), (shared.url, *shared.settings.origins)
    if not name:
        return False
    if name in _own_names() or any(other == "*" or _hostname(other) == name for other in named):
        return True
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True


@cache
def _own_names() -> tuple[str, ...]:
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    return "localhost", full, short, f"{short}.local"


def _authority(url: str) -> str:
    """A browser leaves a scheme's own port out of `Origin`, and an operator may not."""
    scheme, _, rest = url.strip().lower().rpartition("://")
    return rest.partition("/")[0].removesuffix(":443" if scheme in ("https", "wss") else ":80")


def _hostname(url: str) -> str:
    found = _HOST.fullmatch(_authority(url))
    return found[1] or found[2] if found else ""
