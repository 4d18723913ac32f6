"""The `blackjack` command: the only code that imports both the server and the clients.

Each module in `commands` is one command, with a function `command` and a help `PANEL`. Only the
one that is run is imported.
"""

import codecs
import contextlib
import errno
import importlib
import io
import os
import pkgutil
import platform
import sys
from collections.abc import Iterator

import typer

from blackjack_protocol import BlackjackError
from blackjack_protocol.view.wording import to_ascii

from ..machine.process import collect_rarely
from ..machine.text import shows_unicode
from . import commands
from .archive_option import with_archive
from .language import with_language

_PANELS = ("Play", "Learn", "Check a log", "Chat", "Host")


def main() -> None:
    collect_rarely()
    _tolerate_any_encoding()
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
        sys.exit(error.message)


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
        command = with_language(module.command) if hasattr(module, "TRANSLATED") else module.command
        app.command(name, rich_help_panel=module.PANEL)(_until_output_ends()(with_archive(command)))
    return app


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return to_ascii(error.object[error.start : error.end]), error.end


def _tolerate_any_encoding() -> None:
    """`A♠` becomes `AS` where it must."""
    codecs.register_error("blackjack", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            claims_too_much = stream.encoding.lower().startswith("utf") and not shows_unicode(stream)
            stream.reconfigure(encoding="ascii" if claims_too_much else None, errors="blackjack")


@contextlib.contextmanager
def _until_output_ends() -> Iterator[None]:
    """End quietly when a reader such as `head` has had enough, and with a message when the disk is full."""
    try:
        yield
        sys.stdout.flush()
    except OSError as error:
        # Windows calls a closed pipe an invalid argument.
        invalid = error.errno == errno.EINVAL and not (error.filename or sys.stdout.isatty())
        closed = error.errno == errno.EPIPE or (invalid and platform.system() == "Windows")
        if not closed and error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        # What is still buffered would fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not closed:
            raise BlackjackError(f"The output is cut off: {error.strerror}. Make room, and run this again.") from None
