"""Why a move is best, in one line. Each sentence states only what the figures show."""

from blackjack_protocol.cards import is_natural, show_card
from blackjack_protocol.events import Move
from blackjack_protocol.view.wording import show_total

from .spot import Spot
from .values import Analysis, ten_share


def reason(spot: Spot, analysis: Analysis, best: Move) -> str:
    ev, wins, busts = analysis.ev, _percent(analysis.stand_wins), _percent(analysis.hit_busts)
    if len(ev) == 1:
        if spot.hands == 1 and is_natural(spot.cards):
            return f"That is a blackjack: it pays {spot.rules.blackjack_pays}, and there is nothing to decide."
        return f"This hand takes no more cards, and it wins {wins} of the time."
    otherwise = max(value for move, value in ev.items() if move != best)
    if staked := _lost_to_no_peek(analysis, best):
        natural = _percent(analysis.dealer_natural)
        return (
            f"The dealer has not peeked, and {natural} of the time has a blackjack that would take your {staked} too."
        )
    match best:
        case "stand" if "hit" not in ev:
            return f"These aces take no card unless you split, and splitting would {_yields(otherwise)}."
        case "stand" if not analysis.hit_busts:
            return f"Standing wins {wins} of the time, and drawing would not improve on that."
        case "stand" if analysis.stand_wins > analysis.dealer_busts + 1e-9:
            return f"Standing wins {wins} of the time, and another card busts you {busts} of the time."
        case "stand":
            dealer = _percent(analysis.dealer_busts)
            return f"Another card busts you {busts} of the time; wait, and the dealer busts {dealer} of the time."
        case "hit" if not analysis.hit_busts:
            return f"The next card cannot bust you, and standing wins {wins} of the time."
        case "hit":
            return f"Standing wins {wins} of the time, so the {busts} risk of busting is worth taking."
        case "double":
            lead = _percent(ev["double"] / 2)
            return f"With just one more card, wins outnumber losses by {lead} of hands, which is worth a second bet."
        case "split":
            first = "an ace" if spot.cards[0][0] == "A" else show_card(spot.cards[0][0])
            together = show_total(spot.cards)
            return f"Two hands from {first} {_yields(ev['split'])}; as {together}, at best you {_yields(otherwise)}."
        case "surrender":
            return f"Even at best, playing on would {_yields(otherwise)}; surrender loses exactly 50%."
        case "insure" | "decline":
            return insurance_reason(spot, best)


def _lost_to_no_peek(analysis: Analysis, best: Move) -> Move | None:
    """The double or split that would be right if a dealer's natural took only the first stake."""
    ev = analysis.ev
    staked = max((move for move in ev if move in ("double", "split")), key=ev.__getitem__, default=None)
    if staked and best in ("hit", "stand") and ev[staked] <= ev[best] < ev[staked] + analysis.dealer_natural:
        return staked
    return None


def insurance_reason(spot: Spot, best: Move) -> str:
    tens = f"{ten_share(spot):.1%} of the unseen cards are tens"
    if best == "insure":
        return f"{tens}, more than the one in three that insurance needs."
    if 3 * spot.unseen[9] > sum(spot.unseen):
        return f"{tens}, but the price would leave you short of money to play this hand at its best."
    return f"{tens}, and insurance needs more than one in three."


def _yields(value: float) -> str:
    return f"{'gain' if value >= 0 else 'lose'} {abs(value):.1%} of the bet"


def _percent(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-9 < chance < 0.01:
        return "under 1%"
    return "over 99%" if 0.99 < chance < 1 - 1e-9 else f"{abs(chance):.0%}"
