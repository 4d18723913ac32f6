"""The answer to `standings`."""

import heapq

from blackjack_protocol.game.ledger import Record
from blackjack_protocol.game.people import Names
from blackjack_protocol.game.state import Person
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Standings, StandingsRow

from .record import Game

MOST_ROWS = 100


def standings(game: Game, request: requests.Standings, asker: str) -> Standings:
    """Where not all fit, it has the asker, the seated and tonight's leaders, and then the best of the rest."""
    state, records, night = game.state, game.ledger.records, game.ledger.night.players
    first = {asker, *game.ledger.night.leaders(), *(seat.player for seat in state.seats)}
    chosen = heapq.nlargest(MOST_ROWS, records, key=lambda player: (player in first, records[player].profit))
    chosen.sort(key=lambda player: -records[player].profit)
    seats = {seat.player: seat for seat in state.seats}
    people = [Person(player, (seats.get(player) or records[player]).name) for player in chosen]
    names, rows = Names(people), []
    for player, name in ((person.player, person.name) for person in people):
        record, tonight, label = records[player], night.get(player) or Record(name), names.of(player, name)
        totals = (seats.get(player) or record).funds, record.profit, tonight.profit, record.hands, record.won
        rows.append(StandingsRow(player, name, *totals, player in seats, tonight.hands, tonight.won, label))
    return Standings(request.id, request.table, tuple(rows), len(records))
