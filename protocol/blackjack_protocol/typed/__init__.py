"""Rules, hands and bets as people type them. Every client reads them here, and is refused with `BadInput`."""
