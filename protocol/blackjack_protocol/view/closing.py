"""The end of a night: who won, how everyone's funds went, and the best and the worst hand."""

from collections.abc import Sequence

from ..cards import is_natural
from ..events import NightEnded, NightStanding, NotableHand
from ..game.people import Names
from ..text import all_of, lazy_tr, listed, show_money, tr, trn
from ..wire.scenes import Closing, Highlight, Place
from .boards import placed, share_won
from .wording import show_hand


def closing_of(ended: NightEnded) -> Closing:
    rows, names = ended.standings, Names(ended.standings)
    ranking = placed(_place(row, names.of(row.player, row.name)) for row in rows)
    amounts = [funds for row in rows for funds in row.trend if funds is not None]
    hands = (tr("Best hand"), ended.best), (tr("Worst hand"), ended.worst)
    rounds = trn("{count} round", "{count} rounds", ended.rounds[-1] - ended.rounds[0] if ended.rounds else 0)
    players = trn("{count} player", "{count} players", ended.players)
    return Closing(
        ended.night,
        _title(ranking),
        tr("Night {night}: {rounds_and_players}", night=ended.night, rounds_and_players=listed((rounds, players))),
        ranking,
        ended.rounds,
        min(amounts, default=0),
        max(amounts, default=0),
        tuple(_highlight(title, hand, names.of(hand.player, hand.name)) for title, hand in hands if hand),
    )


def _place(row: NightStanding, name: str) -> Place:
    return Place(row.player, name, row.tonight, row.funds, row.hands, share_won(row.won, row.hands), trend=row.trend)


def _title(ranking: tuple[Place, ...]) -> str:
    winners = [place.name for place in ranking if place.place == 1]
    if not winners:
        return tr("Nobody played")
    names = all_of(winners) if len(winners) <= 3 else trn("{count} player", "{count} players", len(winners))
    if len(winners) > 1:
        up, down = (
            lazy_tr("{names} share the night, up {amount}"),
            lazy_tr("{names} share the night, down only {amount}"),
        )
        even = lazy_tr("{names} share the night, breaking even")
    else:
        up, down = lazy_tr("{name} wins the night, up {amount}"), lazy_tr("{name} wins the night, down only {amount}")
        even = lazy_tr("{name} wins the night, breaking even")
    if len(ranking) == 1:
        down, even = lazy_tr("{name} ends the night down {amount}"), lazy_tr("{name} ends the night even")
    net = ranking[0].net
    return (up if net > 0 else down if net else even)(name=names, names=names, amount=show_money(abs(net)))


def _highlight(title: str, hand: NotableHand, name: str) -> Highlight:
    won, lost = lazy_tr("{name} won {amount} in round {round}"), lazy_tr("{name} lost {amount} in round {round}")
    words = (won if hand.net > 0 else lost)(name=name, amount=show_money(abs(hand.net)), round=hand.round)
    dealers = show_hand(hand.dealer, natural=is_natural(hand.dealer))
    hands = tr("{hand} against {dealer}", hand=show_hand(hand.cards, natural=hand.natural), dealer=dealers)
    return Highlight(title, words, hands, hand.cards, hand.dealer)


BLOCKS, ASCII_BLOCKS = "▁▂▃▄▅▆▇█", "_.-:=+*#"


def sparkline(points: Sequence[int | None], width: int, blocks: str = BLOCKS, scale: Sequence[int] = ()) -> str:
    """At most `width` of the points, evenly spaced. A null is a gap, and `scale` widens the range."""
    if len(points) > width:
        points = [points[index * (len(points) - 1) // (width - 1)] for index in range(width)]
    known = [point for point in (*points, *scale) if point is not None]
    low, high = min(known, default=0), max(known, default=0)
    return "".join(
        " " if point is None else blocks[(point - low) * 7 // (high - low) if high > low else 3] for point in points
    )
