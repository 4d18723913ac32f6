"""Spots, side bets, early surrender and deciding ahead."""

from tests.support.telegram import ANN
from tests.support.waiting import until


async def test_spots_and_side_bets_by_button_and_typed(private, stacked):
    table = await stacked(private, "8H T 9 8D T 8  T 9 9 8", "casino")
    await private.shows("Perfect Pairs", "Lucky Lucky", "%")
    await private.press("2 hands")
    assert "on each of 2 hands, Perfect Pairs $1." in await private.press("Perfect Pairs")
    least = table.state.rules.smallest_bet
    assert f"🎰 New Game · ${2 * least // 100 + 1}" in (await private.shows("Perfect Pairs $1")).buttons
    await private.press("New Game")
    await private.shows("8♥ 8♦ (16)", "(20)", "Perfect Pairs: pair of one colour")
    await private.press("Stand")
    await private.shows("Hand 2")
    await private.press("Stand")
    await private.shows("result", "PP +$12, in all +$12")
    assert "up to your bet" in await private.ask("/bet 5 pp 6")
    private.say("10 21+3 2")
    await private.shows("Round 2", "21+3 $2", "bet $10")
    assert len(table.state.seats[0].hands) == 1


async def test_early_surrender_has_its_own_words(private, stacked):
    await stacked(private, "T T 6 9", early_surrender="ten")
    await private.press("New Game")
    assert list((await private.shows("Surrender now")).buttons) == ["🏳️ Surrender", "▶️ Play on", "💡 Hint"]
    await private.press("Play on")
    await private.shows("Hit, stand")


async def test_only_a_deliberate_press_plans(api, private, stacked):
    tom = await stacked(private, "T 9 7 K 5 T 2")
    await tom.join()
    await private.press("New Game")
    await tom.bet(100)
    message = await private.shows("Tom to play")
    assert list(message.buttons) == ["⏭ Decide ahead"]
    ahead = private.data("Decide ahead")
    for stray in ("hit", "planhit", ahead.replace("ahead", "hit"), ahead.replace("ahead", "planhit")):
        await api.press(message, ANN, stray).answer()
    assert "Wait for yours" in await private.ask("hit") and not tom.state.seats[1].planned

    await private.press("Decide ahead")
    await until(lambda: "⏭ Stand" in message.buttons)
    late = private.data("⏭ Stand")
    assert await private.press("⏭ Stand") == "When your turn comes: Stand."
    assert "Your moves are" in await private.ask("/plan split")
    assert "You will be asked" in await private.ask("/plan off")
    await private.ask("/plan hit")
    await private.shows("⏭ Hit")
    await tom.move("stand")
    await private.shows("(16)", "Ann to play")
    assert "no first move left" in await api.press(message, ANN, late).answer()
