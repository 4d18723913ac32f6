import ast
import pickle
from string import Formatter

import pytest

from blackjack_protocol import BadInput, Refusal
from blackjack_protocol.text import all_of, lazy_money, lazy_tr, show_money, speaking, trn
from blackjack_protocol.typed.rules import parse_rules
from scripts.messages import KEYWORDS, sources
from tests.support.pseudo import english_in, pseudo_language


def faults_in(source):
    """What would keep a message from being gathered, translated or filled in."""
    tree = ast.parse(source)
    late = {node for scope in ast.walk(tree) if isinstance(scope, LATE) for node in ast.walk(scope)}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and (name := getattr(call.func, "id", None)) in KEYWORDS:
            messages = call.args[: len(KEYWORDS[name])]
            if not all(isinstance(message, ast.Constant) for message in messages):
                yield f"line {call.lineno}: the message is no literal"
                continue
            if call not in late and not name.startswith("lazy_"):
                yield f"line {call.lineno}: it is translated on import"
            fields = [field for message in messages for field in Formatter().parse(message.value) if field[1]]
            if any(spec or conversion or not field.isidentifier() for _, field, spec, conversion in fields):
                yield f"line {call.lineno}: a placeholder is no bare name"
            given, named = {word.arg for word in call.keywords}, {field[1] for field in fields}
            filled_later = name.startswith("lazy_") and not given
            if not (filled_later or None in given) and given != named - ({"count"} if name.endswith("n") else set()):
                yield f"line {call.lineno}: its values and its placeholders differ"


LATE = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda


def test_every_message_in_the_source_can_be_gathered_and_filled_in():
    files = [path for path in sources() if path.suffix == ".py"]
    assert len(files) > 100
    assert [f"{path}, {fault}" for path in files for fault in faults_in(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "call",
    [
        'lazy_tr(f"{x}")',
        'tr("Hit")',
        'lazy_tr("{x:,}", x=1)',
        'lazy_tr("{x}", y=1)',
        'lazy_trn("a", "{b}", 2, c=1)',
    ],
)
def test_a_faulty_message_is_found(call):
    assert len(list(faults_in(call))) == 1


def test_a_refusal_is_put_into_words_only_when_it_is_read():
    refusal = Refusal("bad_bet", lazy_tr("You have only {funds}.", funds=lazy_money(123_450)), lazy_tr("Bet less."))
    refusal = pickle.loads(pickle.dumps(refusal))
    with speaking(pseudo_language()):
        assert refusal.message == "Ýóú ĥáʋé óñĺý $1\u202f234,50. Ɓéť ĺéšš."
        assert str(refusal) == "You have only $1,234.50. Bet less."
    assert (refusal.code, refusal.message) == ("bad_bet", str(refusal))


@pytest.mark.parametrize("typed", ["", "decks=9", "decks=1 decks=2", "min_bet=5.5", "csm", "ls enhc", "#\n6d\n?"])
def test_mistyped_rules_are_refused_from_the_catalogue(typed):
    with pytest.raises(BadInput) as refused:
        parse_rules(typed)
    with speaking(pseudo_language()):
        message = refused.value.message
    assert not message.isascii()
    typed_words = [*parse_rules("6d").rules.__struct_fields__, "classic, simple, arcade, vegas, european, casino"]
    assert [word for word in english_in(message, *typed_words) if not word.isupper()] == []


def test_english_lists_plurals_and_money():
    assert [all_of("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [trn("{count} card", "{count} cards", count) for count in (1, 1200)] == ["1 card", "1,200 cards"]
    assert (show_money(-750), show_money(100, signed=True)) == ("-$7.50", "+$1")
