"""What a page asks so that it need hold no rules, no parser and no wording of its own. None of it reads the store."""

from blackjack_protocol import PRESETS, BadInput, Refusal, State
from blackjack_protocol.text import lazy_tr, lazy_trn
from blackjack_protocol.typed.bets import parse_stake
from blackjack_protocol.typed.rules import TypedRules, parse_rules
from blackjack_protocol.view.scenes import shown_rules
from blackjack_protocol.wire import replies, requests


def read_rules(request: requests.ReadRules) -> replies.RuleSets:
    if len(request.text or "") > (most := requests.MOST_TYPED_RULES):
        limit = lazy_trn("Typed rules may have {count} character.", "Typed rules may have {count} characters.", most)
        raise Refusal("bad_rules", limit, lazy_tr("Name a preset, and only what differs."))
    try:
        found = (
            [TypedRules(rules, ()) for rules in PRESETS.values()]
            if request.text is None
            else [parse_rules(request.text)]
        )
    except BadInput as error:
        raise Refusal("bad_rules", *error.words) from None
    sets = [replies.RuleSet(rules, shown_rules(rules), tuple(map(str, notes))) for rules, notes in found]
    return replies.RuleSets(request.id, tuple(sets))


def read_bet(request: requests.ReadBet, state: State, player: str) -> replies.Amount:
    seat = state.seat_of(player)
    if seat is None:
        raise Refusal("not_seated", lazy_tr("You have no seat at this table. Join it first."))
    try:
        return replies.Amount(request.id, request.table, *parse_stake(request.text, state.rules, seat.funds))
    except BadInput as error:
        raise Refusal("bad_bet", *error.words) from None


def qr_code(request: requests.Qr) -> replies.QrCode:
    import segno

    if len(request.text.encode()) > requests.MOST_QR_BYTES:
        raise Refusal("bad_request", f"A QR code may hold {requests.MOST_QR_BYTES} bytes. Send a shorter text.")
    # Choosing the best of the eight masks takes five times as long, and any of them scans.
    code = segno.make_qr(request.text, error="l", mask=4, encoding="utf-8")
    return replies.QrCode(request.id, tuple("".join(map(str, row)) for row in code.matrix))
