"""Reading, checking and replaying a table's log. Only the names in `__all__` are public."""

from .read.lines import Damage
from .verifier.log import Verified, verify
from .verifier.mismatch import Mismatch

__all__ = ["Damage", "Mismatch", "Verified", "verify"]
