"""Every wait in the bridge, in seconds."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Timings:
    chat_gap: float = 1
    group_gap: float = 4.05
    group_burst: int = 5
    """With `group_gap`, at most 20 calls in any minute, and never a long silence after a busy spell."""
    overall_gap: float = 1 / 27
    linger: float = 0.05
    """Lets the commits of one press, such as a seat and then a bet, go out as one edit."""
    lull: float = 3
    """How long a chat must have been sent nothing before old buttons are taken away."""
    double_tap: float = 0.5
    """A user's press that follows their last one sooner was not aimed at the button that it hit."""
    stale: float = 150
    """Telegram drops a press that has waited this long, and the bridge a typed bet or move."""
    call: float = 10
    """A Bot API call that takes longer has hung."""
    retry: float = 1
    poll: int = 25
    answer: float = 0.12
    """A press whose outcome takes longer is answered without it."""
    hint: float = 3
    burst: int = 40
    """More presses than this in one poll could not all be played within `answer`, so they are answered first."""
    burst_hold: float = 1
    """The longest that play waits for a burst's answers."""
    server: float = 30
    """How long a press or a command waits out an outage of the server."""
    held_bet: float = 8
    """How long a group's lone bet is held back for others to join."""
    nudge: float = 20
    onlooker_gap: float = 15
    """Between edits in a chat where nobody is playing."""
    idle_player: float = 300
    idle_chat: float = 3600
    sweep: float = 2
    """Between looks for idle players and chats."""
