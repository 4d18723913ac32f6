"""What the bridge remembers of a chat. `store` keeps these as JSON, so their fields are a stored format."""

from msgspec import Struct

from blackjack_protocol import State
from blackjack_protocol.view.prompt import usual_bet

_EARLIER = 10


class Member(Struct):
    """A user who has played from a chat. They have asked to bet `amount` on `round`, not before the time `due`."""

    player: str
    name: str
    amount: int | None = None
    round: int = 0
    due: float = 0


class Shown(Struct, frozen=True):
    """What the table message last showed. `turn` and `next_round` are what its buttons mean."""

    message: int
    table: str
    round: int
    turn: int
    next_round: int
    digest: str
    has_buttons: bool


class Binding(Struct):
    """A chat, or one topic of it, and its table. `own` is the table that the bridge made for it."""

    chat: int
    topic: int
    table: str | None = None
    own: str | None = None
    active_at: float = 0
    members: dict[int, Member] = {}
    shown: Shown | None = None
    outdated: list[int] = []
    """Earlier table messages that still have their buttons."""
    nudged_turn: int = 0
    host: int = 0
    """The user who was last seen to be the host of `own`."""
    earlier: list[str] = []
    """Its last few own tables. Going back to one makes that `own` again."""
    bots: int = 0
    removed: list[int] = []
    """Players who are no longer in the group."""
    former_chat: int = 0
    """The group's id before it became a supergroup."""

    @property
    def is_group(self) -> bool:
        return self.chat < 0

    @property
    def at_own_table(self) -> bool:
        return self.table == self.own

    def move_to(self, table: str, *, is_new: bool) -> None:
        if is_new or table in self.earlier:
            self.earlier = [name for name in (*self.earlier, self.own) if name and name != table][-_EARLIER:]
            self.own = table
        self.table, self.members, self.nudged_turn, self.bots = table, {}, 0, 0

    def usual_bet(self, user: int, state: State) -> int:
        """What New Game stakes. A hand in play may yet pay for it."""
        member = self.members.get(user)
        if not (member and (seat := state.seat_of(member.player))):
            return state.rules.smallest_bet
        return usual_bet(state.rules, member.amount, state.rules.max_bet if seat.bet else seat.funds)

    def seated_users(self, state: State) -> dict[str, int]:
        """The chat's users who have a seat, by player."""
        players = {seat.player for seat in state.seats}
        return {member.player: user for user, member in self.members.items() if member.player in players}

    def anyone_playing(self, state: State) -> bool:
        users = self.seated_users(state)
        return any(seat.player in users and not seat.sitting_out for seat in state.seats)

    def promised(self, state: State) -> dict[int, Member]:
        """The members, by user, who have asked to play the next round and whose bets are not down yet."""
        return {
            user: member
            for user, member in self.members.items()
            if member.round == state.round + 1
            and (seat := state.seat_of(member.player))
            and (state.phase == "playing" or not seat.bet)
        }
