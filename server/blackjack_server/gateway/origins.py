"""Which web pages may use this server.

A page that a player happens to visit must not reach a server on their machine or LAN. Its `Origin` gives it away,
unless its own name has been pointed at the server (DNS rebinding). So `Host` must be a name that no stranger controls.
"""

import ipaddress
import re
import socket
from collections.abc import Iterable
from functools import cache

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+?)\.?)(?::[0-9]*)?")


def origin_allowed(origin: str, host: str, named: Iterable[str]) -> bool:
    """`named` are the addresses that the operator gave, or `*`."""
    if any(name == "*" or _authority(name) == _authority(origin) for name in named):
        return True
    return _authority(origin) == _authority(host) and host_trusted(host, named)


def host_trusted(host: str, named: Iterable[str]) -> bool:
    name = _hostname(host)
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
