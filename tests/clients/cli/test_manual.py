import re
from pathlib import Path

import typer
from typer.testing import CliRunner

from blackjack_clients.cli import _app

ROOT = Path(__file__).parents[3]


def test_the_manual_lists_exactly_the_commands_and_flags_that_exist():
    rows = re.findall(
        r"^\| `([a-z]+)[^`]*` \| (`-.*?) \|", (ROOT / "docs/commands.md").read_text("utf-8"), re.MULTILINE
    )
    documented = {name: set(flags.replace("`", "").split()) for name, flags in rows}
    real = {
        name: {flag for param in command.params for flag in param.opts + param.secondary_opts if flag.startswith("-")}
        for name, command in typer.main.get_command(_app("")).commands.items()
    }
    assert documented == real


def test_links_between_the_pages_lead_somewhere():
    for page in (ROOT / "README.md", *(ROOT / "docs").glob("*.md")):
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], (
                    page.name
                )


def test_every_command_has_its_help():
    app, runner = _app(""), CliRunner()
    for name in typer.main.get_command(app).commands:
        result = runner.invoke(app, [name, "--help"])
        assert (result.exit_code, "Usage:" in result.output) == (0, True), name
