"""A cache for the hottest paths."""

from collections.abc import Callable
from typing import TypeVar

_K = TypeVar("_K")
_T = TypeVar("_T")


class Memo(dict[_K, _T]):
    """A function's results, by its argument. With `most` of them, it starts afresh.

    `lru_cache` builds a key and reorders a list at each call. This is only a look-up.
    """

    __slots__ = ("_make", "_most")

    def __init__(self, make: Callable[[_K], _T], most: int = 100_000) -> None:
        self._make, self._most = make, most

    def __missing__(self, key: _K) -> _T:
        if len(self) >= self._most:
            self.clear()
        made = self[key] = self._make(key)
        return made
