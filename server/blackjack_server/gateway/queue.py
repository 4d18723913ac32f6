"""One connection's requests that wait for their tables."""

from blackjack_protocol.wire.requests import Change, Say

from ..live import Job


class Queues(dict[str, list[tuple[Job, float]]]):
    """For each table that has a request in hand, those behind it and when they arrived.

    A table is handed one of a connection's requests at a time. So they stay in order, and others' go in between.
    """

    unanswered = 0

    def add(self, table: str, request: Job, arrived: float) -> bool:
        """Whether it is this request's turn at once."""
        self.unanswered += 1
        if table in self:
            self[table].append((request, arrived))
            return False
        self[table] = []
        return True

    def advance(self, table: str) -> tuple[Job, float] | None:
        """The request in hand has been answered. Returns the next."""
        self.unanswered -= 1
        if waiting := self[table]:
            return waiting.pop(0)
        del self[table]
        return None

    def take_waiting(self, table: str) -> list[Job]:
        waiting, self[table] = self[table], []
        self.unanswered -= len(waiting)
        return [request for request, _ in waiting]

    def drop_reads(self) -> None:
        """Nobody is left to read the answers, but moves and chat still count."""
        for waiting in self.values():
            waiting[:] = [job for job in waiting if isinstance(job[0], Change | Say)]
