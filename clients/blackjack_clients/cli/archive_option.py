"""`--archive`, which every command that takes `--redis` is given here."""

import functools
import inspect
import os
from collections.abc import Callable
from typing import Annotated, Any

from typer import Option

from blackjack_protocol import BadInput

_HELP = "Where Redis's old commits are kept: a folder, or s3://BUCKET/PREFIX. Also BLACKJACK_ARCHIVE."
_ArchiveOption = Annotated[str | None, Option("--archive", metavar="URL", help=_HELP)]


def with_archive(command: Callable[..., None]) -> Callable[..., None]:
    """The flag sets the variable, which the store reads, in this process and in a server's workers."""
    signature = inspect.signature(command)
    if "redis" not in signature.parameters:
        return command

    @functools.wraps(command)
    def run(archive: str | None, **options: Any) -> None:
        if archive:
            if options.get("data") or not (options["redis"] or os.environ.get("BLACKJACK_REDIS")):
                raise BadInput("--archive goes with --redis. The embedded log is on a disk already, and needs none.")
            os.environ["BLACKJACK_ARCHIVE"] = archive
        command(**options)

    parameters = list(signature.parameters.values())
    place = list(signature.parameters).index("redis")
    parameters.insert(place + 1, parameters[place].replace(name="archive", annotation=_ArchiveOption))
    vars(run)["__signature__"] = signature.replace(parameters=parameters)
    run.__annotations__ = command.__annotations__ | {"archive": _ArchiveOption}
    return run
