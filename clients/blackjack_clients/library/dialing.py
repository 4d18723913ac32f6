"""The way to a server: which proxy it leads through, and what to say when it is shut."""

import ipaddress
import re
import ssl
from urllib.parse import urlsplit
from urllib.request import getproxies

from websockets.exceptions import InvalidMessage, InvalidProxy, InvalidStatus, InvalidURI
from websockets.proxy import get_proxy
from websockets.uri import parse_uri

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


def why_unreachable(url: str, error: Exception) -> str:
    """The cause, and the cure."""
    match error:
        case InvalidStatus() if error.response.status_code == 503:
            return "it takes no more connections just now. Try again later."
        case InvalidStatus():
            over_tls = "" if error.response.status_code != 400 else _other_scheme(url)
            return f"it answered HTTP {error.response.status_code}. Check the address{over_tls}."
        case InvalidURI() if error.uri != url and error.uri.startswith("http"):
            moved = printable(error.uri).rstrip("/")
            return f"it redirects to {moved}. Use {moved.replace('http', 'ws', 1)} as the address."
        case InvalidURI():
            return f"{printable(error.msg)}. Check the address."
        case ssl.SSLCertVerificationError():
            return f"its certificate is not trusted ({error.verify_message.rstrip('.')}). {_certificate_cure(error)}"
        case ssl.SSLError() | InvalidMessage():
            return f"it gave no answer that makes sense. Check the address{_other_scheme(url)}."
        case _:
            return _network_failure(url, error)


def _other_scheme(url: str) -> str:
    return f", or try {'ws' if url.startswith('wss:') else 'wss'}://"


def _certificate_cure(error: ssl.SSLCertVerificationError) -> str:
    if error.verify_code in _UNKNOWN_ISSUER:
        return "If you trust its host, get the certificate or its CA's from them, and set SSL_CERT_FILE to that file."
    if error.verify_code in _WRONG_NAME:
        return "Use the name that the certificate is for."
    return "Check this machine's clock, or ask the server's host to renew it."


def _network_failure(url: str, error: Exception) -> str:
    refused = isinstance(error, ConnectionRefusedError)
    cause = printable(getattr(error, "strerror", None) or str(error) or "no answer in time").rstrip(".")
    if not (proxy := proxy_for(url)):
        if refused:
            return "nothing listens there. Check the address, and that 'blackjack serve' is running."
        return f"{cause}. Check the address and your network."
    if isinstance(error, InvalidProxy):
        cause = error.msg  # Its whole message has the proxy's password.
    elif refused:
        cause = "it cannot be reached"
    shown = printable(re.sub("://.*@", "://", proxy))
    cure = f"Check HTTPS_PROXY and HTTP_PROXY, or add {urlsplit(url).hostname} to NO_PROXY."
    return f"the proxy {shown} failed: {cause}. {cure}"
