"""The manual: its generated tables are fresh, its links lead somewhere, and its examples run."""

import os
import re
import runpy
import sys
import textwrap
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from blackjack_clients.cli import _app
from tests.support.waiting import until

ROOT = Path(__file__).parents[3]
PAGES = {path: path.read_text("utf-8") for path in (ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md"))}
FENCED = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
RUNNERS = {"python": (sys.executable, "-c"), "sh run": ("bash", "-eo", "pipefail", "-c")}
SERVER = "ws://127.0.0.1:8765"
"""An example that names this address is given the address of a server of its own, with the table `main`."""


def examples(text):
    return [(kind, textwrap.dedent(code)) for _, kind, code in FENCED.findall(text) if kind in RUNNERS]


def test_the_generated_tables_are_there_and_fresh():
    manual = runpy.run_path(str(ROOT / "scripts/manual.py"))
    assert set(re.findall(r"<!-- generated: (\w+) -->", "".join(PAGES.values()))) == set(manual["TABLES"])
    for page, text in PAGES.items():
        assert manual["refreshed"](text) == text, f"{page.name} is stale. Run: scripts/uv run scripts/manual.py"


def test_links_between_the_pages_lead_somewhere():
    dead = []
    for page, text in PAGES.items():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", FENCED.sub("", text)):
            target = (page.parent / path).resolve() if path else page
            headings = re.findall(r"^#+ (.*)", FENCED.sub("", PAGES.get(target, "")), re.MULTILINE)
            anchors = ["", *(re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings)]
            if not target.exists() or anchor not in anchors:
                dead.append(f"{page.name} links to {path}#{anchor}")
    assert not dead, "\n".join(dead)


@pytest.mark.parametrize("page", sorted(page for page in PAGES if examples(PAGES[page])), ids=lambda page: page.name)
async def test_the_examples_run(page, blackjack, start_server, client_of, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    table = None
    for kind, code in examples(PAGES[page]):
        if SERVER in code:
            if not table:
                server = await start_server(tmp_path / "served")
                client = await client_of(server, "Reader")
                table = await client.watch(await client.create("main"))
            code = code.replace(SERVER, server.url)
        program, *args = RUNNERS[kind]
        example = await blackjack.start(*args, code, program=program)
        example.process.stdin.close()
        if kind == "python" and table and await _plays_on(example, table):
            await example.kill()
        else:
            assert await example.ended() == 0, f"{code}\n{example.output}"


async def _plays_on(example, table):
    """A bot runs for ever, so it has passed once it has played five rounds."""
    enough = table.state.round + 5
    await until(lambda: example.process.returncode is not None or table.state.round > enough, 60)
    return example.process.returncode is None


def test_every_command_has_its_help():
    app, runner = _app(""), CliRunner()
    for name in typer.main.get_command(app).commands:
        result = runner.invoke(app, [name, "--help"])
        assert (result.exit_code, "Usage:" in result.output) == (0, True), name
