"""What a client may ask. Each request gets exactly one reply with its `id`."""

import re
from datetime import date
from typing import Annotated, Any, ClassVar, Literal

import msgspec
from msgspec import Meta, Struct

from ..cards import Card
from ..errors import Refusal, did_you_mean, quoted
from ..events import Move, Person
from ..game.hosting import MOST_KICKED, MOST_ROUNDS
from ..memo import Memo
from ..text.names import MAX_NAME
from .drills import Kind, Skill
from .lessons import Slip, Standard
from .names import MAX_CHAT, TABLE_PATTERN, check_chat, check_player_name, table_name

PROTOCOL = 1
MOST_QR_BYTES = 300
MOST_TYPED_RULES = 500

ENTROPY = re.compile("[0-9a-f]{1,64}")


def _documented(**schema: object) -> Meta:
    """A limit that `decode_request` checks itself, to give a better message than the decoder would."""
    return Meta(extra_json_schema=schema)


RequestId = Annotated[str, Meta(min_length=1, max_length=64)]
TableName = Annotated[str, _documented(pattern=f"^{TABLE_PATTERN}$")]
Typed = Annotated[str, Meta(max_length=1000)]
Limit = Annotated[int, Meta(ge=1)]


class _Request(Struct, gc=False, tag=str.lower, omit_defaults=True):
    id: RequestId


class Hello(_Request):
    protocol: int
    name: Annotated[str, _documented(minLength=1, maxLength=MAX_NAME)]
    token: Annotated[str, Meta(min_length=32, max_length=128)] | None = None
    password: str | None = None
    telegram: str | None = None
    lang: str | None = None

    def __repr__(self) -> str:
        return f"Hello(name={self.name!r})"


class Ping(_Request):
    pass


class Forget(_Request):
    pass


class Tables(_Request):
    after: str | None = None
    limit: Limit | None = None
    order: Literal["name", "players"] | None = None


class ReadRules(_Request, tag="read_rules"):
    text: Annotated[str, _documented(maxLength=MOST_TYPED_RULES)] | None = None


class Qr(_Request):
    text: Annotated[str, Meta(min_length=1, max_length=MOST_QR_BYTES)]


class Create(_Request):
    """With `host` false, the first to sit is a private table's host, as at a public one."""

    table: TableName | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    private: bool | None = None
    cards: list[Card] | None = None
    seed: int | None = None
    host: bool | None = None
    kicked: Annotated[list[Person], Meta(max_length=MOST_KICKED)] | None = None


class _AtTable(_Request):
    table: TableName


class Watch(_AtTable):
    scenes: bool | None = None


class Unwatch(_AtTable):
    pass


class Join(_AtTable):
    seat: Annotated[int, Meta(ge=1, le=7)] | None = None
    scenes: bool | None = None


class Leave(_AtTable):
    pass


class Rebuy(_AtTable):
    pass


class Reshuffle(_AtTable):
    pass


class Bet(_AtTable):
    amount: int
    entropy: Annotated[str, _documented(pattern=f"^{ENTROPY.pattern}$")] | None = None
    round: int | None = None
    spots: int | None = None
    side: dict[str, int] | None = None


class Plan(_AtTable):
    round: int
    move: Move | None = None


class MoveRequest(_AtTable):
    move: ClassVar[Move]
    turn: int | None = None


class Hit(MoveRequest):
    move = "hit"


class Stand(MoveRequest):
    move = "stand"


class Double(MoveRequest):
    move = "double"


class Split(MoveRequest):
    move = "split"


class Surrender(MoveRequest):
    move = "surrender"


class Insure(MoveRequest):
    move = "insure"


class Decline(MoveRequest):
    move = "decline"


class Advise(_AtTable):
    standard: Standard | None = None
    system: str | None = None


class Review(_AtTable):
    player: str | None = None
    standard: Standard | None = None
    system: str | None = None


class Count(_AtTable):
    system: str | None = None
    guess: Typed | None = None


class Drill(_Request):
    """`day` is the learner's own date, and `answer` a question's ticket with what was answered."""

    kind: Kind
    day: date
    rules: dict[str, Any] | None = None
    system: str | None = None
    skill: Skill | None = None
    progress: str | None = None
    slips: list[Slip] | None = None
    answer: tuple[Typed, Typed] | None = None
    mastery: bool | None = None


class History(_AtTable):
    after: Annotated[int, Meta(ge=0)] | None = None
    round: Annotated[int, Meta(ge=1)] | None = None
    limit: Limit | None = None


class Replay(_AtTable):
    round: Annotated[int, Meta(ge=1)]


class Share(_AtTable):
    round: Annotated[int, Meta(ge=1)]


class ReadShare(_Request, tag="read_share"):
    code: Annotated[str, Meta(max_length=80)]


class ReadBet(_AtTable, tag="read_bet"):
    text: str


class Bots(_AtTable):
    count: Annotated[int, Meta(ge=0, le=6)]


class Say(_AtTable):
    text: Annotated[str, _documented(minLength=1, maxLength=MAX_CHAT)]


class Standings(_AtTable):
    pass


Who = Annotated[str, Meta(min_length=1, max_length=64)]
"""A player's id or its start, a name, or `seat 2`."""


class Pause(_AtTable):
    pass


class Resume(_AtTable):
    pass


class Skip(_AtTable):
    turn: int | None = None
    round: int | None = None


class SetRules(_AtTable, tag="set_rules"):
    rules: dict[str, Any]


class Kick(_AtTable):
    player: Who
    lock: bool | None = None


class Pardon(_AtTable):
    player: Who


class Lock(_AtTable):
    pass


class Unlock(_AtTable):
    pass


class HandOver(_AtTable, tag="hand_over"):
    player: Who


class Finish(_AtTable):
    rounds: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)]


class CancelFinish(_AtTable, tag="cancel_finish"):
    pass


class SetAdmins(_AtTable, tag="set_admins"):
    admins: Annotated[list[Person], Meta(max_length=60)]


HostRequest = Pause | Resume | Skip | SetRules | Kick | Pardon | Lock | Unlock | HandOver | Finish | CancelFinish

MOVE_REQUESTS: dict[Move, type[MoveRequest]] = {kind.move: kind for kind in MoveRequest.__subclasses__()}

Change = MoveRequest | Bet | Plan | SetAdmins | Create | Join | Leave | Rebuy | Reshuffle | Bots | HostRequest
"""The requests that can make a commit. `isinstance` tries them in order, so the commonest come first."""
TableRequest = Change | Watch | Unwatch | Advise | History | Say | Standings | Replay | ReadBet | Share | Review | Count
Request = Hello | Drill | Forget | Ping | ReadRules | ReadShare | Qr | Tables | TableRequest

_Moves = Hit | Stand | Double | Split | Surrender | Insure | Decline
_Queries = Hello | Ping | Forget | Tables | Watch | Unwatch | Advise | History | Say | Standings
_OfPages = Replay | ReadRules | ReadBet | Qr | Bots | Review | Count | Drill | Share | ReadShare
WireRequest = (
    _Queries | _OfPages | Create | Join | Leave | Rebuy | Reshuffle | Bet | Plan | SetAdmins | _Moves | HostRequest
)

_decoder: msgspec.json.Decoder[Request] = msgspec.json.Decoder(WireRequest)
_TABLE_NAMES = Memo(table_name, most=20_000)
_WITH_TABLE = (_AtTable, Create)
_TYPES = [str(kind.__struct_config__.tag) for kind in WireRequest.__args__]
UNREADABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
"""All that a msgspec JSON decoder raises for bad bytes."""


class _Envelope(Struct):
    id: object = None
    type: object = None


def decode_request(frame: bytes | bytearray) -> Request:
    """Read and check one frame, with the table's name folded. Raises a `bad_request` refusal."""
    try:
        request = _decoder.decode(frame)
    except UNREADABLE as error:
        raise Refusal("bad_request", _explain(frame, error)) from None
    if isinstance(request, _WITH_TABLE) and request.table is not None:
        request.table = _TABLE_NAMES[request.table]
    if type(request) is Bet:
        if request.entropy is not None and not ENTROPY.fullmatch(request.entropy):
            raise Refusal("bad_request", "entropy must be 1 to 64 lower-case hex digits.")
    elif type(request) is Say:
        check_chat(request.text)
    elif type(request) is SetAdmins or type(request) is Create:
        for person in request.admins if isinstance(request, SetAdmins) else request.kicked or ():
            check_player_name(person.name)
            if not re.fullmatch("[0-9a-f]{32}", person.player):
                raise Refusal("bad_request", f"{quoted(person.player)} is no player's id. Give its 32 hex digits.")
    return request


def request_id(frame: bytes | bytearray) -> str | None:
    """The `id` of a frame that is being refused, where it has a usable one."""
    found = _envelope(frame)
    return found.id if found and isinstance(found.id, str) and 1 <= len(found.id) <= 64 else None


def _envelope(frame: bytes | bytearray) -> _Envelope | None:
    try:
        return msgspec.json.decode(frame, type=_Envelope)
    except UNREADABLE:
        return None


def _explain(frame: bytes | bytearray, error: Exception) -> str:
    found = _envelope(frame)
    if found is None or not isinstance(found.type, str):
        return 'Send one JSON object with a "type" and an "id", such as {"type": "tables", "id": "1"}.'
    if found.type not in _TYPES:
        near = did_you_mean(found.type, _TYPES) or f"The requests are {', '.join(_TYPES)}."
        return f"There is no request {quoted(found.type)}. {near}"
    return f"This {found.type} request is malformed: {error}. Correct it and send it again."
