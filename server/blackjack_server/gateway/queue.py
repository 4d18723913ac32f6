"""One connection's requests that wait for their tables."""

from blackjack_protocol.wire.requests import Change, Say

from ..live import Job


class Queues:
    """A table is handed one of a connection's requests at a time. So they stay in order, and others' go in between."""

    def __init__(self) -> None:
        self.unanswered = 0
        self._waiting: dict[str, list[tuple[Job, float]]] = {}
        """For each table that has a request in hand, those behind it and when they arrived."""

    def add(self, table: str, request: Job, arrived: float) -> bool:
        """Whether it is this request's turn at once."""
        self.unanswered += 1
        if table in self._waiting:
            self._waiting[table].append((request, arrived))
            return False
        self._waiting[table] = []
        return True

    def advance(self, table: str) -> tuple[Job, float] | None:
        """The request in hand has been answered. Returns the next."""
        self.unanswered -= 1
        if waiting := self._waiting[table]:
            return waiting.pop(0)
        del self._waiting[table]
        return None

    def take_waiting(self, table: str) -> list[Job]:
        waiting, self._waiting[table] = self._waiting[table], []
        self.unanswered -= len(waiting)
        return [request for request, _ in waiting]

    def drop_reads(self) -> None:
        """Nobody is left to read the answers, but moves and chat still count."""
        for waiting in self._waiting.values():
            waiting[:] = [job for job in waiting if isinstance(job[0], Change | Say)]
