"""What all of a server's tables have in common."""

from ..metrics import Metrics
from ..store import Store
from ..tasks import Together
from .bots import Bots
from .deadlines import Clock
from .outages import Outages
from .sharing import Links
from .watchers import Framing
from .work import Work


class Services:
    def __init__(self, store: Store, clock: Clock, metrics: Metrics, frame: Framing, *, limited: bool) -> None:
        self.store, self.clock, self.metrics, self.frame = store, clock, metrics, frame
        self.together = Together()
        self.outages = Outages(store.health, clock)
        self.work = Work(limited=limited)
        self.bots = Bots(clock)
        self.links = Links(store.directory, store.commits)
