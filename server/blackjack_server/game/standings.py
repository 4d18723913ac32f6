"""The answer to `standings`."""

import heapq

from blackjack_protocol.game.ledger import MOST_PLACES, Tonight
from blackjack_protocol.view.ranking import labels
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.replies import Standings, StandingsRow

from .record import Game

MOST_ROWS = 100


def standings(game: Game, request: requests.Standings, asker: str) -> Standings:
    """Where not all fit, it has the asker, the seated and tonight's leaders, and then the best of the rest."""
    state, records, night = game.state, game.ledger.records, game.ledger.night.players
    leaders = heapq.nlargest(MOST_PLACES, night, key=lambda player: night[player].net)
    first = {asker, *leaders, *(seat.player for seat in state.seats)}
    chosen = heapq.nlargest(MOST_ROWS, records, key=lambda player: (player in first, records[player].profit))
    chosen.sort(key=lambda player: -records[player].profit)
    seats = {seat.player: seat for seat in state.seats}
    names = {player: (seats.get(player) or records[player]).name for player in chosen}
    rows = []
    for player, label in labels(names).items():
        record, tonight = records[player], night.get(player) or Tonight("", {})
        funds = (seats.get(player) or record).funds
        totals = funds, record.profit, tonight.net, record.hands, record.won
        rows.append(StandingsRow(player, names[player], *totals, player in seats, tonight.hands, tonight.won, label))
    return Standings(request.id, request.table, tuple(rows), len(records))
