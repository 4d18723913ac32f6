"""WebKit and Firefox, each started with a cold cache. Both give `visit(url)`, and `run(function)` for a script.

On Debian they are its packages, which speak WebDriver and not Playwright. Elsewhere they are Playwright's own.
"""

import asyncio
import contextlib
import json
import subprocess
import sys
from functools import cache
from types import SimpleNamespace

import httpx
from websockets.asyncio.client import connect

from .debian import is_debian, unpacked
from .environment import INHERITED, ProcessGroup
from .redis import free_port
from .waiting import until

_FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # The rest save time: fewer processes, no home page, and no animation to draw in software.
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.webextensions.remote": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 10,
}


@cache
def fetch_engines():
    if not is_debian():
        return subprocess.run(
            [sys.executable, "-m", "playwright", "install", "webkit", "firefox"], env=INHERITED, check=True
        )
    webkit = "webkit2gtk-driver", "libwebkit2gtk-4.1-0", "xvfb", "x11-xkb-utils", "xkb-data"
    return {"firefox": unpacked("firefox", "firefox-esr"), "webkit": unpacked("webkit", *webkit, prepare=_relocate)}


def _relocate(usr):
    """WebKit and Xvfb find their own programs by paths that are compiled in. These become relative to `usr`."""
    [library] = {path.resolve() for path in usr.glob("lib/*/libwebkit2gtk-4.1.so.0")}
    folder = f"/{library.parent.relative_to(usr)}/webkit2gtk-4.1"
    for program, paths in ((library, [folder]), (usr / "bin/Xvfb", ["/bin\0", "/share/X11/xkb\0"])):
        code = program.read_bytes()
        for path in paths:
            code = code.replace(f"/usr{path}".encode(), f"././{path}".encode())
        program.write_bytes(code)


@contextlib.asynccontextmanager
async def engine(name, folder):
    """`folder` takes all that the browser writes."""
    if not is_debian():
        from playwright.async_api import async_playwright

        fetch_engines()
        async with async_playwright() as playwright, await playwright[name].launch() as browser:
            page = await browser.new_page()
            yield SimpleNamespace(visit=page.goto, run=page.evaluate)
        return
    (usr, variables), group = fetch_engines()[name], ProcessGroup()
    variables = {key: variables[key] for key in ("PATH", "LD_LIBRARY_PATH", "FONTCONFIG_FILE")} | {"HOME": str(folder)}

    async def start(program, *arguments, **more):
        options = {"stdout": subprocess.PIPE, "cwd": usr, "env": variables | more, "process_group": group.id}
        started.append(await asyncio.create_subprocess_exec(usr / program, *map(str, arguments), **options))
        return started[-1]

    started = []
    try:
        async with (_webkit if name == "webkit" else _firefox)(start, usr, folder) as browser:
            yield browser
    finally:
        group.end()
        for process in started:
            await process.wait()


@contextlib.asynccontextmanager
async def _webkit(start, usr, folder):
    screen, port = await start("bin/Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-extension", "GLX"), free_port()
    display = f":{int(await screen.stdout.readline())}"
    plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1", "NO_AT_BRIDGE": "1"}
    await start("bin/WebKitWebDriver", f"--port={port}", DISPLAY=display, DBUS_SESSION_BUS_ADDRESS="disabled:", **plain)
    async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as driver:

        async def post(path, **body):
            response = await driver.post(path, json=body)
            assert response.is_success, response.text
            return response.json()["value"]

        async def listening():
            with contextlib.suppress(httpx.ConnectError):
                return await driver.get("/status")

        await until(listening)
        options = {"binary": str(next(usr.glob("lib/*/webkit2gtk-4.1/MiniBrowser"))), "args": ["--automation"]}
        wanted = {"webkitgtk:browserOptions": options, "timeouts": {"script": 90_000}}
        session = "/session/" + (await post("/session", capabilities={"alwaysMatch": wanted}))["sessionId"]
        yield SimpleNamespace(
            visit=lambda url: post(f"{session}/url", url=url),
            run=lambda function: post(f"{session}/execute/sync", script=f"return ({function})()", args=[]),
        )


@contextlib.asynccontextmanager
async def _firefox(start, usr, folder):
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(lines))
    await start("lib/firefox-esr/firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", 0)
    told = folder / "WebDriverBiDiServer.json"
    port = json.loads(await until(lambda: told.exists() and told.read_text(), 90))["ws_port"]
    async with connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=90) as socket:

        async def call(method, **params):
            await socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(await socket.recv())
            assert reply["type"] == "success" and reply["result"].get("type") != "exception", reply
            return reply["result"]

        async def run(function):
            expression = f"Promise.resolve(({function})()).then(JSON.stringify)"
            found = await call("script.evaluate", expression=expression, target={"context": tab}, awaitPromise=True)
            return json.loads(found["result"].get("value", "null"))

        await call("session.new", capabilities={})
        tab = (await call("browsingContext.getTree"))["contexts"][0]["context"]
        yield SimpleNamespace(
            visit=lambda url: call("browsingContext.navigate", context=tab, url=url, wait="complete"), run=run
        )
