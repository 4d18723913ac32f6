import pytest

from blackjack_protocol import BadInput
from blackjack_protocol.cards import DECK
from blackjack_protocol.game.counting import SYSTEMS, count_of, running_count, show_count, system_named, tag, true_count


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [*((name, 0, 0) for name in SYSTEMS if name not in ("ko", "red-7")), ("ko", -20, 4), ("red-7", -12, 0)],
)
def test_six_decks_count_from_the_start_to_the_end(name, start, end):
    system = SYSTEMS[name]
    assert (running_count(system, 6), running_count(system, 6, DECK * 6)) == (start, end)
    assert system.balanced == (start == end)


def test_only_red_sevens_count_in_red_7():
    assert [tag(SYSTEMS["red-7"], card) for card in ("7H", "7D", "7S", "7C")] == [1, 1, 0, 0]


@pytest.mark.parametrize(
    ("running", "left", "true"), [(7, 104, 3), (-1, 260, -1), (6, 156, 2), (1.5, 26, 3), (0, 0, 0)]
)
def test_the_true_count_is_floored(running, left, true):
    assert true_count(running, left) == true


def test_an_unbalanced_system_acts_on_its_running_count():
    seen = ["2S", "3S", "7S", "KS", "5S", "6S"]
    assert count_of(SYSTEMS["hi-lo"], 2, seen)[:2] == (3, 1)
    assert count_of(SYSTEMS["hi-lo"], 2, seen).acting == 1
    assert count_of(SYSTEMS["ko"], 2, seen)[:2] == (0, None)
    assert count_of(SYSTEMS["ko"], 6, seen).acting == -16
    assert [show_count(count) for count in (3, -1.5, 0.0)] == ["+3", "-1.5", "0"]


def test_a_system_is_named_as_people_write_it():
    typed = (" HiLo", "K-O", "Hi-Opt II", "hi opt 1", "omega2", "Zen Count", "Wong Halves", "red_7")
    names = "hi-lo ko hi-opt-2 hi-opt-1 omega-2 zen halves red-7"
    assert " ".join(system_named(text).name for text in typed) == names
    with pytest.raises(BadInput, match=r"no counting system 'zan'. Did you mean 'zen'. The systems are hi-lo, ko"):
        system_named("zan")
