import pytest
from babel.messages import Catalog, Message
from babel.messages.pofile import read_po

from blackjack_protocol import Rules
from blackjack_protocol.game.refusals import typed_word
from blackjack_protocol.text import show_money, speaking, trc
from blackjack_protocol.text.languages import LOCALES, TAGS, language_for
from blackjack_protocol.typed.bets import parse_bet
from blackjack_protocol.view.moves import MOVES, typed_move
from scripts.messages import faults, template


def test_every_language_has_every_message_with_its_placeholders():
    assert set(TAGS) >= {"en", "es", "pt", "fr", "de", "ru", "tr", "zh", "ja", "ar"}
    wanted, found = [message for message in template() if message.id], []
    for tag in TAGS[1:]:
        with (LOCALES / f"{tag}.po").open("rb") as file:
            catalogue = read_po(file)
        for message in wanted:
            translated = catalogue.get(message.id, message.context)
            same = translated and translated.id == message.id
            if fault := faults(translated, catalogue) if same else "is missing":
                found.append(f"{tag}: {message.id!r} {fault}")
    assert found == [], "run scripts/uv run python -m scripts.messages, and translate what is empty"


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        ("{name} bets.", ""),
        ("{name} bets.", "{имя} ставит."),
        ("{name} bets.", "{name} ставит {."),
        ("Bet.", "{count} ставок."),
        (("{count} card", "{count} cards"), ("{count} карта", "{count} карты")),
        (("{count} card", "{count} cards"), ("одна карта", "{count} карты", "{count} карт")),
    ],
)
def test_a_faulty_translation_is_found(english, russian):
    assert faults(Message(english, russian), Catalog("ru"))


@pytest.mark.parametrize("tag", TAGS)
def test_what_a_player_is_shown_can_be_typed_back_and_so_can_english(tag):
    with speaking(language_for(tag)):
        for move, words in MOVES.items():
            assert {typed_move(str(name)) for name in (move, words.key, words.label, typed_word(move))} == {move}
        typed = show_money(150_000), trc("typed bet", "half"), "half"
        assert {parse_bet(text, Rules(max_bet=10**6), 300_000) for text in typed} == {150_000}


def test_a_word_may_be_typed_without_its_accents():
    with speaking(language_for("ru")):
        assert (typed_move("ЕЩЕ"), parse_bet("все", Rules(), 5000)) == ("hit", 5000)
