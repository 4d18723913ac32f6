"""Every `tests/data/rounds*.json` holds one case, or a list of them, in the form that `replay --case` prints."""

import json
from pathlib import Path

import pytest

from tests.support.cases import check_case

FILES = [json.loads(path.read_bytes()) for path in sorted((Path(__file__).parents[2] / "data").glob("rounds*.json"))]
CASES = [case for content in FILES for case in (content if isinstance(content, list) else [content])]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_round(case):
    check_case(case)
