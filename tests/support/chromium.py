"""Finds Chromium, or fetches one into the user's cache without changing the system."""

import shutil
import subprocess
import sys
from functools import cache

from .debian import is_debian, unpacked
from .environment import INHERITED

_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@cache
def chromium():
    """The options with which Playwright launches it."""
    if found := next(filter(None, map(shutil.which, _NAMES)), None):
        return {"executable_path": found}
    if is_debian():
        usr, variables = unpacked("chromium", "chromium-headless-shell", "chromium-common")
        return {"executable_path": str(usr / "lib/chromium/chromium-headless-shell"), "env": variables}
    subprocess.run(
        [sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"], env=INHERITED, check=True
    )
    return {}
