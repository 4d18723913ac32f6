"""Finds Chromium, or fetches one into the user's cache without changing the system."""

import os
import platform
import shutil
import subprocess
import sys
from functools import cache

import platformdirs

from .environment import INHERITED

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_PACKAGES = ("chromium-headless-shell", "chromium-common", "fonts-liberation", "fonts-dejavu-core")
_SANS = '<match><edit name="family" mode="append_last"><string>Liberation Sans</string></edit></match>'
"""Without a default, `system-ui` is whichever font comes first."""


@cache
def chromium():
    """The options with which Playwright launches it."""
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return {"executable_path": found}
    if shutil.which("apt-get") and platform.freedesktop_os_release()["ID"] == "debian":
        return _debians(platformdirs.user_cache_path("blackjack-tests") / "chromium")
    subprocess.run(
        [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], env=INHERITED, check=True
    )
    return {}


def _debians(prefix):
    """Debian's package and whichever of its dependencies are missing, unpacked. That takes no root."""
    root = prefix / "root"
    if not (prefix / "complete").exists():
        print(f"Chromium is not on PATH, so Debian's build is being fetched into {prefix}")
        for folder in ("lists/partial", "archives/partial", "root"):
            (prefix / folder).mkdir(parents=True, exist_ok=True)
        options = [f"Dir::State::Lists={prefix}/lists", f"Dir::Cache={prefix}", "Debug::NoLocking=1"]
        apt = ["apt-get", "-qq", *(f"-o{option}" for option in options)]
        fetch = ["install", "--download-only", "--reinstall", "--no-install-recommends"]
        subprocess.run([*apt, "update"], env=INHERITED, check=True)
        subprocess.run([*apt, *fetch, *_PACKAGES], env=INHERITED, check=True)
        for package in (prefix / "archives").glob("*.deb"):
            subprocess.run(["dpkg-deb", "--extract", package, root], check=True)
            package.unlink()
        (prefix / "fonts.conf").write_text(
            f"<fontconfig><dir>{root}/usr/share/fonts</dir><cachedir>{prefix}/fonts</cachedir>{_SANS}</fontconfig>"
        )
        (prefix / "complete").touch()
    folders = (
        folder for pattern in ("lib/*-gnu*", "usr/lib/*-gnu*", "usr/lib/*/pulseaudio") for folder in root.glob(pattern)
    )
    variables = {"LD_LIBRARY_PATH": ":".join(map(str, folders)), "FONTCONFIG_FILE": str(prefix / "fonts.conf")}
    return {"executable_path": str(root / "usr/lib/chromium/chromium-headless-shell"), "env": os.environ | variables}
