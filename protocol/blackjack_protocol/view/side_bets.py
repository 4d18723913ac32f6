"""The side bets in words."""

from typing import NamedTuple

from ..game.side_bets import PAYS
from ..rules import Rules, SideBet
from ..text import Lazy, lazy_tr, lazy_trc, tr
from ..wire.scenes import SideOffer


class SideWords(NamedTuple):
    label: Lazy
    short: str
    about: Lazy


SIDE_BETS: dict[SideBet, SideWords] = {
    "perfect_pairs": SideWords(
        lazy_trc("side bet", "Perfect Pairs"), "PP", lazy_tr("Wins if your first two cards are a pair.")
    ),
    "21+3": SideWords(
        lazy_trc("side bet", "21+3"),
        "21+3",
        lazy_tr("Wins if your first two cards and the dealer's make a poker hand."),
    ),
    "lucky_lucky": SideWords(
        lazy_trc("side bet", "Lucky Lucky"),
        "LL",
        lazy_tr("Wins if your first two cards and the dealer's add up to 19, 20 or 21."),
    ),
}
_LINES = {
    "perfect_pair": lazy_tr("pair of one suit"),
    "coloured_pair": lazy_tr("pair of one colour"),
    "mixed_pair": lazy_tr("mixed pair"),
    "suited_trips": lazy_tr("suited three of a kind"),
    "straight_flush": lazy_trc("poker", "straight flush"),
    "three_of_a_kind": lazy_trc("poker", "three of a kind"),
    "straight": lazy_trc("poker", "straight"),
    "flush": lazy_trc("poker", "flush"),
    "suited_777": lazy_tr("suited {cards}", cards="7-7-7"),
    "suited_678": lazy_tr("suited {cards}", cards="6-7-8"),
    "suited_21": lazy_tr("suited {cards}", cards="21"),
}


def show_line(line: str) -> str:
    return str(_LINES.get(line) or ("-".join(line) if len(line) == 3 else line))


def side_offers(rules: Rules) -> tuple[SideOffer, ...]:
    def offer(name: SideBet) -> SideOffer:
        label, short, about = SIDE_BETS[name]
        pays = [tr("{line} pays {odds}:1", line=show_line(line), odds=odds) for line, odds in PAYS[name].items()]
        return SideOffer(name, str(label), short, str(about), tuple(pays))

    return tuple(map(offer, rules.side_bets))
