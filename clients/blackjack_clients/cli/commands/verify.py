from typer import Exit

from ...replay import Mismatch, verify
from ..options import DataOption, RedisOption, ServerOption
from ..source import SourceArgument, reading

PANEL = "Check a log"


def command(
    source: SourceArgument, server: ServerOption = None, redis: RedisOption = None, data: DataOption = None
) -> None:
    """Check every move, payout and card in a log. Exits 1 at the first that is wrong."""
    try:
        with reading(source, server, redis, data) as log:
            verified = verify(log.lines)
    except Mismatch as mismatch:
        print(mismatch)
        raise Exit(1) from None
    print(verified)
