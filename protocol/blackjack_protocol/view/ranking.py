"""Rankings as they are shown: tonight's and all time's, with leavers and the share of hands won."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from ..text.names import likeness, marked, shown_name
from ..wire.scenes import Place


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
