"""Every `tests/data/rounds*.json` holds one case, or a list of them, in the form that `replay --case` prints."""

import json
from pathlib import Path

import pytest

from tests.support.hands import play

FILES = [json.loads(path.read_bytes()) for path in sorted((Path(__file__).parents[2] / "data").glob("rounds*.json"))]
CASES = [case for content in FILES for case in (content if isinstance(content, list) else [content])]


def check_case(case):
    settled = play(case["cards"], case["moves"], bets=case["bets"], preset=case.get("preset"), **case.get("rules", {}))
    assert [hand.outcome for hand in settled.hands] == case["outcomes"]
    assert [seat.net for seat in settled.seats] == case["net"]
    assert settled.dealer_total == case.get("dealer_total", settled.dealer_total)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_round(case):
    check_case(case)
