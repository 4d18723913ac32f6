"""The blackjack server. Only the names in `__all__` are public."""

import logging

from .offline.scripted import play_blackjack_multi

__all__ = ["play_blackjack_multi"]

# A server that runs inside a client must not write over the client's screen.
logging.getLogger("blackjack").addHandler(logging.NullHandler())
