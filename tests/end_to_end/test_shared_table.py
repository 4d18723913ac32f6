"""Real processes on real stores."""

from tests.support.waiting import until


async def test_two_client_processes_finish_a_round_on_redis(blackjack, redis):
    server = await blackjack.serve("--redis", redis.url)
    ann = await blackjack.start(
        "play", "friday", "--new", "--server", server.url, "--name", "Ann", "--cards", "T 9 7 K 5 T 2"
    )
    await ann.expect("Your wager")
    bob = await blackjack.start("play", f"{server.url}/t/Friday", "--name", "Bob")
    await bob.expect("Your wager")
    ann.type("$20")
    await bob.expect("Ann bets $20.")
    bob.type("10")
    await ann.expect("(H)it, (S)tand, (D)ouble?")
    ann.type("stand")
    await bob.expect("(H)it, (S)tand, (D)ouble?")
    bob.type("h")
    await ann.expect("Bob hits: 9♠ 5♠ 2♠ (16).")
    bob.type("s")
    await ann.expect("Round 1, you: Player wins (20 against 17), +$20.")
    await ann.expect("Funds: $120")
    await bob.expect("Funds: $90")
    for player in (ann, bob):
        player.type("q")
        assert await player.ended() == 0
    assert redis.client.xlen("blackjack:{friday}:log") == 10


async def test_two_terminals_with_no_server_share_the_default_table(blackjack):
    ann = await blackjack.start("play", "main", "--name", "Ann", "--cards", "T 9 7 K 8 T")
    await ann.expect("Your wager")
    bob = await blackjack.start("--name", "Bob")
    await ann.expect("Bob takes seat 2")
    bob.type("say Good luck")
    await ann.expect('Bob says: "Good luck"')
    ann.type("10")
    bob.type("10")
    await ann.expect("(H)it")
    ann.type("q")
    await ann.expect("Your $10 stake stays in play")
    assert await ann.ended() == 0
    bob.type("s")
    await bob.expect("Ann leaves with $110.")
    assert "Funds: $110" in await blackjack.run("--name", "Ann")


async def test_a_hand_outlives_kill_9_of_the_server_and_its_store(blackjack, own_redis, home, wire_to):
    for store in (("--redis", own_redis.url), ("--data", home)):
        server = await blackjack.serve(*store)
        ann = await wire_to(server)
        await ann.do("create", cards=["2S", "TS", "3S", "7S", "4S", "5S"])
        await ann.do("join")
        await ann.do("bet", amount=1000)
        hit = await ann.do("hit", id="the-hit")
        before = await ann.do("watch")
        await ann.ask("tables")

        await server.kill()
        own_redis.kill()
        own_redis.start()
        for key in own_redis.client.scan_iter():
            if not key.endswith(b":log"):
                own_redis.client.delete(key)
        server = await blackjack.serve(*store)
        ann = await wire_to(server, token=ann.welcome["token"])

        assert await ann.do("hit", id="the-hit") == hit
        assert (await ann.do("watch"))["state"] == before["state"]
        await ann.do("hit")
        assert (await ann.do("watch"))["state"]["seats"][0]["hands"][0]["cards"] == ["2S", "3S", "4S", "5S"]
        assert [listing["table"] for listing in (await ann.ask("tables"))["tables"]] == ["t"]


async def test_the_line_client_plays_on_through_a_server_restart(blackjack):
    server = await blackjack.serve()
    ann = await blackjack.start("--server", server.url, "--cards", "T 7 4 T 6")
    ann.type("10")
    await ann.expect("(H)it")
    await server.kill()
    await ann.expect("Reconnecting")
    ann.type("h")
    await blackjack.serve(port=server.port)
    await ann.expect("You hit: 10♠ 4♠ 6♠ (20).")
    ann.type("s")
    await until(lambda: "Funds: $110" in ann.output)
