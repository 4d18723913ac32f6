from blackjack_protocol.game.round import Decision, Round, rounds_of

__all__ = ["Decision", "Round", "rounds_of"]
