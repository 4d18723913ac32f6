import contextlib

import pytest
from hypothesis import HealthCheck, settings

from blackjack_clients import connect
from blackjack_clients.cli.options import PAGES
from blackjack_server.gateway import Settings, serving
from blackjack_server.live import wall_clock
from tests.support import environment
from tests.support.processes import Commands
from tests.support.redis import RedisProcess, redis_server
from tests.support.waiting import Clock
from tests.support.wire import Wire

pytest_plugins = ["tests.support.browser", "tests.support.cluster"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_configure(config):
    # Once, before the workers start, in case they have to be fetched.
    redis_server()
    if not hasattr(config, "workerinput"):
        from tests.support.browser import axe_source, chromium
        from tests.support.bucket import minio
        from tests.support.engines import fetch_engines

        chromium()
        minio()
        fetch_engines()
        axe_source()
    # Before any test module is imported, since Textual and Typer read their settings then.
    environment.INHERITED.update(getattr(config, "workerinput", {}).get("inherited", {}))
    environment.reset_variables()


def pytest_configure_node(node):
    node.workerinput["inherited"] = environment.INHERITED


def pytest_terminal_summary(terminalreporter):
    """No test is skipped quietly."""
    for reason in sorted({report.longrepr[2] for report in terminalreporter.stats.get("skipped", ())}):
        terminalreporter.write_sep("!", "NOT TESTED", red=True, bold=True)
        terminalreporter.write_line(reason, red=True, bold=True)


@pytest.fixture(autouse=True, scope="session")
def default_signals():
    environment.reset_signals()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has its own `BLACKJACK_HOME`."""
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with RedisProcess(tmp_path_factory.mktemp("redis"), appendfsync="everysec") as redis:
        yield redis


@pytest.fixture
def redis(shared_redis):
    """An empty Redis. A test that kills or pauses one takes `own_redis`."""
    shared_redis.client.flushall()
    return shared_redis


@pytest.fixture
def own_redis(tmp_path):
    with RedisProcess(tmp_path / "redis") as redis:
        yield redis


@pytest.fixture(params=["embedded", "redis"])
def store(request, home):
    """Each kind of store in turn, as `open_store` takes it."""
    return home if request.param == "embedded" else request.getfixturevalue("redis").url


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def stack():
    async with contextlib.AsyncExitStack() as stack:
        yield stack


@pytest.fixture
def start_server(stack, home):
    """Starts a server in this process, on a real socket. `await server.close()` stops it early."""

    async def start(store=home, clock=wall_clock, **settings):
        own = await stack.enter_async_context(contextlib.AsyncExitStack())
        settings = Settings(store=store, **{"port": 0, "rate_limit": 0, "pages": PAGES} | settings)
        server = await own.enter_async_context(serving(settings, clock=clock))
        server.close = own.aclose
        return server

    return start


@pytest.fixture
async def server(start_server):
    return await start_server()


@pytest.fixture
def client_of(stack):
    """Connects the client library: `await client_of(server, "Ann")`."""
    return lambda server, name="Ann", **options: stack.enter_async_context(connect(server.url, name, **options))


@pytest.fixture
def wire_to(stack):
    """Connects a bare JSON client: `await wire_to(server, "Ann")`."""

    async def open_wire(server, name="Ann", **hello):
        wire = await Wire.open(server.url, name, **hello)
        stack.callback(wire.socket.transport.abort)
        return wire

    return open_wire


@pytest.fixture
async def blackjack():
    """Runs the real command: `await blackjack.run("tables")`."""
    commands = Commands()
    yield commands
    await commands.end_all()
