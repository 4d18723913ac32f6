"""The stored progress. Its samples are never regenerated."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from random import Random

import msgspec
import pytest

from blackjack_clients.coach.progress_file import ProgressFile
from blackjack_protocol import PRESETS, BlackjackError
from blackjack_protocol.wire import requests
from blackjack_protocol.wire.lessons import MISTAKES, Slip
from blackjack_protocol.wire.progress import MOST_DAYS, MOST_FACTS, MOST_TOLD, Memory, Progress, Unreadable
from blackjack_server.gateway.limits import REQUEST_BYTES
from blackjack_server.teaching.answers import pack, unpack
from blackjack_server.teaching.drills.spacing import record
from blackjack_server.teaching.lessons import CELLS

SAMPLE = Path(__file__).parents[1] / "data" / "formats" / "progress-1.json"
TODAY = date(2026, 12, 25)


async def test_format_1_shows_its_chart_and_trend_without_colour_and_is_left_as_it_was(home, run):
    home.mkdir()
    shutil.copy(SAMPLE, home / "progress.json")
    shown = await run("train", "--progress")
    assert "you know 2 of 340" in shown
    for part in ("12 H* H  S  S", "14 S  S  S  S  S! H", "H+ H  H", "P~", "* mastered 1", " 60% of 5"):
        assert part in " ".join([shown, " ".join(shown.split())]), part
    assert "Running count 1 of 6~" in await run("train", "count", "--system", "KO", "--progress")
    assert (home / "progress.json").read_bytes() == SAMPLE.read_bytes()


def test_the_rules_the_last_table_and_the_mistakes_told_are_kept(home):
    home.mkdir()
    shutil.copy(SAMPLE.with_name("progress-1-rules.json"), home / "progress.json")
    progress, rules = ProgressFile().read(), ProgressFile().rules()
    assert (rules.surrender, rules.dealer_hits_soft_17, progress.played.source) == (True, True, "fair-lynx-wrola")
    assert len(progress.topics["strategy"].told) == 1


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (SAMPLE.read_bytes()[:-40], "is damaged"),
        (b"", "is damaged"),
        (b"\xff\x00" * 9, "is damaged"),
        (b"[" * 100_000, "is damaged"),
        (b'{"format": 1, "topics": {"strategy": {"facts": {"x": [9, 0, 0]}}}}', "is damaged"),
        (b'{"format": 2, "topics": []}', "is from a newer version"),
    ],
    ids=range(6),
)
def test_a_file_that_cannot_be_read_is_set_aside_each_time(home, content, words):
    home.mkdir()
    for times in (1, 2):
        (home / "progress.json").write_bytes(content)
        with (file := ProgressFile()).changing() as progress:
            assert progress == Progress()
        assert words in file.notices[0]
        assert [path.read_bytes() for path in home.glob("progress.*.old")] == [content] * times


def test_a_file_that_an_editor_saved_still_opens(home):
    home.mkdir()
    (home / "progress.json").write_bytes(SAMPLE.read_text().replace(",", ",\r\n").encode("utf-8-sig"))
    assert ProgressFile().read().topics["strategy"].asked == 7


def test_sittings_at_once_lose_nothing():
    def sitting(name):
        for number in range(10):
            with ProgressFile().changing() as progress:
                record(progress.topic("strategy"), f"{name} {number}", True, 0, TODAY)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(sitting, "abcd"))
    topic = ProgressFile().read().topics["strategy"]
    assert (len(topic.facts), topic.days) == (40, {TODAY: (40, 40)})


def test_a_home_that_cannot_be_written_is_named(home):
    home.write_text("")
    with pytest.raises(BlackjackError, match=r"Cannot keep your progress in .*progress.json"):
        ProgressFile().read()


def test_the_fullest_topic_fits_a_request():
    chance, progress = Random(1), Progress()
    topic = progress.topic("strategy")
    facts = [f"{cell}: {move}" for cell in CELLS for move in ("hit", "stand", "double", "split", "surrender")]
    for number, fact in enumerate(chance.sample(facts, 2 * MOST_FACTS)):
        record(topic, fact, True, 0, TODAY + timedelta(number))
        topic.facts[fact] = Memory(
            chance.randint(0, 6), TODAY.toordinal() + chance.randint(0, 99), chance.randint(0, 99)
        )
    topic.days = {day: (chance.randint(0, 999), chance.randint(0, 999)) for day in topic.days}
    assert (len(topic.facts), len(topic.days)) == (MOST_FACTS, MOST_DAYS)
    topic.told = chance.sample(range(MISTAKES), MOST_TOLD)
    packed = pack(progress)
    assert unpack(packed) == progress
    assert len(packed) < 6000, "the page takes a longer one for damaged"
    rules, slips = msgspec.structs.asdict(PRESETS["casino"]), [Slip("strategy", facts[-1], 100, MISTAKES - 1)] * 12
    request = requests.Drill(
        "0" * 24, "strategy", TODAY, rules, "hi-opt-2", None, packed, slips, (facts[-1] * 2, "stand")
    )
    assert len(msgspec.json.encode(request)) < REQUEST_BYTES


@pytest.mark.parametrize(
    "text", ["?", "é", "AAAA", pack(Progress())[:-12], pack(Progress(topics={"x" * 10**6: {}}))], ids=range(5)
)
def test_a_pages_text_that_is_damaged_or_swollen_is_refused(text):
    with pytest.raises(Unreadable, match="is damaged"):
        unpack(text)
