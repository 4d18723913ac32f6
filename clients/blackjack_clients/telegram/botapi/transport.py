"""HTTP for the Bot API, on aiohttp.

python-telegram-bot's own transport, httpx, costs over a millisecond of CPU a call, which alone would make the
last of 200 simultaneous presses late.
"""

import asyncio
import contextlib
from datetime import timedelta
from functools import partial
from urllib.parse import urlencode, urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
from aiohttp_socks import ProxyConnectionError, ProxyConnector, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData

from blackjack_protocol import BadInput

from ...library.addresses import is_loopback

_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_SCHEMES = {"http": "http", "https": "https", "socks4": "socks4", "socks4a": "socks4"}
_SCHEMES |= dict.fromkeys(("socks", "socks5", "socks5h"), "socks5")


def _proxy_for(origin: str) -> str | None:
    """Read once. aiohttp's `trust_env` reads it on a thread for every call, and knows neither SOCKS nor ALL_PROXY."""
    target, proxies = urlsplit(origin), getproxies()
    kind = target.scheme if target.scheme in proxies else "all"
    if kind not in proxies or is_loopback(origin) or proxy_bypass(target.netloc):
        return None
    with contextlib.suppress(ValueError, KeyError):
        text = proxies[kind].strip()
        proxy = urlsplit(text if "://" in text else f"http://{text}")
        port = ":1080" if proxy.port is None and proxy.scheme.startswith("socks") else ""
        if proxy.hostname:
            return f"{_SCHEMES[proxy.scheme]}://{proxy.netloc}{port}"
    raise BadInput(f"{kind.upper()}_PROXY names no proxy. Give one such as http://HOST:3128 or socks5://HOST:1080.")


class Transport(BaseRequest):
    """The pool has no limit, so a call that hangs holds up no other."""

    def __init__(self, origin: str, timeout: float) -> None:
        self._proxy, self._timeout = _proxy_for(origin), timeout
        self._session: aiohttp.ClientSession | None = None

    @property
    def read_timeout(self) -> float:
        return self._timeout

    async def initialize(self) -> None:
        """The first call opens the session."""

    async def shutdown(self) -> None:
        if self._session:
            await self._session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: object = None,
        write_timeout: object = None,
        connect_timeout: object = None,
        pool_timeout: object = None,
    ) -> tuple[int, bytes]:
        """A call's whole time is limited, to `read_timeout` where that is given."""
        form = aiohttp.FormData(request_data.json_parameters if request_data else {})
        for field, (filename, content, kind) in request_data.multipart_data.items() if request_data else ():
            form.add_field(field, content, filename=filename, content_type=kind)
        return await self._post(url, form, read_timeout if isinstance(read_timeout, int | float) else self._timeout)

    async def post_form(self, url: str, fields: dict[str, str]) -> None:
        """A call whose result nobody reads, without the library's objects. Of its refusals only a 429 is raised."""
        status, reply = await self._post(url, urlencode(fields).encode(), self._timeout, _FORM)
        if status == 429:
            raise RetryAfter(
                timedelta(seconds=self.parse_json_payload(reply).get("parameters", {}).get("retry_after", 1))
            )

    async def _post(
        self, url: str, body: aiohttp.FormData | bytes, seconds: float, headers: dict[str, str] | None = None
    ) -> tuple[int, bytes]:
        self._session = self._session or self._open()
        try:
            async with (
                asyncio.timeout(seconds),
                self._session.post(url, data=body, headers=headers, allow_redirects=False) as response,
            ):
                return response.status, await response.read()
        except (TimeoutError, ProxyTimeoutError):
            raise TimedOut from None
        except aiohttp.ClientHttpProxyError as error:  # Its text has the proxy's address, password and all.
            raise NetworkError(f"The proxy answers {error.status} {error.message}") from None
        except (aiohttp.ClientPayloadError, aiohttp.ClientResponseError):  # The latter's text has the bot's token.
            raise NetworkError("The reply was cut short, or is not HTTP") from None
        except (aiohttp.ClientError, OSError, EOFError, ProxyError, ProxyConnectionError) as error:
            raise NetworkError(str(error)) from None

    def _open(self) -> aiohttp.ClientSession:
        """Without cookies or a time limit of its own, which would cost CPU on every call."""
        session = partial(aiohttp.ClientSession, cookie_jar=aiohttp.DummyCookieJar(), timeout=aiohttp.ClientTimeout())
        if self._proxy and self._proxy.startswith("socks"):
            return session(connector=ProxyConnector.from_url(self._proxy, rdns=True, limit=0))
        return session(connector=aiohttp.TCPConnector(limit=0), proxy=self._proxy)
