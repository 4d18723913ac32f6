"""Events told as sentences, for the line client, feeds and hand histories."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from .. import events as e
from ..cards import is_natural, show_card
from ..game.folding import transitions
from ..game.payouts import at_stake, side_wagers
from ..game.people import name_of, seat_name, seat_names
from ..game.shuffle import shoe_was_fair
from ..game.state import Seat, State
from ..text import LANGUAGE, lazy_tr, listed, sentences, show_money, tr, trn
from .closing import closing_of
from .hosting import countdown_news, tell_act
from .moves import MOVES
from .side_bets import SIDE_BETS
from .wording import show_charlie, show_hand, show_net, show_outcome, show_side_outcome, show_total

Told = tuple[tuple[str, ...], dict[str, tuple[str, ...]]]
"""Sentences, and for each player whom some address, the same with those in the form that says "you"."""
SILENCE: Told = (), {}
_OtherMove = e.Doubled | e.Split | e.Surrendered | e.Insured | e.Declined | e.Planned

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
_MESSAGES = {what: (you.args[0], they.args[0]) for what, (you, they) in _YOU_AND_THEY.items()}


def narrate(state: State, commit: e.Commit, me: str | None = None) -> Iterator[str]:
    """The lines that tell a commit, given the state before it. The player `me` is addressed as "you"."""
    for before, event, after in transitions(state, commit):
        yield from narrate_event(before, event, after, me)


def narrate_event(before: State, event: e.Event, after: State, me: str | None = None) -> list[str]:
    """The lines that tell one event. Some events need none."""
    lines, own = told(before, event, after, seat_names(after))
    return list(own.get(me or "", lines))


def told(before: State, event: e.Event, after: State, names: Mapping[int, str]) -> Told:
    """The same for everyone at once. `names` are the `seat_names` after the event."""
    if not (tell := _OF_THE_ROUND.get(type(event))):
        return _of_the_table(before, event, after)
    if len(after.shoe.seen) >= (size := 52 * after.rules.decks) and before.shoe.dealt <= size < after.shoe.dealt:
        ran_out = tr("The shoe has run out. This round is finished from the discards, shuffled.")
        return together(((ran_out,), {}), tell(after, event, names))
    return tell(after, event, names)


def together(*parts: Told) -> Told:
    lines: tuple[str, ...] = ()
    own_lines: dict[str, tuple[str, ...]] = {}
    for more, own in parts:
        for player in own_lines | own:
            own_lines[player] = own_lines.get(player, lines) + own.get(player, more)
        lines += more
    return lines, own_lines


def _says(names: Mapping[int, str], who: Seat, what: str, values: dict[str, object]) -> Told:
    fills, (you, they) = LANGUAGE.get().fills, _MESSAGES[what]
    values["name"] = names[who.seat]
    return (fills[they](values),), {who.player: (fills[you](values),)}


def _about(state: State, number: int, what: str, /, **values: object) -> Told:
    return _says(seat_names(state), state.seat(number), what, values)


def _then(said: Told, more: str) -> Told:
    """The last sentence is followed by `more`, on the same line."""

    def longer(lines: tuple[str, ...]) -> tuple[str, ...]:
        return *lines[:-1], sentences(lines[-1], more)

    return longer(said[0]), {player: longer(own) for player, own in said[1].items()}


def _hand(seat: Seat, index: int) -> str:
    hand = seat.hands[index]
    shown = show_hand(hand.cards, natural=hand.status == "natural")
    return tr("hand {number}, {cards}", number=index + 1, cards=shown) if len(seat.hands) > 1 else shown


def _bet(state: State, event: e.BetPlaced, names: Mapping[int, str]) -> Told:
    what = "spots" if event.spots > 1 else "bet"
    bet = _says(names, state.seat(event.seat), what, {"amount": show_money(event.amount), "spots": event.spots})
    if not event.side:
        return bet
    side = [f"{SIDE_BETS[name].label} {show_money(stake)}" for name, stake in event.side.stakes().items()]
    return _then(bet, tr("Side bets: {names}.", names=listed(side)))


def _dealt(state: State, event: e.Dealt, names: Mapping[int, str]) -> Told:
    shows = tr("Round {round}. The dealer shows {card}.", round=event.round, card=show_card(event.dealer_up))
    hands = [
        _says(names, seat, "have", {"hand": _hand(seat, at)}) for seat in state.seats for at in range(len(seat.hands))
    ]
    said = together(((shows,), {}), *hands)
    return said if state.last_round is None else together(said, (tuple(countdown_news(state)), {}))


def _hit_or_stood(state: State, event: e.Hit | e.Stood, names: Mapping[int, str]) -> Told:
    seat = state.seat(event.seat)
    what = "hit" if isinstance(event, e.Hit) else "stand late" if event.timed_out else "stand"
    return _says(names, seat, what, {"hand": _hand(seat, event.hand)})


def _other_move(state: State, event: _OtherMove, names: Mapping[int, str]) -> Told:
    seat = state.seat(event.seat)
    match event:
        case e.Doubled():
            amount = show_money(seat.hands[event.hand].bet)
            return _says(names, seat, "double", {"amount": amount, "hand": _hand(seat, event.hand)})
        case e.Split():
            return _says(names, seat, "split", {"hand": _hand(seat, event.hand), "other": _hand(seat, event.hand + 1)})
        case e.Surrendered():
            return _says(names, seat, "surrender", {})
        case e.Insured():
            what = "insure" if event.amount else "decline late" if event.timed_out else "decline"
            return _says(names, seat, what, {"amount": show_money(event.amount)})
        case e.Declined():
            return _says(names, seat, "play on late" if event.timed_out else "play on", {})
        case e.Planned():
            move = MOVES[event.move].label if event.move else None
            return _says(names, seat, "plan" if move else "no plan", {"move": move})


def _revealed(state: State, event: e.DealerRevealed, _: Mapping[int, str]) -> Told:
    shown = show_hand(state.dealer, natural=is_natural(state.dealer))
    return (tr("The dealer turns over {card}: {hand}.", card=show_card(event.card), hand=shown),), {}


def _drew(state: State, event: e.DealerDrew, _: Mapping[int, str]) -> Told:
    return (tr("The dealer draws {card}: {hand}.", card=show_card(event.card), hand=show_hand(state.dealer)),), {}


def _settled(state: State, event: e.Settled, names: Mapping[int, str]) -> Told:
    return together(*[_results(state, event, result, names) for result in event.seats])


_OF_THE_ROUND: Mapping[type[e.Event], Callable[[State, Any, Mapping[int, str]], Told]] = {
    e.BetPlaced: _bet,
    e.Dealt: _dealt,
    e.Hit: _hit_or_stood,
    e.Stood: _hit_or_stood,
    **dict.fromkeys(get_args(_OtherMove), _other_move),
    e.DealerRevealed: _revealed,
    e.DealerDrew: _drew,
    e.Settled: _settled,
}


def _of_the_table(before: State, event: e.Event, after: State) -> Told:
    match event:
        case e.Joined() if (old := before.seat_of(event.player)) and old.name != event.name:
            return _about(after, old.seat, "rename", old=seat_name(before, old.seat), new=seat_name(after, old.seat))
        case e.Joined():
            what = "return" if before.seat_of(event.player) else "join"
            return _about(after, event.seat, what, seat=event.seat, amount=show_money(event.funds))
        case e.SatOut() | e.Leaving():
            return _about(after, event.seat, "sit out" if type(event) is e.SatOut else "leave soon")
        case e.Left() if event.reason == "idle":
            return _about(before, event.seat, "idle", seat=event.seat)
        case e.Left():
            stake = at_stake(before, before.seat(event.seat))
            returned = tr("The {amount} bet is returned.", amount=show_money(stake)) if stake else ""
            return _then(_about(before, event.seat, "leave", amount=show_money(event.funds)), returned)
        case e.Rebought():
            return _about(after, event.seat, "rebuy", amount=show_money(event.amount))
        case e.ReshuffleAsked(exposed=False):
            return _about(after, event.seat, "reshuffle")
        case _ if isinstance(event, e.HostEvent):
            players = filter(None, (event.by, getattr(event, "player", None), *(seat.player for seat in before.seats)))
            line, own = tell_act(before, event, after, None), {me: tell_act(before, event, after, me) for me in players}
            return (line,), {me: (theirs,) for me, theirs in own.items() if theirs != line}
        case _:
            return tuple(_to_all(before, event, after)), {}


def _to_all(before: State, event: e.Event, after: State) -> list[str]:
    match event:
        case e.Shuffled():
            return [tr("Shoe {shoe} is shuffled.", shoe=event.shoe)] if after.rules.penetration else []
        case e.ShoeRetired():
            return [shoe_verdict(before, event)]
        case e.ReshuffleAsked():
            return [tr("This shoe's cards may have been seen, so a new one follows this round.")]
        case e.SeatPromised() if event.to:
            name = name_of(after, event.to.player, event.to.name)
            return [tr("{bot} gives its seat to {name} after this round.", bot=seat_name(after, event.seat), name=name)]
        case e.SeatPromised():
            return [tr("{bot} keeps its seat.", bot=seat_name(after, event.seat))]
        case e.AdminsNamed():
            names = [name_of(after, admin.player, admin.name) for admin in event.admins]
            return [tr("Admins: {names}.", names=listed(names)) if names else tr("The table has no admins now.")]
        case e.NightEnded():
            return list(closing_of(event).lines())
        case _:
            return []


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


def _results(state: State, event: e.Settled, result: e.SettledSeat, names: Mapping[int, str]) -> Told:
    seat, said = state.seat(result.seat), []
    what = "hand's result" if len(seat.hands) > 1 else "result"
    for hand in event.hands:
        if hand.seat == result.seat:
            values = {"round": event.round, "number": hand.hand + 1, "result": _how(state, event, seat, hand)}
            said.append(_says(names, seat, what, values))
    if not (side := side_wagers(state, seat)):
        return said[0] if len(said) == 1 else together(*said)
    if len(said) == len(side) == 1 and side[0].kind == "insurance" and side[0].net > 0:
        said, others = [], [tr("Dealer blackjack, and insurance pays {amount}", amount=show_money(side[0].net))]
    else:
        others = [listed((show_side_outcome(wager), show_money(wager.net, signed=True))) for wager in side]
    said += [_says(names, seat, "result", {"round": event.round, "result": words}) for words in others]
    return _then(together(*said), tr("In all: {net}.", net=show_net(result.net)))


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
