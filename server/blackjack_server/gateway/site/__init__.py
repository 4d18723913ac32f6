"""The browser's pages and their assets."""

from .files import File, Site

__all__ = ["File", "Site"]
