"""Which table `play` sits down at."""

import pytest

from blackjack_clients.cli.seating import chosen_table, take_seat
from blackjack_protocol import PRESETS, BlackjackError


async def sit_down(client, name, **options):
    return await take_seat(client, await chosen_table(client, name, **options))


@pytest.fixture
async def ann(server, client_of):
    return await client_of(server)


async def test_a_typo_seats_nobody_alone(ann):
    await sit_down(ann, "friday", new=True)
    with pytest.raises(BlackjackError, match=r"Did you mean 'friday'\? To open it, add --new"):
        await sit_down(ann, "firday")
    assert [listing.table for listing in await ann.tables()] == ["friday"]


async def test_other_rules_lead_to_another_table_and_always_the_same_one(ann, server, client_of):
    assert (await sit_down(ann, None)).name == "main"
    bob, cy = await client_of(server, "Bob"), await client_of(server, "Cy")
    assert (await sit_down(bob, None, rules=PRESETS["classic"])).name == "main"
    await sit_down(bob, None, rules=PRESETS["vegas"])
    vegas = await sit_down(cy, None, rules=PRESETS["vegas"])
    assert (vegas.name, len(vegas.state.seats), vegas.state.rules) == ("vegas", 2, PRESETS["vegas"])


async def test_cards_need_a_new_table_and_a_named_one_says_why_not(ann, server, client_of):
    await ann.create("main")
    with pytest.raises(BlackjackError, match="cannot be stacked"):
        await sit_down(ann, "main", cards="AS")
    with pytest.raises(BlackjackError, match=r"classic rules differ \(decks = 6"):
        await sit_down(ann, "main", rules=PRESETS["simple"])
    practice = await sit_down(ann, None, cards="AS")
    assert (practice.name != "main", practice.state.practice) == (True, True)


async def test_cards_never_make_a_practice_table_of_main(ann):
    assert (await sit_down(ann, None, cards="AS")).name != "main"
    main = await sit_down(ann, None)
    assert (main.name, main.state.practice) == ("main", False)


async def test_rules_lead_to_the_same_table_after_its_host_has_changed_the_stakes(ann):
    table = await sit_down(ann, None, rules=PRESETS["vegas"])
    await table.host("set_rules", rules={"min_bet": 2500})
    assert await chosen_table(ann, None, rules=PRESETS["vegas"]) == table.name
