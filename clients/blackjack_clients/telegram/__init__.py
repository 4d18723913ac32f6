"""The Telegram bridge: an ordinary client of the protocol, with one connection for each player.

`bridge` routes each update from `botapi` to its chat's `room`, which asks the server and shows what `render` makes.
"""
