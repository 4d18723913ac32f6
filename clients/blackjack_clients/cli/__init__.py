"""The `blackjack` command: the only code that imports both the server and the clients.

Each module in `commands` is one command, with a function `command` and a help `PANEL`. Only the
one that is run is imported.
"""

import importlib
import pkgutil
import sys

import typer

from blackjack_protocol import BlackjackError

from ..machine.process import collect_rarely
from . import commands
from .output import tolerate_any_encoding, until_output_ends

_PANELS = ("Play", "Learn", "Check a log", "Chat", "Host")


def main() -> None:
    collect_rarely()
    tolerate_any_encoding()
    args = sys.argv[1:]
    if args == ["--version"]:
        from importlib.metadata import version

        print(f"blackjack {version('blackjack-table')}")
        return
    if not args or (args[0].startswith("-") and args[0] not in ("--help", "-h")):
        args.insert(0, "play")
    try:
        _app(args[0])(args, prog_name="blackjack")
    except BlackjackError as error:
        sys.exit(str(error))


def _app(wanted: str) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    about = "A shared blackjack table that forgets nothing. With no command, it sits you down to play."
    app.callback(help=about)(lambda: None)
    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    modules = {
        name: importlib.import_module(f"{commands.__name__}.{name}")
        for name in ([wanted] if wanted in names else names)
    }
    for name, module in sorted(modules.items(), key=lambda item: _PANELS.index(item[1].PANEL)):
        app.command(name, rich_help_panel=module.PANEL)(until_output_ends()(module.command))
    return app
