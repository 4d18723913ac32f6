"""The client library, and the clients built on it. Only the names in `__all__` are public."""

from .library.client import Client, Table, connect
from .library.link import Unreachable
from .library.updates import Chat, Committed, LinkChanged, Resynced, Update

__all__ = [
    "Chat",
    "Client",
    "Committed",
    "LinkChanged",
    "Resynced",
    "Table",
    "Unreachable",
    "Update",
    "connect",
]
