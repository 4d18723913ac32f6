"""Scenes as they are sent to a thin client, such as the page: all that it draws and says, the same for everyone."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import get_args

from msgspec import Struct
from msgspec.structs import replace

from .. import events as e
from ..game.people import seat_names
from ..game.round import rounds_of
from ..game.state import State
from ..rules import Rules, preset_name, show_stakes
from ..text import tr
from ..wire.orders import Control
from ..wire.scenes import AIM, ONLOOKER, Prompt, SentScene, ShownRules
from .controls import steady_controls
from .moves import EXPLAINED
from .narration import Line, told
from .prompt import prompt_at, prompt_for
from .rules import describe_rules
from .side_bets import side_offers
from .steps import PLAY, Step, steps_of
from .table import ViewMaker

_MOST_KICKED_TOLD = 10
"""Every scene carries a prompt for each of the latest who were kicked. Any other learns it by trying to sit."""
_CHANGES_CONTROLS = frozenset((e.Joined, e.Left, e.AdminsNamed, *get_args(e.HostEvent)))


def shown_rules(rules: Rules) -> ShownRules:
    lines, moves = tuple(describe_rules(rules)), {move: str(words) for move, words in EXPLAINED.items()}
    return ShownRules(
        preset_name(rules), show_stakes(rules), lines, rules.seats, rules.advice, str(AIM), side_offers(rules), moves
    )


def scene_now(state: State) -> SentScene:
    teller = Teller(state)
    view, prompts = teller.views.view(state), teller.prompts(state)
    return SentScene(view, (), prompts=prompts, rules=shown_rules(state.rules), controls=_controls(state))


def scenes_of(state: State, commit: e.Commit) -> tuple[tuple[SentScene, ...], State]:
    """A commit's scenes, and the state after it."""
    beats = visible(steps_of(state, commit))
    return Teller(state).scenes(beats), beats[-1].state


class Beat(Struct, gc=False):
    """The steps that make one scene, and what that has in every language. `steps` are those with an event."""

    state: State
    pause: float
    clears_result: bool
    steps: tuple[Step, ...] = ()
    events: tuple[str, ...] = ()
    moves_cards: bool = False
    only_play: bool = True


def visible(steps: Iterable[Step]) -> list[Beat]:
    """A step with no pause would hide the one before it at once, so they go together."""
    beats: list[Beat] = []
    for step in steps:
        if step.pause or not beats:
            beats.append(beat := Beat(step.state, step.pause, step.clears_result))
        beat.state, beat.moves_cards = step.state, beat.moves_cards or step.moves_cards
        if step.event:
            beat.steps += (step,)
            beat.events += (type(step.event).__name__,)
            beat.only_play &= type(step.event) in PLAY
    return beats


class Teller:
    """Makes the scenes of all the commits that follow a state, in one language. It keeps what play does not change."""

    def __init__(self, state: State) -> None:
        self._start_from(state)

    def _start_from(self, state: State) -> None:
        self.state, self.views = state, ViewMaker(state)
        kicked = {person.player for person in state.kicked}
        aside = [seat.heir.player for seat in state.seats if seat.heir]
        aside += [seat.player for seat in state.seats if seat.player in kicked]
        if not state.private:
            aside += [person.player for person in state.kicked[-_MOST_KICKED_TOLD:]]
        self._not_playing = {player: prompt_for(state, player or None) for player in (ONLOOKER, *aside)}

    def scenes(self, beats: Sequence[Beat]) -> tuple[SentScene, ...]:
        """Those of the next commit."""
        scenes, only_play = [], True
        for beat in beats:
            scenes.append(self.scene(beat, with_prompts=beat is beats[-1]))
            only_play &= beat.only_play
        if not only_play:
            after, steps = self.state, [step for beat in beats for step in beat.steps]
            rules = None if after.rules is steps[0].before.rules else shown_rules(after.rules)
            controls = None if _CHANGES_CONTROLS.isdisjoint([type(step.event) for step in steps]) else _controls(after)
            scenes[-1] = replace(scenes[-1], rules=rules, controls=controls)
        return tuple(scenes)

    def scene(self, beat: Beat, *, with_prompts: bool = False) -> SentScene:
        self.state = state = beat.state
        if not beat.only_play:
            self._start_from(state)
        lines: tuple[str, ...] = ()
        own_lines: dict[str, tuple[str, ...]] = {}
        for step in beat.steps:
            for line, own in _lines(step, self.views.names if beat.only_play else seat_names(step.state)):
                for player in own_lines:
                    own_lines[player] += (own.get(player, line),)
                for player in own:
                    if player not in own_lines:
                        own_lines[player] = (*lines, own[player])
                lines += (line,)
        view, prompts = self.views.view(state), self.prompts(state) if with_prompts else {}
        return SentScene(view, lines, own_lines, beat.events, beat.pause, beat.clears_result, beat.moves_cards, prompts)

    def prompts(self, state: State) -> dict[str, Prompt]:
        prompts = self._not_playing.copy()
        for seat in state.seats:
            if seat.player not in prompts:
                prompts[seat.player] = prompt_at(state, seat, self.views.names)
        return prompts


def _lines(step: Step, names: Mapping[int, str]) -> list[Line]:
    event = step.event
    if event is None or type(event) is e.TurnStarted:
        return []
    if type(event) is e.ShoeRetired:
        # The usual line gives a verdict on the shoe, which is worth nothing from the server that dealt it.
        return [(tr("Shoe {shoe} is retired, and its secret revealed.", shoe=event.shoe), {})]
    return told(step.before, event, step.state, names)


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
    teller = Teller(state)
    for commit in commits:
        steps: list[Step] = []
        for event in commit.events:
            if event is played.dealt or (state.phase == "playing" and _concerns_those_shown(state, event)):
                steps += steps_of(state, replace(commit, events=(event,)))
                state = steps[-1].state
        for beat in visible(steps):
            scene = teller.scene(beat)
            yield replace(
                scene, view=replace(scene.view, shoe_used=None, clock=None, hosting=None), own_lines={}, seq=commit.seq
            )


def _concerns_those_shown(state: State, event: e.Event) -> bool:
    number = getattr(event, "seat", None)
    return number is None or isinstance(event, e.Joined) or any(seat.seat == number for seat in state.seats)
