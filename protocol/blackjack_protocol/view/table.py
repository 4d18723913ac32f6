"""A whole table on a screen: the scene, and all that stands around the cards."""

from typing import Literal

from msgspec import Struct

from ..depth import shoe_used
from ..state import State
from .banner import Banner, banners_of
from .closing import Closing, closing_of
from .hosting import Hosting, hosting_of
from .scene import Scene, ShownHand, scene_of


class Clock(Struct, frozen=True, gc=False):
    """`seconds` is its whole length."""

    until: Literal["move", "deal"]
    deadline: int
    seconds: int

    def seconds_left(self, now: int) -> int:
        return max(-((now - self.deadline) // 1000), 0)


class View(Struct, frozen=True, gc=False):
    """It is the same for every viewer, so it can be encoded once for all.

    `shoe_used` runs from 0 to 1 at the shuffle, and is null where each round has a fresh shoe. `closing` is there
    from the end of a night to the next deal.
    """

    scene: Scene
    dealer_caption: str
    banners: tuple[Banner, ...]
    motto: str
    shoe_used: float | None
    clock: Clock | None
    hosting: Hosting | None = None
    closing: Closing | None = None

    def banner_for(self, me: str | None) -> Banner:
        return next(banner for banner in self.banners if banner.player in (me, None))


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
