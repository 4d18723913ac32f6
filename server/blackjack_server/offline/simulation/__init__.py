"""Many rounds for one player, whose funds never limit play, on the real game or on the fast engine."""
