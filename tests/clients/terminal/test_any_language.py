import gettext

import pytest

from blackjack_clients.cli.language import chosen_language
from blackjack_clients.terminal.layouts import latin
from blackjack_clients.terminal.plain.questions import move_in
from blackjack_clients.terminal.tty import yes_or_no
from blackjack_protocol import BadInput
from blackjack_protocol.text import Language, speaking


class Russian(gettext.NullTranslations):
    def gettext(self, message):
        return {"Yes": "Да", "No": "Нет", "Hit": "Взять"}.get(message, message)

    def pgettext(self, _, message):
        return self.gettext(message)


def test_keys_mean_the_same_on_any_layout():
    assert [latin(keys) for keys in ("РЫВЗК", "اسيحق", "ησδπρ", "ＨＳＤＰＲ")] == ["hsdpr"] * 4
    assert (latin("ıİ"), latin("١٠؟")) == ("ii", "10?")


def test_a_letter_that_could_mean_two_things_means_neither():
    with speaking(Language("ru", Russian())):
        answers = [yes_or_no(text) for text in ("да", "д", "нет", "т", "Y", "н", "")]
        assert answers == [True, True, False, False, True, None, None]
        assert [move_in(text) for text in ("взять", "р", "рше", "d", "в")] == ["hit", "hit", "hit", "double", None]


@pytest.mark.parametrize(
    ("flag", "variables", "tag"),
    [
        ("pt-BR", {"BLACKJACK_LANG": "de"}, "pt"),
        (None, {"BLACKJACK_LANG": "de", "LANG": "fr_FR.UTF-8"}, "de"),
        (None, {"LC_MESSAGES": "tr_TR", "LANG": "fr_FR.UTF-8"}, "tr"),
        (None, {"LANGUAGE": "ca:es", "LANG": "ca_ES.UTF-8"}, "es"),
        (None, {"LANGUAGE": "es", "LC_ALL": "C"}, "en"),
        (None, {"LANG": "pl_PL.UTF-8"}, "en"),
    ],
)
def test_the_flag_then_the_variable_then_the_locale(flag, variables, tag, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert chosen_language(flag).tag == tag


def test_an_unknown_language_names_those_that_there_are():
    with pytest.raises(BadInput, match="one of en, ar"):
        chosen_language("klingon")


async def test_a_players_command_follows_the_language_and_a_report_does_not(blackjack):
    german = {"BLACKJACK_LANG": "de"}
    assert "1.000" in await blackjack.run("--rules", "vegas", input="q\n", env=german)
    assert "$1,000" in await blackjack.run("log", "main", env=german)
