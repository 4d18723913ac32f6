"""You stay you, and no server gets another's token unasked."""

import shutil
from pathlib import Path

import pytest

from blackjack_clients.cli import identity
from blackjack_clients.cli.options import chosen_hints, chosen_name, login_name
from blackjack_clients.cli.servers import Server
from blackjack_clients.library.tokens import LOCAL, kept_tokens, made_for, token_file, token_for
from blackjack_clients.machine.files import remember
from tests.support.screens import Terminal

FORMATS = Path(__file__).parents[2] / "data" / "formats"
OLD = "ws://game-night.example:9000"


@pytest.fixture
def visit(server):
    """Sits down at 'main' on the server, known under `key`, and returns the player's name and funds."""

    async def main(_):
        return ["main"]

    async def visit(name=None, key=server.url):
        async with identity.arriving(Server(server.url, key), name, main) as arrival:
            table = await arrival.client.join("main")
            seat = table.seat
            await table.leave()
            return seat.name, seat.funds

    return visit


@pytest.fixture
def ann_won(server, client_of):
    """Ann leaves 'main' with $115, having used the token that is kept for `key`."""

    async def play(key=server.url, token=None):
        ann = await client_of(server, "Ann", token=token or token_for(key, "Ann"))
        table = await ann.join(await ann.create("main", cards="A 9 K 8"))
        await table.bet(1000)
        await table.leave()

    return play


@pytest.fixture
def person(monkeypatch):
    """Someone at the keys, who gives `answers`. `asked` has the questions."""

    async def ask(question):
        ask.asked.append(question)
        return ask.answers.pop(0)

    ask.asked, ask.answers = [], []
    monkeypatch.setattr(identity, "on_a_terminal", lambda: True)
    monkeypatch.setattr(identity, "ask_yes_or_no", ask)
    return ask


async def test_a_name_in_another_case_or_left_out_is_the_same_player(ann_won, visit, capsys):
    await ann_won()
    assert await visit("ann") == await visit() == ("Ann", 11_500)
    assert capsys.readouterr().out.splitlines() == [
        "You continue as Ann, with $115.",
        "You play as Ann, as you did last time. --name changes that.",
    ]


@pytest.mark.parametrize(("key", "place"), [(OLD, OLD), (LOCAL, "this machine's own tables")])
@pytest.mark.parametrize("name", ["ANN", None])
async def test_a_token_made_for_another_address_is_offered_once(ann_won, visit, person, server, key, place, name):
    await ann_won(key)
    person.answers = [True]
    assert await visit(name) == await visit() == ("Ann", 11_500)
    [question] = person.asked
    assert all(words in question for words in ("Ann has $115", f"made for {place}", f"sends it to {server.url}"))


async def test_after_a_no_the_other_token_stays_where_it_was(ann_won, visit, person, server):
    await ann_won(OLD)
    person.answers = [False]
    assert await visit("Ann") == ("Ann", 10_000)
    assert token_for(server.url, "Ann") != token_for(OLD, "Ann")


async def test_a_yes_sets_aside_the_token_that_was_there(ann_won, visit, person, server):
    await ann_won(OLD)
    newer, person.answers = token_for(server.url, "Ann"), [True]
    await visit("Ann")
    assert [path.suffix for files in kept_tokens().values() for path in files if newer in path.read_text()] == [".old"]


async def test_a_script_is_asked_nothing_and_told_what_to_run(ann_won, visit, capsys, server):
    await ann_won(OLD)
    assert await visit("Ann") == ("Ann", 10_000)
    assert f"token --server {server.url} --name Ann --set < {token_file(OLD, 'Ann')}" in capsys.readouterr().out


async def test_someone_who_gives_another_name_is_not_offered_anns_place(ann_won, visit, person, capsys):
    await ann_won()
    assert await visit("Bob") == ("Bob", 10_000)
    assert (person.asked, capsys.readouterr().out) == ([], "")


async def test_a_new_machine_is_told_how_to_bring_the_funds(ann_won, visit, person, capsys, server):
    await ann_won(token="x" * 32)
    assert await visit("ann") == ("ann", 10_000)
    assert f"bring your funds: run blackjack token --server {server.url} --name Ann" in capsys.readouterr().out


async def test_the_offer_at_a_real_terminal(ann_won, server):
    await ann_won(LOCAL)
    async with Terminal("play", f"{server.url}/t/main", "--plain") as terminal:
        await terminal.expect("Continue as Ann? (Y/N)")
        terminal.type("\nYes\n")
        await terminal.expect("Funds: $115")
        assert b"works on this machine only" in terminal.output


@pytest.mark.parametrize("server", [LOCAL, OLD, "ws://192.168.1.20:8765", "wss://cards.example/games"])
@pytest.mark.parametrize("name", ["Ann", "Mary-Jo 2", "漢字"])
def test_a_tokens_file_name_tells_its_server(server, name):
    assert made_for(token_file(server, name), name) == server


def test_the_first_format_of_what_is_remembered_opens(home):
    home.mkdir()
    shutil.copy(FORMATS / "player-1.json", home / "player.json")
    assert (chosen_name(None), chosen_hints(None)) == ("Ann", "after")


@pytest.mark.parametrize("damage", [b"", b"\xff{", b"[]", b'{"name": 3}', b'{"name": " ", "hints": "loud"}'])
def test_a_damaged_memory_is_as_none(home, damage):
    home.mkdir()
    (home / "player.json").write_bytes(damage)
    assert (chosen_name(None), chosen_hints(None)) == (login_name(), "before")
    remember(name="Ann")
    assert chosen_name(None) == "Ann"


async def test_a_new_name_keeps_the_funds_and_takes_nobody_elses(blackjack):
    await blackjack.run("--name", "Bob", input="q\n")
    await blackjack.run("play", "t", "--new", "--name", "Ann", "--cards", "T 9 T 8", input="10\ns\n")
    assert "Seat 1: Anna, you, $110." in await blackjack.run("play", "t", "--rename", "Anna", input="q\n")
    assert "another player called Bob" in await blackjack.run("play", "t", "--rename", "Bob", status=1)
