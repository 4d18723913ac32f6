"""Events told as sentences, for the line client, feeds and hand histories."""

from collections.abc import Callable, Iterator

from .. import events as e
from ..cards import is_natural, show_card
from ..game.folding import transitions
from ..game.payouts import at_stake, side_wagers
from ..game.people import name_of, seat_name
from ..game.shuffle import shoe_was_fair
from ..game.state import Seat, State
from ..text import lazy_tr, listed, sentences, show_money, tr, trn
from .closing import closing_of
from .hosting import countdown_news, tell_act
from .moves import MOVES
from .side_bets import SIDE_BETS
from .wording import show_charlie, show_hand, show_net, show_outcome, show_side_outcome, show_total

_YOU_AND_THEY = {
    "return": (lazy_tr("You are back in the game."), lazy_tr("{name} is back in the game.")),
    "join": (lazy_tr("You take seat {seat} with {amount}."), lazy_tr("{name} takes seat {seat} with {amount}.")),
    "sit out": (lazy_tr("You sit out: no bet in time."), lazy_tr("{name} sits out: no bet in time.")),
    "leave soon": (lazy_tr("You leave after this round."), lazy_tr("{name} leaves after this round.")),
    "idle": (
        lazy_tr("You lose seat {seat} after a long time idle."),
        lazy_tr("{name} loses seat {seat} after a long time idle."),
    ),
    "leave": (lazy_tr("You leave with {amount}."), lazy_tr("{name} leaves with {amount}.")),
    "rebuy": (lazy_tr("You rebuy for {amount}."), lazy_tr("{name} rebuys for {amount}.")),
    "reshuffle": (lazy_tr("You ask for a new shoe."), lazy_tr("{name} asks for a new shoe.")),
    "bet": (lazy_tr("You bet {amount}."), lazy_tr("{name} bets {amount}.")),
    "have": (lazy_tr("You have {hand}."), lazy_tr("{name} has {hand}.")),
    "hit": (lazy_tr("You hit: {hand}."), lazy_tr("{name} hits: {hand}.")),
    "double": (lazy_tr("You double to {amount}: {hand}."), lazy_tr("{name} doubles to {amount}: {hand}.")),
    "stand": (lazy_tr("You stand: {hand}."), lazy_tr("{name} stands: {hand}.")),
    "stand late": (lazy_tr("Time ran out, so you stood: {hand}."), lazy_tr("{name} stands (out of time): {hand}.")),
    "split": (lazy_tr("You split: {hand}; {other}."), lazy_tr("{name} splits: {hand}; {other}.")),
    "surrender": (lazy_tr("You surrender."), lazy_tr("{name} surrenders.")),
    "insure": (lazy_tr("You insure for {amount}."), lazy_tr("{name} insures for {amount}.")),
    "decline": (lazy_tr("You decline insurance."), lazy_tr("{name} declines insurance.")),
    "decline late": (
        lazy_tr("You decline insurance (out of time)."),
        lazy_tr("{name} declines insurance (out of time)."),
    ),
    "play on": (lazy_tr("You play on."), lazy_tr("{name} plays on.")),
    "play on late": (lazy_tr("You play on (out of time)."), lazy_tr("{name} plays on (out of time).")),
    "plan": (lazy_tr("You plan your first move: {move}."), lazy_tr("{name} plans their first move: {move}.")),
    "no plan": (lazy_tr("You take back your plan."), lazy_tr("{name} takes back their plan.")),
    "rename": (lazy_tr("You are now called {new}."), lazy_tr("{old} is now called {new}.")),
    "spots": (lazy_tr("You bet {spots} × {amount}."), lazy_tr("{name} bets {spots} × {amount}.")),
    "result": (lazy_tr("Round {round}, you: {result}."), lazy_tr("Round {round}, {name}: {result}.")),
    "hand's result": (
        lazy_tr("Round {round}, you, hand {number}: {result}."),
        lazy_tr("Round {round}, {name}, hand {number}: {result}."),
    ),
}


def narrate(state: State, commit: e.Commit, me: str | None = None) -> Iterator[str]:
    """The lines that tell a commit, given the state before it. The player `me` is addressed as "you"."""
    for before, event, after in transitions(state, commit):
        yield from narrate_event(before, event, after, me)


def narrate_event(before: State, event: e.Event, after: State, me: str | None = None) -> list[str]:
    """The lines that tell one event. Some events need none."""
    lines = _narrated(before, event, after, me)
    if after.shoe is not before.shoe and before.shoe.dealt <= 52 * after.rules.decks < after.shoe.dealt:
        lines.insert(0, tr("The shoe has run out. This round is finished from the discards, shuffled."))
    return lines


def _narrated(before: State, event: e.Event, after: State, me: str | None) -> list[str]:
    def says(what: str, seat: int, **values: object) -> str:
        state, (you, they) = before if type(event) is e.Left else after, _YOU_AND_THEY[what]
        if state.seat(seat).player == me:
            return you(seat=seat, **values)
        return they(name=seat_name(state, seat), seat=seat, **values)

    def hand(seat: int, index: int) -> str:
        hands = after.seat(seat).hands
        shown = show_hand(hands[index].cards, natural=hands[index].status == "natural")
        return tr("hand {number}, {cards}", number=index + 1, cards=shown) if len(hands) > 1 else shown

    match event:
        case e.Opened() | e.ShoeCommitted() | e.TurnStarted():
            return []
        case e.Joined() if (old := before.seat_of(event.player)) and old.name != event.name:
            return [says("rename", event.seat, old=seat_name(before, old.seat), new=seat_name(after, old.seat))]
        case e.SeatPromised() if event.to:
            name = name_of(after, event.to.player, event.to.name)
            return [tr("{bot} gives its seat to {name} after this round.", bot=seat_name(after, event.seat), name=name)]
        case e.SeatPromised():
            return [tr("{bot} keeps its seat.", bot=seat_name(after, event.seat))]
        case e.AdminsNamed():
            names = [name_of(after, admin.player, admin.name) for admin in event.admins]
            return [tr("Admins: {names}.", names=listed(names)) if names else tr("The table has no admins now.")]
        case e.Planned():
            return [
                says("plan", event.seat, move=MOVES[event.move].label) if event.move else says("no plan", event.seat)
            ]
        case e.Declined():
            return [says("play on late" if event.timed_out else "play on", event.seat)]
        case e.Joined():
            what = "return" if before.seat_of(event.player) else "join"
            return [says(what, event.seat, amount=show_money(event.funds))]
        case e.SatOut() | e.Leaving():
            return [says("sit out" if type(event) is e.SatOut else "leave soon", event.seat)]
        case e.Left() if event.reason == "idle":
            return [says("idle", event.seat)]
        case e.Left():
            stake = at_stake(before, before.seat(event.seat))
            returned = stake and tr("The {amount} bet is returned.", amount=show_money(stake))
            return [sentences(says("leave", event.seat, amount=show_money(event.funds)), returned)]
        case e.BetPlaced():
            bet = says(
                "spots" if event.spots > 1 else "bet", event.seat, amount=show_money(event.amount), spots=event.spots
            )
            if not event.side:
                return [bet]
            side = [f"{SIDE_BETS[name].label} {show_money(stake)}" for name, stake in event.side.stakes().items()]
            return [sentences(bet, tr("Side bets: {names}.", names=listed(side)))]
        case e.Rebought():
            return [says("rebuy", event.seat, amount=show_money(event.amount))]
        case e.ReshuffleAsked(exposed=True):
            return [tr("This shoe's cards may have been seen, so a new one follows this round.")]
        case e.ReshuffleAsked():
            return [says("reshuffle", event.seat)]
        case e.Shuffled():
            return [tr("Shoe {shoe} is shuffled.", shoe=event.shoe)] if after.rules.penetration else []
        case e.ShoeRetired():
            return [shoe_verdict(before, event)]
        case e.Dealt():
            return [
                tr("Round {round}. The dealer shows {card}.", round=event.round, card=show_card(event.dealer_up)),
                *(
                    says("have", seat.seat, hand=hand(seat.seat, at))
                    for seat in after.seats
                    for at in range(len(seat.hands))
                ),
                *countdown_news(after),
            ]
        case e.Hit():
            return [says("hit", event.seat, hand=hand(event.seat, event.hand))]
        case e.Doubled():
            bet = show_money(after.seat(event.seat).hands[event.hand].bet)
            return [says("double", event.seat, amount=bet, hand=hand(event.seat, event.hand))]
        case e.Stood():
            return [says("stand late" if event.timed_out else "stand", event.seat, hand=hand(event.seat, event.hand))]
        case e.Split():
            first, second = hand(event.seat, event.hand), hand(event.seat, event.hand + 1)
            return [says("split", event.seat, hand=first, other=second)]
        case e.Surrendered():
            return [says("surrender", event.seat)]
        case e.Insured():
            what = "insure" if event.amount else "decline late" if event.timed_out else "decline"
            return [says(what, event.seat, amount=show_money(event.amount))]
        case e.DealerRevealed():
            shown = show_hand(after.dealer, natural=is_natural(after.dealer))
            return [tr("The dealer turns over {card}: {hand}.", card=show_card(event.card), hand=shown)]
        case e.DealerDrew():
            return [tr("The dealer draws {card}: {hand}.", card=show_card(event.card), hand=show_hand(after.dealer))]
        case e.Settled():
            return [line for result in event.seats for line in _results(after, event, result, says)]
        case e.NightEnded():
            return list(closing_of(event).lines())
        case _:
            return [tell_act(before, event, after, me)]


def shoe_verdict(before: State, event: e.ShoeRetired) -> str:
    """Check a retired shoe against its commitment, and say how that went."""
    if shoe_was_fair(before, event):
        return trn(
            "Shoe {shoe} is retired: its {count} card matched the commitment.",
            "Shoe {shoe} is retired: its {count} cards matched the commitment.",
            len(before.shoe.seen),
            shoe=event.shoe,
        )
    warning = tr("WARNING: the cards of shoe {shoe} DO NOT MATCH the server's commitment.", shoe=event.shoe)
    return sentences(warning, tr("Do not trust this table."))


def _results(state: State, event: e.Settled, result: e.SettledSeat, says: Callable[..., str]) -> list[str]:
    seat, hands = state.seat(result.seat), [hand for hand in event.hands if hand.seat == result.seat]
    side, what = side_wagers(state, seat), "hand's result" if len(hands) > 1 else "result"
    if len(hands) == len(side) == 1 and side[0].kind == "insurance" and side[0].net > 0:
        hands, told = [], [tr("Dealer blackjack, and insurance pays {amount}", amount=show_money(side[0].net))]
    else:
        told = [listed((show_side_outcome(wager), show_money(wager.net, signed=True))) for wager in side]
    lines = [
        *(
            says(what, seat.seat, round=event.round, number=hand.hand + 1, result=_how(state, event, seat, hand))
            for hand in hands
        ),
        *(says("result", seat.seat, round=event.round, result=words) for words in told),
    ]
    if side:
        lines[-1] = sentences(lines[-1], tr("In all: {net}.", net=show_net(result.net)))
    return lines


def _how(state: State, event: e.Settled, seat: Seat, hand: e.SettledHand) -> str:
    status, outcome, net = seat.hands[hand.hand].status, show_outcome(hand), show_money(hand.net, signed=True)
    if status == "surrendered":
        return tr("Surrendered (half the bet is returned), {net}", net=net)
    total = show_total(hand.cards, natural=True) if status == "natural" else hand.total
    if charlie := hand.net > 0 and len(hand.cards) == state.rules.charlie:
        total = show_charlie(hand.cards)
    if charlie or status in ("natural", "bust"):
        return tr("{outcome} ({total}), {net}", outcome=outcome, total=total, net=net)
    dealer = show_total(event.dealer_cards, natural=True) if is_natural(event.dealer_cards) else event.dealer_total
    return tr("{outcome} ({total} against {dealer}), {net}", outcome=outcome, total=total, dealer=dealer, net=net)
