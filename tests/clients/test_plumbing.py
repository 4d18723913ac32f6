import asyncio
import contextlib
import errno
import io
import signal
import subprocess
import sys

import pytest

from blackjack_clients.cli import _until_output_ends
from blackjack_clients.library.dialing import backoff
from blackjack_clients.machine.files import private_file
from blackjack_clients.machine.process import until_interrupted
from blackjack_clients.machine.text import columns, decode, shows_unicode
from blackjack_protocol.text.names import trimmed
from blackjack_protocol.view.wording import to_ascii


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_saved_file_reads_the_same_in_any_unicode_encoding(encoding):
    assert decode("name = 'Łukasz'\r\n".encode(encoding)) == "name = 'Łukasz'\n"


def test_names_and_suits_are_spelt_in_ascii():
    assert to_ascii("Łukasz Weiß and Наташа hold A♠ 10♥") == "Lukasz Weiss and Natasha hold AS 10H"


def test_a_pasted_byte_order_mark_is_trimmed():
    assert trimmed("\ufeff hit\r\n") == "hit"


def test_only_a_utf_stream_shows_unicode():
    assert shows_unicode(io.TextIOWrapper(io.BytesIO(), "utf-8"))
    assert not shows_unicode(io.TextIOWrapper(io.BytesIO(), "cp1252"))


def test_columns_line_up_around_wide_characters():
    assert list(columns(["name", "net"], [["山田太郎", "5"]], "<>")) == ["name      net", "山田太郎    5"]


def test_waits_double_up_to_the_longest():
    assert [backoff(failures, 1, 5) for failures in (0, 1, 2, 3, 10_000)] == [1, 2, 4, 5, 5]


def test_a_private_file_appears_whole_or_not_at_all(tmp_path):
    path = tmp_path / "secret"
    with private_file(path, replace=False) as file:
        file.write(b"first")
    with private_file(path, replace=False) as file:
        file.write(b"second")
    with pytest.raises(ZeroDivisionError), private_file(path) as file:
        file.write(b"third" * (1 // 0))
    assert [(kept.read_bytes(), kept.stat().st_mode & 0o777) for kept in tmp_path.iterdir()] == [(b"first", 0o600)]


async def test_a_signal_ends_the_block_and_its_handler_is_put_back():
    before = signal.getsignal(signal.SIGTERM)
    with until_interrupted():
        signal.raise_signal(signal.SIGTERM)
        await asyncio.Future()
    assert signal.getsignal(signal.SIGTERM) == before


def test_a_service_takes_as_many_open_files_as_the_hard_limit_allows():
    program = """
import asyncio, resource
from blackjack_clients.machine.process import run_service
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 1000))
run_service(asyncio.sleep(0), open_files=65_536)
print(*resource.getrlimit(resource.RLIMIT_NOFILE))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["1000", "1000"]


@pytest.mark.parametrize("system", ["Windows", "Linux"])
def test_only_on_windows_is_an_invalid_argument_a_closed_pipe(system, monkeypatch, tmp_path):
    monkeypatch.setattr("platform.system", lambda: system)
    expected = contextlib.nullcontext() if system == "Windows" else pytest.raises(OSError, match="Invalid")
    with (tmp_path / "out").open("w") as out, contextlib.redirect_stdout(out), expected, _until_output_ends():
        raise OSError(errno.EINVAL, "Invalid argument")
