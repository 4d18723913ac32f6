"""What a server sends: replies, which carry a request's `id`, and news of watched tables."""

from typing import Annotated, Literal

from msgspec import Meta, Raw, Struct
from msgspec.structs import force_setattr

from ..cards import Card
from ..events import Commit, Move, Side
from ..game.state import State
from ..rules import Rules, SideBet, preset_name, show_stakes
from .drills import Feedback, Mastery, Question
from .lessons import Lesson, Report, Reviewed
from .scenes import SentScene, ShownRules


class _Message(Struct, frozen=True, gc=False, tag=str.lower, omit_defaults=True):
    pass


class Welcome(_Message, frozen=True):
    """`features` names what the server can do beyond plain play, and `page` is the version of its pages."""

    id: str
    protocol: int
    player: str
    name: str
    token: str
    at: int
    url: str | None = None
    features: tuple[str, ...] = ()
    page: str | None = None
    lang: str | None = None

    def __repr__(self) -> str:
        return f"Welcome(player={self.player!r})"


class Pong(_Message, frozen=True):
    id: str
    at: int


class Ok(_Message, frozen=True):
    id: str
    table: str | None = None
    seq: int | None = None


class Error(_Message, frozen=True):
    """`lasting` marks an `unavailable` that waiting will not cure: the table's log cannot be read."""

    id: str | None
    code: str
    message: str
    lasting: bool = False


class Listing(Struct, frozen=True, gc=False):
    table: str
    seated: int
    rules: Rules
    active_at: int
    preset: str = ""
    stakes: str = ""
    locked: bool = False

    def __post_init__(self) -> None:
        """The rules in a few words, for a client that has none of its own."""
        force_setattr(self, "preset", preset_name(self.rules))
        force_setattr(self, "stakes", show_stakes(self.rules))


class Tables(_Message, frozen=True):
    """With `more`, ask again with `after` set to `next`, or if there is none to the last name."""

    id: str
    tables: tuple[Listing, ...]
    more: bool = False
    next: str | None = None


class Snapshot(_Message, frozen=True):
    """With `held_until`, the running clock has been given longer than its `deadline` says, as after a restart."""

    id: str | None
    table: str
    seq: int
    commit_id: str
    state: State
    scene: SentScene | None = None
    held_until: int | None = None


class Scenes(_Message, frozen=True):
    """Follows commit `seq`, for those who asked."""

    table: str
    seq: int
    scenes: tuple[SentScene, ...]


class Advice(_Message, frozen=True):
    id: str
    table: str
    turn: int
    best: Move
    ev: dict[Move, float]
    reason: str
    chart: Move | None = None
    lesson: Lesson | None = None


class ReviewReply(_Message, frozen=True, tag="review"):
    """`partial` says that earlier rounds may have been left out."""

    id: str
    table: str
    rules: Rules
    players: tuple[Reviewed, ...]
    report: Report | None = None
    partial: bool = False


class CountReply(_Message, frozen=True, tag="count"):
    """There is a `question` when it is time to ask a learner who keeps the count, and `shuffled` after a shuffle."""

    id: str
    table: str
    words: str
    question: str | None = None
    feedback: Feedback | None = None
    shuffled: str | None = None


class DrillReply(_Message, frozen=True, tag="drill"):
    """`set_aside` says why the progress that was sent could not be used. Keep that apart, and this in its place."""

    id: str
    title: str
    rules: tuple[str, ...]
    progress: str
    score: str
    question: Question | None = None
    feedback: Feedback | None = None
    mastery: Mastery | None = None
    set_aside: str | None = None


class History(_Message, frozen=True):
    id: str
    table: str
    commits: tuple[Annotated[Raw, Meta(extra_json_schema={"$ref": "#/$defs/Commit"})], ...]
    more: bool


class Replayed(_Message, frozen=True, tag="replay"):
    """`rounds` is the latest round dealt."""

    id: str
    table: str
    round: int
    rounds: int
    private: bool
    rules: ShownRules
    scenes: tuple[SentScene, ...]
    commits: tuple[Commit, ...]


class Shared(_Message, frozen=True):
    id: str
    path: str


class SharedShoe(Struct, frozen=True, gc=False, omit_defaults=True):
    """`start` is the place of the round's first card. There is no `secret` until the shoe is retired."""

    number: int
    commitment: str
    entropy: tuple[str, ...]
    start: int
    secret: str | None = None
    stacked: tuple[Card, ...] = ()


class SharedRound(_Message, frozen=True, tag="shared_round"):
    """The `commits` name no table, and hold only the round's own events, from `Dealt` to `Settled`."""

    id: str
    round: int
    practice: bool
    values: Rules
    rules: ShownRules
    scenes: tuple[SentScene, ...]
    commits: tuple[Commit, ...]
    shoe: SharedShoe


class RuleSet(Struct, frozen=True, gc=False):
    """`notes` tell the writer of something that they may not have meant."""

    values: Rules
    words: ShownRules
    notes: tuple[str, ...]


class RuleSets(_Message, frozen=True, tag="rules"):
    id: str
    choices: tuple[RuleSet, ...]


class Amount(_Message, frozen=True):
    id: str
    table: str
    amount: int
    spots: int = 1
    side: Side | None = None


class Odds(_Message, frozen=True):
    """The expected value of a unit on each side bet, for the cards left. `words` has a sentence for each."""

    id: str
    table: str
    side_bets: dict[SideBet, float]
    words: dict[SideBet, str] = {}


class QrCode(_Message, frozen=True, tag="qr"):
    """`rows` are of `1` for dark and `0` for light, without the light margin."""

    id: str
    rows: tuple[str, ...]


class StandingsRow(Struct, frozen=True, gc=False):
    """`hands` and `won` are for all time, like `profit`. `label` is `name` with namesakes told apart."""

    player: str
    name: str
    funds: int
    profit: int
    tonight: int
    hands: int
    won: int
    seated: bool
    hands_tonight: int
    won_tonight: int
    label: str


class Standings(_Message, frozen=True):
    """`players` counts all who have played here, which may be more than the `rows`."""

    id: str
    table: str
    rows: tuple[StandingsRow, ...]
    players: int


class Said(_Message, frozen=True):
    """`label` is to be shown in place of `name`, where that would mislead."""

    table: str
    player: str
    name: str
    text: str
    label: str | None = None


class Closed(_Message, frozen=True):
    """With no `reason`, the table was deleted."""

    table: str
    reason: Literal["removed"] | None = None


Reply = (
    Welcome
    | Pong
    | Ok
    | Error
    | Tables
    | Snapshot
    | Advice
    | History
    | Replayed
    | Shared
    | SharedRound
    | RuleSets
    | Amount
    | Odds
    | QrCode
    | Standings
    | ReviewReply
    | CountReply
    | DrillReply
)
ServerMessage = Reply | Commit | Scenes | Said | Closed
