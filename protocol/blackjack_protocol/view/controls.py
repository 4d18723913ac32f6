"""The buttons of a host, each with the request that it sends."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec.structs import replace

from ..game.hosting import clock_is_open, is_admin, is_kicked, may_resume, rules_after, takes_over_at
from ..game.people import Names, seat_name, seat_names, speaker_label
from ..game.state import Person, State
from ..rules import Rules, show_stakes
from ..text import LANGUAGE, Language, lazy_tr, tr, trc, trn
from ..typed.orders import USAGE, skip_order, stakes
from ..wire.orders import Act, Control, Option, Order

_SMALLEST_BETS = [dollars * 10**power for power in range(2, 9) for dollars in (1, 5, 25)]
_CLOCKS = (
    (lazy_tr("Quick: {turn} s a move, {bet} s to bet"), 15, 10),
    (lazy_tr("Usual: {turn} s a move, {bet} s to bet"), 30, 15),
    (lazy_tr("Relaxed: {turn} s a move, {bet} s to bet"), 60, 30),
    (lazy_tr("No hurry: {turn} s a move, {bet} s to bet"), 300, 120),
)


def controls_for(state: State, me: str | None, speakers: Iterable[Person] = ()) -> tuple[Control, ...]:
    """All that this player may do as a host now. `speakers` are those heard in chat, who can be kicked too."""
    first, skip = steady_controls(state, me, speakers), skip_control(state, seat_names(state))
    return (*first[:1], skip, *first[1:]) if skip and me and me == state.host else first


def skip_control(state: State, names: Mapping[int, str]) -> Control | None:
    if not (state.host and clock_is_open(state)):
        return None
    label, does = _skip_words(LANGUAGE.get(), names[state.turn.seat] if state.turn else None)
    return Control("s", label, does, skip_order(state))


@lru_cache(maxsize=8192)
def _skip_words(_: Language, name: str | None) -> tuple[str, str]:
    if name is None:
        return tr("Deal now"), tr("without those who have not bet")
    return tr("Skip {name}", name=name), tr("their time runs out now")


def steady_controls(state: State, me: str | None, speakers: Iterable[Person] = ()) -> tuple[Control, ...]:
    """Those that do not change from turn to turn."""
    if not me or me != state.host:
        resume = (_pause(state),) if state.paused and may_resume(state, me) else ()
        if takes_over_at(state, me) is None:
            return resume
        return *resume, Control("o", tr("Take over"), tr("become the host"), Order("hand_over", me))
    rules, speakers, names = rules_after(state.rules, state.queued), list(speakers), Names(state.kicked)
    others = {seat.player: seat_name(state, seat.seat) for seat in state.seats}
    heard = {person.player: speaker_label(state, person, speakers) for person in speakers}
    kicked = {person.player: names.of(person.player, person.name) for person in state.kicked}

    lock = (
        tr("Also lock the table, so that they cannot come back as a new player")
        if state.private and not state.locked
        else ""
    )
    people = {seat.player: others[seat.player] for seat in state.seats if not seat.bot}

    def whom(act: Act, names: dict[str, str]) -> tuple[Option, ...]:
        fit = (
            player
            for player in names
            if player != me
            and not (act == "kick" and is_admin(state, player))
            and is_kicked(state, player) == (act == "pardon")
        )
        return tuple(
            Option(names[player], Order(act, player, lock=bool(lock and act == "kick") or None)) for player in fit
        )

    advice = tr("Turn advice off") if rules.advice else tr("Turn advice on")
    bets = tr("now {stakes}", stakes=show_stakes(rules))
    clocks = tr("now {turn} s a move, {bet} s to bet", turn=rules.turn_seconds, bet=rules.bet_seconds)
    kick, hand_over = str(USAGE["kick NAME"]), str(USAGE["hand over NAME"])
    to_kick, to_pardon, to_host = whom("kick", others | heard), whom("pardon", kicked), whom("hand_over", people)
    finish, when = tr("Finish the night"), tr("When does the night end?")
    controls = (
        _pause(state),
        Control("b", tr("Stakes"), bets, None, tr("What may be bet?"), _stakes(rules), "stakes"),
        Control("c", tr("Clocks"), clocks, None, tr("How long does everyone get?"), _clocks(rules), "clocks"),
        Control("a", advice, tr("for everyone"), Order("set_rules", rules={"advice": not rules.advice})),
        Control("k", tr("Kick"), kick, None, tr("Whom do you remove?"), to_kick, "kick", lock),
        Control("u", tr("Pardon"), tr("let someone back"), None, tr("Whom do you let back?"), to_pardon, "pardon"),
        _lock(state),
        Control("o", tr("Hand over"), hand_over, None, tr("Who is the new host?"), to_host, "hand over"),
        Control("f", finish, tr("call the last rounds"), None, when, _finishes(state), "finish"),
    )
    return tuple(control for control in controls if control.order or control.options)


def _pause(state: State) -> Control:
    if state.paused:
        return Control("p", trc("button", "Resume"), tr("start the clocks again"), Order("resume"))
    return Control("p", trc("button", "Pause"), str(USAGE["pause"]), Order("pause"))


def _lock(state: State) -> Control:
    if state.locked:
        return Control("l", trc("button", "Unlock"), str(USAGE["unlock"]), Order("unlock"))
    return Control("l", trc("button", "Lock"), str(USAGE["lock"]), Order("lock"))


def _stakes(rules: Rules) -> tuple[Option, ...]:
    """Smallest bets that a newcomer could place twice."""
    amounts = sorted({*_SMALLEST_BETS, *(10 * amount for amount in _SMALLEST_BETS)})
    least = [amount for amount in amounts if amount <= max(rules.starting_funds // 2, 100)][-5:]
    ranges = [(amount, max(rules.max_bet, 2 * amount)) for amount in least]
    return tuple(
        Option(
            show_stakes(replace(rules, min_bet=low, max_bet=high, bet_choices=None)),
            Order("set_rules", rules=stakes(low, high)),
        )
        for low, high in ranges
        if rules.bet_choices or (low, high) != (rules.min_bet, rules.max_bet)
    )


def _clocks(rules: Rules) -> tuple[Option, ...]:
    return tuple(
        Option(label(turn=turn, bet=bet), Order("set_rules", rules={"turn_seconds": turn, "bet_seconds": bet}))
        for label, turn, bet in _CLOCKS
        if (turn, bet) != (rules.turn_seconds, rules.bet_seconds)
    )


def _finishes(state: State) -> tuple[Option, ...]:
    labels = {count: trn("Last round", "Last {count} rounds", count) for count in (1, 3, 5, 10)}
    labels[0] = tr("No more rounds")
    cancel = [] if state.last_round is None else [Option(tr("Play on after all"), Order("cancel_finish"))]
    return *cancel, *(Option(label, Order("finish", rounds=count)) for count, label in labels.items())
