"""What all of a server's connections have in common."""

from dataclasses import dataclass

from ..live import Clock, Registry
from ..metrics import Metrics
from ..store import Store
from ..tasks import Tasks
from .activity import Activity
from .bots import Bots
from .limits import Quotas
from .password import Password
from .settings import Settings
from .site import Site


@dataclass(frozen=True, slots=True)
class Shared:
    settings: Settings
    url: str
    """The address for invites."""
    clock: Clock
    store: Store
    tables: Registry
    metrics: Metrics
    quotas: Quotas
    tasks: Tasks
    site: Site
    password: Password
    activity: Activity
    bots: Bots
