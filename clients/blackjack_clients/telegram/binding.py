"""What the bridge remembers of a chat. `store` keeps these as JSON, so their fields are a stored format."""

from msgspec import Struct

from blackjack_protocol import State
from blackjack_protocol.events import Move, Person, Side
from blackjack_protocol.text import Language
from blackjack_protocol.text.languages import language_for
from blackjack_protocol.typed.bets import Stake

from ..chatting import repeated

_EARLIER = 10


class Member(Struct):
    """A user who has played from a chat. They have asked to bet `amount` on `round`, not before the time `due`.

    Their name is left to the table's log, so that erasing it there erases it everywhere.
    """

    player: str
    amount: int | None = None
    round: int = 0
    due: float = 0
    spots: int = 1
    side: Side | None = None

    @property
    def stake(self) -> Stake:
        return Stake(self.amount or 0, self.spots, self.side)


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
    earlier: list[str] = []
    """Its last few own tables. Going back to one makes that `own` again."""
    bots: int = 0
    """Bots that an earlier release played itself. They are asked of the table, once."""
    removed: list[int] = []
    """Players who are no longer in the group."""
    former_chat: int = 0
    """The group's id before it became a supergroup."""
    lang: str = "en"
    lang_chosen: bool = False
    """Until it is chosen, a private chat's language follows its user's Telegram."""
    reader: int = 0
    """The user who moved the chat to its table."""
    kicked: list[Person] = []
    """Those who were kicked at an earlier table of the chat's own, and of whom the present one does not know."""
    taught: dict[int, dict[Move, int]] = {}
    """By user, the round in which each move was first offered. It is 0 if that was at another table."""

    @property
    def language(self) -> Language:
        return language_for(self.lang)

    @property
    def is_group(self) -> bool:
        return self.chat < 0

    @property
    def at_own_table(self) -> bool:
        return self.table == self.own

    def owns(self, table: str) -> bool:
        return table == self.own or table in self.earlier

    def move_to(self, table: str, *, is_new: bool) -> None:
        if is_new or table in self.earlier:
            self.earlier = [name for name in (*self.earlier, self.own) if name and name != table][-_EARLIER:]
            self.own = table
        self.table, self.members, self.nudged_turn, self.bots = table, {}, 0, 0
        self.taught = {user: dict.fromkeys(moves, 0) for user, moves in self.taught.items()}

    def knows(self, user: int) -> bool:
        return user in (self.chat, self.reader, *self.members, *self.removed, *self.taught)

    def forget(self, user: int, player: str) -> None:
        """A kick stays, without the name."""
        self.members.pop(user, None)
        self.taught.pop(user, None)
        self.removed = [other for other in self.removed if other != user]
        self.kicked = [Person(player, "Anonymous") if one.player == player else one for one in self.kicked]
        self.reader = 0 if self.reader == user else self.reader

    def keeps_out(self, player: str) -> bool:
        return any(person.player == player for person in self.kicked)

    def pardon(self, player: str) -> None:
        self.kicked = [person for person in self.kicked if person.player != player]

    def first_offered(self, state: State) -> list[Move]:
        """The moves of the open turn that its user has not been offered in an earlier round. It notes them."""
        user = state.turn and self.seated_users(state).get(state.seat(state.turn.seat).player)
        if not (user and state.turn):
            return []
        taught = self.taught.setdefault(user, {})
        return [move for move in state.turn.moves if taught.setdefault(move, state.round) == state.round]

    def usual_stake(self, user: int, state: State) -> Stake:
        """What New Game stakes. A hand in play may yet pay for it."""
        member = self.members.get(user) or Member("")
        seat, rules = state.seat_of(member.player), state.rules
        if not seat:
            return repeated(rules, member.stake._replace(amount=0), rules.starting_funds)
        return repeated(rules, member.stake, 10 * rules.max_bet if seat.bet else seat.funds)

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
