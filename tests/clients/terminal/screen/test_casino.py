"""Spots, side bets, plans, newcomers and other layouts, on the full screen."""

import pytest

from blackjack_clients.terminal.screen.draw.felt import draw_felt
from blackjack_protocol.view.table import view_of
from tests.support.hands import Felt, player
from tests.support.screens import screen_of
from tests.support.waiting import until


async def test_spots_and_side_bets_are_priced_typed_shown_and_repeated(seat):
    (ann,) = await seat("Ann", preset="casino", rules={"early_surrender": "ten"}, cards="9S TD TS 9H 6C 8D")
    async with screen_of(ann.client, ann) as screen:
        await screen.expect("Your edge: Perfect Pairs (pp) -6.1%, 21+3 -4.6%", "5 x2 plays two hands")
        screen.type("10 x2 pp 20\n")
        await screen.expect("A side bet is whole dollars, up to your bet of $10.")
        screen.type("10 x2 pp 1\n")
        await screen.expect("Surrender now", "n Play on", "bet $20  PP $1 mixed pair", without=["whole dollars"])
        screen.type("n")
        await screen.expect("hand 2 of 2")
        screen.type("r")
        await screen.expect("Stand")
        screen.type("s")
        await screen.expect("PP +$6, in all +$1", "$10 x2 PP $1 again", "Your edge")


async def test_only_its_own_key_and_then_a_digit_leave_a_plan(seat):
    bob, ann = await seat("Bob", "Ann", cards="T T 9 T 9 8")
    async with screen_of(ann.client, ann) as screen:
        await bob.bet(100)
        seq = await ann.bet(100)
        await screen.expect("Decide ahead")
        screen.type("ss2\ne2")
        await screen.pilot.pause()
        await ann.say("done")
        await screen.expect('"done"', "Decide ahead")
        assert ann.seq == seq
        for digit, shown in (("1", "Your plan: Hit."), ("0", "Decide ahead"), ("2", "Your plan: Stand.")):
            screen.type("e")
            await screen.expect("When your turn comes:")
            await screen.pilot.pause()
            screen.type(digit)
            await screen.expect(shown)
        await bob.move("stand")
        await screen.expect("You win $1")


async def test_a_newcomer_on_a_russian_keyboard_is_told_each_move_once(seat):
    (ann,) = await seat("Ann", cards="2 T 3 7 4")
    async with screen_of(ann.client, ann, newcomer=True) as screen:
        await screen.expect("Get closer to 21")
        screen.type("５\n")
        await screen.expect("Hit takes another card", "Double doubles", without=["Get closer", "Split plays"])
        screen.type("Р")
        await screen.expect("▲ 9", "Stand", without=["Hit takes"])
    async with screen_of(ann.client, ann, newcomer=True) as screen:
        await screen.expect("▲ 9", without=["Hit takes", "Get closer"])


async def test_the_menu_seats_bots_and_a_kick_locks_unless_unticked(server, client_of):
    clients = [await client_of(server, name) for name in ("Ann", "Bob", "Cy")]
    name = await clients[0].create(private=True)
    ann, bob, _ = [await client.join(name) for client in clients]
    async with screen_of(ann.client, ann) as host, screen_of(bob.client, bob) as guest:
        await guest.expect("o menu")
        guest.type("obots 2\n")
        await host.expect("Bolt (bot)")
        for whom, locked in (("Cy", False), ("Bob", True)):
            host.type("o")
            await host.expect("Kick…")
            await host.click("Kick…")
            await host.expect("[x] Also lock the table")
            if not locked:
                await host.click("[x]")
                await host.expect("[ ] Also")
            host.type(f"{whom}\n")
            await host.expect(f"You remove {whom}" if not locked else "LOCKED")
            assert ann.state.locked == locked
        await guest.expect("The host removed you", "new table")


async def test_a_refusal_goes_with_its_cause(seat):
    ann, bob = await seat("Ann", "Bob")
    await ann.host("kick", player="Bob")
    await until(lambda: bob.state.kicked)
    async with screen_of(bob.client, bob) as screen:
        screen.type("chello\n")
        await screen.expect("its host can let you back")
        await ann.host("pardon", player="Bob")
        await screen.expect("Take a seat", without=["its host can let you back"])


@pytest.mark.parametrize(("size", "viewer"), [((80, 17), "Ann"), ((60, 17), "Ann"), ((80, 17), "Bob")])
def test_twelve_hands_all_show_their_totals(size, viewer):
    felt = Felt(" ".join(["8"] * 3 + ["9", "6"] + ["8"] * 3 + ["9", "7"] + ["8"] * 18), preset="casino", seated=2)
    felt.bet("Ann", 500, spots=3)
    felt.bet("Bob", 500)
    felt.moves("split split split stand stand stand stand " * 2 + "split split split")
    text = "\n".join(row.text for row in draw_felt(view_of(felt.state), player(viewer).id, None, *size))
    assert (text.count("16"), text.count("▲")) == (12, 1), text
    assert viewer != "Ann" or text.count("8") >= 24, text
