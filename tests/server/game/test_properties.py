"""What must hold through any play at all."""

import random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_clients.replay import verify
from blackjack_protocol import PRESETS, Commit, State, fold
from blackjack_protocol import events as e
from blackjack_protocol.game.folding import states_of
from blackjack_protocol.game.round import rounds_of
from blackjack_protocol.view.beats import play_of
from blackjack_protocol.view.prompt import prompt_for
from blackjack_protocol.view.scenes import Teller
from blackjack_protocol.view.table import view_of
from blackjack_server.game import Game
from blackjack_server.game.record import HiddenShoe
from blackjack_server.live import snapshots
from tests.support.hands import Felt, random_act, random_step
from tests.support.logs import lines, scenes_of

STEPS = 150
RULES = st.fixed_dictionaries(
    {"preset": st.sampled_from(list(PRESETS))},
    optional={
        "decks": st.integers(1, 2),
        "max_hands": st.integers(1, 4),
        "penetration": st.just(85),
        "starting_funds": st.just(2000),
        "insurance": st.just(True),
        "blackjack_pays": st.just("6:5"),
        "resplit_aces": st.just(True),
        "hit_split_aces": st.just(True),
        "spots": st.just(3),
        "side_bets": st.just(["21+3", "lucky_lucky"]),
        "charlie": st.just(5),
        "early_surrender": st.sampled_from(["ten", "any"]),
        "original_bets_only": st.just(True),
    },
)
SEEDS = st.integers(0, 2**32)


def through_json(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def at_stake(state, seat):
    side = sum(seat.side.stakes().values()) if seat.side else 0
    if state.phase == "betting":
        return seat.bet * seat.spots + side
    return sum(hand.bet for hand in seat.hands) + (seat.insurance or 0) + side


@given(RULES, SEEDS)
def test_money_is_conserved(rules, seed):
    felt, chance = Felt(secrets_from=seed, seated=0, **rules), random.Random(seed)
    players, paid_in, counted = set(), 0, 0
    for _ in range(STEPS):
        random_step(felt, chance)
        for event in (event for commit in felt.commits[counted:] for event in commit.events):
            if isinstance(event, e.Joined):
                players.add(event.player)
            paid_in += event.amount if isinstance(event, e.Rebought) else 0
            paid_in += sum(seat.net for seat in event.seats) if isinstance(event, e.Settled) else 0
        counted, state = len(felt.commits), felt.state
        held = dict.fromkeys(players, state.rules.starting_funds)
        held |= {player: record.funds for player, record in felt.game.ledger.records.items()}
        held |= {seat.player: seat.funds + at_stake(state, seat) for seat in state.seats}
        assert sum(held.values()) == len(players) * state.rules.starting_funds + paid_in
        assert all(seat.funds >= 0 for seat in state.seats)


@given(RULES, SEEDS, st.integers(0, STEPS - 1))
def test_replay_and_a_snapshot_plus_later_commits_both_equal_the_live_state(rules, seed, cut):
    felt, chance = Felt(secrets_from=seed, seated=2, **rules), random.Random(seed)
    for step in range(STEPS):
        if step == cut:
            seq, public = felt.game.seq, through_json(felt.state, State)
            stored = snapshots.load("t", snapshots.dump("t", felt.game))
        random_step(felt, chance)
    replayed = Game()
    for commit, private in zip(felt.commits, felt.privates, strict=True):
        commit = through_json(commit, Commit)
        replayed.record(commit, private)
        if commit.seq > seq:
            public = fold(public, commit)
            stored.record(commit, private)
    assert replayed == stored == felt.game
    assert public == felt.state


@given(RULES, SEEDS)
def test_a_table_never_stalls(rules, seed):
    felt, chance = Felt(secrets_from=seed, seated=2, **rules), random.Random(seed)
    for _ in range(STEPS):
        random_step(felt, chance)
        state = felt.state
        assert (state.turn is not None) == (state.phase == "playing")
        if any(seat.bet for seat in state.seats) and len(state.seats) > 1:
            assert state.deadline is not None


@settings(max_examples=150)
@given(RULES, SEEDS, st.integers(0, 60))
def test_nothing_sent_depends_on_a_hidden_card(rules, seed, steps):
    """Two tables differ only in the hole card and the undealt cards, and agree until one of those is shown."""
    real, twin = (Felt(secrets_from=seed, seated=2, **rules) for _ in range(2))
    for felt in (real, twin):
        chance = random.Random(seed)
        for _ in range(steps):
            random_step(felt, chance)
        while felt.state.phase != "playing":
            random_step(felt, chance)
    state = real.state
    order = real.game.shoe.order(state.shoe.entropy, state.rules.decks)
    hidden = [state.shoe.hole, *range(state.shoe.dealt, len(order))]
    other = list(order)
    for place, source in zip(hidden, random.Random(seed).sample(hidden, len(hidden)), strict=True):
        other[place] = order[source]
    twin.game.shoe = HiddenShoe(real.game.shoe.secret, tuple(other))
    chances = random.Random(seed), random.Random(seed)
    while real.commits == twin.commits and real.state.phase == "playing":
        assert real.state == twin.state
        assert real.game.shoe.secret.encode() not in msgspec.json.encode([real.commits, real.state])
        random_step(real, chances[0])
        random_step(twin, chances[1])
    for ours, theirs in zip(real.commits[-1].events, twin.commits[-1].events, strict=False):
        if ours != theirs:
            shows_a_card = e.Hit | e.Doubled | e.Split | e.DealerRevealed | e.DealerDrew | e.ShoeRetired
            assert isinstance(ours, shows_a_card) or isinstance(theirs, shows_a_card)
            break


@settings(max_examples=40)
@given(RULES, SEEDS, st.booleans())
def test_any_night_verifies_and_can_be_told_and_reviewed(rules, seed, private):
    felt, chance = Felt(secrets_from=seed, seated=2, private=private, **rules), random.Random(seed)
    for _ in range(STEPS * 2):
        (random_act if chance.random() < 0.1 else random_step)(felt, chance)
    assert verify(lines(felt.commits)).unasked_shoes == 0
    teller = Teller(state := State())
    for commit in felt.commits:
        play = play_of(commit.events, states_of(teller.state, commit))
        kept, (afresh, state) = teller.scenes(play), scenes_of(state, commit)
        assert kept == afresh
        assert [scene.view for scene in kept] == [view_of(play.states[beat.state]) for beat in play.beats]
        assert all(prompt == prompt_for(state, player or None) for player, prompt in kept[-1].prompts.items())
    for played in rounds_of(felt.commits):
        for seat in played.brought:
            assert all(one.move in one.state.turn.moves for one in played.decisions(state.rules, seat))
