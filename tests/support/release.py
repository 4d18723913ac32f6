"""Other versions to test against: the first release, and the working tree with one more rule."""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs
import pytest

from .environment import INHERITED
from .processes import Commands

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "16a32a57bb52643bb9b237b3f32ce2c611627602"
PACKAGES = ("protocol/blackjack_protocol", "server/blackjack_server", "clients/blackjack_clients")


def git(*args):
    return subprocess.run(["git", "-C", ROOT, *args], capture_output=True, check=True).stdout


def installed(commit):
    """The `bin` folder of a commit's own environment, with its locked dependencies. It is kept in the user's cache."""
    try:
        git("cat-file", "-e", commit)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(
            f"COMPATIBILITY WITH RELEASE {commit[:7]} WAS NOT TESTED: git cannot find that commit here. "
            "Run the tests in a full clone (in a shallow one: git fetch --unshallow)."
        )
    folder = platformdirs.user_cache_path("blackjack-tests") / f"{commit[:12]}-{sys.implementation.cache_tag}"
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not ((folder / "complete").exists() and (folder / "venv/bin/python").exists()):
            _install(commit, folder)
            (folder / "complete").touch()
    return folder / "venv/bin"


def _install(commit, folder):
    subprocess.run(["tar", "-x", "-C", folder], input=git("archive", commit), check=True)
    # Its `scripts/uv` finds our uv, whose cache holds most or all of what is needed.
    path = f"{os.environ['PATH']}{os.pathsep}{ROOT / '.uv/bin'}"
    env = INHERITED | {"PATH": path, "UV_PROJECT_ENVIRONMENT": str(folder / "venv")}
    sync = [folder / "scripts/uv", "sync", "--frozen", "--no-dev", "--no-editable", "--python", sys.executable]
    if subprocess.run([*sync, "--offline"], env=env).returncode:
        subprocess.run(sync, env=env, check=True)


def with_later_rules(source, *fields):
    """The source of `rules.py` with more fields, as the next release would add them."""
    changed = source.replace("    # A later rule goes here", "".join(f"    {field}\n" for field in fields) + "    #", 1)
    assert changed != source
    return changed


@pytest.fixture
async def release():
    """Like `blackjack`, but the first release. `release.start("-c", code, program=release.python)` runs its library."""
    folder = installed(FIRST_RELEASE)
    commands = Commands(folder / "blackjack")
    commands.python = folder / "python"
    yield commands
    await commands.end_all()


@pytest.fixture
async def later_version(tmp_path):
    """Like `blackjack`, but with the rule `charlie`, which is 0 by default and changes nothing in play."""
    folder = tmp_path / "later"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, folder / Path(package).name)
    rules = folder / "blackjack_protocol/rules.py"
    rules.write_text(with_later_rules(rules.read_text("utf-8"), "charlie: int = 0"), "utf-8")
    commands = Commands(env={"PYTHONPATH": str(folder)})
    yield commands
    await commands.end_all()


def pytest_collection_modifyitems(items):
    for item in items:
        if "release" in item.fixturenames:
            item.add_marker(pytest.mark.timeout(300))  # The first of them installs it.
