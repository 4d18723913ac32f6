from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_clients.library.addresses import server_url, table_or_invite
from blackjack_clients.library.tokens import keep_token, token_file, token_for
from blackjack_protocol import BadInput


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (" Friday ", (None, "friday")),
        ("ws://Host:1/t/Friday/\r\n", ("ws://host:1", "friday")),
        ("https://host/games/t/a", ("wss://host/games", "a")),
        ("host/t/a", ("ws://host:8765", "a")),
        ("[::1]:9", ("ws://[::1]:9", None)),
    ],
)
def test_tables_and_invites_are_read_as_pasted(typed, expected):
    assert table_or_invite(typed) == expected


@pytest.mark.parametrize("typed", ["", "redis://:secret@host", "ws://", "host:port", "ws://a b", "ws://a..b"])
def test_a_bad_address_is_explained(typed):
    with pytest.raises(BadInput, match="no server address") as error:
        server_url(typed)
    assert "secret" not in str(error.value)


def test_a_token_is_made_once_and_for_its_owner_alone():
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: token_for("local", "../Ann"), range(8)))) == 1
    path = token_file("local", "../Ann")
    assert (path.stat().st_mode & 0o777, list(path.parent.iterdir())) == (0o600, [path])


def test_a_token_file_may_be_saved_by_any_editor_but_a_damaged_one_is_kept():
    token, path = token_for("local", "Ann"), token_file("local", "Ann")
    path.write_bytes(f"\ufeff{token}\r\n".encode())
    assert token_for("local", "Ann") == token
    path.write_bytes(b"\0\xff")
    with pytest.raises(BadInput, match="is damaged"):
        token_for("local", "Ann")
    assert path.read_bytes() == b"\0\xff"


def test_storing_a_token_sets_the_old_one_aside():
    old = token_for("local", "Ann")
    assert keep_token("local", "Ann", "x" * 32).read_text().strip() == old
    assert token_for("local", "Ann") == "x" * 32
