"""Scenes as they are sent to a thin client, such as the page: all that it draws and says, the same for everyone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from .. import events as e
from ..game.round import rounds_of
from ..game.state import State
from ..rules import Rules, preset_name, show_stakes
from ..text import tr
from ..wire.orders import Control
from ..wire.scenes import AIM, ONLOOKER, Prompt, SentScene, ShownRules
from .controls import steady_controls
from .moves import EXPLAINED
from .narration import Line, told
from .prompt import prompt_for
from .rules import describe_rules
from .side_bets import side_offers
from .steps import Step, steps_of
from .table import view_of

_MOST_KICKED_TOLD = 10
"""Every scene carries a prompt for each of the latest who were kicked. Any other learns it by trying to sit."""
_CHANGES_CONTROLS = frozenset((e.Joined, e.Left, e.AdminsNamed, *get_args(e.HostEvent)))


def shown_rules(rules: Rules) -> ShownRules:
    lines, moves = tuple(describe_rules(rules)), {move: str(words) for move, words in EXPLAINED.items()}
    return ShownRules(
        preset_name(rules), show_stakes(rules), lines, rules.seats, rules.advice, str(AIM), side_offers(rules), moves
    )


def scene_now(state: State) -> SentScene:
    return SentScene(
        view_of(state), (), prompts=_prompts(state), rules=shown_rules(state.rules), controls=_controls(state)
    )


def scenes_of(state: State, commit: e.Commit) -> tuple[tuple[SentScene, ...], State]:
    """A commit's scenes, and the state after it."""
    shown = list(visible(steps_of(state, commit)))
    return worded(shown), shown[-1][-1].state


def worded(shown: Sequence[Sequence[Step]]) -> tuple[SentScene, ...]:
    """The scenes of one commit's `visible` steps, which serve every language."""
    *earlier, last = shown
    after, steps = last[-1].state, [step for together in shown for step in together if step.event]
    rules = None if after.rules is steps[0].before.rules else shown_rules(after.rules)
    final = scene_after(last, _prompts(after), rules)
    if not _CHANGES_CONTROLS.isdisjoint([type(step.event) for step in steps]):
        final = replace(final, controls=_controls(after))
    return (*[scene_after(together, {}) for together in earlier], final)


def visible(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """The steps that make each scene. One with no pause would hide the one before it at once, so they go together."""
    together: list[Step] = []
    for step in steps:
        if together and step.pause:
            yield together
            together = []
        together.append(step)
    yield together


def scene_after(steps: Sequence[Step], prompts: dict[str, Prompt], rules: ShownRules | None = None) -> SentScene:
    lines: list[Line] = []
    events, moves_cards = [], False
    for step in steps:
        moves_cards = moves_cards or step.moves_cards
        if event := step.event:
            events.append(type(event).__name__)
            if type(event) is e.ShoeRetired:
                # The usual line gives a verdict on the shoe, which is worth nothing from the server that dealt it.
                lines.append((tr("Shoe {shoe} is retired, and its secret revealed.", shoe=event.shoe), {}))
            else:
                lines += told(step.before, event, step.state)
    addressed = {player for _, own in lines for player in own}
    return SentScene(
        view_of(steps[-1].state),
        tuple([line for line, _ in lines]),
        {player: tuple([own.get(player, line) for line, own in lines]) for player in addressed},
        tuple(events),
        steps[0].pause,
        steps[0].clears_result,
        moves_cards,
        prompts,
        rules,
    )


def _prompts(state: State) -> dict[str, Prompt]:
    players = [seat.player for seat in state.seats] + [seat.heir.player for seat in state.seats if seat.heir]
    if state.kicked and not state.private:
        players += [person.player for person in state.kicked[-_MOST_KICKED_TOLD:]]
    return {ONLOOKER: prompt_for(state, None)} | {player: prompt_for(state, player) for player in players}


def _controls(state: State) -> dict[str, tuple[Control, ...]]:
    players = (state.host, *(one.player for one in state.admins), *(seat.player for seat in state.seats))
    return {player: controls for player in players if (controls := steady_controls(state, player))}


def replayed(latest: State, commits: Sequence[e.Commit]) -> Iterator[SentScene]:
    """`commits` run from a deal to its settlement or, if the round is still being played, to the state `latest`.

    They do not say who was seated without a hand, so such a player appears only from when they sit down again.
    """
    played = next(rounds_of(commits, (), latest))
    # The rules of play never change, so today's will do.
    # Translators: This stands for the name of a host who has no hand in a replayed round.
    state = played.opening(State(latest.rules, latest.private, latest.practice, host_name=tr("The host")))
    for commit in commits:
        steps: list[Step] = []
        for event in commit.events:
            if event is played.dealt or (state.phase == "playing" and _concerns_those_shown(state, event)):
                steps += steps_of(state, replace(commit, events=(event,)))
                state = steps[-1].state
        for together in visible(steps) if steps else ():
            scene = scene_after(together, {})
            yield replace(
                scene, view=replace(scene.view, shoe_used=None, clock=None, hosting=None), own_lines={}, seq=commit.seq
            )


def _concerns_those_shown(state: State, event: e.Event) -> bool:
    number = getattr(event, "seat", None)
    return number is None or isinstance(event, e.Joined) or any(seat.seat == number for seat in state.seats)
