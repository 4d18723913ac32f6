"""Debian's packages, unpacked into the user's cache. That takes no root, and changes nothing in the system."""

import fcntl
import os
import platform
import shutil
import subprocess

import platformdirs

from .environment import INHERITED

_FONTS = ("fonts-liberation", "fonts-dejavu-core")
_SANS = '<match><edit name="family" mode="append_last"><string>Liberation Sans</string></edit></match>'
"""Without a default, `system-ui` is whichever font comes first."""


def is_debian():
    return bool(shutil.which("apt-get")) and platform.freedesktop_os_release()["ID"] == "debian"


def unpacked(name, *packages, prepare=lambda usr: None):
    """The `usr` folder of the packages and of their missing dependencies, and the variables to run them with."""
    prefix = platformdirs.user_cache_path("blackjack-tests", ensure_exists=True) / name
    root = prefix / "root"
    with prefix.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (prefix / "complete").exists():
            print(f"Debian's {name} is being fetched into {prefix}")
            _fetch(prefix, (*packages, *_FONTS))
            prepare(root / "usr")
            (prefix / "complete").touch()
    folders = (
        folder for pattern in ("lib/*-gnu*", "usr/lib/*-gnu*", "usr/lib/*/pulseaudio") for folder in root.glob(pattern)
    )
    variables = {"LD_LIBRARY_PATH": ":".join(map(str, folders)), "FONTCONFIG_FILE": str(prefix / "fonts.conf")}
    return root / "usr", os.environ | variables


def _fetch(prefix, packages):
    for folder in ("lists/partial", "archives/partial", "root"):
        (prefix / folder).mkdir(parents=True, exist_ok=True)
    options = [f"Dir::State::Lists={prefix}/lists", f"Dir::Cache={prefix}", "Debug::NoLocking=1"]
    apt = ["apt-get", "-qq", *(f"-o{option}" for option in options)]
    fetch = ["install", "--download-only", "--reinstall", "--no-install-recommends"]
    subprocess.run([*apt, "update"], env=INHERITED, check=True)
    subprocess.run([*apt, *fetch, *packages], env=INHERITED, check=True)
    for package in (prefix / "archives").glob("*.deb"):
        subprocess.run(["dpkg-deb", "--extract", package, prefix / "root"], check=True)
        package.unlink()
    (prefix / "fonts.conf").write_text(
        f"<fontconfig><dir>{prefix}/root/usr/share/fonts</dir><cachedir>{prefix}/fonts</cachedir>{_SANS}</fontconfig>"
    )
