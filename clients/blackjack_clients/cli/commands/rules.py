import json
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import asdict
from typer import Argument, Option

from blackjack_protocol import Rules
from blackjack_protocol.rules import AMOUNTS, FLAGS, values_of
from blackjack_protocol.text import lazy_tr, lazy_trc, show_money, show_percent, tr
from blackjack_protocol.view.rules import describe_rules, show_preset

from ..rules_file import chosen_rules

_GIVEN = 'A file, a preset, pairs such as "vegas decks=2", or shorthand such as "6D S17 DAS LS".'
PANEL = "Learn"

_REMARKS = {
    "seats": lazy_tr("at most 7; leave it out for as many as the shoe can serve"),
    "penetration": lazy_tr("percent dealt before a new shoe, up to 85; 0 shuffles every round"),
    "dealer_always_plays": lazy_tr("draws even with no hand left to beat"),
    "blackjack_always_wins": lazy_tr("even against the dealer's"),
    "max_hands": lazy_tr("1 to 4; 2 allows one split"),
    "surrender": lazy_trc("kind of surrender", "late"),
    "bet_choices": lazy_tr('the only bets allowed, such as ["$5", "$25"]'),
    "charlie": lazy_tr("5 to 7: so many cards without a bust win"),
    "peek": lazy_tr("false: a dealer blackjack takes doubles and splits too"),
}


def command(
    words: Annotated[list[str] | None, Argument(metavar="[RULES]", help=_GIVEN)] = None,
    toml: Annotated[bool, Option("--toml", help="Print a file to edit and give to --rules.")] = False,
) -> None:
    """Print a table's rules in words, with their house edge."""
    chosen = chosen_rules(" ".join(words) if words else None)
    if toml:
        print(*_as_file(chosen), sep="\n")
        return
    from blackjack_server.advisor.chart import house_edge

    print(
        tr("Rules: {preset}.", preset=show_preset(chosen)), *(f"  {line}" for line in describe_rules(chosen)), sep="\n"
    )
    if (edge := house_edge(chosen)) >= 0:
        print(tr("House edge with best play from a full shoe: {edge}.", edge=show_percent(edge, 3)))
    else:
        print(tr("Player's edge with best play from a full shoe: {edge}.", edge=show_percent(-edge, 3)))


def _as_file(rules: Rules) -> Iterator[str]:
    yield "# " + tr("Change what you like, then: blackjack play --rules THIS-FILE")
    for name, value in asdict(rules).items():
        if name in AMOUNTS:
            value = show_money(value)
        elif name == "bet_choices":
            value = [show_money(choice) for choice in value or ()]
        line = f"{name} = {json.dumps(value)}" if value is not None else f"# {name} = 5"
        remark = _REMARKS.get(name) or ("" if name in (*FLAGS, *AMOUNTS) else values_of(name))
        yield f"{line:<31} # {remark}" if remark else line
