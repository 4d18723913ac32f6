"""A whole table on a screen: the scene, and all that stands around the cards."""

from ..game.depth import shoe_used
from ..game.state import State
from ..wire.scenes import Clock, ShownHand, View
from .banner import banners_of
from .closing import closing_of
from .hosting import hosting_of
from .scene import scene_of


def view_of(state: State) -> View:
    rules, scene = state.rules, scene_of(state)
    dealer = "HITS SOFT 17" if rules.dealer_hits_soft_17 else "STANDS ON ALL 17s"
    motto = f"BLACKJACK PAYS {rules.blackjack_pays}  ♦  DEALER {dealer}"
    used = shoe_used(state) if rules.penetration else None
    closing = closing_of(state.ended) if state.ended else None
    return View(
        scene, _caption(scene.dealer), banners_of(state), motto, used, _clock(state), hosting_of(state), closing
    )


def _caption(dealer: ShownHand | None) -> str:
    if dealer is None or not dealer.cards:
        return ""
    if sum(card is not None for card in dealer.cards) == 1:
        return f"shows {'ace' if dealer.soft else dealer.points}"
    return {"natural": "Blackjack", "bust": f"{dealer.points} bust"}.get(dealer.status, dealer.total)


def _clock(state: State) -> Clock | None:
    if state.deadline is None:
        return None
    if state.turn:
        return Clock("move", state.deadline, state.rules.turn_seconds)
    return Clock("deal", state.deadline, state.rules.bet_seconds)
