"""Reading, checking and replaying a table's log. Only the names in `__all__` are public."""

from .lines import Damage
from .verifying import Mismatch, Verified, verify

__all__ = ["Damage", "Mismatch", "Verified", "verify"]
