"""The WebSocket gateway: connections, identity and limits."""

from .server import Server, serving
from .settings import Settings

__all__ = ["Server", "Settings", "serving"]
