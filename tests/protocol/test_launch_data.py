import time

import pytest

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.wire.mini_app import MiniAppKey, User
from tests.support.bot_api import TOKEN, launch_data, user

KEY = MiniAppKey.of_bot(TOKEN, "s" * 64)
ZOE = user(77, "Zoë & <Co> + 100%", last_name="a=b")


def user_of(data, password=""):
    return KEY.user_of(data, int(time.time() * 1000), password)


def test_launch_data_names_its_user_for_a_day():
    for data in (launch_data(ZOE), launch_data(ZOE, age=86_000), launch_data(ZOE, signature="x", start_param="")):
        assert (user_of(data).id, user_of(data).name) == (77, "Zoë & <Co> + 100% a=b")
    assert user_of(KEY.sign(User(5, username="bot"), int(time.time() * 1000))).name == "bot"


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (lambda: "", "did not open"),
        (lambda: "hash=é&%ff", "did not open"),
        (lambda: launch_data(ZOE, token="1:another-bot"), "did not open"),
        (lambda: launch_data(ZOE).replace("%2077%2C", "%2078%2C"), "did not open"),
        (lambda: "user=%7B%22id%22%3A1%7D&" + launch_data(ZOE), "did not open"),
        (lambda: launch_data(ZOE) + "&start_param=main", "did not open"),
        (lambda: launch_data(user(0, "The bridge")), "who you are"),
        (lambda: launch_data({"id": "77"}), "who you are"),
        (lambda: launch_data(ZOE, auth_date="soon"), "who you are"),
        (lambda: launch_data(ZOE, age=86_500), "out of date"),
        (lambda: launch_data(ZOE, age=-3600), "out of date"),
    ],
)
def test_other_launch_data_is_refused(data, why):
    with pytest.raises(Refusal, match=why) as refused:
        user_of(data())
    assert refused.value.code == "bad_password"


def test_a_password_takes_the_pass_that_the_bridge_made_for_it():
    given = KEY.start_param(table := "t" * 40, "sesame")
    assert len(given) <= 64 and KEY.start_param(table, "") == table
    assert user_of(launch_data(ZOE, start_param=given), "sesame") == user_of(launch_data(ZOE, start_param=given))
    others = KEY.start_param(table, "old"), MiniAppKey(KEY.signing, "x" * 64).start_param(table, "sesame")
    for wrong in ("", table, f"{table}_", f"{table}_é", given[:-1], given[1:], *others):
        with pytest.raises(Refusal, match="has a password"):
            user_of(launch_data(ZOE, start_param=wrong), "sesame")


def test_the_key_survives_a_paste_and_shows_in_no_repr():
    assert MiniAppKey.parse(f'\ufeff "{KEY.text}"\r\n') == KEY
    assert TOKEN.partition(":")[2] not in KEY.text and KEY.secret not in repr(KEY)
    with pytest.raises(BadInput, match="--print-key") as error:
        MiniAppKey.parse(TOKEN)
    assert TOKEN not in str(error.value)
