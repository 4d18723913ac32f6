"""How deep small shoes are really dealt, beside what the table says. An argument sets the number of shoes.

Everyone plays by the chart on the real `decide`. The depth is the share of the shoe that is gone when it is retired.
"""

import itertools
import sys

from blackjack_protocol.events import ShoeRetired
from blackjack_protocol.game.folding import transitions
from blackjack_protocol.rules import make_rules
from blackjack_protocol.wire import requests
from blackjack_server.advisor.chart import chart_move
from blackjack_server.game import Player
from blackjack_server.offline import OfflineTable


def depths(preset, decks, seated):
    """The percentage dealt from each shoe in turn."""
    table, players = OfflineTable(), [Player(str(seat), str(seat)) for seat in range(seated)]
    rules = {"decks": decks, "starting_funds": 10**9}
    table.request(players[0], requests.Create("", table.name, preset, rules, seed=1))
    for player in players:
        table.request(player, requests.Join("", table.name))
    while True:
        state = table.game.state
        if turn := state.turn:
            cards = state.seat(turn.seat).hands[turn.hand].cards
            kind = requests.MOVE_REQUESTS[chart_move(state.rules, cards, state.dealer[0], turn.moves)]
            commit = table.request(players[turn.seat - 1], kind("", table.name))
        else:
            seat = next(seat for seat in state.seats if not seat.bet)
            commit = table.request(players[seat.seat - 1], requests.Bet("", table.name, 500))
        for before, event, _ in transitions(state, commit):
            if isinstance(event, ShoeRetired):
                yield before.shoe.dealt * 100 / (52 * decks)


def main(shoes=300):
    print("rules           players  told  mean  least")
    for preset, decks in itertools.product(("classic", "vegas"), (1, 2)):
        rules = make_rules(preset, {"decks": decks})
        for seated in range(1, min(rules.seats, 5) + 1):
            found = list(itertools.islice(depths(preset, decks, seated), shoes))
            figures = f"{rules.penetration:>4}%{sum(found) / shoes:>5.0f}%{min(found):>6.0f}%"
            print(f"{f'{preset} decks={decks}':<16}{seated:>7} {figures}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
