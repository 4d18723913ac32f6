"""Who has won what. The state forgets those who have left, so the whole record comes from the events."""

from collections.abc import Iterable

from msgspec import Struct

from .. import events as e
from ..game.payouts import insurance_net
from ..text.names import marked, shown_name

_COUNTED = frozenset((e.Dealt, e.Settled, e.Insured, e.Joined, e.Left, e.Rebought))


class Standing(Struct):
    """`profit` includes `insurance`, and leaves out `rebought`. `funds` are as of the last settlement."""

    player: str
    name: str
    funds: int = 0
    profit: int = 0
    seated: bool = True
    rounds: int = 0
    hands: int = 0
    won: int = 0
    lost: int = 0
    bet: int = 0
    insurance: int = 0
    rebought: int = 0

    @property
    def pushed(self) -> int:
        return self.hands - self.won - self.lost


class Names:
    """What to call each player away from the seats: their name, with the start of their id if another had it first."""

    def __init__(self) -> None:
        self._owners: dict[str, str] = {}
        self._known: dict[tuple[str, str], str] = {}

    def of(self, player: str, name: str) -> str:
        if (player, name) not in self._known:
            shown = shown_name(name)
            shared = self._owners.setdefault(shown.casefold(), player) != player
            self._known[player, name] = marked(shown, player[:6], shared)
        return self._known[player, name]


class Standings:
    """Everyone's record, by player. It may start from any deal."""

    def __init__(self) -> None:
        self.players: dict[str, Standing] = {}
        self._names = Names()
        self._seats: dict[int, Standing] = {}
        self._insured: dict[int, int] = {}

    def follow(self, event: e.Event) -> list[Standing]:
        """Count an event, and return those whose funds it settled or topped up."""
        # Most events count for nothing, and trying every case on them slows `results --summary` by a tenth.
        if type(event) not in _COUNTED:
            return []
        match event:
            case e.Dealt():
                self._insured = {}
                for hand in event.hands:
                    self._sit(hand.seat, hand.player, hand.name)
            case e.Settled():
                return [self._settle(result, event) for result in event.seats if result.seat in self._seats]
            case e.Insured():
                self._insured[event.seat] = event.amount
            case e.Joined():
                self._sit(event.seat, event.player, event.name).funds = event.funds
            case e.Left() if standing := self._seats.pop(event.seat, None):
                standing.funds, standing.seated = event.funds, False
            case e.Rebought() if standing := self._seats.get(event.seat):
                standing.rebought += event.amount
                standing.funds += event.amount
                return [standing]
            case _:
                pass
        return []

    def _sit(self, seat: int, player: str, name: str) -> Standing:
        standing = self._seats[seat] = self.players.setdefault(player, Standing(player, name))
        standing.name, standing.seated = self._names.of(player, name), True
        return standing

    def _settle(self, result: e.SettledSeat, settled: e.Settled) -> Standing:
        standing = self._seats[result.seat]
        standing.funds = result.funds
        standing.profit += result.net
        standing.rounds += 1
        standing.insurance += insurance_net(self._insured.get(result.seat, 0), settled.dealer_cards)
        for hand in settled.hands:
            if hand.seat == result.seat:
                standing.hands += 1
                standing.won += hand.net > 0
                standing.lost += hand.net < 0
                standing.bet += hand.bet
        return standing


def ranked(standings: Iterable[Standing]) -> list[tuple[int, Standing]]:
    """Best first, each with its place. Equal profits share one."""
    places: dict[int, int] = {}
    best_first = sorted(standings, key=lambda standing: -standing.profit)
    return [(places.setdefault(standing.profit, place), standing) for place, standing in enumerate(best_first, 1)]
