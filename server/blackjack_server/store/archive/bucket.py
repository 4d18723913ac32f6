"""Segments in an S3-compatible bucket."""

import contextlib
import os
import re
from collections.abc import Iterator
from datetime import timedelta
from urllib.parse import urlsplit

import obstore
from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import S3Store

from blackjack_protocol import BadInput
from blackjack_protocol.text.names import printable

from .files import unusable

_KEYS = ("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY")
_PATIENCE = timedelta(seconds=10)


class Bucket:
    def __init__(self, url: str) -> None:
        # Without keys, obstore would go and ask a cloud's metadata address for some.
        if missing := [name for name in _KEYS if not os.environ.get(name, "").strip()]:
            others = "Set AWS_REGION too, or AWS_ENDPOINT_URL for a service other than Amazon's."
            raise BadInput(f"An archive in a bucket needs {' and '.join(missing)}. {others}")
        if not (found := re.fullmatch(r"(?i:s3)://([A-Za-z0-9._-]+)(?:/([^?#]*))?", url)):
            raise BadInput("Name the archive's bucket as s3://BUCKET/PREFIX. Keys go in the AWS_* variables.")
        self.description = url
        endpoint = os.environ.get("AWS_ENDPOINT_URL_S3") or os.environ.get("AWS_ENDPOINT_URL") or ""
        try:
            if endpoint and not (urlsplit(endpoint).scheme in ("http", "https") and urlsplit(endpoint).port != 0):
                raise ValueError("AWS_ENDPOINT_URL must start with https:// or http://")
            self._store = S3Store(
                found[1],
                prefix=(found[2] or "").strip("/") or None,
                access_key_id=os.environ[_KEYS[0]].strip(),
                secret_access_key=os.environ[_KEYS[1]].strip(),
                client_options={"allow_http": endpoint.startswith("http://"), "timeout": _PATIENCE},
                retry_config={"max_retries": 2, "retry_timeout": _PATIENCE},
            )
        except (BaseError, ValueError) as error:
            problem = f"Cannot use the archive at {url}: {_first_line(error)}."
            raise BadInput(printable(problem), "Check it, and the AWS_* variables.") from None

    async def get(self, path: str) -> bytes | None:
        with self._explained(), contextlib.suppress(FileNotFoundError):
            return bytes(await (await obstore.get_async(self._store, path)).bytes_async())
        return None

    async def put(self, path: str, data: bytes) -> None:
        with self._explained():
            await obstore.put_async(self._store, path, data, use_multipart=False)

    async def remove(self, folder: str) -> None:
        with self._explained():
            async for listed in obstore.list(self._store, folder):
                await obstore.delete_async(self._store, [file["path"] for file in listed])

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (PermissionDeniedError, UnauthenticatedError):
            raise unusable(self.description, f"access is denied. Check {' and '.join(_KEYS)}.") from None
        except FileNotFoundError:
            raise unusable(self.description, "there is no such bucket. Make it first.") from None
        except (BaseError, OSError) as error:
            # The library's words name the file, and with it perhaps a private table.
            problem = re.sub(r"https?://\S+", "its address", _first_line(error))
            raise unusable(self.description, f"{problem}. Check AWS_ENDPOINT_URL and AWS_REGION.") from None


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0][:200]
