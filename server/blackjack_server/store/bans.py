"""Whom the operator keeps off every table. A ban holds no name, so that forgetting a player need not lift it."""

import contextlib
from ipaddress import IPv4Network, IPv6Network, ip_network

from .interface import Lists

BANS = "bans"
"""The list: a player's id or a network, and the day on which it was banned."""


def network_of(text: str) -> IPv4Network | IPv6Network | None:
    """One IPv6 subscriber has a whole /64, and a server knows no more of an address than that."""
    with contextlib.suppress(ValueError):
        network = ip_network(text.strip("[]"), strict=False)
        if isinstance(network, IPv6Network) and network.prefixlen > 64 and not network.is_loopback:
            mapped = network.network_address.ipv4_mapped
            return IPv4Network(mapped) if mapped else network.supernet(new_prefix=64)
        return network
    return None


class Bans:
    """A server's copy of the list."""

    def __init__(self, lists: Lists) -> None:
        self._lists = lists
        self._banned: set[str] = set()
        self._lengths: set[int] = set()

    async def refresh(self) -> bool:
        """Whether the list has changed."""
        before, self._banned = self._banned, set(await self._lists.all(BANS))
        self._lengths = {int(key.partition("/")[2]) for key in self._banned if "/" in key}
        return before != self._banned

    def covers(self, player: str, address: str) -> bool:
        if player in self._banned:
            return True
        if not (self._lengths and (own := network_of(address))):
            return False
        return any(str(own.supernet(new_prefix=n)) in self._banned for n in self._lengths if n <= own.prefixlen)
