"""The right to a job that only one process should do at a time."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator

from .interface import Lists, StoreUnavailable

_SECONDS = 15


@contextlib.asynccontextmanager
async def leased(lists: Lists, job: str, *, wait: bool = False, then_rest: float = 0) -> AsyncIterator[str]:
    """Gives the holder's name, or "" if the job is taken. After a block that ends well, it stays so for `then_rest`.

    A stalled process loses its lease unawares, so a write that depends on one must check the holder itself.
    """
    holder, rest = secrets.token_hex(8), 0.0

    async def keep() -> None:
        while True:
            await asyncio.sleep(_SECONDS / 3)
            with contextlib.suppress(StoreUnavailable):
                await lists.lease(job, holder, _SECONDS, renew=True)

    while not await lists.lease(job, holder, _SECONDS):
        if not wait:
            yield ""
            return
        await asyncio.sleep(0.1)
    keeping = asyncio.create_task(keep())
    try:
        yield holder
        rest = then_rest
    except asyncio.CancelledError:
        holder = ""  # The store may be closed by now, and the lease runs out by itself.
        raise
    finally:
        keeping.cancel()
        if holder:
            with contextlib.suppress(StoreUnavailable):
                await lists.lease(job, holder, rest, renew=True)
