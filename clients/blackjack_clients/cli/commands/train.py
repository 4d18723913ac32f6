import asyncio
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import BadInput
from blackjack_protocol.game.counting import system_named
from blackjack_protocol.view.rules import describe_rules
from blackjack_protocol.wire.drills import Kind, Skill

from ...coach.progress_file import ProgressFile
from ...terminal.train.sitting import SPEEDS, Sitting
from ...terminal.tty import full_screen_possible
from ..options import PlainOption, RulesOption, SystemOption
from ..rules_file import chosen_rules

PANEL = "Learn"
TRANSLATED = True


def command(
    drill: Annotated[
        Kind, Argument(case_sensitive=False, help="The chart, a counter's skills, or the plays that the count changes.")
    ] = "strategy",
    rules: RulesOption = None,
    system: SystemOption = "hi-lo",
    skill: Annotated[
        Skill | None, Option(case_sensitive=False, help="In the count drill, practise this alone. By default, a mix.")
    ] = None,
    speed: Annotated[float, Option(metavar="N", help="Cards a second, for the running count.")] = 1,
    plain: PlainOption = False,
    seed: Annotated[int | None, Option(metavar="S", help="With the same progress, ask the same questions.")] = None,
    progress: Annotated[bool, Option("--progress", help="Show what you know, and your trend over days.")] = False,
) -> None:
    """Drill the chart, counting or index plays. What you miss, here or at a table, comes back.

    Without --rules, it keeps to those that you last drilled or made a mistake under.
    """
    from blackjack_server.teaching.drills.course import Course

    if skill and drill != "count":
        raise BadInput("--skill belongs to the count drill. Run: blackjack train count --skill " + skill)
    if not SPEEDS[0] <= speed <= SPEEDS[-1]:
        raise BadInput(f"--speed is cards a second, from {SPEEDS[0]:g} to {SPEEDS[-1]:g}.")
    file = ProgressFile()
    chosen = file.rules() if rules is None else chosen_rules(rules)
    if rules is not None and not progress:
        file.learn(chosen)
    course = Course(drill, chosen, system_named(system), skill)
    sitting = Sitting(course, seed, speed, file)
    if progress or plain or not full_screen_possible():
        from ...terminal.train.plain import print_mastery, train_plain

        if progress:
            print_mastery(sitting)
        else:
            asyncio.run(train_plain(sitting, describe_rules(chosen).of_play))
        return
    from ...terminal.train.screen import DrillApp

    app = DrillApp(sitting, sitting.ask())
    error = asyncio.run(app.run_to_end())
    for words in (*app.notices, *sitting.summary()):
        print(words)
    if error:
        raise error
