import json
from typing import Annotated

from typer import Argument, Option

from blackjack_protocol.cards import parse_card, show_card
from blackjack_protocol.wording import plural, preset_name, show_hand

from ...coach import hint
from ..options import RulesOption
from ..rules_file import chosen_rules

PANEL = "Learn"


def command(
    cards: Annotated[list[str], Argument(metavar="CARDS...", help="Your hand, such as: A 7, a,7 or K♠ 10h.")],
    dealer: Annotated[str, Option(metavar="CARD", help="The dealer's up card.")],
    seen: Annotated[
        list[str] | None, Option(metavar="CARDS", help='Other cards gone from the shoe, such as "5 5 K" or 5,5,K.')
    ] = None,
    rules: RulesOption = None,
    as_json: Annotated[bool, Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show the best move for a hand, and what each move is worth."""
    from blackjack_server.advisor import advise
    from blackjack_server.advisor.spot import typed_spot

    spot = typed_spot(cards, dealer, chosen_rules(rules), seen=seen or ())
    verdict = advise(spot)
    insurance = advise(spot, insurance=True) if spot.insurable else None
    if as_json:
        print(json.dumps(verdict._asdict() | ({"insurance": insurance._asdict()} if insurance else {})))
        return
    shoe = f"{preset_name(spot.rules)} rules, {plural(sum(spot.unseen), 'card')} unseen"
    print(f"{show_hand(spot.cards)} against the dealer's {show_card(parse_card(dealer))} ({shoe}).")
    if insurance:
        print(f"First, insurance: {insurance.best} ({insurance.ev['insure']:+.3f} if taken). {insurance.reason}")
    print(*hint(verdict), sep="\n")
