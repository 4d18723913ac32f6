"""What everyone sees of the host: who it is, what they have set, and what they have just done."""

from typing import assert_never

from .. import events as e
from ..game.bots import HOUSE_BOTS
from ..game.hosting import rules_after
from ..game.moves import awaited
from ..game.people import name_of, seat_names
from ..game.state import Seat, State
from ..rules import Rules, show_stakes
from ..text import Lazy, all_of, lazy_tr, lazy_trn, sentences, tr, trc, trn
from ..wire.scenes import Hosting
from .controls import skip_control

_NO_NOTICES: tuple[str, ...] = ()


def hosting_of(state: State) -> Hosting:
    countdown, notices = "", _NO_NOTICES
    if state.paused or state.locked or state.last_round is not None:
        countdown = _countdown(state)
        notices = tuple(filter(None, (tr("Paused") * state.paused, countdown, tr("Locked") * state.locked)))
    name = name_of(state, state.host, state.host_name) if state.host else ""
    bots = len([seat for seat in state.seats if seat.player in HOUSE_BOTS and not (seat.leaving or seat.heir)])
    coming = _coming(state) if state.queued else ""
    skip = skip_control(state, seat_names(state))
    return Hosting(state.host, name, notices, state.paused, state.locked, countdown, skip, coming, bots)


def hosting_news(state: State, me: str | None) -> list[str]:
    """The same in sentences, for someone who has just arrived."""
    host = tr("You are the host.") if me == state.host else tr("{name} is the host.", name=hosting_of(state).name)
    paused, locked = tr("The game is paused: no clock runs."), tr("The table is locked.")
    said = (host, state.host), (paused, state.paused), (locked, state.locked), (_coming(state), state.queued)
    return [words for words, true in said if true] + countdown_news(state)


def _coming(state: State) -> str:
    changes = state.queued and _changes(state.rules, rules_after(state.rules, state.queued))
    return tr("After this round: {changes}.", changes=changes) if changes else ""


def countdown_news(state: State) -> list[str]:
    return [tr("{headline}.", headline=countdown)] if (countdown := _countdown(state)) else []


def _countdown(state: State) -> str:
    if state.last_round is None:
        return ""
    left = state.last_round - state.round
    if left > 0 and state.phase == "playing":
        return trn("One more round", "{count} more rounds", left)
    return trn("Last round", "Last {count} rounds", max(left, 1))


def tell_act(before: State, event: e.HostEvent, after: State, me: str | None) -> str:
    if isinstance(event, e.Unlocked) and event.lapsed:
        return tr("The lock has lapsed: anyone can sit down.")
    if isinstance(event, e.Resumed) and event.lapsed:
        return tr("Everyone has left, so the pause is over.")
    you, they, *to_you = _sentences(before, event)
    host = tr("The operator") if event.by is None else name_of(before, event.by, _called(before, event))
    whom: list[e.Kicked | e.Pardoned | e.HandedOver | Seat] = []
    if isinstance(event, e.Kicked | e.Pardoned | e.HandedOver):
        whom = [event]
    elif isinstance(event, e.Skipped):
        whom = [before.seat(before.turn.seat)] if before.turn else [*awaited(before)]
    names = [
        trc("in a list of names", "you") if one.player == me else name_of(before, one.player, one.name) for one in whom
    ]
    sentence = you if me and event.by == me else to_you[0] if [one.player for one in whom] == [me] else they
    told = sentence(
        host=host, name=all_of(names), changes=_changes(before.rules, rules_after(after.rules, after.queued))
    )
    extra = isinstance(event, e.FinishCalled) and event.rounds and before.phase == "playing"
    return sentences(told, extra and tr("The round in play does not count."))


def _called(before: State, event: e.HostEvent) -> str:
    """The name of whoever acted, for when they have no seat."""
    if event.by == before.host or (before.host_name and not before.host):
        return before.host_name
    return event.name if isinstance(event, e.HandedOver) else tr("A player")


def _sentences(before: State, event: e.HostEvent) -> tuple[Lazy, ...]:
    """For whoever did it, for the others and, if it was done to someone, for them."""
    match event:
        case e.Paused():
            return lazy_tr("You pause the game: no clock runs."), lazy_tr("{host} pauses the game: no clock runs.")
        case e.Resumed():
            return lazy_tr("You resume the game."), lazy_tr("{host} resumes the game.")
        case e.Skipped() if before.turn or awaited(before):
            return lazy_tr("You skip {name}."), lazy_tr("{host} skips {name}."), lazy_tr("{host} skips you.")
        case e.Skipped():
            return lazy_tr("You skip the wait."), lazy_tr("{host} skips the wait.")
        case e.RulesChanged():
            return lazy_tr("You change the rules: {changes}."), lazy_tr("{host} changes the rules: {changes}.")
        case e.Kicked():
            you, they = lazy_tr("You remove {name} from the table."), lazy_tr("{host} removes {name} from the table.")
            return you, they, lazy_tr("{host} removes you from the table.")
        case e.Pardoned():
            return (
                lazy_tr("You let {name} back."),
                lazy_tr("{host} lets {name} back."),
                lazy_tr("{host} lets you back."),
            )
        case e.Locked():
            you = lazy_tr("You lock the table: no newcomer can sit down or chat.")
            return you, lazy_tr("{host} locks the table: no newcomer can sit down or chat.")
        case e.Unlocked():
            return lazy_tr("You unlock the table."), lazy_tr("{host} unlocks the table.")
        case e.RulesQueued():
            you = lazy_tr("You change the rules for the next round: {changes}.")
            return you, lazy_tr("{host} changes the rules for the next round: {changes}.")
        case e.FinishCancelled():
            return lazy_tr("You call off the finish."), lazy_tr("{host} calls off the finish.")
        case e.HostRemoved():
            return (lazy_tr("{host} keeps the table without a host."),) * 2
        case e.ShoeCalled():
            return lazy_tr("You ask for a new shoe."), lazy_tr("{host} asks for a new shoe.")
        case e.HandedOver() if event.by == event.player:
            return lazy_tr("You take over as the host."), lazy_tr("{host} takes over as the host.")
        case e.HandedOver():
            you, they = lazy_tr("You make {name} the host."), lazy_tr("{host} makes {name} the host.")
            return you, they, lazy_tr("{host} makes you the host.")
        case e.FinishCalled(rounds=0) if before.phase == "playing":
            return lazy_tr("You end the night after this round."), lazy_tr("{host} ends the night after this round.")
        case e.FinishCalled(rounds=0):
            return lazy_tr("You end the night."), lazy_tr("{host} ends the night.")
        case e.FinishCalled(rounds=count):
            you = lazy_trn("You call the last round.", "You call the last {count} rounds.", count)
            return you, lazy_trn("{host} calls the last round.", "{host} calls the last {count} rounds.", count)
        case _:
            assert_never(event)


def _changes(old: Rules, new: Rules) -> str:
    def topics(rules: Rules) -> tuple[str, ...]:
        return (
            tr("bets are {stakes}", stakes=show_stakes(rules)),
            tr("{seconds} s for a move", seconds=rules.turn_seconds),
            tr("{seconds} s to bet", seconds=rules.bet_seconds),
            tr("an idle seat can be taken after {seconds} s", seconds=rules.idle_seconds),
            tr("advice is on") if rules.advice else tr("advice is off"),
        )

    changed = [now for was, now in zip(topics(old), topics(new), strict=True) if was != now]
    return trc("between the changes to the rules", "; ").join(changed) or tr("nothing is new")
