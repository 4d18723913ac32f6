"""Rankings as they are shown: tonight's and all time's, with leavers and the share of hands won."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..money import show_money
from ..names import likeness
from ..wording import marked, plural, shown_name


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
        money = f"{show_money(self.net, signed=True)}, funds {show_money(self.funds)}"
        return f"{money}, won {self.share} of {plural(self.hands, 'hand')}"

    def __str__(self) -> str:
        return f"{self.place}. {self.name}: {self.record}{', has left' * self.gone}."


def share_won(won: int, hands: int) -> str:
    return f"{won / (hands or 1):.0%}"


def placed(rows: Iterable[Place]) -> tuple[Place, ...]:
    first: dict[int, int] = {}
    best_first = sorted(rows, key=lambda row: -row.net)
    return tuple(replace(row, place=first.setdefault(row.net, place)) for place, row in enumerate(best_first, 1))


def labels(names: Mapping[str, str]) -> dict[str, str]:
    """By player, their name, with the start of their id where two are alike."""
    alike = Counter(map(likeness, names.values()))
    return {player: marked(shown_name(name), player[:6], alike[likeness(name)] > 1) for player, name in names.items()}
