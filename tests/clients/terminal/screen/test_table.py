"""The table's screen under Textual's pilot, against a real server."""

import pytest
from textual import events

from blackjack_clients.coach.coach import Hints
from blackjack_protocol.game.shuffle import shuffled
from tests.support.hands import NAMES
from tests.support.screens import screen_of
from tests.support.waiting import until


def at(table, **options):
    return screen_of(table.client, table, **options)


async def test_a_round_with_a_split_by_key_and_by_click(seat):
    [ann] = await seat("Ann", cards="8S 6D 8H TC 3S KD 9H 7C  5 9 6 9")
    async with at(ann) as seen:
        await seen.expect("Your bet:", "PRACTICE", ann.invite.replace("ws:", "http:"), "$100")
        seen.type("10\n")
        await seen.expect("The recommended strategy is to: Split", "p  Split", "$90 bet $10", without=["Surrender"])
        seen.type("p")
        await seen.expect("hand 1 of 2", "d  Double", without=["p  Split"])
        assert any("▲ 11" in row and "18 · $10" in row for row in seen.rows)
        await seen.click("Double")
        await seen.expect("hand 2 of 2", "20 doubled", "s  Stand")
        seen.type("S")
        await seen.expect("Round 1 · Dealer busts · You win $30", "$130", "$10 again")
        seen.type("\n")
        await seen.expect("round 2", "$120 bet $10", without=["You win"])
        assert seen.bells == 0


async def test_seven_seats_fit_in_80_by_24_and_survive_resizing(seat, screen_clock):
    *others, gus = await seat(*NAMES[:7], cards="2 3 4 5 6 7 A  9  T T T T T T 7  8")
    async with at(gus) as seen:
        for table in (gus, *others):
            await table.bet(500)
        await seen.expect("Ann's turn", " s ", "soft 18", "Waiting for Ann", *NAMES[:7], without=["Hit", "…"])
        assert seen.text.count("$95 bet $5") == 7
        assert ["12", "13", "14", "15", "16", "17"] in [row.replace("▲", "").split() for row in seen.rows]
        seen.type("?")
        await seen.expect("split a pair", "Blackjack pays 3:2")
        screen_clock.advance(10)
        for table in others:
            await until(lambda table=table: table.turn)
            assert seen.bells == 0
            await table.move("stand")
        await seen.expect("Your turn", "h  Hit", "soft 18")
        assert seen.bells == 1
        for size, shown in ((160, 48), "Standings"), ((44, 12), "A♠ 7♥"), ((3, 2), ""), ((80, 24), "$95 bet $5"):
            await seen.pilot.resize_terminal(*size)
            await seen.expect(shown)
        seen.type("s")
        await seen.expect("You win $5")


async def test_a_hand_goes_on_after_a_server_restart_without_a_keypress(server, start_server, seat):
    [ann] = await seat("Ann", cards="5 9 6 8 9")
    async with at(ann) as seen:
        await ann.bet(1000)
        await seen.expect("▲ 11")
        await server.close()
        await seen.expect("Reconnecting", "▲ 11")
        restarted = await start_server(port=server.port)
        await seen.expect("▲ 11", "h  Hit", without=["Reconnecting"])
        await restarted.close()
        await seen.expect("Reconnecting")
        seen.type("hh")
        await seen.expect("will be sent")
        await start_server(port=server.port)
        await seen.expect("▲ 20", "s  Stand", without=["Reconnecting"])


async def test_the_result_waits_for_the_last_card_and_a_key_only_skips(seat, screen_clock):
    [ann] = await seat("Ann", cards="KS 2D QH 3C 4C 9C")
    async with at(ann, animation=True) as seen:
        await ann.bet(1000)
        await seen.expect("K♠", without=["Q♥"])
        seen.type(" ")
        await seen.expect("s  Stand")
        seen.type("s")
        await seen.expect("You stand")
        screen_clock.advance(1)
        await seen.expect("3♣", without=["4♣", "$110", "You win", "Your bet"])
        seen.type("\n")
        await seen.expect("9♣", "Round 1 · Dealer has 18 · You win $10", "$110", "Your bet")
        seen.type("7")
        await seen.expect("Your bet: $7")
        assert not ann.seat.bet


async def test_a_bet_typed_over_the_animation_is_placed_whole(seat):
    [ann] = await seat("Ann", cards="K A 6 K  5 5 5 5")
    async with at(ann, animation=True) as seen:
        await ann.bet(1000)
        await seen.expect("$90 bet $10")
        seen.type("25\n")
        await seen.expect("$65 bet $25")


async def test_a_key_pressed_before_the_turn_was_shown_never_plays_it(seat):
    [ann] = await seat("Ann", cards="2 9 3 8 4 5")
    async with at(ann, animation=True) as seen:
        held_up = events.Key("s", "s")
        seen.type("10\n")
        await until(lambda: ann.turn and seen.app.model.pacer.behind)
        seen.type("ss")
        await seen.expect("▲ 5", "h  Hit")
        seen.app.post_message(held_up)
        seen.type("hhs")
        await seen.expect("▲ 9", "h  Hit")
        await ann.say("sync")
        assert (len(ann.hand.cards), ann.state.last_turn) == (3, 2)


async def test_the_deal_is_not_paced_while_your_clock_runs(seat):
    ann, bob = await seat("Ann", "Bob", cards="2 3 9 4 5 8")
    async with at(ann, animation=True) as seen:
        await ann.bet(100)
        await bob.bet(100)
        await seen.expect("Your turn", "h  Hit")


async def test_refusals_are_sentences_beside_the_prompt(seat):
    [ann] = await seat("Ann", preset="arcade", cards="K 9 6 8")
    async with at(ann) as seen:
        for keys, sentence in [
            ("\n", "Type an amount"),
            ("h", "Bet first"),
            ("1[b]x\n", "'1[b]x' is no amount"),
            ("7\n", "This table takes bets of $1, $5, $10 or $20."),
        ]:
            await seen.expect("Your bet")
            seen.type(keys)
            await seen.expect(sentence, "Your bet")
            assert sentence in seen.rows[-3]
        await seen.pilot.press("up", "up")
        await seen.expect("Your bet: $5")
        await seen.click("$20")
        await seen.expect("$80 bet $20", "h  Hit")
        seen.type("p")
        await seen.expect("You cannot split now. Press h for Hit, s for Stand or d for Double.")
        seen.type("w")
        await seen.expect("Play your hand first.", "h  Hit")


async def test_insurance_and_the_trainer(seat):
    [ann] = await seat("Ann", preset="vegas", cards="K A Q 7")
    async with at(ann, hints=Hints.AFTER) as seen:
        await ann.bet(1000)
        await seen.expect("Insurance for $5?", "y  Insure", "n  Decline")
        await until(lambda: seen.app.model.coach.tally.advice)
        assert "recommended" not in seen.text
        seen.type("y")
        await seen.expect("Decline was better than Insure: that mistake cost $0.", "insured $5", "r  Surrender")
        seen.type("s")
        await seen.expect("You win $5", without=["mistake"])


async def test_going_broke_and_rebuying_leaves_the_loss_in_the_standings(seat):
    [ann] = await seat("Ann", cards="K A 6 K")
    async with at(ann, hints=Hints.OFF) as seen:
        await ann.bet(10_000)
        await seen.expect("You are out of money.", "Rebuy to $100")
        seen.type("\nt")
        await seen.expect("Your bet", "Standings")
        await until(lambda: ["1", "Ann", "-$100", "$100", "0%", "1"] in [row.split() for row in seen.rows])


async def test_chat_stays_text_and_its_letters_play_no_hand(seat):
    ann, bob = await seat("Ann", "[b]Bob", cards="2 3 9 4 5 8")
    async with at(ann) as seen:
        await ann.bet(100)
        await bob.bet(100)
        await seen.expect("recommended")
        seen.type("cShould I hit? [red]q\n")
        await seen.expect('Ann says: "Should I hit? [red]q"', "recommended")
        await bob.say("[/] 漢字 :smile: " + "x" * 250)
        await seen.expect('[b]Bob says: "[/] 漢字 :smile: xx', "h  Hit")
        assert len(ann.hand.cards) == 2


async def test_a_watcher_sits_down_in_mid_round_and_plays_the_next(seat, server, client_of):
    [ann] = await seat("Ann", cards="K 9 Q 8")
    await ann.bet(100)
    async with at(await (await client_of(server, "Bob")).watch("t"), watching=True) as seen:
        await seen.expect("You are watching.", "Ann's turn", "▲ 20")
        seen.type("j")
        await seen.expect("You are in the next one.", "Bob (you)")
        await ann.move("stand")
        await seen.expect("Round 1: Dealer has 17", "Your bet")
        seen.type("w")
        await seen.expect("You are watching.")


async def test_sitting_out_and_losing_the_seat(start_server, client_of, clock):
    server = await start_server(clock=clock)
    ann, bob, cy = [await client_of(server, name) for name in NAMES[:3]]
    await ann.create("t", rules={"seats": 2, "bet_seconds": 1, "turn_seconds": 9000}, cards="K 9 Q 8")
    table, bobs = await ann.join("t"), await bob.join("t")
    async with at(table) as seen:
        await bobs.bet(100)
        await seen.expect("deal in")
        clock.advance(700)
        await seen.expect("You are sitting out.", "Play the next round")
        await cy.join("t")
        await seen.expect("a newcomer got your seat", "Every seat is taken.")
        seen.type("j")
        await seen.expect("Watch until one is free")


@pytest.mark.parametrize("honest", [True, False])
async def test_a_retired_shoe_is_checked_quietly_or_loudly(seat, monkeypatch, honest):
    if not honest:
        monkeypatch.setattr("blackjack_server.game.record.shuffled", lambda *shoe: shuffled(*shoe)[::-1])
    [ann] = await seat("Ann", seed=1)
    async with at(ann) as seen:
        await ann.bet(100)
        while ann.turn:
            await ann.move("stand")
        await seen.expect("Your bet")
        seen.type("x")
        if honest:
            await seen.expect("matched the commitment", without=["WARNING"])
        else:
            await seen.expect("WARNING: the cards of shoe 1", "WARNING: a shoe DID NOT MATCH", without=["matched"])
        assert seen.bells == (not honest)


async def test_a_commit_that_arrives_while_the_screen_is_being_taken_down_is_harmless(seat):
    ann, bob = await seat("Ann", "Bob")
    async with at(ann) as seen:
        await seen.expect("Your bet:")
        screen = seen.app.screen
        await screen.query("Drawing").remove()
        await bob.bet(1000)
        await until(lambda: screen.model.state.seat(2).bet == 1000)
