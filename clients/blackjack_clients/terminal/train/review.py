"""A review as lines of text."""

import textwrap
from collections.abc import Iterator

from blackjack_protocol.text import show_money
from blackjack_protocol.view.wording import plural
from blackjack_protocol.wire.review import Report

from .plot import plot_rows


def review_lines(report: Report, top: int, width: int, *, unicode: bool = True) -> Iterator[str]:
    def wrapped(text: str, indent: str = "") -> list[str]:
        return textwrap.wrap(text, width, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False)

    yield f"{report.name}: accuracy {report.accuracy:g} out of 100."
    yield from wrapped(report.verdict)
    yield from ("", *plot_rows(report.plot, width, unicode=unicode), "")
    parts = [(part.label, show_money(part.cents, signed=True), part.words) for part in report.parts]
    parts.append(("Result", show_money(report.net, signed=True), ""))
    labels, amounts = (max(len(part[column]) for part in parts) for column in (0, 1))
    for label, amount, words in parts:
        yield f"{label:<{labels}}  {amount:>{amounts}}  {words}".rstrip()
    if report.habits:
        yield from ("", "Mistakes, the costliest first")
    for habit in report.habits[:top]:
        rounds = [str(number) for number in dict.fromkeys(instance.round for instance in habit.instances)]
        more = " and others" if habit.times > len(habit.instances) else ""
        yield from ("", *wrapped(f"{habit.situation}. {habit.words}"), *wrapped(habit.reason, "  "))
        yield from wrapped(f"Round{'s' * (len(rounds) > 1)} {', '.join(rounds)}{more}.", "  ")
    if rest := report.habits[top:]:
        cost = show_money(round(sum(habit.avoidable for habit in rest)))
        yield from ("", f"And {plural(len(rest), 'more situation')}, for {cost}. --top {len(report.habits)} lists all.")
