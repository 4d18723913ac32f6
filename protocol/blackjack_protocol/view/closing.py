"""The end of a night: who won, how everyone's funds went, and the best and the worst hand."""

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
