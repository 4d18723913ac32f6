from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.wire import requests
from tests.support.hands import Felt


def test_a_round_says_who_chose_each_move():
    felt = Felt("TS 9S 8S 7S 7D QH 9H 8H 5H TC", seated=4)
    for name in ("Ann", "Bob", "Cy", "Di"):
        felt.bet(name)
    felt.do("Di", requests.Leave)
    felt.do("Di", requests.Join)
    felt.do("Cy", requests.Leave)
    felt.moves("stand")
    assert not list(rounds_of(felt.commits))
    (unfinished,) = rounds_of(felt.commits, latest=felt.state)
    felt.wait(60)
    felt.moves("stand")
    (played,) = rounds_of(felt.commits, latest=felt.state)
    assert [by for _, by in played.moves] == ["player", "clock", "leaving", "player"]
    assert unfinished.brought == played.brought == dict.fromkeys((1, 2, 3, 4), 10000)
