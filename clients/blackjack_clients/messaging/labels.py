"""What each button says, by the word that its data starts with."""

LABELS = {
    "hit": "🃏 Hit",
    "stand": "✋ Stand",
    "double": "💰 Double",
    "split": "✂️ Split",
    "surrender": "🏳️ Surrender",
    "insure": "🛡 Insurance",
    "decline": "🙅 No insurance",
    "hint": "💡 Hint",
    "newgame": "🎰 New Game",
    "rebuy": "💵 Rebuy",
}
