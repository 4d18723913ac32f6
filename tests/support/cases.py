"""Rounds in the form that `replay --case` prints."""

from .hands import play


def check_case(case):
    settled = play(case["cards"], case["moves"], bets=case["bets"], preset=case.get("preset"), **case.get("rules", {}))
    assert [hand.outcome for hand in settled.hands] == case["outcomes"]
    assert [seat.net for seat in settled.seats] == case["net"]
    assert settled.dealer_total == case.get("dealer_total", settled.dealer_total)
