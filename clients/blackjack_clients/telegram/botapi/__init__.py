"""Telegram's side: its calls, its updates and its rate limits."""
