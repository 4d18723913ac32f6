import contextlib
import gzip
import io
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_clients.replay import Damage, verify
from blackjack_clients.replay.case import as_case, extract_round
from blackjack_clients.replay.read.lines import LONGEST_LINE, lines_of
from blackjack_clients.replay.read.salvage import salvaged
from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.report.history import hand_history
from blackjack_clients.replay.report.results import results_table
from blackjack_clients.replay.report.review import Review
from blackjack_clients.replay.report.summary import summary, summary_table
from blackjack_protocol import BlackjackError
from blackjack_server.advisor import advise_turn
from tests.support.logs import busy_table, editable, leaves, lines, two_rounds

FELT = two_rounds()
LINES = lines(FELT.commits)
TEXT = b"".join(line + b"\n" for line in LINES).decode()


def read(data):
    """The commits before any damage, and the damage."""
    commits = []
    try:
        commits.extend(step.commit for step in steps(lines_of(io.BufferedReader(io.BytesIO(data)))))
    except Damage as damage:
        return commits, str(damage)
    return commits, None


@pytest.mark.parametrize("packed", [bytes, gzip.compress])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_log_reads_the_same_however_it_was_saved(encoding, packed):
    text = TEXT.replace("Ann", "Åsa 🂡")
    commits, damage = read(text.encode())
    assert (len(commits), damage, commits[1].events[0].name) == (11, None, "Åsa 🂡")
    for variant in (text.replace("\n", "\r\n"), "\n" + text.replace("\n", "\n \n"), text.strip(), f"```\n{text}```"):
        assert read(packed(variant.encode(encoding))) == (commits, None)


@pytest.mark.parametrize(
    ("data", "sound", "message"),
    [
        (TEXT[:-30], 10, "Line 11: The commit at seq 11 is cut off"),
        (TEXT[:-30].encode("utf-16")[:-1], 10, "Line 11: The commit at seq 11 is "),
        (gzip.compress(TEXT.encode())[:-4], 11, "Line 12: The file is cut off"),
        (b"\n\n".join(LINES[:4] + LINES[5:]), 4, "Line 9: The log has a gap: expected seq 5, found seq 6"),
        (TEXT * 2, 11, "Line 12: The log goes back"),
        (b"\n".join(LINES[3:]), 0, "Line 1: The log lacks its start"),
        (TEXT + TEXT.replace('"t"', '"u"'), 11, "Line 12: This line is from another table"),
        (TEXT.replace('"format":1', '"format":2'), 0, "Line 1: This log is in format '2', which is newer"),
        (TEXT.replace('"format":1,"rules"', '"format":2,"laws"'), 0, "Line 1: This log is in format '2'"),
        (TEXT.replace('"Split"', '"Tipped"'), 5, "Line 6: The commit at seq 6 has the event 'Tipped', from a newer"),
        (TEXT.replace("Bob", "Bébé").encode("cp1252"), 2, "Line 3: The commit at seq 3 is not in UTF-8"),
        (TEXT.replace('"decks":6', '"decks":1000000000'), 0, "Line 1: At seq 1, expected a table's rules"),
        (TEXT.replace('"card":"9S"', '"card":"\\u001b[2J"'), 7, "Line 8: At seq 8, Doubled does not fit"),
        ("round,player\n1,Ann\n", 0, "Line 1: This is no blackjack log"),
        (b"\x89PNG\r\n\x1a\n\0\0", 0, "Line 1: This is no blackjack log"),
        ('{"blackjack_backup":1}', 0, "Line 1: This is a backup"),
        (b"[" + b",".join(LINES) + b"]", 0, "Line 1: This is an array or indented JSON"),
        ('{\n  "type": "commit",\n', 0, "Line 1: This is an array or indented JSON"),
        ("", 0, "Line 1: This is empty"),
        (TEXT + "x" * (LONGEST_LINE + 1), 11, "Line 12: This line is over 1 MiB"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) and value.startswith("Line") else "",
)
def test_damage_is_named_with_its_line_after_all_that_came_before(data, sound, message):
    commits, damage = read(data if isinstance(data, bytes) else data.encode())
    assert commits == FELT.commits[:sound]
    assert damage.startswith(message)


@st.composite
def spliced(draw):
    data = draw(st.sampled_from([TEXT.encode(), TEXT.encode("utf-16"), gzip.compress(TEXT.encode(), mtime=0)]))
    start = draw(st.integers(0, len(data)))
    return data[:start] + draw(st.binary(max_size=4)) + data[start + draw(st.integers(0, 300)) :]


@settings(max_examples=300)
@given(st.binary() | st.binary().map(b"\x1f\x8b".__add__) | st.just(b"[" * 100_000) | spliced())
def test_any_bytes_give_commits_or_a_message(data):
    commits, damage = read(data)
    assert damage.startswith("Line ") if damage else commits


def test_nonsense_in_any_field_is_shown_or_refused_by_every_reader():
    chance = random.Random(2)
    readers = (
        lambda log: hand_history(steps(log)),
        lambda log: results_table(steps(log)),
        lambda log: summary_table(summary(steps(log))),
        lambda log: [as_case(extract_round(steps(log), 1))],
        lambda log: map(str, Review(advise_turn, 3).costliest(steps(log))),
    )
    for attempt in range(250):
        log = editable(busy_table(attempt % 5, 20))[:14]
        holder, key = chance.choice(list(leaves(log)))
        words = ("", "ZZ", "\x1b[2J", "AS", "Hit", "Stood", "Insured", "DealerRevealed", "DealerDrew", "SatOut")
        holder[key] = chance.choice(words if isinstance(holder[key], str) else (-1, 0, 2, 9, 10**30, None))
        assert "\x1b" not in "".join(hand_history(salvaged(lines(log))))
        for reader in readers:
            with contextlib.suppress(BlackjackError):
                assert "\x1b" not in "".join(reader(lines(log)))


def test_a_log_saved_by_release_1_opens_whole():
    with (Path(__file__).parents[2] / "data/formats/saved-log-1.jsonl").open("rb") as file:
        verified = verify(lines_of(file))
    assert (verified.commits, verified.rounds, verified.unchecked_rounds) == (64, 10, 0)


@pytest.mark.parametrize(("sample", "rounds", "shoes"), [("two-decks-1", 6, 3), ("casino-rules-1", 4, 1)])
def test_saved_logs_verify_whether_cards_were_reserved_for_every_seat_or_for_the_players(sample, rounds, shoes):
    with (Path(__file__).parents[2] / f"data/formats/saved-log-{sample}.jsonl").open("rb") as file:
        verified = verify(lines_of(file))
    assert (verified.rounds, verified.retired_shoes, verified.unasked_shoes) == (rounds, shoes, 0)
