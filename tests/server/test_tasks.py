from functools import partial
from types import SimpleNamespace

from blackjack_server import tasks
from tests.support.waiting import until


async def test_calls_wait_for_each_other_only_while_they_come_fast(monkeypatch):
    clock, made = SimpleNamespace(now=1.0), []
    monkeypatch.setattr(tasks, "time", SimpleNamespace(monotonic=lambda: clock.now))
    together = tasks.Together()
    for number in range(100):
        together.call(partial(made.append, number))
    clock.now += 0.03
    for number in range(100, 200):
        together.call(partial(made.append, number))
    assert len(made) == 100
    await until(lambda: made == list(range(200)))
    clock.now += 1
    together.call(partial(made.append, 200))
    assert made[-1] == 200
