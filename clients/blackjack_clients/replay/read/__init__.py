"""From the bytes of a log to its commits, each with the state before and after it."""
