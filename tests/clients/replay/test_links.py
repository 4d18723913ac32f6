"""A round's link as a source, and links that lead nowhere."""

import json

import pytest
from msgspec.structs import replace

from blackjack_clients.replay import Mismatch
from blackjack_clients.replay.shared_round import verify_shared
from blackjack_protocol import Refusal


async def two_rounds(client, **options):
    table = await client.join(await client.create(rules="casino ES", cards="T 9 T 8  9S TD AS 9H 6C 8D", **options))
    await table.bet(500)
    await table.move("stand")
    await table.bet(1000, spots=2, side={"perfect_pairs": 100})
    for move in ("decline", "surrender", "insure", "stand"):
        await table.move(move)
    return table


@pytest.mark.parametrize("private", [False, True])
async def test_every_command_takes_a_rounds_link(private, server, client_of, run):
    table = await two_rounds(await client_of(server), private=private)
    link = await table.share(2)
    told = await run("log", f"{link}#5")
    assert ("Ann surrenders." in told, "Round 1" in told) == (True, False)
    assert (table.name in link + told) != private
    case = json.loads(await run("replay", link, "--case"))
    assert (case["spots"], case["side"], case["net"]) == ([2], [{"perfect_pairs": 100}], [-1400])
    assert (await run("results", link, "--csv")).splitlines()[-1] == "2,Ann,perfect_pairs,0,player_wins,100,600"
    assert "Ask for a new shoe" in await run("verify", link)
    await table.reshuffle()
    assert "Ask for a new shoe" not in await run("verify", link)


async def test_a_shared_round_with_a_false_payout_or_card_fails(server, client_of):
    table = await two_rounds(await client_of(server), private=True)
    await table.reshuffle()
    shared = await table.client.shared_round((await table.share(2)).rpartition("/")[2])
    *before, last = shared.commits
    settled = last.events[-1]
    short = replace(settled, hands=(replace(settled.hands[0], net=-900), *settled.hands[1:]))
    with pytest.raises(Mismatch, match=r"Settled.hands\[0\].net"):
        verify_shared(replace(shared, commits=(*before, replace(last, events=(*last.events[:-1], short)))))
    with pytest.raises(Mismatch, match="the round's cards"):
        verify_shared(replace(shared, shoe=replace(shared.shoe, start=5)))


async def test_a_cut_off_private_link_opens_no_table_and_the_removed_are_told(server, client_of, run):
    ann, bob = await client_of(server), await client_of(server, "Bob")
    table = await ann.join(await ann.create(private=True))
    for command in (("web", "--no-open"), ("play", "--new"), ("watch",)):
        assert "cut off" in await run(*command, table.invite[:-1], status=1)
    assert "There is no table" in await run("web", "--no-open", ann.invite("gone"), status=1)
    assert not await ann.tables()
    seated = await bob.join(table.name)
    await table.host("kick", player="Bob")
    with pytest.raises(Refusal, match="The host removed you"):
        _ = [update async for update in seated]
