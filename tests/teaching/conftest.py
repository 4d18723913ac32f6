from tests.clients.replay.conftest import run

__all__ = ["run"]
