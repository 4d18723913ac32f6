"""The game as values: the state, the fold, legal moves, payouts and the shuffle. All that checking a log takes."""
