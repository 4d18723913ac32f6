"""Rounds in the form that `replay --case` prints."""

from .hands import NAMES, Felt


def check_case(case):
    felt = Felt(case["cards"], preset=case.get("preset"), seated=len(case["bets"]), **case.get("rules", {}))
    for seat, amount in enumerate(case["bets"]):
        felt.bet(NAMES[seat], amount, **{field: case[field][seat] for field in ("spots", "side") if field in case})
    felt.moves(case["moves"])
    settled = felt.state.settled
    assert felt.state.phase == "betting", f"the round is not over: {felt.state.turn}"
    assert [hand.outcome for hand in settled.hands] == case["outcomes"]
    assert [seat.net for seat in settled.seats] == case["net"]
    assert settled.dealer_total == case.get("dealer_total", settled.dealer_total)
