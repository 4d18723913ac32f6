"""What the Telegram bridge and `blackjack chat` share: wording, buttons, card pictures and users' tokens."""
