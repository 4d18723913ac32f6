import random

from blackjack_protocol.text import show_money
from blackjack_protocol.view.scene import scene_of
from tests.support.telegram import ANN, BOB, CY, GROUP
from tests.support.waiting import until

TYPED = ("/bet 5", "/bet 500", "/leave", "/play", "/reshuffle", "/top", "hit", "s")


async def test_after_a_crowd_has_pressed_anything_one_message_has_buttons_and_is_true(bot, api, group, stacked):
    chance, presses = random.Random(1), []
    await bot.start(onlooker_gap=0)
    table = await stacked(group, "8 8 8 A 8 8 8", "vegas")
    for _ in range(150):
        who, roll = chance.choice((ANN, BOB, CY)), chance.random()
        live = [message for message in group.tables if message.buttons]
        if roll < 0.15 or not live:
            group.say(chance.choice(TYPED), who)
        elif roll < 0.17:
            del api.messages[GROUP][live[-1].id]
            group.say("/play", who)
        else:
            data = chance.choice([data for data in chance.choice(live).buttons.values() if "hint" not in data])
            presses.append(api.press(live[-1], who, data.partition(":")[0] if roll < 0.3 else data))
        if presses and chance.random() < 0.6:
            await presses[-1].answer()
    for press in presses:
        await press.answer()

    def settled_down():
        live = [message for message in group.tables if message.buttons]
        seats = scene_of(table.state, table.state.round).seats
        facts = [f"{seat.name} · funds {show_money(seat.funds)}" for seat in seats]
        return live and live == group.tables[-1:] and all(fact in live[0].text for fact in facts)

    await until(settled_down)
    assert table.state.round
