from tests.support.waiting import until


async def test_a_host_runs_a_night_from_a_pipe(blackjack):
    typed = "host\nlast two rounds\n10\nstakes 5 50\ns\n1\n20\ns\nstandings\nkick Bob\n"
    output = await blackjack.run("play", "--name", "Ann", "--cards", "T T K 9 T T 7 9", "--hints", "off", input=typed)
    told = (
        "You are the host. Type host to see what you can do.",
        "hand over NAME",
        "You call the last 2 rounds.",
        "You change the rules for the next round: bets are $5 to $50.",
        "You change the rules: bets are $5 to $50.",
        "This table takes bets of $5 to $50",
        "Last round.",
        "The night is over. Ann ends the night down $10.",
        "Funds through the night, from $90 to $110:\n  Ann  ▄█▁  $90",
        "Standings:\n  1. Ann: -$10, funds $90, won 50% of 2 hands.",
        "Nobody at this table is 'Bob'.",
    )
    for words in told:
        assert words in output
        output = output.partition(words)[2]


async def test_a_kicked_player_is_told_and_a_script_still_ends(blackjack, server, client_of):
    ann = await client_of(server)
    table = await ann.join(await ann.create("t"))
    bob = await blackjack.start("play", "t", "--server", server.url, "--name", "Bob")
    await bob.expect("Ann is the host.")
    bob.type("pause")
    await bob.expect("Only the host, Ann, can do that.")
    await table.host("kick", player="Bob")
    await bob.expect("Ann removes you from the table.")
    bob.type("10")
    await bob.expect("You have been removed from this table.")
    bob.process.stdin.close()
    assert await bob.ended() == 0


async def test_the_opener_waits_for_a_bots_seat_takes_over_and_calls_off_the_finish(blackjack, server, client_of):
    ann, bob = await client_of(server), await client_of(server, "Bob")
    name = await ann.create(private=True, rules={"seats": 2}, cards="T T 9 T T 8")
    table = await bob.join(name)
    await (await ann.watch(name)).host("hand_over", player="Bob")
    await table.host("finish", rounds=5)
    await table.bots(1)
    await table.bet(100)
    await until(lambda: table.turn)
    opener = await blackjack.start("play", table.invite, "--name", "Ann")
    await opener.expect("A bot gives you its seat after this round.")
    await table.move("stand")
    for typed, told in (("", "Your wager"), ("take over", "You take over"), ("cancel finish", "You call off")):
        if typed:
            opener.type(typed)
        await opener.expect(told)
    opener.type("bots 1")
    await opener.expect("There is no free seat for a bot.")
