"""What all of a server's connections have in common."""

import socket

from ..live import Clock, Registry
from ..metrics import Metrics
from ..store import Store
from ..tasks import Tasks
from . import addresses
from .activity import Activity
from .bans import FollowedBans
from .framing import text_frame
from .greeting import Greeter
from .limits import Quotas
from .settings import Settings
from .site import Site


class Shared:
    def __init__(self, settings: Settings, listener: socket.socket, store: Store, metrics: Metrics, clock: Clock):
        self.settings, self.store, self.metrics, self.clock = settings, store, metrics, clock
        self.url = settings.public_url or addresses.reachable_url(listener)
        """The address for invites."""
        self.site = Site(settings.pages, self.url)
        self.tables = Registry(store, clock, metrics, text_frame, limited=bool(settings.rate_limit))
        self.quotas = Quotas(metrics)
        self.greeter = Greeter(settings, self.quotas, clock, self.url, self.site.version)
        self.activity = Activity()
        self.tasks = Tasks()
        self.bans = FollowedBans(store.lists)
        self.tasks.spawn(self.bans.follow())
