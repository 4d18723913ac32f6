import pytest

from blackjack_clients.cli.rules_file import chosen_rules
from blackjack_protocol import BadInput, Rules


def rules_in(folder, text):
    (folder / "house.toml").write_bytes(text.encode())
    return chosen_rules(str(folder / "house.toml"))


@pytest.mark.parametrize(
    "text",
    [
        'penetration = 50\rsplit_by = "value"\rdouble = false',
        "```toml\npenetration\u00a0= 50\nsplit_by = “value”\ndouble = false\n```",
        'penetration = "50%"\nsplit_by = "ｖａｌｕｅ"\ndouble = "False"',
    ],
)
def test_pasted_and_quoted_rules_are_read(tmp_path, text):
    assert rules_in(tmp_path, text) == Rules(penetration=50, split_by="value", double=False)


@pytest.mark.parametrize(("text", "message"), [("", "holds no rules"), ('min_bet = "500"', "cents or dollars")])
def test_an_empty_file_and_an_amount_with_no_unit_are_refused(tmp_path, text, message):
    with pytest.raises(BadInput, match=message):
        rules_in(tmp_path, text)
