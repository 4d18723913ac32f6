"""The table as it is sent to be drawn: values and words, with nothing left for a front end to work out."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from ..cards import Card, show_card
from ..events import Move, Outcome
from ..game.state import Status
from ..rules import SideBet
from ..text import lazy_tr, show_money, tr, trn
from .orders import Control

Stage = Literal["betting", "playing", "settled"]


class ShownHand(Struct, frozen=True, gc=False, omit_defaults=True):
    """A null card lies face down. `total` is `points` in words, such as `soft 18` or `blackjack`.

    Once the hand is settled, `result` says how, `verdict` does so in one word, and `badge` in one word with the amount.
    They and `net` are the hand's alone: the seat's `note` has its other wagers.
    """

    cards: tuple[Card | None, ...]
    total: str
    points: int
    soft: bool = False
    status: Status = "open"
    bet: int = 0
    to_play: bool = False
    outcome: Outcome | None = None
    net: int = 0
    result: str = ""
    verdict: str = ""
    spot: int = 0
    badge: str = ""

    def __str__(self) -> str:
        cards = " ".join(show_card(card) if card else "?" for card in self.cards)
        return tr("{cards} ({total})", cards=cards, total=self.total)


class ShownSide(Struct, frozen=True, gc=False, omit_defaults=True):
    """A side bet that is down. From the deal on, `line` names what it made, if anything. `net` waits for the end."""

    name: SideBet
    label: str
    stake: int
    line: str = ""
    net: int = 0


class ShownSeat(Struct, frozen=True, gc=False, omit_defaults=True):
    """`name` tells namesakes apart, and `plain_name` does not. `stake` includes `insurance`.

    `promised` is a bet that its player has asked for and that is not down yet. `status` stands in place of the cards
    of a seat that has none. `net` is what all its wagers came to, once they are settled.
    """

    seat: int
    player: str
    name: str
    plain_name: str
    funds: int
    hands: tuple[ShownHand, ...] = ()
    note: str = ""
    stake: int = 0
    insurance: int = 0
    promised: int = 0
    to_play: bool = False
    sitting_out: bool = False
    leaving: bool = False
    broke: bool = False
    status: str = ""
    profit: int = 0
    host: bool = False
    bot: bool = False
    side: tuple[ShownSide, ...] = ()
    net: int = 0
    spots: int = 1


class Scene(Struct, frozen=True, gc=False):
    round: int
    stage: Stage
    practice: bool
    dealer: ShownHand | None
    seats: tuple[ShownSeat, ...]

    def seat_of(self, player: str | None) -> ShownSeat | None:
        return next((seat for seat in self.seats if seat.player == player), None)


Tone = Literal["dealing", "waiting", "your_turn", "result", "won", "lost", "even"]


class Banner(Struct, frozen=True, gc=False, omit_defaults=True):
    """For one `player`, or else for everyone. `short` is for a line too narrow for `words`."""

    tone: Tone
    words: str
    short: str = ""
    player: str | None = None


class Hosting(Struct, frozen=True, gc=False, omit_defaults=True):
    """`notices` say `paused`, `locked` and `countdown` in a word or three. Only the `host` can use `skip`.

    `coming` tells of a change to the rules that waits for the round's end. `bots` counts the table's own that stay.
    """

    host: str
    name: str
    notices: tuple[str, ...] = ()
    paused: bool = False
    locked: bool = False
    countdown: str = ""
    skip: Control | None = None
    coming: str = ""
    bots: int = 0


class Place(Struct, frozen=True, gc=False, omit_defaults=True):
    """`share` is that of the hands that were won, in words. Equal profits share a `place`."""

    player: str
    name: str
    net: int
    funds: int
    hands: int
    share: str
    place: int = 0
    gone: bool = False
    trend: tuple[int | None, ...] = ()

    @property
    def record(self) -> str:
        return trn(
            "{net}, funds {funds}, won {share} of {count} hand",
            "{net}, funds {funds}, won {share} of {count} hands",
            self.hands,
            net=show_money(self.net, signed=True),
            funds=show_money(self.funds),
            share=self.share,
        )

    def __str__(self) -> str:
        if self.gone:
            return tr("{place}. {name}: {record}, has left.", place=self.place, name=self.name, record=self.record)
        return tr("{place}. {name}: {record}.", place=self.place, name=self.name, record=self.record)


class Highlight(Struct, frozen=True, gc=False):
    """`words` say who won or lost what, and when. `hands` says `cards` and `dealer` in words."""

    title: str
    words: str
    hands: str
    cards: tuple[Card, ...]
    dealer: tuple[Card, ...]


class Closing(Struct, frozen=True, gc=False):
    """Each place's `trend` has its funds after each of `rounds`. All of them lie from `low` to `high`."""

    night: int
    title: str
    subtitle: str
    places: tuple[Place, ...]
    rounds: tuple[int, ...]
    low: int
    high: int
    highlights: tuple[Highlight, ...]

    def lines(self) -> Iterator[str]:
        yield tr("The night is over. {title}. {subtitle}.", title=self.title, subtitle=self.subtitle)
        yield from map(str, self.places)
        for hand in self.highlights:
            yield tr("{title}: {who_won}, with {hands}.", title=hand.title, who_won=hand.words, hands=hand.hands)


class Clock(Struct, frozen=True, gc=False):
    """`seconds` is its whole length."""

    until: Literal["move", "deal"]
    deadline: int
    seconds: int

    def seconds_left(self, now: int) -> int:
        return max(-((now - self.deadline) // 1000), 0)


class View(Struct, frozen=True, gc=False):
    """It is the same for every viewer, so it can be encoded once for all.

    `shoe_used` runs from 0 to 1 at the shuffle, and is null where each round has a fresh shoe. `closing` is there
    from the end of a night to the next deal.
    """

    scene: Scene
    dealer_caption: str
    banners: tuple[Banner, ...]
    motto: str
    shoe_used: float | None
    clock: Clock | None
    hosting: Hosting | None = None
    closing: Closing | None = None

    def banner_for(self, me: str | None) -> Banner:
        return next(banner for banner in self.banners if banner.player in (me, None))


Action = Move | Literal["join", "rebuy"]


class Choice(Struct, frozen=True, gc=False, omit_defaults=True):
    """`action` is the request to send. `confirm` is a question to ask a person first, once, in case of a slip."""

    action: Action
    key: str
    label: str
    confirm: str = ""


class Prompt(Struct, frozen=True, gc=False, omit_defaults=True):
    """`number` is the turn or the round that an answer is for.

    `chips` are bets that the player could place. Unless `only_chips`, so are whole dollars from `least` to `most`.
    A bet may be on up to `spots` hands. `plans` are the moves that can be sent as a `plan` for round `number`.
    """

    kind: Literal["move", "bet", "rebuy", "sit", "wait"]
    words: str = ""
    choices: tuple[Choice, ...] = ()
    number: int = 0
    chips: tuple[int, ...] = ()
    least: int = 0
    most: int = 0
    only_chips: bool = False
    spots: int = 1
    plans: tuple[Choice, ...] = ()
    planned: Move | None = None


AIM = lazy_tr("Get closer to 21 than the dealer without going over. Aces count 1 or 11, and face cards 10.")

ONLOOKER = ""
"""The key in `prompts` for anyone without a seat."""


class SideOffer(Struct, frozen=True, gc=False):
    """`short` is how it is typed in a bet. `pays` has each line with its odds."""

    name: SideBet
    label: str
    short: str
    about: str
    pays: tuple[str, ...]


class ShownRules(Struct, frozen=True, gc=False):
    """`preset` may be `custom`, and `lines` has a sentence or two for each topic.

    `moves` explains each move to someone who has never played.
    """

    preset: str
    stakes: str
    lines: tuple[str, ...]
    seats: int
    advice: bool
    aim: str = AIM.args[0]
    side_bets: tuple[SideOffer, ...] = ()
    moves: dict[Move, str] = {}


class SentScene(Struct, frozen=True, gc=False, omit_defaults=True):
    """`view` is shown `pause` seconds after the cards last moved. `events` are the types of those that led to it.

    `own_lines` replaces `lines` for each player whom they address. A player who has bet again need not wait out a
    pause that `clears_result`. Only the last scene of a commit has `prompts`, by player. `rules` comes with a snapshot,
    and when they change. So does `controls`, by player, which replaces all that came before. In a replay, `seq` is the
    commit that the scene is from.
    """

    view: View
    lines: tuple[str, ...]
    own_lines: dict[str, tuple[str, ...]] = {}
    events: tuple[str, ...] = ()
    pause: float = 0
    clears_result: bool = False
    moves_cards: bool = False
    prompts: dict[str, Prompt] = {}
    rules: ShownRules | None = None
    seq: int = 0
    controls: dict[str, tuple[Control, ...]] | None = None
