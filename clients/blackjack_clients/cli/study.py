"""The options that say what a player is learning."""

import shlex
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from typer import Option

from blackjack_protocol import Rules, State
from blackjack_protocol.cards import Card
from blackjack_protocol.game.counting import System, system_named
from blackjack_protocol.wire.lessons import Lesson, Standard

from ..coach.coach import Study
from ..coach.table_count import TableCount
from ..library.client import Client
from ..library.tokens import LOCAL
from ..terminal.tty import on_a_terminal
from .servers import Server

StandardOption = Annotated[
    Standard,
    Option(case_sensitive=False, help="What a mistake is measured against: the chart, its index plays, or exact play."),
]
CountOption = Annotated[
    str | None,
    Option(metavar="SYSTEM", help="Show the count and your edge, in a system such as hi-lo, ko, zen or omega-2."),
]
AskCountOption = Annotated[bool, Option("--ask-count", help="Hide the count, and ask you for it now and then.")]


def chosen_study(standard: Standard, count: str | None, ask: bool) -> Study:
    system = system_named("hi-lo" if count is None else count)
    counting = TableCount(system, _round_value, asking=ask) if count is not None or ask else None
    return Study(standard, system.name, counting, lesson=partial(_lesson, standard, system))


def offering_review(study: Study, client: Client, server: Server) -> Study:
    def source(table: str) -> str:
        return table if server.key == LOCAL else client.invite(table)

    def command(table: str) -> str:
        # A terminal may spell other letters out, and the name would then be nobody's.
        player = client.name if client.name.isascii() else client.player[:8]
        return shlex.join(["blackjack", "review", source(table), "--player", player])

    return study._replace(review=command if on_a_terminal() else None, source=source)


def _lesson(standard: Standard, system: System, state: State) -> Lesson:
    from blackjack_server.advisor import advise_turn
    from blackjack_server.teaching.lessons import lesson_of

    return lesson_of(state, advise_turn(state), standard, system)


def _round_value(rules: Rules, seen: Sequence[Card]) -> float:
    from blackjack_server.advisor.rounds import round_value  # NumPy loads only now, and on another thread.

    return round_value(rules, seen)
