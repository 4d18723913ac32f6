from blackjack_clients import Committed
from blackjack_clients.terminal.screen.model import Pacer, clock_presses
from blackjack_protocol import State, fold
from tests.support.hands import Felt, player

ANN, BOB = player("Ann").id, player("Bob").id


def pacer_with(felt, last, me=ANN):
    """A pacer that has been given the table's `last` commits."""
    pacer, state = Pacer(me), State()
    for index, commit in enumerate(felt.commits):
        before, state = state, fold(state, commit)
        if index >= len(felt.commits) - last:
            pacer.add(Committed(commit, before, state))
    return pacer


def beats(pacer):
    """The state at each moment that the screen changes."""
    now = 100.0
    while pacer.behind:
        now += pacer.wait(now)
        if frames := list(pacer.due(now)):
            yield now - 100, frames[-1].state


def test_the_dealer_draws_card_by_card_and_the_funds_change_last():
    felt = Felt("K 2 Q 3 4 9")
    felt.bet()
    felt.moves("stand")
    shown = [(len(state.dealer), state.seats[0].funds) for _, state in beats(pacer_with(felt, 1))]
    assert shown == [(1, 9000), (2, 9000), (3, 9000), (4, 9000), (4, 11000)]


def test_a_watcher_has_time_to_read_a_result_before_the_next_deal():
    felt = Felt("K 9 Q 9 5 5 5 5")
    felt.bet()
    felt.moves("stand")
    felt.bet()
    times = {(state.round, state.phase): at for at, state in reversed(list(beats(pacer_with(felt, 2, BOB))))}
    assert times[2, "playing"] - times[1, "betting"] > 1.5


def test_a_watcher_of_a_fast_table_is_never_far_behind():
    felt = Felt()
    for _ in range(20):
        felt.bet(amount=100)
        while felt.state.turn:
            felt.moves("stand")
    *_, (at, state) = beats(pacer_with(felt, len(felt.commits) - 2, BOB))
    assert at <= 8 and state == felt.state


def test_only_your_own_clock_cuts_the_pacing_short():
    felt = Felt("K 9 5 Q 9 5", seated=2)
    felt.bet("Bob")
    assert [clock_presses(felt.state, ANN, at) for at in (1000, 6000)] == [False, True]
    assert not clock_presses(felt.state, BOB, 6000)
    felt.bet("Ann")
    assert [clock_presses(felt.state, me, 0) for me in (ANN, BOB, "watcher")] == [True, False, False]
