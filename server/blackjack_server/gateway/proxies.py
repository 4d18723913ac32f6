"""Where a client really is."""

import ipaddress
from collections.abc import Iterable, Sequence

from blackjack_protocol import BadInput
from blackjack_protocol.errors import quoted

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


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
