"""The end of a night: who won, how everyone's funds went, and the best and the worst hand."""

from ..cards import is_natural
from ..events import NightEnded, NotableHand
from ..text import show_money
from ..text.names import shown_name
from ..wire.scenes import Closing, Highlight, Place
from .ranking import labels, placed, share_won
from .wording import listed, plural, show_hand


def closing_of(ended: NightEnded) -> Closing:
    rows, names = ended.standings, labels({row.player: row.name for row in ended.standings})
    ranking = placed(
        Place(
            row.player,
            names[row.player],
            row.tonight,
            row.funds,
            row.hands,
            share_won(row.won, row.hands),
            trend=row.trend,
        )
        for row in rows
    )
    amounts = [funds for row in rows for funds in row.trend if funds is not None]
    hands = [(title, hand) for title, hand in (("Best hand", ended.best), ("Worst hand", ended.worst)) if hand]
    played = ended.rounds[-1] - ended.rounds[0] if ended.rounds else 0
    return Closing(
        ended.night,
        _title(ranking),
        f"Night {ended.night}: {plural(played, 'round')}, {plural(ended.players, 'player')}",
        ranking,
        ended.rounds,
        min(amounts, default=0),
        max(amounts, default=0),
        tuple(_highlight(title, hand, names.get(hand.player) or shown_name(hand.name)) for title, hand in hands),
    )


def _title(ranking: tuple[Place, ...]) -> str:
    winners = [place.name for place in ranking if place.place == 1]
    if not winners:
        return "Nobody played"
    net, amount = ranking[0].net, show_money(abs(ranking[0].net))
    how = f"up {amount}" if net > 0 else f"down only {amount}" if net else "breaking even"
    if len(ranking) == 1 and net <= 0:
        return f"{winners[0]} ends the night {f'down {amount}' if net else 'even'}"
    if len(winners) == 1:
        return f"{winners[0]} wins the night, {how}"
    return f"{listed(winners) if len(winners) <= 3 else plural(len(winners), 'player')} share the night, {how}"


def _highlight(title: str, hand: NotableHand, name: str) -> Highlight:
    words = f"{name} {'won' if hand.net > 0 else 'lost'} {show_money(abs(hand.net))} in round {hand.round}"
    dealers = show_hand(hand.dealer, natural=is_natural(hand.dealer))
    hands = f"{show_hand(hand.cards, natural=hand.natural)} against {dealers}"
    return Highlight(title, words, hands, hand.cards, hand.dealer)
