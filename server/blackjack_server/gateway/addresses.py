"""Addresses: the one that the server listens on, those that others reach it by, and where a client really is."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Iterable, Sequence

from blackjack_protocol import BadInput, BlackjackError
from blackjack_protocol.errors import quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


class CannotListen(BlackjackError):
    pass


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        both = host == "::" and socket.has_dualstack_ipv6()
        _check_overlap(host, port)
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


def _check_overlap(host: str, port: int) -> None:
    """macOS and Windows let one program listen on every address and another on 127.0.0.1, where it gets the calls."""
    other = {"0.0.0.0": "127.0.0.1", "::": "127.0.0.1", "127.0.0.1": "0.0.0.0", "localhost": "0.0.0.0"}.get(host)
    # Linux refuses that by itself, and the probe would there also trip over a listener on any third address.
    if port and other and sys.platform != "linux":
        with socket.socket() as probe:
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other, port))


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def reachable_url(listener: socket.socket) -> str:
    """The listener's address. Where it listens on every interface, the one on the LAN."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _lan_address()
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def _lan_address() -> str:
    # Connecting a UDP socket sends nothing. It only asks which interface leads outwards.
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def proxy_networks(given: Iterable[str]) -> tuple[Network, ...]:
    """What `--trusted-proxy` names: addresses or networks, apart or with commas."""
    networks: list[Network] = []
    for text in " ".join(given).replace(",", " ").split():
        try:
            spellings = ("127.0.0.1", "::1") if text.lower() == "localhost" else (text.strip("[]"),)
            networks += [ipaddress.ip_network(spelling, strict=False) for spelling in spellings]
        except ValueError:
            raise BadInput(
                f"{quoted(text)} is no IP address. Give --trusted-proxy one such as 127.0.0.1, or 172.16.0.0/12."
            ) from None
    return tuple(networks)


def client_address(peer: str, forwarded_for: Sequence[str], trusted: Sequence[Network]) -> str:
    """What limits are counted by. Each proxy adds its peer to the header, so all before a stranger may be forged.

    One IPv6 subscriber has a whole /64.
    """
    address = _parsed(peer)
    hops = ",".join(forwarded_for).split(",")
    while address and hops and any(address in network for network in trusted) and (hop := _parsed(hops.pop())):
        address = hop
    if isinstance(address, ipaddress.IPv6Address) and not address.is_loopback:
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address or "an unknown address")


def _parsed(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # Some proxies add the port.
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
