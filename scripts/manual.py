"""Rewrites the manual's generated tables from the code: `scripts/uv run scripts/manual.py`.

A table stands between `<!-- generated: NAME -->` and `<!-- end -->`. Its last column is written by hand, in the page,
and stays with its row.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from blackjack_clients.cli import _app
from blackjack_protocol.rules import _RANGES, _WORDS, AMOUNTS, FLAGS, PRESETS, RULE_NAMES, SIDE_BETS, Rules

DOCS = Path(__file__).parents[1] / "docs"
Rows = Iterator[list[str]]


def commands() -> Rows:
    yield ["command", "flags", "page"]
    group: Any = typer.main.get_command(_app(""))
    for name, command in group.commands.items():
        usage = " ".join([name, *(_argument(param) for param in command.params if param.param_type_name == "argument")])
        flags = [flag for param in command.params for flag in param.opts + param.secondary_opts if flag[0] == "-"]
        yield [f"`{usage}`", f"`{' '.join(flags)}`"]


def _argument(param: Any) -> str:
    name = (param.metavar or param.name.upper()).strip("[].").replace("|", r"\|")
    return (name if param.required else f"[{name}]") + ("..." if param.nargs == -1 else "")


def rules() -> Rows:
    yield ["rule", "values", "`classic`", "meaning"]
    for name in RULE_NAMES:
        yield [f"`{name}`", _values(name), _shown(name, PRESETS["classic"])]


def _values(rule: str) -> str:
    if rule in _RANGES:
        return "{} to {}".format(*_RANGES[rule])
    if rule in _WORDS:
        return ", ".join(_WORDS[rule])
    lists = {"bet_choices": "amounts", "side_bets": "any of " + ", ".join(SIDE_BETS)}
    return "boolean" if rule in FLAGS else "amount" if rule in AMOUNTS else lists[rule]


def presets() -> Rows:
    yield ["preset", "how it differs from `classic`", "in short"]
    for name, preset in PRESETS.items():
        changed = [rule for rule in RULE_NAMES if getattr(preset, rule) != getattr(PRESETS["classic"], rule)]
        pairs = " ".join(f"{rule}={_shown(rule, preset)}" for rule in changed)
        yield [f"`{name}`", f"`{pairs}`" if pairs else ""]


def _shown(rule: str, rules: Rules) -> str:
    """The rule's value, as `--rules` takes it."""
    value = getattr(rules, rule)
    items = value if isinstance(value, tuple) else () if value is None else (value,)
    money = rule in (*AMOUNTS, "bet_choices")
    return ",".join(f"${item // 100}" if money else str(item).lower() for item in items) or "none"


TABLES = {"commands": commands, "rules": rules, "presets": presets}


def _table(found: re.Match[str]) -> str:
    name, old = found.groups()
    by_hand = dict(re.findall(r"^\| `(\w+).*\| ?(.*?) ?\|$", old, re.MULTILINE))
    heading, *rows = TABLES[name]()
    lines = [heading, ["---"] * len(heading), *([*row, by_hand.get(row[0].strip("`").split()[0], "")] for row in rows)]
    table = "".join(f"| {' | '.join(cells)} |\n" for cells in lines)
    return f"<!-- generated: {name} -->\n{table}\n<!-- end -->"


def refreshed(page: str) -> str:
    return re.sub(r"<!-- generated: (\w+) -->(.*?)<!-- end -->", _table, page, flags=re.DOTALL)


if __name__ == "__main__":
    for path in DOCS.glob("*.md"):
        path.write_text(refreshed(path.read_text("utf-8")), "utf-8")
