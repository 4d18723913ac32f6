"""The scripts as text: their messages, their translation, and the joined core."""

import gettext
import io
import re
import subprocess
from pathlib import Path

import pytest
from babel.messages import Catalog, mofile
from babel.messages.extract import extract_from_file

from blackjack_clients.cli.options import PAGES
from blackjack_protocol.text import Language, show_money, show_number, show_percent, speaking, trn
from blackjack_server.gateway.site import CALL, Site, translated
from scripts.messages import KEYWORDS
from tests.support.environment import INHERITED
from tests.web.test_shoe_checker import in_node

ROOT = Path(__file__).parents[2]
UNSEEN = re.compile(r'/\*.*?\*/|^ *//[^\n]*|new Error\("[^"]*"', re.DOTALL | re.MULTILINE)
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|`[^`]*`|\w+|\S')


def items(source):
    """What stands between the commas of the bracket that `source` opens with, each as a list of tokens."""
    found, depth = [[]], 0
    for token in TOKEN.findall(source):
        depth -= token in ")]}"
        if depth == 1 and token == ",":
            found.append([])
        elif depth:
            found[-1].append(token)
        depth += token in "([{"
        if not depth:
            break
    return [item for item in found if item]


def faulty_calls(script):
    for call in re.finditer(r"\b(tr|trNodes|trc|trn)(?=\()", script):
        arguments, plural = items(script[call.end() :]), call[1] == "trn"
        literals = 2 if call[1] in ("trc", "trn") else 1
        messages, values = arguments[:literals], arguments[literals + plural :]
        given = {item[0] for item in items(" ".join(values[0]))} if values and values[0][0] == "{" else set()
        asked = set(re.findall(r"\{([^}]*)\}", "".join(message[0] for message in messages)))
        literal = all(len(message) == 1 and message[0][0] == '"' for message in messages)
        if not literal or (values and not given) or given != asked - ({"count"} if plural else set()):
            yield script[call.start() :].partition("\n")[0]


@pytest.mark.parametrize(
    "call",
    ["tr(words)", "tr(`a`)", 'tr("a" + b)', 'trc("a", b)', 'tr("{a}")', 'tr("{a}", { a, b: f(1, 2) })', 'tr("a", all)'],
)
def test_a_faulty_call_is_noticed(call):
    assert list(faulty_calls(call)) == [call]


def test_every_message_is_a_literal_with_its_own_values_that_babel_and_the_site_both_find():
    for path in PAGES.rglob("*.js"):
        script = path.read_text(encoding="utf-8")
        assert list(faulty_calls(script)) == [], path
        extracted = extract_from_file("javascript", path, KEYWORDS, options={"parse_template_string": True})
        assert len(extracted) == len(CALL.findall(script)), path


def test_no_sentence_stands_outside_a_message():
    """It reaches the sentences that are too rare for the pseudo-language's tour."""
    for path in PAGES.rglob("*.js"):
        code = CALL.sub("", UNSEEN.sub("", path.read_text(encoding="utf-8")))
        texts = [token for token in TOKEN.findall(code) if token[0] in '"`']
        assert [text for text in texts if re.match(r".[A-Z][a-z']*[,.:]? [a-z$]", text)] == [], path


def language(tag, *forms):
    catalogue, compiled = Catalog(tag), io.BytesIO()
    catalogue.add(("{count} bot", "{count} bots"), forms)
    catalogue.add("{sign}${number}", "{sign}{number} $", context="money")
    catalogue.add("{number}%", '{number} "%"')
    mofile.write_mo(compiled, catalogue)
    compiled.seek(0)
    return Language(tag, gettext.GNUTranslations(compiled))


@pytest.mark.parametrize(("tag", "forms"), [("es", 2), ("fr", 2), ("ru", 3), ("ar", 6), ("ja", 1)])
def test_plurals_numbers_and_money_are_pythons_in_each_language(tag, forms, tmp_path):
    counts, words = [0, 1, 2, 5, 11, 21, 102, 1234, 10**6], tmp_path / "words.mjs"
    with speaking(language(tag, *(f"{{count}} form {form}" for form in range(forms)))):
        code = translated((PAGES / "words.js").read_text(encoding="utf-8"))
        words.write_text(f'globalThis.document = {{ documentElement: {{ lang: "{tag}" }} }};{code}', encoding="utf-8")
        say = translated(f"""async (n) => {{
            const {{ trn, money, showNumber, percent }} = await import("{words.as_uri()}");
            return [trn("{{count}} bot", "{{count}} bots", n), money(-n), showNumber(-n / 700, 2, true), percent(n)];
        }}""")
        assert in_node(say, counts) == [
            [
                trn("{count} bot", "{count} bots", n),
                show_money(-n),
                show_number(-n / 700, 2, signed=True),
                show_percent(n),
            ]
            for n in counts
        ]


def test_a_translation_has_its_own_paths_which_change_with_it():
    site, folders = Site(PAGES, "ws://cards.example"), set()
    for each, one in ((site, "a"), (Site(PAGES, "ws://cards.example"), "b")):
        with speaking(language("ar", *one * 6)):
            page = each.find("/").body.decode()
            [folder] = set(re.findall(r'"\.(/a/[^/]+)/', page))
            assert '<html lang="ar" dir="rtl">' in page
            assert f'"few": "{one}"'.encode() in each.find(f"{folder}/sheets/bots.js").body
            folders.add(folder)
    assert len(folders) == 2
    assert '<html lang="en" dir="ltr">' in site.find("/").body.decode()
    assert b'"{count} bots"' in site.find(f"/a/{site.version}/sheets/bots.js").body


def test_the_joined_core_declares_each_name_once(tmp_path):
    site = Site(PAGES, "ws://cards.example")
    (tmp_path / "core.js").write_bytes(site.find(f"/a/{site.version}/core.js").body)
    (tmp_path / "biome.json").write_text("{}")
    rules = "suspicious/noRedeclare", "correctness/noUndeclaredVariables", "correctness/noInvalidUseBeforeDeclaration"
    command = [ROOT / "scripts" / "node", "biome", "lint", "--error-on-warnings", *(f"--only={rule}" for rule in rules)]
    subprocess.run([*command, f"--config-path={tmp_path}", tmp_path / "core.js"], env=INHERITED, check=True)


def test_what_safari_16_lacks_is_refused_and_a_fallback_or_a_guard_is_not(tmp_path):
    styles = ['a { content: "x" / ""; }', "a { color: color-mix(in srgb, red, blue); }", "a { b { top: 0; } }"]
    scripts = [
        "await 1;",
        "''.isWellFormed();",
        "Promise.withResolvers();",
        "/(?<=a)b/;",
        "a.checkVisibility();",
    ]
    (tmp_path / "a.css").write_text("\n".join([*styles, 'a { content: "x"; content: "x" / ""; }']))
    (tmp_path / "a.js").write_text("\n".join([*scripts, "navigator.wakeLock?.request(); [].at(0);"]))
    command = [ROOT / "scripts" / "node", "node", "scripts/safari.js", tmp_path]
    done = subprocess.run(command, env=INHERITED, capture_output=True, text=True, check=False)
    assert (done.returncode, "".join(re.findall(r"a\.\w+:(\d):", done.stderr))) == (1, "123" + "12345")
