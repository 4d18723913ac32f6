"""Scenes as they are sent to a thin client, such as the page: all that it draws and says, the same for everyone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from msgspec.structs import replace

from .. import events as e
from ..game.folding import apply
from ..game.people import seat_names
from ..game.round import rounds_of
from ..game.state import State
from ..rules import Rules, preset_name, show_stakes
from ..text import LANGUAGE, tr
from ..wire.orders import Control
from ..wire.scenes import AIM, ONLOOKER, Prompt, SentScene, ShownRules
from .beats import Beat, Play, play_of
from .controls import steady_controls
from .moves import EXPLAINED
from .narration import SILENCE, Told, together, told
from .prompt import prompt_at, prompt_for
from .rules import describe_rules
from .side_bets import side_offers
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


class Teller:
    """Makes the scenes of all the commits that follow a state, in one language. It keeps what play does not change."""

    def __init__(self, state: State) -> None:
        self.state, self.language = state, LANGUAGE.get()
        self._start_from(state)

    def _start_from(self, state: State) -> None:
        self.views = ViewMaker(state)
        kicked = {person.player for person in state.kicked}
        aside = [seat.heir.player for seat in state.seats if seat.heir]
        aside += [seat.player for seat in state.seats if seat.player in kicked]
        if not state.private:
            aside += [person.player for person in state.kicked[-_MOST_KICKED_TOLD:]]
        self._not_playing = {player: prompt_for(state, player or None) for player in (ONLOOKER, *aside)}

    def scenes(self, play: Play, *, with_lines: bool = True) -> tuple[SentScene, ...]:
        """Those of the next commit."""
        scenes, last = [], play.beats[-1]
        for beat in play.beats:
            state = play.states[beat.state]
            if not beat.only_play:
                self._start_from(state)
            lines, own = lines_of(play, beat, self.views.names) if with_lines and beat.told else SILENCE
            view, prompts = self.views.view(state), self.prompts(state) if beat is last else {}
            scenes.append(
                SentScene(view, lines, own, beat.names, beat.pause, beat.clears_result, beat.moves_cards, prompts)
            )
        if not play.only_play:
            rules = None if state.rules is play.states[0].rules else shown_rules(state.rules)
            controls = None if _CHANGES_CONTROLS.isdisjoint(map(type, play.events)) else _controls(state)
            scenes[-1] = replace(scenes[-1], rules=rules, controls=controls)
        self.state = state
        return tuple(scenes)

    def prompts(self, state: State) -> dict[str, Prompt]:
        prompts, names = self._not_playing.copy(), self.views.names
        for seat in state.seats:
            if seat.player not in prompts:
                prompts[seat.player] = prompt_at(self.language, state, seat, names)
        return prompts


def lines_of(play: Play, beat: Beat, names: Mapping[int, str]) -> Told:
    """`names` are those of the seats, and serve if the commit cannot have changed them."""
    said = SILENCE
    for at in beat.told:
        event, after = play.events[at], play.states[at + 1]
        more: Told
        if type(event) is e.ShoeRetired:
            # The usual line gives a verdict on the shoe, which is worth nothing from the server that dealt it.
            more = (tr("Shoe {shoe} is retired, and its secret revealed.", shoe=event.shoe),), {}
        else:
            more = told(play.states[at], event, after, names if play.only_play else seat_names(after))
        said = more if said is SILENCE else together(said, more)
    return said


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
        events, states = [], [state]
        for event in commit.events:
            if event is played.dealt or (state.phase == "playing" and _concerns_those_shown(state, event)):
                events.append(event)
                states.append(state := apply(state, event, commit.at))
        for scene in teller.scenes(play_of(events, states)) if events else ():
            view = replace(scene.view, shoe_used=None, clock=None, hosting=None)
            yield replace(scene, view=view, own_lines={}, prompts={}, rules=None, controls=None, seq=commit.seq)


def _concerns_those_shown(state: State, event: e.Event) -> bool:
    number = getattr(event, "seat", None)
    return number is None or isinstance(event, e.Joined) or any(seat.seat == number for seat in state.seats)
