"""What a page asks so that it need hold no rules, no parser and no wording of its own. None of it reads the store."""

from blackjack_protocol import PRESETS, BadInput, Refusal, State, replies, requests
from blackjack_protocol.money import parse_money
from blackjack_protocol.rules import make_rules
from blackjack_protocol.view.scenes import shown_rules


def read_rules(request: requests.ReadRules) -> replies.RuleSets:
    try:
        found = [make_rules(request.text)] if request.text else list(PRESETS.values())
    except (BadInput, Refusal) as error:
        raise Refusal("bad_rules", str(error)) from None
    return replies.RuleSets(request.id, tuple(replies.RuleSet(rules, shown_rules(rules)) for rules in found))


def read_bet(request: requests.ReadBet, state: State, player: str) -> replies.Amount:
    seat = state.seat_of(player)
    if seat is None:
        raise Refusal("not_seated", "Take a seat at this table first.")
    try:
        return replies.Amount(request.id, request.table, parse_money(request.text))
    except BadInput as error:
        raise Refusal("bad_bet", str(error)) from None


def qr_code(request: requests.Qr) -> replies.QrCode:
    import segno

    # Choosing the best of the eight masks takes five times as long, and any of them scans.
    code = segno.make_qr(request.text, error="l", mask=4)
    return replies.QrCode(request.id, tuple("".join(map(str, row)) for row in code.matrix))
