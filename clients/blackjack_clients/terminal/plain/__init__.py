"""The line client, for pipes, screen readers and anyone who prefers it."""
