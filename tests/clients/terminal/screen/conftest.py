import pytest

from blackjack_clients.terminal.screen import table as table_screen


@pytest.fixture(autouse=True)
def unicode_terminal(monkeypatch):
    monkeypatch.setattr("blackjack_clients.terminal.screen.draw.rows.ascii_only", lambda: False)


@pytest.fixture(autouse=True)
def screen_clock(monkeypatch, clock):
    """The clock of the animation and the bell, which stands still until it is advanced."""
    monkeypatch.setattr(table_screen, "monotonic", lambda: clock() / 1000)
    return clock


@pytest.fixture
def seat(server, client_of):
    """Seats the named players at a new table 't', and returns their `Table`s."""

    async def seat(*names, **options):
        clients = [await client_of(server, name) for name in names]
        await clients[0].create("t", **options)
        return [await client.join("t") for client in clients]

    return seat
