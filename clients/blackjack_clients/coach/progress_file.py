"""The learner's progress on this machine. Each change is made to the file as it then is, under a lock."""

import contextlib
import secrets
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from blackjack_protocol import BlackjackError, Refusal, Rules
from blackjack_protocol.rules import make_rules
from blackjack_protocol.text import lazy_tr, sentences, tr
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.lessons import Slip
from blackjack_protocol.wire.progress import Progress, Unreadable, read_progress

from ..machine.files import home, private_file
from ..machine.text import decode


class ProgressFile:
    def __init__(self) -> None:
        self.path = home() / "progress.json"
        self.notices: list[str] = []
        """What the learner should be told about the file."""

    def read(self) -> Progress:
        with self._locked():
            return self._load()

    @contextlib.contextmanager
    def changing(self) -> Iterator[Progress]:
        """Nothing is saved if the block raises."""
        with self._locked():
            yield (progress := self._load())
            with private_file(self.path) as file:
                file.write(msgspec.json.encode(progress) + b"\n")

    def learn(self, rules: Rules, slips: Iterable[Slip] = ()) -> None:
        """A slip is drilled only under rules that have its answer, so these become the learner's."""
        with self.changing() as progress:
            progress.rules = msgspec.to_builtins(rules)
            progress.add(slips)

    def rules(self) -> Rules:
        """The learner's, or else `classic`."""
        try:
            return make_rules(overrides=self.read().rules)
        except Refusal:
            return Rules()

    def _load(self) -> Progress:
        try:
            return read_progress(decode(self.path.read_bytes()))
        except FileNotFoundError:
            pass
        except Unreadable as problem:
            aside = self.path.rename(self.path.with_suffix(f".{secrets.token_hex(4)}.old"))
            kept = tr("You start afresh, and the file is kept as {path}.", path=printable(str(aside)))
            self.notices.append(sentences(problem.message, kept))
        return Progress()

    @contextlib.contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with _lock(self.path.with_suffix(".lock")):
                yield
        except OSError as error:
            path, cause = printable(str(self.path)), error.strerror
            problem = lazy_tr("Cannot keep your progress in {path}: {cause}.", path=path, cause=cause)
            cure = lazy_tr("Put that right, or set BLACKJACK_HOME to a folder that you can write.")
            raise BlackjackError(problem, cure) from None


@contextlib.contextmanager
def _lock(path: Path) -> Iterator[None]:
    """The system frees it when the file closes, however the process ends."""
    with path.open("ab") as file:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield
