import asyncio
import json
import shutil
from pathlib import Path

import pytest

from blackjack_clients import connect
from blackjack_clients.chat.dealing import CREATE_ID, act, guidance, own_table, typed_action, user_id, user_token
from blackjack_clients.chat.reply import reply_to
from blackjack_clients.library.tokens import LOCAL
from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.cards import parse_cards, with_suits
from blackjack_protocol.text import speaking
from blackjack_protocol.typed.rules import parse_rules
from blackjack_protocol.wire.names import player_id
from tests.support.pseudo import english_in, pseudo_language


@pytest.fixture
def stack_shoe(server, wire_to):
    """Opens user 7's table ahead of the command, with these cards on top."""

    async def stack(cards, key=LOCAL, **more):
        wire = await wire_to(server, token=user_token(key, "7"))
        await wire.ask("create", id=CREATE_ID, private=True, cards=with_suits(parse_cards(cards)), **more)

    return stack


@pytest.fixture
def chat(server):
    """What the command does, without a process for each call."""

    async def call(action, bet=None, rules=None):
        async with connect(server.url, "Player", token=user_token(LOCAL, "7")) as client:
            table = await own_table(client, rules and parse_rules(rules).rules)
            told = await act(table, action, bet)
            return json.loads(reply_to(table.state, client.player, told, await guidance(table)).as_json("7"))

    return call


def words(reply):
    return [button["data"] for row in reply["buttons"] for button in row]


async def test_the_command_deals_a_hand_with_no_server(blackjack, stack_shoe, server):
    await stack_shoe("TH 9S JD 8C")
    await server.close()
    output = await blackjack.run("chat", "newgame", "--user", 7, "--bet", "$20", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert not {"PIL", "telegram", "numpy"} & {line.split()[-1] for line in output.splitlines()}
    lines = [line for line in output.splitlines() if not line.startswith("import time")]
    cards = [Path(line.removeprefix("MEDIA:")) for line in lines if line.startswith("MEDIA:")]
    assert [card.stem for card in cards] == ["10_hearts", "jack_diamonds", "9_spades", "card_back"]
    assert all(card.is_absolute() and card.is_file() for card in cards)
    assert "Your hand: 10♥ J♦ (20), bet $20" in lines and lines[-1] == "Hit, stand or double?"

    assert json.loads(await blackjack.run("chat", "STAND", "--user", "user:7", "--json")) == {
        "action": "send",
        "channel": "telegram",
        "target": "user:7",
        "text": "Round 1\nYour hand: 10♥ J♦ (20), bet $20\nDealer: 9♠ 8♣ (17)\n"
        "Player wins, +$20.\nFunds: $120.\nNew game?",
        "buttons": [[{"text": "🎰 New Game", "data": "newgame"}]],
        "media": [*map(str, cards[:3]), str(cards[0].with_stem("8_clubs"))],
        "status": "player_wins",
    }


async def test_first_calls_at_once_each_find_their_own_table(blackjack):
    calls = [blackjack.run("chat", "newgame", "--user", bet, "--bet", bet, "--json") for bet in (3, 4, 5)]
    for bet, output in zip((3, 4, 5), await asyncio.gather(*calls), strict=True):
        assert f"bet ${bet}\n" in json.loads(output)["text"]


async def test_the_command_plays_on_a_server_that_it_is_given(blackjack, stack_shoe, server):
    await stack_shoe("A 9 K 9", server.url)
    assert "(blackjack)" in await blackjack.run("chat", "newgame", "--user", 7, env={"BLACKJACK_SERVER": server.url})


async def test_an_open_hand_is_shown_again_and_a_late_move_offers_a_new_game(chat, stack_shoe):
    await stack_shoe("T 9 6 8 K")
    assert (await chat("hit"))["status"] == "no_hand"
    dealt = await chat("newgame")
    assert (dealt["status"], dealt["buttons"][0]) == ("in_progress", [{"text": "🃏 Hit", "data": "hit"}])
    assert await chat("status") == dealt
    assert await chat("newgame", "5") == dealt | {"text": f"Finish this hand first.\n{dealt['text']}"}
    assert (await chat("split"))["text"].startswith("You cannot split now")
    bust = await chat("hit")
    assert (bust["status"], words(bust)) == ("player_bust", ["newgame"])
    assert await chat("stand") == bust | {"text": f"That hand is over.\n{bust['text']}"}


@pytest.mark.parametrize(("draws", "status"), [("T A", "player_wins"), ("2 A", "push"), ("2 T", "dealer_wins")])
async def test_a_split_is_judged_by_its_net(chat, stack_shoe, draws, status):
    await stack_shoe(f"8 T 8 8 {draws}")
    assert words(await chat("newgame")) == ["hit", "stand", "double", "split"]
    await chat("split")
    assert "Hand 2: " in (await chat("stand"))["text"]
    assert (await chat("stand"))["status"] == status


async def test_new_game_repeats_the_opening_stake_and_rebuys_when_broke(chat, stack_shoe):
    await stack_shoe("T T 6 9 K  T T 6 9  T T 6 9  T T 6 9")
    with pytest.raises(Refusal, match="takes bets of"):
        await chat("newgame", "0")
    await chat("newgame", "25%")
    await chat("double")
    for _ in range(2):
        assert "bet $25" in (await chat("newgame"))["text"]
        lost = await chat("stand")
    assert "You are out of money" in lost["text"]
    again = (await chat("newgame"))["text"]
    assert "you rebuy to $100" in again and "Funds: $75" in again


@pytest.mark.parametrize("text", ["", " ", "a b", "a\nMEDIA:/x", "\udcff", "9" * 129])
def test_a_bad_user_id_is_refused(text):
    with pytest.raises(BadInput, match="no user id"):
        user_id(text)


async def test_a_secret_of_format_1_leads_to_the_same_player_and_table(home, server):
    shutil.copytree(Path(__file__).parents[2] / "data/formats/chat-1", home, dirs_exist_ok=True)
    token = user_token(LOCAL, "7")
    async with connect(server.url, "Player", token=token) as client:
        assert (player_id(token), (await own_table(client)).name) == (
            "41f1acdba43396ad6b0764440338cfe4",
            "plucky-hare-exrbbwf7yy5x5l",
        )


async def test_a_hint_plays_nothing_and_moves_are_taken_as_typed(chat, stack_shoe):
    await stack_shoe("5 6 6 T T T")
    await chat("newgame")
    hint = await chat(typed_action(" Hint"))
    assert hint["text"].startswith("Best: 💰 Double. ")
    assert hint["status"] == "in_progress"
    assert (await chat(typed_action("Double down!")))["status"] == "dealer_bust"
    assert [typed_action(text) for text in ("stay", "H", "New Game")] == ["stand", "hit", "newgame"]
    with pytest.raises(BadInput, match="'fold' is no action"):
        typed_action("fold")


async def test_a_user_reads_nothing_from_outside_the_catalogue(stack_shoe, chat):
    await stack_shoe("8 T 8 9 T T 9 T 9 7")
    with speaking(pseudo_language()):
        replies = [await chat("status"), await chat("newgame", "50")]
        replies += [await chat(action) for action in ("newgame", "split", "stand", "stand", "hit", "newgame", "stand")]
    assert [reply["status"] for reply in replies][5::3] == ["dealer_wins", "player_wins"]
    labels = [button["text"] for reply in replies for (button,) in reply["buttons"]]
    assert english_in(" ".join([*labels, *(reply["text"] for reply in replies)])) == []


async def test_rules_choose_a_table_that_later_calls_find(blackjack, chat, stack_shoe):
    await stack_shoe("T 9 T 8")
    assert "Hit takes another card" in (await chat("newgame"))["text"]
    with pytest.raises(Refusal, match="Finish this hand first"):
        await chat("status", rules="casino")
    assert "/r/" in (await chat("stand"), await chat("fair"))[1]["text"]
    assert "Perfect Pairs" in (await chat("status", rules="casino"))["text"]
    assert "straight flush pays 40:1" in (await chat("rules"))["text"]
    assert "Funds: $101" in (await chat("help", rules="classic"))["text"]
    told = await blackjack.run("chat", "rules", "--user", 8, "--rules", "starting_funds=$1200", "--lang", "de")
    assert "1.200" in told


async def test_spots_and_side_bets_are_repeated_and_early_surrender_is_named(chat, stack_shoe):
    rules = {"spots": 2, "side_bets": ["perfect_pairs"], "early_surrender": "ten"}
    await stack_shoe("8H T 9 8D T 8  T T T 6 6 9", rules=rules)
    assert "Perfect Pairs: pair of one colour" in (await chat("newgame", "5 x2 pp 1"))["text"]
    await chat("stand")
    assert "PP +$12, in all +$12" in (await chat("stand"))["text"]
    again = await chat("newgame")
    assert "Your hand 2" in again["text"] and "PP $1" in again["text"] and "Hit takes" not in again["text"]
    assert [button["text"] for (button,) in again["buttons"]] == ["🏳️ Surrender", "▶️ Play on"]


async def test_a_chosen_table_of_format_1_is_found(home, chat, server):
    shutil.copytree(Path(__file__).parents[2] / "data/formats/chat-1", home, dirs_exist_ok=True)
    await chat("status", rules="vegas")
    shutil.rmtree(home / "chat")
    shutil.copytree(Path(__file__).parents[2] / "data/formats/chat-table-1", home, dirs_exist_ok=True)
    assert "vegas rules" in (await chat("rules"))["text"]
