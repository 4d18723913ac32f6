"""The line client, as a process on a pipe."""

import signal

import pytest

from tests.support.balancer import Balancer
from tests.support.screens import Terminal


async def test_answers_are_read_as_people_type_them_and_bad_ones_are_asked_again(blackjack):
    typed = (
        "\ufeff\r\nten\r\n7.50\r\n500\r\n $10 \r\nhelp\r\nm\r\n NO \r\nx\r\nr\r\n Double \r\n\r\nRULES\r\nS\r\nQ\r\n"
    )
    output = await blackjack.run("--cards", "5 6 5 T K K T 7 9 T", input=typed)
    for line in (
        "There is no last wager to repeat yet",
        "'ten' is no amount",
        "This table takes bets of $1 to $100, in whole dollars.",
        "Split 5♠ 5♥? (Y/N)",
        "At any time: rules, reshuffle",
        "'m' is neither yes nor no",
        "(H)it, (S)tand, (D)ouble?",
        "'x' is no move",
        "You cannot surrender now",
        "Round 1, you: Dealer busts (20 against 26), +$20.",
        "Funds: $120",
        "You bet $10.",
        "Blackjack pays 3:2",
        "Funds: $130",
    ):
        assert line in output, output
        output = output[output.index(line) :]


async def test_insurance_surrender_and_a_rebuy_in_ascii(blackjack, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('preset = "vegas"\nstarting_funds = "$9"\n')
    output = await blackjack.run(
        *("--rules", rules, "--cards", "TS AS 6S 9S", "--name", "Zoë"),
        input="6\ny\nr\ny\nreshuffle\n",
        env={"PYTHONIOENCODING": "ascii"},
    )
    for line in ("Zoe", "dealer shows AS", "Insurance for $3? (Y/N)", "(H)it, (S)tand, Su(r)render?", "Funds: $3"):
        assert line in output
    assert "You rebuy for $6.\nFunds: $9" in output
    assert "its 4 cards matched the commitment" in output


@pytest.mark.parametrize("how", ["q", "end of input", "Ctrl-C"])
async def test_leaving_says_what_becomes_of_the_stake(how, blackjack, server, client_of):
    other = await client_of(server, "Ann")
    table = await other.join(await other.create("main"))
    ann = await blackjack.start("--server", server.url, "--name", "ann")
    await ann.expect("Seat 1: Ann (seat 1), $100.")
    ann.type("10")
    await ann.expect("You bet $10.")
    if how == "q":
        ann.type("q")
    elif how == "Ctrl-C":
        ann.process.send_signal(signal.SIGINT)
    else:
        ann.process.stdin.close()
    await ann.expect("Your $10 bet was returned.")
    assert await ann.ended() == 0
    assert [seat.name for seat in server.tables[table.name].game.state.seats] == ["Ann"]


async def test_a_player_can_quit_while_a_move_waits_for_a_server_that_has_gone(blackjack, server):
    ann = await blackjack.start("--server", server.url, "--cards", "T 7 4 T", "--hints", "off")
    ann.type("10")
    await ann.expect("(H)it")
    await server.close()
    await ann.expect("Reconnecting")
    ann.type("hit\nq")
    await ann.expect("Your $10 stake stays on the table")
    assert await ann.ended() == 0


async def test_a_script_that_ends_before_the_round_does_still_gets_its_result(blackjack, server, client_of):
    other = await client_of(server, "Bob")
    table = await other.join(await other.create("main", cards="T 9 7 K 8 T"), seat=2)
    ann = await blackjack.start("--server", server.url)
    await ann.expect("Your wager")
    await table.bet(1000)
    ann.type("10\ns\nq")
    await ann.expect("It is Bob's turn.")
    await table.move("stand")
    await ann.expect("Funds: $110")
    assert await ann.ended() == 0


async def test_a_watcher_sees_the_round_so_far_and_what_follows(blackjack, server, client_of):
    other = await client_of(server, "[b]Bob")
    table = await other.join(await other.create("t", cards="T 7 9 K"))
    await table.bet(1000)
    watcher = await blackjack.start("watch", table.invite)
    await watcher.expect("Seat 1: [b]Bob, $90, bet $10, 10♠ 9♠ (19), to move.")
    await table.move("stand")
    await watcher.expect("Round 1, [b]Bob: Player wins (19 against 17), +$10.")
    watcher.process.send_signal(signal.SIGINT)
    assert await watcher.ended() == 0


@pytest.mark.parametrize(
    "typed", [b"10\ns\n\n", b"10%\rstay\r\r \r", "10\r\nstick\r\n\r\n".encode("utf-16")], ids=["LF", "CR", "UTF-16"]
)
async def test_blank_lines_that_end_a_pipe_bet_nothing_however_it_was_saved(blackjack, server, typed):
    cards = ("--private", "--cards", "KS 9D QH 8C 5S TD 6H TC", "--hints", "off")
    output = await blackjack.run("--server", server.url, *cards, input=typed)
    assert "You leave with $110." in output
    assert output.count("You bet") == 1


async def test_a_script_is_not_asked_twice_and_its_blank_line_repeats_a_bet(blackjack, server):
    ann = await blackjack.start("--server", server.url, "--cards", "T 9 K 8 K  5 5 5 5")
    ann.type("10\nh")
    await ann.expect("Funds: $90")
    ann.type("")
    await ann.expect("You bet $10.")
    assert "\a" not in ann.output


async def test_a_person_hears_their_turn_and_is_asked_once_before_hitting_a_hard_17(server, client_of):
    other = await client_of(server, "Bob")
    table = await other.join(await other.create("main", cards="T T 9 7 9 8 A"), seat=2)
    async with Terminal("--plain", "--name", "Ann", "--server", server.url) as ann:
        await ann.expect("Your wager")
        ann.type("hints off\nhalf\n")
        await ann.expect("You bet $50.")
        assert b"\a" not in ann.output
        await table.bet(100)
        await ann.expect("\a(H)it")
        ann.type("h\n")
        await ann.expect("Hit on hard 17? (Y/N)")
        ann.type("n\nhit\ny\n")
        await ann.expect("You hit: 10♠ 7♠ A♠ (18).")
        assert (ann.output.count(b"Hit on hard"), ann.output.count(b"\a")) == (2, 1)
        assert b"recommended" not in ann.output


async def test_spots_side_bets_early_surrender_and_a_move_at_the_split_question(blackjack):
    arguments = "--rules", "casino ES10", "--cards", "9S TD TS 9H 6C 8D"
    output = await blackjack.run(*arguments, input="rules\n10 x2 pp 1\nplay on\nr\ns\n")
    for line in (
        "Your edge: Perfect Pairs (pp) -6.1%, 21+3 -4.6%, Lucky Lucky (ll) -2.7%.",
        "pair of one suit pays 25:1",
        "Surrender now, before the dealer looks for blackjack? (Y/N)",
        "Your hand 2 of 2: 10♦ 6♣ (16)",
        "Split 9♠ 9♥? (Y/N)\nYou stand",
        "Enter for $10 x2 PP $1",
    ):
        assert line in output, output
        output = output[output.index(line) :]


async def test_at_a_keyboard_only_the_word_plan_plans_and_a_lost_link_warns_of_the_clock(server, client_of):
    bob = await (client := await client_of(server, "Bob")).join(await client.create("t", cards="T T 9 T 9 8"))
    async with (
        Balancer([server.port]) as link,
        Terminal("play", "t", "--plain", "--name", "Ann", "--server", link.url) as ann,
    ):
        await ann.expect("Get closer to 21")
        await bob.bet(100)
        ann.type("1\n")
        await ann.expect("you can decide ahead")
        ann.type("s\nplan split\n")
        await ann.expect("It is not your turn")
        await ann.expect("Type plan and then hit, stand, double or none.")
        assert not bob.state.seat(2).planned
        ann.type("plan stand\n")
        await ann.expect("You plan your first move: Stand.")
        link.cut()
        await ann.expect("Your clock is still running")
        await bob.move("stand")
        await ann.expect("You stand: ")
