import io
import shutil
import sys
from collections.abc import Sequence
from itertools import chain
from typing import Annotated

import msgspec
from typer import Argument, Option

from blackjack_protocol import BadInput, Rules
from blackjack_protocol.errors import did_you_mean, quoted
from blackjack_protocol.game.counting import System, system_named
from blackjack_protocol.game.round import Round, rounds_of
from blackjack_protocol.text import all_of, lazy_tr, listed, tr, trn
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.lessons import Report, Reviewed, Standard

from ...coach.progress_file import ProgressFile
from ...machine.text import shows_unicode
from ...replay.read.lines import Damage, UntilError
from ...replay.read.spans import within
from ...replay.read.steps import steps
from ...replay.report.players import is_player
from ..options import DataOption, RedisOption, ServerOption, SystemOption, chosen_name
from ..progress import Bar
from ..source import NightOption, RoundsOption, reading
from ..study import StandardOption

PANEL = "Learn"
TRANSLATED = True

_MOST_NAMED = 8
_ROUNDS_A_TICK = 100


def command(
    source: Annotated[
        str | None,
        Argument(
            metavar="[SOURCE]", help="A table, an invite or a saved log. By default, the last table that you played."
        ),
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="A name, or the start of an id. By default you, or the only player.")
    ] = None,
    standard: StandardOption = "chart",
    system: SystemOption = "hi-lo",
    night: NightOption = None,
    span: RoundsOption = None,
    top: Annotated[int, Option(min=1, metavar="N", help="How many situations to list.")] = 5,
    drill: Annotated[bool, Option("--drill", help="Add the mistakes to your drills in 'blackjack train'.")] = False,
    json: Annotated[bool, Option("--json", help="Print one JSON object, with money in cents.")] = False,
    server: ServerOption = None,
    redis: RedisOption = None,
    data: DataOption = None,
) -> None:
    """Review a player's game: accuracy, skill against luck, and the mistakes that keep coming back."""
    from ...terminal.train.review import review_lines

    counted, file = system_named(system), ProgressFile()
    if source is None:
        if (last := file.read().played) is None:
            raise BadInput(lazy_tr("You have played at no table yet. Play first, or give a table or a saved log."))
        source, player, server = last.source, player or last.player, None
    with (
        reading(source, server, redis, data) as log,
        UntilError(within(steps(log.lines), night, span), Damage) as sound,
    ):
        # A host can change no rule that bears on a hand, so the first step's hold for all.
        first = next(rest := iter(sound), None)
        rules, seen = (first.after.rules, first.before.shoe.seen) if first else (Rules(), ())
        rounds = list(rounds_of((step.commit for step in chain(filter(None, [first]), rest)), seen))
        log.bar.hide()
        if sound.error and not rounds:
            return
        report = _report(rounds, rules, _chosen(rounds, player, own=drill), standard, counted)
        if drill:
            file.learn(rules, (habit.slip for habit in report.habits if habit.slip))
            sys.stderr.writelines(f"{notice}\n" for notice in file.notices)
        if json:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8")
            print(msgspec.json.encode(report).decode())
            return
        width = min(max(shutil.get_terminal_size().columns, 40), 100)
        print(*review_lines(report, top, width, unicode=shows_unicode(sys.stdout)), sep="\n")
        if report.habits:
            print("", tr("To see a round again, use 'blackjack replay' with --round."), sep="\n")
            train = "blackjack train"
            if drill:
                print(tr("They are in your drills: '{command}'.", command=train))
            else:
                print(tr("To drill these, add --drill, then run '{command}'.", command=train))


def _report(rounds: Sequence[Round], rules: Rules, who: Reviewed, standard: Standard, system: System) -> Report:
    from blackjack_server.teaching.review import Reviewer

    reviewer, bar = Reviewer(rules, who, standard, system), Bar("rounds")
    try:
        for done in range(0, len(rounds), _ROUNDS_A_TICK):
            if done:
                bar.show(done, done / len(rounds))
            reviewer.add(rounds[done : done + _ROUNDS_A_TICK])
    finally:
        bar.hide()
    return reviewer.report()


def _chosen(rounds: Sequence[Round], wanted: str | None, *, own: bool) -> Reviewed:
    """A lone player is taken unasked, unless the mistakes are to become the learner's `own`."""
    from blackjack_server.teaching.review import players_of

    players, name = players_of(rounds), wanted or chosen_name(None)
    if not players:
        raise BadInput(lazy_tr("No round has been finished here, so there is nothing to review. Play one first."))
    ids = {hand.player for played in rounds for hand in played.dealt.hands if is_player(hand, name)}
    found = [one for one in players if one.player in ids or (len(players) == 1 and not wanted and not own)]
    if len(found) == 1:
        return found[0]
    if found:
        each = [trn("{id} ({count} round)", "{id} ({count} rounds)", one.rounds, id=one.player[:6]) for one in found]
        problem = lazy_tr("Several players are called {name}.", name=quoted(name))
        raise BadInput(problem, lazy_tr("Give --player and an id: {ids}.", ids=_first(each)))
    names = [one.name for one in players]
    others = lazy_tr("These have played here: {names}.", names=_first(names))
    if not wanted:
        none = lazy_tr("You have no rounds here yet.")
        raise BadInput(none, lazy_tr("Say whose game to review, with --player NAME."), others)
    near = did_you_mean(wanted, [name.casefold() for name in names])
    raise BadInput(lazy_tr("Nobody called {name} finished a round here.", name=quoted(wanted)), near, others)


def _first(names: Sequence[str]) -> str:
    return printable(all_of([*names[:_MOST_NAMED], tr("others")]) if names[_MOST_NAMED:] else listed(names))
