"""The page's own hashes, shuffle and shoe checker, run in Node against Python's."""

import hashlib
import hmac
import json
import random
import re
import subprocess
import sys
from itertools import accumulate
from pathlib import Path

import msgspec
import pytest

from blackjack_clients.cli.options import PAGES
from blackjack_protocol import State, fold
from blackjack_protocol.game.shuffle import commitment, shuffled
from tests.support.hands import Felt
from tests.support.logs import TABLES, busy_table, editable

IMPORTS = "".join(
    f"const {name} = await import({json.dumps((PAGES / 'shoes' / f'{name}.js').as_uri())});"
    for name in ("hashes", "shuffle", "checker", "past")
)
VERDICTS = """({snapshot, commits, bet}) => {
    const verdicts = {}, shoes = new checker.ShoeChecker((told) => { verdicts[told.shoe] = told });
    if (snapshot) shoes.snapshot(snapshot);
    for (const commit of commits) {
        shoes.commit(commit);
        if (commit.seq === bet?.seq) shoes.bet(bet.entropy, bet.seq);
    }
    return Object.values(verdicts);
}"""


def in_node(function, cases):
    script = f"""{IMPORTS}
        const cases = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
        console.log(JSON.stringify(await Promise.all(cases.map({function}))));"""
    node = [Path(sys.executable).with_name("node"), "--input-type=module", "-e", script]
    return json.loads(subprocess.run(node, input=msgspec.json.encode(cases), stdout=subprocess.PIPE, check=True).stdout)


def events(commits, kind):
    return [event for commit in commits for event in commit["events"] if event["type"] == kind]


def test_the_hashes_agree_with_pythons_around_every_block_boundary():
    messages = [random.Random(size).randbytes(size) for size in range(135)]
    found = in_node(
        """(list) => {
            const bytes = Uint8Array.from(list);
            return [hashes.sha256(bytes), hashes.hmac(bytes, bytes), hashes.shake256(bytes, 300)].map((it) => [...it]);
        }""",
        list(map(list, messages)),
    )
    assert [list(map(bytes, digests)) for digests in found] == [
        [hashlib.sha256(text).digest(), hmac.digest(text, text, "sha256"), hashlib.shake_256(text).digest(300)]
        for text in messages
    ]


def test_the_shuffle_agrees_with_pythons():
    chance = random.Random(1)
    shoes = [
        (
            chance.randbytes(32).hex(),
            [chance.randbytes(chance.randint(1, 32)).hex() for _ in range(chance.randint(0, 7))],
            number % 8 + 1,
            ["AS", "KD"][: number % 3],
        )
        for number in range(48)
    ]
    assert in_node("(shoe) => [shuffle.commitment(shoe[0]), shuffle.shuffled(...shoe)]", shoes) == [
        [commitment(bytes.fromhex(secret)), shuffled(bytes.fromhex(secret), *rest)] for secret, *rest in shoes
    ]


def test_every_honest_shoe_matches_wherever_the_page_came_in():
    cases = []
    for felt in map(busy_table, range(len(TABLES))):
        state = State()
        for commit in felt.commits[:60]:
            state = fold(state, commit)
            if commit.seq % 9 == 1:
                cases.append({"snapshot": {"seq": commit.seq, "state": state}, "commits": felt.commits[commit.seq :]})
    for *retired, current in in_node(VERDICTS, cases):
        assert {told["verdict"] for told in retired} == {"matched"}
        assert current["verdict"] == "open"


def one_round():
    felt = Felt(preset="simple", seated=2, secrets_from=1)
    felt.bet("Ann", entropy="a1")
    felt.bet("Bob", entropy="b2")
    felt.moves("hit")
    while felt.state.turn:
        felt.moves("stand")
    return editable(felt)


def other_card(event, field="card"):
    event[field] = "2S" if event[field] != "2S" else "3S"


def never_revealed(log):
    log[-1]["events"].remove(events(log, "ShoeRetired")[0])


TAMPERINGS = [
    ("card 3 is not", lambda log: other_card(events(log, "Dealt")[0], "dealer_up")),
    ("card 6 is not", lambda log: other_card(events(log, "DealerRevealed")[0])),
    ("card 7 is not", lambda log: other_card(events(log, "Hit")[0])),
    ("not the one that was committed", lambda log: events(log, "ShoeRetired")[0].update(secret="00" * 32)),
    ("not the one that was committed", lambda log: events(log, "ShoeCommitted")[0].update(commitment="00" * 32)),
    ("laid on top", lambda log: events(log, "ShoeRetired")[0].update(stacked=["AS"])),
    ("players' own entropy", lambda log: events(log, "Shuffled")[0]["entropy"].append("ff")),
    ("players' own entropy", lambda log: events(log, "BetPlaced")[0].update(entropy="ff")),
    ("without its secret", never_revealed),
]


def test_a_tampered_log_is_a_mismatch_that_says_why():
    logs = [one_round() for _ in TAMPERINGS]
    for log, (_, tamper) in zip(logs, TAMPERINGS, strict=True):
        tamper(log)
    honest, *tampered = in_node(VERDICTS, [{"commits": log} for log in (one_round(), *logs)])
    assert honest[0]["verdict"] == "matched"
    for (told, _), (why, _) in zip(tampered, TAMPERINGS, strict=True):
        assert told["verdict"] == "mismatch" and why in told["words"], (why, told)


@pytest.mark.parametrize(("sent", "verdict"), [("b2", "matched"), ("c3", "mismatch")])
def test_a_log_that_holds_together_must_also_hold_the_entropy_that_this_page_sent(sent, verdict):
    ((told, _),) = in_node(VERDICTS, [{"commits": one_round(), "bet": {"seq": 5, "entropy": sent}}])
    assert told["verdict"] == verdict


def test_a_past_rounds_shoe_is_found_in_the_history_and_checked():
    logs = [editable(busy_table(number)) for number in (0, 2, 4)]
    unfinished = Felt("TS 9D QH 8C")
    unfinished.bet()
    found = in_node(
        """(log) => {
            const history = async ({ after, limit }) => {
                const commits = log.slice(after, after + Math.min(limit, 20));
                return { commits, more: after + commits.length < log.length };
            };
            const deals = log.filter((commit) => commit.events.some((event) => event.type === "Dealt"));
            return Promise.all(deals.map((commit) => past.checkShoeOf(history, commit.seq)));
        }""",
        [*logs, editable(unfinished)],
    )
    for log, verdicts in zip(logs, found, strict=False):
        shoes = [events(log[: commit["seq"]], "Shuffled")[-1]["shoe"] for commit in log if events([commit], "Dealt")]
        assert [(told["shoe"], told["verdict"]) for told in verdicts] == [(shoe, "matched") for shoe in shoes]
    assert [told["verdict"] for told in found[-1]] == ["open"]


def test_a_round_with_spots_that_runs_out_is_followed_into_the_refill():
    felt = Felt(decks=1, penetration=85, seated=2, spots=2, starting_funds=10**6, secrets_from=1)
    ran_out = False
    while not ran_out:
        for name in ("Ann", "Bob"):
            felt.bet(name, spots=2, entropy=f"{felt.state.round:04x}")
        while felt.state.turn:
            felt.moves("hit")
        states = accumulate(felt.commits, fold, initial=State())
        ran_out = any(state.shoe.dealt > 52 for state in states)
    honest, forged = editable(felt), editable(felt)
    other_card(events(forged, "Hit")[-1])
    (*retired, _), (*_, caught, _) = in_node(VERDICTS, [{"commits": honest}, {"commits": forged}])
    assert {told["verdict"] for told in retired} == {"matched"}
    assert int(re.search(r"card (\d+) is not", caught["words"])[1]) > 52
