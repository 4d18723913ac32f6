"""What the tests would otherwise inherit from whoever started them, and the processes that they could leave."""

import contextlib
import locale
import os
import signal
import subprocess
import time

INHERITED = dict(os.environ)
"""The variables as they were, for tools that fetch something and need the user's proxy or index."""

_KEPT = ("PATH", "HOME", "TMPDIR", "XDG_CACHE_HOME", "PYTHONHOME", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
_FIXED = {"LANG": "C.UTF-8", "PYTHONIOENCODING": "utf-8", "TERM": "xterm-256color", "TZ": "UTC"}


def reset_variables():
    """Keep only what it takes to find and run programs: no setting, proxy, colour, width or locale."""
    for name in list(os.environ):
        if name not in _KEPT and not name.startswith("PYTEST_"):
            del os.environ[name]
    os.environ.update(_FIXED)
    time.tzset()
    with contextlib.suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")
    os.umask(0o022)


def reset_signals():
    """A child inherits ignored and blocked signals, and a script starts its background jobs with SIGINT ignored."""
    # A handler is not inherited, so with one that does nothing the tests themselves still outlive `nohup`'s terminal.
    handlers = {signal.SIGINT: signal.default_int_handler, signal.SIGHUP: lambda *_: None}
    for number in signal.valid_signals() - {signal.SIGPIPE, signal.SIGXFSZ}:  # Python's own, which it restores.
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, handlers.get(number, signal.SIG_DFL))
    signal.pthread_sigmask(signal.SIG_SETMASK, [])


class ProcessGroup:
    """Whatever is started with `process_group=group.id` dies with its children at `end`, or if this process dies."""

    def __init__(self):
        script = "read _; kill -s KILL -- -$$"
        self._leader = subprocess.Popen(["/bin/sh", "-c", script], stdin=subprocess.PIPE, process_group=0)
        self.id = self._leader.pid

    def end(self):
        self._leader.stdin.close()
        self._leader.wait()
