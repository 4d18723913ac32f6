"""Checking a log against the rules, in one pass and with no help from the server."""

import contextlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec

from blackjack_protocol import Commit
from blackjack_protocol.errors import quoted
from blackjack_protocol.events import ShoeRetired
from blackjack_protocol.rules import RULE_NAMES
from blackjack_protocol.text.names import printable
from blackjack_protocol.view.wording import plural

from ..read.commits import UPGRADE, read_commits
from ..read.lines import Damage
from .mismatch import Mismatch, Where
from .referee import Referee


@dataclass(frozen=True, kw_only=True)
class Verified:
    """What was checked in a sound log. As text, it is the report that `blackjack verify` prints."""

    table: str
    practice: bool
    commits: int
    rounds: int
    retired_shoes: int
    checked_cards: int
    unasked_shoes: int
    """Retired shoes that neither the rules nor a player called for."""
    unchecked_rounds: int
    """Rounds of the open shoe, whose cards cannot be checked until its secret is revealed."""
    host_acts: int = 0
    operator_acts: int = 0
    """Those of the `host_acts` that were made from the store, and not by a player."""

    def __str__(self) -> str:
        lines = [
            f"OK: table {printable(self.table)}, {plural(self.commits, 'commit')}, {plural(self.rounds, 'round')}.",
            "The sequence is whole, and every move, dealer's draw, payout and balance follows the rules.",
        ]
        if self.retired_shoes:
            cards, shoes = plural(self.checked_cards, "card"), plural(self.retired_shoes, "retired shoe")
            lines.append(f"All {cards} of {shoes} follow from the commitments and the players' entropy.")
        if self.unchecked_rounds:
            lines.append(
                f"The cards of {plural(self.unchecked_rounds, 'round')} in the open shoe cannot be checked yet. "
                "To open them, ask for a reshuffle from a seat: that retires the shoe and reveals its secret. "
                "Then verify the table again."
            )
        else:
            lines.append("The open shoe has dealt 0 rounds, so no card is waiting for a reshuffle to be checked.")
        if self.unasked_shoes:
            lines.append(
                f"The server retired {plural(self.unasked_shoes, 'shoe')} early and unasked. "
                "It should do that only after a restore, or when its store may have lost commits."
            )
        if self.host_acts:
            operator = f", {self.operator_acts:,} of them by the store's operator" if self.operator_acts else ""
            lines.append(f"Each act of a host was theirs to make: {self.host_acts:,} in all{operator}.")
        if self.practice:
            lines.append("This is a practice table: whoever opened it chose its cards or its seed.")
        return "\n".join(lines)


def verify(lines: Iterable[bytes]) -> Verified:
    """Check the JSON of a table's commits, from its first. Raises `Mismatch`, or `Damage` if it cannot be read."""
    referee, read = Referee(), read_commits(lines)
    for number, line, commit in read:
        if commit.seq == 1:
            _refuse_unknown_rules(number, line)
        try:
            referee.take(commit)
        except Mismatch as mismatch:
            mismatch.seq = mismatch.seq or commit.seq
            mismatch.where = mismatch.where or Where(referee.state, max(referee.state.round, 1))
            rest = itertools.chain([commit], (later for _, _, later in read))
            card = _wrong_card(referee, rest) or referee.shoes.extra_card(referee.state)
            raise (card if card and card.seq <= mismatch.seq else mismatch) from None
    state, shoes = referee.state, referee.shoes
    if extra := shoes.extra_card(state):
        raise extra
    return Verified(
        table=commit.table,
        practice=state.practice,
        commits=commit.seq,
        rounds=state.round,
        retired_shoes=shoes.retired,
        checked_cards=shoes.cards,
        unasked_shoes=shoes.unasked,
        unchecked_rounds=shoes.rounds,
        host_acts=referee.hosts.acts,
        operator_acts=referee.hosts.operator_acts,
    )


def _refuse_unknown_rules(number: int, line: bytes) -> None:
    """A rule that is not known here could make an honest table look crooked."""
    for rule in msgspec.json.decode(msgspec.json.decode(line, type=_Opening).events[0], type=_Opened).rules:
        if rule not in RULE_NAMES:
            raise Damage(number, f"This table has the rule {quoted(rule)}, from a newer format. {UPGRADE}")


class _Opened(msgspec.Struct):
    rules: dict[str, msgspec.Raw]


class _Opening(msgspec.Struct):
    events: list[msgspec.Raw]


def _wrong_card(referee: Referee, rest: Iterable[Commit]) -> Mismatch | None:
    """A false card often shows first as a wrong total, commits later. The shoe's secret finds the card itself."""
    with contextlib.suppress(Damage, Mismatch):
        for commit in rest:
            for event in commit.events:
                if isinstance(event, ShoeRetired) and event.shoe >= referee.state.shoe.number:
                    return referee.shoes.wrong_card(referee.state, event)
    return None
