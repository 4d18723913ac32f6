"""Listening sockets, and the addresses that other people use to reach them."""

import errno
import ipaddress
import socket
from collections.abc import Callable

from blackjack_protocol import BlackjackError


class CannotListen(BlackjackError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=both)
    except (OSError, TypeError, UnicodeError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            cause = f"Port {port} is in use. Stop what is using it, or choose another with --port."
        elif number == errno.EACCES:
            cause = f"Port {port} needs special rights. Choose one above 1023 with --port."
        else:
            cause = f"Cannot listen on {host!r}. Give --host an address of this machine, or 0.0.0.0 for all."
        raise CannotListen(cause) from None


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def reachable_url(listener: socket.socket) -> str:
    """The listener's address; where it listens on every interface, the one on the LAN."""
    return _url(listener, _lan_address)


def own_url(listener: socket.socket) -> str:
    """Where this machine reaches the listener."""
    return _url(listener, lambda: "::1" if listener.family == socket.AF_INET6 else "127.0.0.1")


def _url(listener: socket.socket, any_address: Callable[[], str]) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = any_address()
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def _lan_address() -> str:
    # Connecting a UDP socket sends nothing. It only asks which interface leads outwards.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])
