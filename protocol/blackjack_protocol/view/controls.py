"""The buttons of a host, each with the request that it sends."""

from collections.abc import Iterable

from ..game.hosting import clock_is_open, is_kicked, may_resume
from ..game.people import seat_name, speaker_label
from ..game.state import Person, State
from ..rules import Rules, show_stakes
from ..text import show_money
from ..typed.orders import USAGE, skip_order, stakes
from ..wire.orders import Act, Control, Option, Order
from .ranking import labels
from .wording import last_rounds

_SMALLEST_BETS = [dollars * 10**power for power in range(2, 9) for dollars in (1, 5, 25)]
_CLOCKS = {"Quick": (15, 10), "Usual": (30, 15), "Relaxed": (60, 30), "No hurry": (300, 120)}


_PAUSE = Control("p", "Pause", str(USAGE["pause"]), Order("pause"))
_RESUME = Control("p", "Resume", "start the clocks again", Order("resume"))
_LOCK = Control("l", "Lock", str(USAGE["lock"]), Order("lock"))
_UNLOCK = Control("l", "Unlock", str(USAGE["unlock"]), Order("unlock"))


def controls_for(state: State, me: str | None, speakers: Iterable[Person] = ()) -> tuple[Control, ...]:
    """All that this player may do as a host now. `speakers` are those heard in chat, who can be kicked too."""
    first, skip = steady_controls(state, me, speakers), skip_control(state)
    return (*first[:1], skip, *first[1:]) if skip and me and me == state.host else first


def skip_control(state: State) -> Control | None:
    if not (state.host and clock_is_open(state)):
        return None
    if state.turn:
        return Control("s", f"Skip {seat_name(state, state.turn.seat)}", "their time runs out now", skip_order(state))
    return Control("s", "Deal now", "without those who have not bet", skip_order(state))


def steady_controls(state: State, me: str | None, speakers: Iterable[Person] = ()) -> tuple[Control, ...]:
    """Those that do not change from turn to turn."""
    clock = _RESUME if state.paused else _PAUSE
    if not me or me != state.host:
        return (clock,) if state.paused and may_resume(state, me) else ()
    rules, speakers = state.rules, list(speakers)
    others = {seat.player: seat_name(state, seat.seat) for seat in state.seats}
    heard = {person.player: speaker_label(state, person, speakers) for person in speakers}
    kicked = labels({person.player: person.name for person in state.kicked})

    def whom(act: Act, names: dict[str, str]) -> tuple[Option, ...]:
        fit = (player for player in names if player != me and is_kicked(state, player) == (act == "pardon"))
        return tuple(Option(names[player], Order(act, player)) for player in fit)

    advice = Order("set_rules", rules={"advice": not rules.advice})
    clocks = f"now {rules.turn_seconds} s a move, {rules.bet_seconds} s to bet"
    controls = (
        clock,
        Control("b", "Stakes", f"now {show_stakes(rules)}", None, "What may be bet?", _stakes(rules), "stakes"),
        Control("c", "Clocks", clocks, None, "How long does everyone get?", _clocks(rules), "clocks"),
        Control("a", f"Turn advice {'off' if rules.advice else 'on'}", "for everyone", advice),
        Control(
            "k", "Kick", str(USAGE["kick NAME"]), None, "Whom do you remove?", whom("kick", others | heard), "kick"
        ),
        Control("u", "Pardon", "let someone back", None, "Whom do you let back?", whom("pardon", kicked), "pardon"),
        _UNLOCK if state.locked else _LOCK,
        Control(
            "o",
            "Hand over",
            str(USAGE["hand over NAME"]),
            None,
            "Who is the new host?",
            whom("hand_over", others),
            "hand over",
        ),
        Control("f", "Finish the night", "call the last rounds", None, "When does the night end?", _FINISHES, "finish"),
    )
    return tuple(control for control in controls if control.order or control.options)


def _stakes(rules: Rules) -> tuple[Option, ...]:
    """Smallest bets that a newcomer could place twice."""
    amounts = sorted({*_SMALLEST_BETS, *(10 * amount for amount in _SMALLEST_BETS)})
    least = [amount for amount in amounts if amount <= max(rules.starting_funds // 2, 100)][-5:]
    ranges = [(amount, max(rules.max_bet, 2 * amount)) for amount in least]
    return tuple(
        Option(f"{show_money(low)} to {show_money(high)}", Order("set_rules", rules=stakes(low, high)))
        for low, high in ranges
        if rules.bet_choices or (low, high) != (rules.min_bet, rules.max_bet)
    )


def _clocks(rules: Rules) -> tuple[Option, ...]:
    return tuple(
        Option(
            f"{name}: {turn} s a move, {bet} s to bet",
            Order("set_rules", rules={"turn_seconds": turn, "bet_seconds": bet}),
        )
        for name, (turn, bet) in _CLOCKS.items()
        if (turn, bet) != (rules.turn_seconds, rules.bet_seconds)
    )


_FINISHES = (
    *(Option(last_rounds(count).capitalize(), Order("finish", rounds=count)) for count in (1, 3, 5, 10)),
    Option("No more rounds", Order("finish", rounds=0)),
)
