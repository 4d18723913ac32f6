import asyncio
import sys

import pytest

from blackjack_clients.cli import main


@pytest.fixture
def run(monkeypatch, capsys):
    """The real command in a thread of this process, which costs no start-up. Returns its output, then its errors."""

    def in_thread(args):
        monkeypatch.setattr(sys, "argv", ["blackjack", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code

    async def run(*args, status=0):
        code = await asyncio.to_thread(in_thread, args)
        out, err = capsys.readouterr()
        if isinstance(code, str):
            code, err = 1, f"{err}{code}\n"
        assert code == status, out + err
        return out + err

    return run
