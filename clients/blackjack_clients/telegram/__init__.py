"""The Telegram bridge: an ordinary client of the protocol, with one connection for each player.

`bridge` polls and routes, `presses` and `commands` read what people want, and `play` asks the server for it.
A `room` follows a chat's table and keeps its `table_message` up to date through the chat's `outbox`.
"""
