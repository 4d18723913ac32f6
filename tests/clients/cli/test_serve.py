"""`blackjack serve`, and the one-line errors of the everyday commands."""

import asyncio
import json
import re
import signal

import pytest
import trustme
from websockets.exceptions import ConnectionClosedOK

from blackjack_clients.cli.daemon import serve
from blackjack_clients.library.tokens import token_file, token_for
from blackjack_protocol import BadInput
from blackjack_server.gateway import Settings
from tests.support.redis import RedisProcess, free_port
from tests.support.waiting import until
from tests.support.wire import http


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
async def test_a_signal_stops_the_server_after_it_has_answered_what_it_took_in(number, blackjack, redis, wire_to):
    server = await blackjack.serve("--redis", redis.url)
    await server.expect(f"blackjack play {server.url}/t/main")
    await server.expect("this machine only")
    ann = await wire_to(server)
    await ann.do("create")
    for request in ("join", "leave") * 20:
        await ann.send(request, table="t")
    await ann.next("snapshot")
    server.process.send_signal(number)
    with pytest.raises(ConnectionClosedOK, match="1001"):
        await ann.next("nothing")
    assert await server.ended() == 0
    assert len([reply for reply in ann.received if reply["type"] in ("ok", "snapshot")]) == redis.client.xlen(
        "blackjack:{t}:log"
    )
    assert ann.welcome["token"] not in server.output


async def test_each_fault_gets_one_clear_line(blackjack, server):
    token_for("local", "Damaged")
    token_file("local", "Damaged").write_text("oops")
    nowhere = f"127.0.0.1:{free_port()}"
    faults = {
        ("serve", "--port", server.port): "is in use",
        ("tables", "--redis", f"redis://:sesame@{nowhere}"): f"Cannot use Redis at redis://{nowhere}",
        ("serve", "--port", 0, "--redis", f"redis://:sesame/x@{nowhere}"): "is no Redis URL",
        ("tables", "--server", nowhere): "Nothing listens there",
        ("--rules", "vgeas"): "Did you mean 'vegas'?",
        ("--cards", "AS ZZ"): "'ZZ' is no card",
        ("--name", "Damaged"): "is damaged",
    }
    outputs = await asyncio.gather(*(blackjack.run(*args, status=1) for args in faults))
    for output, says in zip(outputs, faults.values(), strict=True):
        assert (says in output, output.count("\n"), "sesame" in output) == (True, 1, False), output


async def test_redis_over_tls_with_a_password_and_unsafe_settings(blackjack, tmp_path, wire_to):
    authority, key, issuer, port = trustme.CA(), tmp_path / "key.pem", tmp_path / "ca.pem", free_port()
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(key)
    authority.cert_pem.write_to_path(issuer)
    tls = {"tls_port": port, "tls_cert_file": key, "tls_key_file": key, "tls_auth_clients": "no"}
    with RedisProcess(tmp_path, requirepass="sesame", appendonly="no", maxmemory_policy="allkeys-lru", **tls):
        url = f"rediss://:sesame@127.0.0.1:{port}?ssl_ca_certs={issuer}"
        server = await blackjack.serve("--json-logs", "--public-url", "https://Table.example/", "--redis", url)
        ann = await wire_to(server)
        await ann.do("create")
        assert (await ann.do("join"))["seq"] == 2
        assert ann.welcome["url"] == "wss://table.example"
        refused = await blackjack.run("tables", env={"BLACKJACK_REDIS": url.replace("sesame", "wrong")}, status=1)
    assert "refused the login" in refused
    warnings = [line for line in map(json.loads, server.output.splitlines()) if line["level"] == "warning"]
    assert ["no AOF" in warnings[0]["message"], "evict" in warnings[1]["message"]] == [True, True]
    assert "sesame" not in server.output


async def test_workers_share_one_port_and_one_set_of_metrics(blackjack, redis, wire_to):
    server = await blackjack.serve("--workers", 2, "--redis", redis.url)
    players = [await wire_to(server, f"P{seat}") for seat in range(7)]
    await players[0].do("create")
    await asyncio.gather(*(player.do("join") for player in players))
    metrics = (await http(server, "/metrics"))[1]
    assert "blackjack_connections 7.0" in metrics
    assert "blackjack_commits_total 8.0" in metrics
    server.process.kill()

    async def port_is_free():
        try:
            await http(server, "/healthz")
        except (OSError, IndexError) as error:
            return isinstance(error, ConnectionRefusedError)

    await until(port_is_free)


async def test_share_prints_an_invite_that_a_friend_can_use(blackjack):
    host = await blackjack.start("--share", "--name", "Ann")
    await host.expect("Your wager")
    port = re.search(r"blackjack play ws://[^ ]+:(\d+)/t/main", host.output)[1]
    assert "main   1/7     classic" in await blackjack.run("tables", "--server", f"127.0.0.1:{port}")


async def test_a_token_takes_a_player_to_a_second_machine(blackjack, server, tmp_path):
    where, second = ("--server", server.url, "--name", "Ann"), {"BLACKJACK_HOME": str(tmp_path / "second")}
    await blackjack.run("play", "main", *where, "--cards", "A 9 K 8", input="10\n")
    await blackjack.run("token", "--set", *where, input=await blackjack.run("token", *where), env=second)
    assert "Funds: $115" in await blackjack.run(*where, env=second)


def test_workers_are_refused_on_windows(monkeypatch, home):
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(BadInput, match="--workers needs Linux or macOS"):
        serve(Settings(store=home, port=0), workers=2)
