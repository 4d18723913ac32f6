import json
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol import PRESETS, BadInput, Rules
from blackjack_protocol.cards import Card, show_card
from blackjack_protocol.game.strategy import ROWS, Row, column_of
from blackjack_protocol.rules import preset_name
from blackjack_protocol.text import lazy_tr, listed, sentences, show_number, tr, trn
from blackjack_protocol.typed.hands import Total, parse_hand, parse_up_card
from blackjack_protocol.view.marks import Verdict, move_label, show_row
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.rules import show_preset
from blackjack_protocol.view.wording import show_hand

from ...coach.coach import hint
from ..options import RulesOption
from ..rules_file import chosen_rules

PANEL = "Learn"
TRANSLATED = True

# The totals that the chart has no row for, and the one hand of two cards or the like that makes each.
_ONLY_HAND = {("hard", 4): "2 2", ("soft", 12): "A A", ("hard", 21): "T 9 2", ("soft", 21): "A 4 6"}


def command(
    cards: Annotated[
        list[str], Argument(metavar="CARDS...", help="Your hand, such as: A 7, A7, K♠ 10h, soft 18, or 16 vs 10.")
    ],
    dealer: Annotated[str | None, Option(metavar="CARD", help="The dealer's up card, unless it follows 'vs'.")] = None,
    seen: Annotated[
        list[str] | None, Option(metavar="CARDS", help='Other cards gone from the shoe, such as "5 5 K" or 5,5,K.')
    ] = None,
    rules: RulesOption = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the best move for a hand, and what each move is worth."""
    hand, against = parse_hand(" ".join(cards))
    up = against if dealer is None else parse_up_card(dealer)
    if up is None:
        raise BadInput(lazy_tr("Say what the dealer shows, as in: blackjack advise A 7 vs 9. Or give --dealer 9."))
    if against not in (None, up):
        raise BadInput(lazy_tr("The dealer's card is given twice. Use 'vs' or --dealer."))
    if not isinstance(hand, Total):
        _for_cards(hand, up, chosen_rules(rules), seen or [], as_json=as_json)
    elif seen:
        raise BadInput(lazy_tr("The chart answers for a total, and knows no cards seen. Give the cards, as in 10 6."))
    else:
        _for_total(hand, up, chosen_rules(rules), as_json=as_json)


def _for_cards(hand: tuple[Card, ...], up: Card, rules: Rules, seen: list[str], *, as_json: bool) -> None:
    from blackjack_server.advisor import advise
    from blackjack_server.advisor.position import typed_position

    position = typed_position(hand, up, rules, seen=seen)
    verdict = advise(position)
    insurance = advise(position, insurance=True) if position.insurable else None
    early = advise(position, early=True) if position.early else None
    if as_json:
        offers = {"early_surrender": early, "insurance": insurance}
        print(json.dumps(verdict._asdict() | {name: offer._asdict() for name, offer in offers.items() if offer}))
        return
    unseen = trn("{count} card unseen", "{count} cards unseen", round(sum(position.unseen)))
    print(_heading(show_hand(position.cards), up, rules, unseen))
    if early:
        print(sentences(tr("Before the peek: {move}.", move=move_label(early, early.best)), early.reason))
        print(tr("If you play on:"))
    if insurance:
        move, value = MOVES[insurance.best].label, show_number(insurance.ev["insure"], 3, signed=True)
        print(sentences(tr("First, insurance: {move} ({value} if taken).", move=move, value=value), insurance.reason))
    print(*hint(verdict), sep="\n")


def _for_total(total: Total, up: Card, rules: Rules, *, as_json: bool) -> None:
    from blackjack_server.advisor import expected_values
    from blackjack_server.advisor.advice import best_of
    from blackjack_server.advisor.chart import hits_from, row_values
    from blackjack_server.advisor.position import first_rules

    row = Row("soft" if total.soft else "hard", total.points)
    played = first_rules(rules, up)
    if only := _ONLY_HAND.get(row):
        ev = expected_values(only, up, played)
        ev.pop("split", None)
    else:
        ev = row_values(rules, row, column_of(up), lambda cards: expected_values(cards, column_of(up), played))
    best = best_of(ev)
    reason = tr("This is the chart's answer for any such total. Give the cards for an exact one.")
    if best not in ("hit", "stand"):
        move, instead = MOVES[best].label, MOVES["hit" if ev["hit"] > ev["stand"] else "stand"].label
        reason = sentences(tr("If {move} is not open, {instead}.", move=move, instead=instead), reason)
    if row in ROWS and ev["stand"] >= ev["hit"] and (cards := hits_from(rules, row, up)):
        hit = trn(
            "With {count} card or more, hit for a Charlie.", "With {count} cards or more, hit for a Charlie.", cards
        )
        reason = sentences(hit, reason)
    verdict = Verdict(best, ev, reason)
    if as_json:
        print(json.dumps(verdict._asdict()))
        return
    print(_heading(show_row(row), up, rules, tr("by the chart")), *hint(verdict), sep="\n")


def _heading(hand: str, up: Card, rules: Rules, basis: str) -> str:
    named = tr("{preset} rules", preset=show_preset(rules)) if preset_name(rules) in PRESETS else tr("custom rules")
    basis = listed([named, basis])
    return tr("{hand} against the dealer's {card} ({basis}).", hand=hand, card=show_card(up), basis=basis)
