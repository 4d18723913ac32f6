"""The way to a server: which proxy it leads through, when to try again, and what to say when it is shut."""

import ipaddress
import random
import re
import ssl
from urllib.parse import urlsplit
from urllib.request import getproxies

from websockets.exceptions import InvalidMessage, InvalidProxy, InvalidStatus, InvalidURI
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

from blackjack_protocol.text import Words, lazy_tr
from blackjack_protocol.text.names import printable

from .addresses import is_loopback

_LOCAL_ENDINGS = (".local", ".lan", ".internal", ".home.arpa", ".localhost")
_WRONG_NAME = (62, 64)
"""OpenSSL's codes for a certificate that is for another host, or another address."""
_UNKNOWN_ISSUER = (18, 19, 20, 21)


def proxy_for(url: str) -> str | None:
    """The web's proxy is for the internet. A server on the LAN gets one only if it is set for WebSockets by name."""
    uri = parse_uri(url)
    if is_loopback(url) or (_is_nearby(uri.host) and urlsplit(url).scheme not in getproxies()):
        return None
    proxy = get_proxy(uri)
    return proxy and (proxy if "://" in proxy else f"http://{proxy}")


def _is_nearby(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


def why_unreachable(url: str, error: Exception) -> tuple[Words, Words]:
    """The cause, and the cure. What the system or a library says is passed on in its own words."""
    check = lazy_tr("Check the address.")
    or_try = lazy_tr("Check the address, or try {scheme}.", scheme="ws://" if url.startswith("wss:") else "wss://")
    match error:
        case InvalidStatus() if error.response.status_code == 503:
            return lazy_tr("It takes no more connections just now."), lazy_tr("Try again later.")
        case InvalidStatus():
            status = error.response.status_code
            return lazy_tr("It answered HTTP {status}.", status=status), or_try if status == 400 else check
        case InvalidURI() if error.uri != url and error.uri.startswith("http"):
            moved = printable(error.uri).rstrip("/")
            cure = lazy_tr("Use {url} as the address.", url=moved.replace("http", "ws", 1))
            return lazy_tr("It redirects to {url}.", url=moved), cure
        case InvalidURI():
            return lazy_tr("The connection failed: {cause}.", cause=printable(error.msg)), check
        case ssl.SSLCertVerificationError():
            cause = error.verify_message.rstrip(".")
            return lazy_tr("Its certificate is not trusted ({cause}).", cause=cause), _certificate_cure(error)
        case ssl.SSLError() | InvalidMessage():
            return lazy_tr("It gave no answer that makes sense."), or_try
        case _:
            return _network_failure(url, error)


def _certificate_cure(error: ssl.SSLCertVerificationError) -> Words:
    if error.verify_code in _UNKNOWN_ISSUER:
        return lazy_tr("If you trust its host, get the certificate or its CA's, and set SSL_CERT_FILE to that file.")
    if error.verify_code in _WRONG_NAME:
        return lazy_tr("Use the name that the certificate is for.")
    return lazy_tr("Check this machine's clock, or ask the server's host to renew it.")


def _network_failure(url: str, error: Exception) -> tuple[Words, Words]:
    refused = isinstance(error, ConnectionRefusedError)
    # An InvalidProxy's whole message has the proxy's password.
    said = error.msg if isinstance(error, InvalidProxy) else getattr(error, "strerror", None) or str(error)
    cause = printable(said).rstrip(".") or lazy_tr("no answer in time")
    if proxy := proxy_for(url):
        shown = printable(re.sub("://.*@", "://", proxy))
        cure = lazy_tr("Check HTTPS_PROXY and HTTP_PROXY, or add {host} to NO_PROXY.", host=urlsplit(url).hostname)
        if refused:
            return lazy_tr("The proxy {proxy} cannot be reached.", proxy=shown), cure
        return lazy_tr("The proxy {proxy} failed: {cause}.", proxy=shown, cause=cause), cure
    if refused:
        return lazy_tr("Nothing listens there."), lazy_tr("Check the address, and that 'blackjack serve' is running.")
    return lazy_tr("The connection failed: {cause}.", cause=cause), lazy_tr("Check the address and your network.")


def backoff(failures: int, first: float, longest: float, *, jitter: bool = False) -> float:
    """Doubles with each failure. `jitter` takes off up to half, so that a crowd does not come back at once."""
    wait = min(first * 2.0 ** min(failures, 32), longest)
    return random.uniform(wait / 2, wait) if jitter else wait
