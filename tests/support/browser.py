"""Real Chromium, driven by Playwright, on an origin that is as insecure as a LAN's.

Loopback counts as secure and would hide what a phone lacks, so pages are opened on `HOST`, which Chromium maps to it.
"""

import contextlib
import subprocess
from functools import cache, partial
from pathlib import Path

import pytest

from .chromium import chromium
from .environment import INHERITED

HOST = "table.test"
PHONE, LANDSCAPE, DESKTOP = (360, 640), (640, 360), (1280, 800)

_ROOT = Path(__file__).parents[2]
_FLAGS = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
_REPORT_CSP = "addEventListener('securitypolicyviolation', e => console.error(`CSP: ${e.violatedDirective}`))"


@cache
def axe_source():
    subprocess.run([_ROOT / "scripts" / "node", "true"], env=INHERITED, check=True)
    return (_ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


class Browser:
    """`faults` gathers every page's uncaught errors, console errors and CSP reports."""

    def __init__(self, chromium):
        self.chromium, self.faults = chromium, []

    async def device(self, size=PHONE, *, motion=False, **options):
        """A browser profile with storage of its own. Without `motion`, nothing is animated or paced."""
        device = await self.chromium.new_context(
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="no-preference" if motion else "reduce",
            **{"has_touch": size != DESKTOP} | options,
        )
        device.set_default_timeout(30_000)
        device.on("weberror", lambda report: self.faults.append(report.error.stack or report.error.message))
        device.on("console", self._note)
        await device.add_init_script(_REPORT_CSP)
        return device

    async def open(self, server, path="/", size=PHONE, *, device=None, **options):
        """A page of `server`, which must allow its origin, on a new device unless one is given."""
        page = await (device or await self.device(size, **options)).new_page()
        await page.goto(f"http://{HOST}:{server.port}{path}")
        return page

    def _note(self, message):
        # A socket that fails is the tests' own doing, and no page can keep Chromium from logging it.
        if message.type == "error" and not message.text.startswith("WebSocket connection to"):
            self.faults.append(f"{message.text} {message.location['url']}")


@contextlib.asynccontextmanager
async def launched():
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=30_000)
    async with async_playwright() as playwright, await playwright.chromium.launch(args=_FLAGS, **chromium()) as process:
        yield Browser(process)


@pytest.fixture
async def browser(stack):
    """A test fails if any of its pages had an error or a CSP report. It closes before the servers on `stack` do."""
    async with launched() as browser:
        yield browser
    assert browser.faults == []


@pytest.fixture
def start_site(start_server):
    """As `start_server`, for a server that lets the pages' origin in."""
    return partial(start_server, origins=(f"http://{HOST}",))


@pytest.fixture
async def site(start_site):
    return await start_site()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def sit_down(page, name="Ann"):
    await page.get_by_label("Your name").fill(name)
    await button(page, "Sit down").click()


async def violations(page):
    """What axe-core finds wrong with the page as it is now."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(axe_source())
    found = await page.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(all => all.violations)")
    return [f"{rule['id']}: {node['html']} {node['failureSummary']}" for rule in found for node in rule["nodes"]]
