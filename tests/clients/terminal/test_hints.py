"""Hints in the line client."""

import asyncio

import pytest

from blackjack_protocol import Refusal
from blackjack_server.live import reads

HINT = "The recommended strategy is to: "


async def play(blackjack, typed, *options, cards="8 6 8 T K K"):
    return await blackjack.run("play", "--plain", "--cards", cards, *options, input=typed)


async def test_a_hint_stands_above_each_prompt_and_leaving_sums_up(blackjack):
    lines = (await play(blackjack, "10\nn\ns\n")).splitlines()
    split, move = lines.index("Split 8♠ 8♥? (Y/N)"), lines.index("(H)it, (S)tand, (D)ouble?")
    assert lines[split - 3] == HINT + "Split"
    assert lines[split - 2].endswith("Split +0.328, Stand -0.157, Hit -0.425, Double -0.851")
    assert lines[move - 3] == HINT + "Stand"
    assert lines[-3:] == [
        "You played 1 hand. You made the best move in 0 of 1 decision (0%).",
        "Result: +$10. Mistakes cost $4.85; the rest, +$14.85, was luck and the house edge.",
        "Goodbye.",
    ]


async def test_the_trainer_is_silent_until_a_mistake(blackjack):
    output = await play(blackjack, "10\ny\ns\nh\n", "--hints", "AFTER", cards="8 6 8 T K K K K")
    assert HINT not in output
    assert output.count("that mistake cost") == 1
    assert output.index("You hit") < output.index("Stand was better than Hit: that mistake cost $")
    assert "You played 2 hands. You made the best move in 2 of 3 decisions (66%)." in output


async def test_hints_off_hides_all_of_it(blackjack):
    output = await play(blackjack, "10\nn\nh\n", "--hints", "off")
    assert "Player busts" in output
    assert not any(words in output for words in (HINT, "mistake", "You played"))


async def test_numpy_is_not_loaded_before_the_first_prompt_even_with_bots(blackjack):
    process = await blackjack.start("play", "--plain", "--bots", 2, env={"PYTHONPROFILEIMPORTTIME": "1"})
    await process.expect("Your wager")
    assert "blackjack_server.live.advice" in process.output
    assert "numpy" not in process.output


async def refusing(*_):
    raise Refusal("illegal_move", "No advice today.")


@pytest.mark.parametrize("rules", [{"advice": False}, {}])
async def test_play_goes_on_without_advice(server, client_of, blackjack, monkeypatch, rules):
    monkeypatch.setattr(reads, "advice", refusing)
    await (await client_of(server)).create("t", rules=rules, cards="T 9 K 9")
    output = await blackjack.run("play", "t", "--plain", "--server", server.url, input="10\ns\n")
    assert HINT not in output
    assert "You played 1 hand. Result: +$10." in output


async def test_advice_that_is_late_does_not_hold_up_the_prompt(server, client_of, blackjack, monkeypatch):
    release = asyncio.Event()

    async def late(*_):
        await release.wait()
        await refusing()

    monkeypatch.setattr(reads, "advice", late)
    await (await client_of(server)).create("t", rules={"turn_seconds": 1}, cards="T 9 K 9")
    process = await blackjack.start("play", "t", "--plain", "--server", server.url)
    process.type("10")
    await process.expect("(S)tand")
    release.set()
    process.type("s")
    await process.expect("Player wins")
