import pytest

from blackjack_clients.coach.coach import Study
from blackjack_clients.replay.read.seekable import SeekableLog
from blackjack_clients.replay.read.steps import steps
from blackjack_clients.replay.screen import ReplayApp
from blackjack_clients.terminal.screen.draw.closing import draw_closing
from blackjack_protocol import events as e
from blackjack_protocol.view.closing import closing_of
from tests.support.logs import game_night, hosted_table, lines
from tests.support.screens import Seen, screen_of
from tests.support.waiting import until


async def test_the_host_finds_the_controls_and_uses_them_by_arrow_click_and_typing(seat, server, client_of):
    ann, bob = await seat("Ann", "Bob")
    async with screen_of(ann.client, ann) as screen:
        await screen.expect("o host", "host Ann")
        screen.type("o")
        await screen.expect("Pause", "now $1 to $100", "Finish the night")
        await screen.pilot.press("down", "enter")
        await screen.expect("PAUSED", "You pause the game")
        screen.type("olast three rounds\n")
        await screen.expect("LAST 3 ROUNDS")
        pest = await (await client_of(server, "Bob", token="p" * 32)).watch("t")
        await pest.say("I am Bob")
        await screen.expect(f'Bob (watching, {pest.client.player[:6]}) says: "I am Bob"')
        screen.type("o")
        await screen.expect("Kick…")
        await screen.click("Kick…")
        await screen.expect("Whom do you remove?")
        await screen.click("Bob (watching")
        await until(lambda: bob.state.kicked)
    assert ([person.player for person in bob.state.kicked], bool(bob.seat)) == ([pest.client.player], True)


async def test_stray_typing_in_the_menu_does_nothing_and_a_turn_does_not_take_its_keys(seat):
    ann, bob = await seat("Ann", "Bob", cards="5 6 9 3 5 8")
    await ann.bet(1000)
    async with screen_of(ann.client, ann) as screen:
        await screen.expect("o host")
        screen.type("ok\n")
        await screen.expect("Or type: k")
        await screen.pilot.pause()  # The whole refusal must still be there once the screen is laid out.
        await screen.expect("'k' is nothing that a host can do.", "cancel finish.")
        seq = await bob.bet(1000)
        await screen.expect("It is your turn. Esc goes back.", "Skip Ann")
        screen.type("s")
        await screen.expect("Or type: ks")
        screen.type("\x1b")
        await screen.expect("Stand")
        assert ann.seq == seq


async def test_new_stakes_wait_for_the_round_and_a_guest_can_resume(seat):
    ann, bob = await seat("Ann", "Bob", cards="T T 9 T 9 8")
    await ann.bet(100)
    await bob.bet(100)
    async with screen_of(ann.client, ann) as host, screen_of(bob.client, bob) as guest:
        await guest.expect("Ann (host)", without=["o host"])
        await ann.host("pause")
        await guest.expect("o resume", "PAUSED")
        guest.type("oresume\n")
        host.type("ostakes 5 50\n")
        await guest.expect("After this round: bets are $5 to $50.", without=["PAUSED"])
        await ann.move("stand")
        await until(lambda: bob.turn)
        await bob.move("stand")
        await guest.expect("$5 to $50", without=["$1 again"])


@pytest.mark.parametrize("size", [(80, 24), (130, 40)])
async def test_a_night_ends_on_a_closing_screen_and_the_standings_keep_a_leaver(seat, size):
    ann, bob = await seat("Ann", "Bob", cards="T T 9 T 7 9")
    await ann.host("finish", rounds=1)
    await ann.bet(1000)
    await bob.bet(500)
    await until(lambda: ann.turn)
    await ann.move("stand")
    async with screen_of(ann.client, ann, size=size, study=Study(review="review of {}".format)) as screen:
        await screen.expect("LAST ROUND")
        await bob.leave()
        await screen.expect("Ann wins the night, up $10", "$110┤", "Best hand", "Bob lost $5 in round 1", "Your bet:")
        await screen.expect("See how you played: review of t")
        screen.type("t")
        await screen.expect("Bob (left)", "100%", without=["wins the night, up $10  ♦"])
        screen.type("\x1bn")
        await screen.expect("$110┤")
        screen.type("\n")
        await screen.expect("Dealer", "n results")
        assert not ann.seat.bet


@pytest.mark.parametrize("size", [(20, 3), (40, 10), (64, 14), (80, 20), (130, 31), (300, 90)])
def test_any_closing_screen_fills_its_room_exactly(size):
    commits = [commit for number in range(2) for commit in hosted_table(number).commits]
    endings = [event for commit in commits for event in commit.events if isinstance(event, e.NightEnded)]
    assert len(endings) > 3
    for ended in (*endings, e.NightEnded(1, (0,), 0, (), None, None)):
        rows = draw_closing(closing_of(ended), None, *size, "foot")
        assert [row.cell_length for row in rows] == [size[0]] * size[1]


async def test_replay_shows_what_the_host_set_and_the_closing_screen():
    app = ReplayApp(SeekableLog(steps(lines(game_night().commits))), 21)
    async with app.run_test(size=(130, 36)) as pilot:
        screen = Seen(app, pilot)
        await screen.expect("LAST ROUND", "LOCKED")
        screen.type(" ")
        await screen.expect("♥  Ann wins the night", "$140┤")
        screen.type("c")
        await screen.expect("Ann (host)", without=["$140┤"])
