"""Showing what came before an error, and only then the error."""

from collections.abc import Iterable, Iterator
from typing import Generic, Self, TypeVar

from blackjack_protocol import BlackjackError

T = TypeVar("T")


class UntilError(Generic[T]):
    """Iterates until the source fails, and holds the `error`. As a context manager, it raises that at the end."""

    def __init__(self, source: Iterable[T], kind: type[BlackjackError] = BlackjackError) -> None:
        self._source, self._kind = source, kind
        self.error: BlackjackError | None = None

    def __iter__(self) -> Iterator[T]:
        try:
            yield from self._source
        except self._kind as error:
            self.error = error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if self.error and not raised:
            raise self.error
