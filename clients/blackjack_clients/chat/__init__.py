"""`blackjack chat`: one command for each message, for chat agents that deal. See SKILL.md."""
