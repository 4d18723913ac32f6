"""Redis's errors, in words for its operator."""

import socket
import ssl

from redis.exceptions import AuthenticationError, InvalidResponse, RedisError, ResponseError

from blackjack_protocol.text.names import printable

from ..interface import StoreAway, StoreUnavailable

FAILURES = (RedisError, OSError)

_NO_RIGHT = ("its user lacks a permission", "Allow that user +@all -@dangerous on ~blackjack:* and &blackjack:*.")
_BY_CODE = {
    "OOM": ("it is out of memory", "Raise maxmemory, or delete tables."),
    "READONLY": ("it is a read-only replica", "Name the primary, or use redis+sentinel:// to follow it."),
    "MISCONF": ("it cannot write to its disk", "Make room there, and read Redis's log."),
    "NOREPLICAS": ("it has fewer replicas than min-replicas-to-write", "Bring one back."),
    "MASTERDOWN": ("it is a replica with no primary", "Name the primary, or use redis+sentinel:// to follow it."),
    "CLUSTERDOWN": ("its cluster is down", "Check that each slot has a primary."),
    "LOADING": ("it is loading its data", "Wait for it."),
    "UNREPLICATED": ("a replica does not confirm its writes", "Bring it back, or wait for the failover."),
    "NOPERM": _NO_RIGHT,
}


def unavailable(where: str, error: Exception) -> StoreUnavailable:
    if isinstance(error, AuthenticationError):
        return StoreUnavailable(
            f"Redis at {where} refused the login. Check the password in its URL.", "it refused the login"
        )
    words = printable(str(error) or "no answer in time").partition(" script: ")[0].rstrip(".")
    in_a_script = "ACL failure" in words or "user executing the script" in words
    if known := _NO_RIGHT if in_a_script else _BY_CODE.get(getattr(error, "status_code", None) or ""):
        cause, cure = known
        detail = f" ({words})" if known is _NO_RIGHT else ""
        kind = StoreUnavailable if known is _NO_RIGHT else StoreAway
        return kind(f"Cannot use Redis at {where}: {cause}{detail}. {cure}", cause)
    if isinstance(error, ResponseError):
        return StoreUnavailable(f"Cannot use Redis at {where}: {words}. Check its settings.", "it refuses a command")
    cure = "Check that it is running there."
    # redis-py raises its own error while it handles the socket's.
    reason = error.__context__
    misnamed = isinstance(reason, socket.gaierror) and reason.errno != socket.EAI_AGAIN
    mistaken = misnamed or isinstance(error, InvalidResponse) or isinstance(reason, ssl.SSLCertVerificationError)
    if "CERTIFICATE_VERIFY_FAILED" in words:
        cure = "For a private CA, add ?ssl_ca_certs=FILE to the URL."
    return (StoreUnavailable if mistaken else StoreAway)(f"Cannot use Redis at {where}: {words}. {cure}")
