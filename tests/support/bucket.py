"""A real S3 server on loopback: MinIO, as conda-forge builds it."""

import asyncio
import contextlib
import http.client
import os
import subprocess
import time
from unittest.mock import patch

import platformdirs

from .environment import INHERITED, ProcessGroup
from .redis import free_port


def minio():
    """Fetched once into the user's cache."""
    prefix = platformdirs.user_cache_path("blackjack-tests") / "minio"
    if not (prefix / "complete").exists():
        from rattler import VirtualPackage, install, solve

        async def fetch():
            records = await solve(["conda-forge"], ["minio-server"], virtual_packages=VirtualPackage.detect())
            await install(records, prefix, show_progress=False)

        with patch.dict(os.environ, INHERITED):
            asyncio.run(fetch())
        (prefix / "complete").touch()
    return prefix / "bin" / "minio"


@contextlib.contextmanager
def s3_server(folder, bucket):
    """Gives the variables that lead to it."""
    (folder / bucket).mkdir(parents=True)
    port, group = free_port(), ProcessGroup()
    settings = {"ROOT_USER": "tests", "ROOT_PASSWORD": "only-for-tests", "BROWSER": "off", "UPDATE": "off"}
    process = subprocess.Popen(
        [minio(), "server", "--quiet", "--address", f"127.0.0.1:{port}", "--certs-dir", f"{folder}-certs", folder],
        env=os.environ | {f"MINIO_{name}": value for name, value in settings.items()},
        process_group=group.id,
    )
    try:
        while not _is_ready(port):
            assert process.poll() is None, "MinIO ended"
            time.sleep(0.05)
        yield {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port}",
            "AWS_ACCESS_KEY_ID": settings["ROOT_USER"],
            "AWS_SECRET_ACCESS_KEY": settings["ROOT_PASSWORD"],
        }
    finally:
        group.end()
        process.wait()


def _is_ready(port):
    with contextlib.suppress(OSError), contextlib.closing(http.client.HTTPConnection("127.0.0.1", port)) as asking:
        asking.request("GET", "/minio/health/cluster")
        return asking.getresponse().status == 200
