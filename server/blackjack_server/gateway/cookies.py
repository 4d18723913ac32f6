"""The cookie that keeps a player for a page, since Safari erases what a script stores after a week.

It is storage and no credential: a socket never reads it. The page reads and writes it with headers of its own, which a
browser lets another origin send only after a CORS preflight, and this server refuses those.
"""

import re
from hashlib import sha256
from http import HTTPStatus

from websockets.datastructures import Headers
from websockets.http11 import Response

LIFE_SECONDS = 400 * 86_400
"""The most that browsers allow."""

_ROOT = re.compile(r"(https?)://[^/]+(/[\w%.~/-]*)", re.ASCII)
_VALUE = re.compile(r"[\w%.~!*'()-]{0,1000}", re.ASCII)


def read(headers: Headers, name: str) -> str:
    """The standard library's parser would drop every cookie if another program on this host had set an odd one."""
    pairs = (pair.strip().partition("=") for pair in ";".join(headers.get_all("Cookie")).split(";"))
    return next((value for key, _, value in pairs if key == name and _VALUE.fullmatch(value)), "")


def kept_player(headers: Headers) -> Response:
    """Keep `Blackjack-Player`, if it is there, and answer with what is kept."""
    root, given = _ROOT.fullmatch(" ".join(headers.get_all("Blackjack-Root"))), headers.get_all("Blackjack-Player")
    ours = headers.get_all("Sec-Fetch-Site") in ([], ["same-origin"])
    if not (root and ours and _VALUE.fullmatch(" ".join(given))):
        return _answer(HTTPStatus.FORBIDDEN, "Only this server's own pages may ask for this.\n")
    # Cookies ignore ports, so the name tells servers apart. `__Host-` keeps a sibling domain from planting one.
    name, scope = "player-" + sha256(root[0].encode()).hexdigest()[:8], f"Path={root[2]}player"
    if root[1] == "https":
        name, scope = f"__Host-{name}", "Path=/; Secure"
    value = given[0] if given else read(headers, name)
    response = _answer(HTTPStatus.OK, value)
    if value or given:
        life = LIFE_SECONDS if value else 0
        response.headers["Set-Cookie"] = f"{name}={value}; {scope}; Max-Age={life}; HttpOnly; SameSite=Strict"
    return response


def _answer(status: HTTPStatus, text: str) -> Response:
    headers = Headers({"Connection": "close", "Content-Type": "text/plain", "Content-Length": str(len(text))})
    headers.update({"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
    return Response(status, status.phrase, headers, text.encode())
