"""The ways to ask, and why a move is best. A reason states only what the figures show."""

from collections.abc import Iterable, Sequence

from blackjack_protocol import Rules, State
from blackjack_protocol.cards import is_natural
from blackjack_protocol.events import Move
from blackjack_protocol.text import lazy_tr, sentences, show_percent, tr, trn
from blackjack_protocol.view.marks import Verdict
from blackjack_protocol.view.wording import show_total

from .position import Position, position_of, typed_position
from .values import Analysis, analyse, early_values, insurance_values, natural_share

MAY_RUN_OUT = lazy_tr("This round may outlast the shoe, so the figures are approximate.")


def expected_values(
    cards: str | Iterable[str],
    dealer_up: str,
    rules: Rules,
    unseen: Iterable[int] | None = None,
    *,
    hands: int = 1,
    spare: float | None = None,
    insurance: bool = False,
    early: bool = False,
) -> dict[Move, float]:
    """The expected value of each legal move, per unit of the hand's bet, once the dealer has peeked.

    `unseen` is ten counts (A, 2 to 9, tens), the hole card included; by default, a full shoe less
    these cards. `hands` is how many the player holds, and `spare` their funds divided by the bet.
    With `insurance` or `early` (surrender), the moves are those of that offer. Raises `BadInput`.
    """
    position = typed_position(cards, dealer_up, rules, unseen, hands=hands, spare=spare)
    return insurance_values(position) if insurance else early_values(position) if early else analyse(position).ev


def advise_turn(state: State, move: Move | None = None) -> Verdict:
    """The advice for whoever has the open turn. Whether the table allows advice is the caller's concern."""
    if state.turn and "insure" in state.turn.moves:
        hands = enumerate(state.seat(state.turn.seat).hands)
        first, *others = (position_of(state, index) for index, hand in hands if hand.status != "surrendered")
        return advise(first, move, insurance=True, others=others)
    return advise(position_of(state), move, early=state.turn is not None and "decline" in state.turn.moves)


def advise(
    position: Position,
    move: Move | None = None,
    *,
    insurance: bool = False,
    early: bool = False,
    others: Sequence[Position] = (),
) -> Verdict:
    """The reason makes the case for the best move, or for a `move` that is nearly as good, such as the chart's."""
    if insurance:
        ev = insurance_values(position, others)
        reason = _insurance_reason(position, move or best_of(ev))
    elif early:
        ev = early_values(position)
        reason = _early_reason(position, ev)
    else:
        analysis = analyse(position)
        ev, reason = analysis.ev, _reason(position, analysis, move or best_of(analysis.ev))
    return Verdict(best_of(ev), ev, reason if position.refill is None else sentences(reason, MAY_RUN_OUT))


def best_of(ev: dict[Move, float]) -> Move:
    """A tie goes to the earlier move, so rounding never talks anyone into a second stake."""
    most = max(ev.values())
    return next(move for move, value in ev.items() if value > most - 1e-12)


def _reason(position: Position, analysis: Analysis, best: Move) -> str:
    ev, odds = analysis.ev, {"wins": _chance(analysis.stand_wins), "busts": _chance(analysis.hit_busts)}
    charlie = position.rules.charlie or 0
    if len(position.cards) == charlie:
        return _charlie_wins(charlie)
    if len(ev) == 1:
        if position.hands == 1 and is_natural(position.cards):
            pays = position.rules.blackjack_pays
            return tr("That is a blackjack: it pays {pays}, and there is nothing to decide.", pays=pays)
        return tr("This hand takes no more cards, and it wins {wins} of the time.", **odds)
    if not position.rules.original_bets_only and (held_back := _no_peek_reason(analysis, best)):
        return held_back
    otherwise = max(value for move, value in ev.items() if move != best)
    match best:
        case "stand" if "hit" not in ev:
            return sentences(tr("These aces take no card unless you split."), _when_split(otherwise))
        case "stand" if not analysis.hit_busts:
            return tr("Standing wins {wins} of the time, and drawing would not improve on that.", **odds)
        case "stand" if analysis.stand_wins > analysis.dealer_busts + 1e-9:
            return tr("Standing wins {wins} of the time, and another card busts you {busts} of the time.", **odds)
        case "stand":
            odds["dealer"] = _chance(analysis.dealer_busts)
            return tr(
                "Another card busts you {busts} of the time; wait, and the dealer busts {dealer} of the time.", **odds
            )
        case "hit" if 0 < charlie - len(position.cards) <= 2:
            risk = tr("Standing wins {wins} of the time, and another card busts you {busts} of the time.", **odds)
            return sentences(_charlie_wins(charlie), risk)
        case "hit" if not analysis.hit_busts:
            return tr("The next card cannot bust you, and standing wins {wins} of the time.", **odds)
        case "hit":
            return tr("Standing wins {wins} of the time, so the {busts} risk of busting is worth taking.", **odds)
        case "double":
            odds["lead"] = _chance(ev["double"] / 2)
            return tr(
                "With just one more card, wins outnumber losses by {lead} of hands, which is worth a second bet.",
                **odds,
            )
        case "split":
            return sentences(_when_split(ev["split"]), _played_on(position, otherwise))
        case _:
            return sentences(_played_on(position, otherwise), tr("Surrender loses exactly 50%."))


def _charlie_wins(cards: int) -> str:
    return trn(
        "A hand of {count} card that is not bust wins, unless the dealer has a blackjack.",
        "A hand of {count} cards that is not bust wins, unless the dealer has a blackjack.",
        cards,
    )


def _early_reason(position: Position, ev: dict[Move, float]) -> str:
    chance = _chance(natural_share(position))
    risk = tr("The dealer has yet to peek, and has a blackjack {chance} of the time.", chance=chance)
    return sentences(risk, _played_on(position, ev["decline"]), tr("Surrender loses exactly 50%."))


def _no_peek_reason(analysis: Analysis, best: Move) -> str | None:
    """Where a double or a split would be right if a dealer's natural took only the first stake."""
    ev = analysis.ev
    staked = max((move for move in ev if move in ("double", "split")), key=ev.__getitem__, default=None)
    if not (staked and best in ("hit", "stand") and ev[staked] <= ev[best] < ev[staked] + analysis.dealer_natural):
        return None
    return tr(
        "The dealer has not peeked, and {chance} of the time has a blackjack that would take a second bet too.",
        chance=_chance(analysis.dealer_natural),
    )


def _insurance_reason(position: Position, best: Move) -> str:
    tens = show_percent(natural_share(position), 1)
    if best == "insure":
        return tr("{tens} of the unseen cards are tens, more than the one in three that insurance needs.", tens=tens)
    if 3 * position.unseen[9] > sum(position.unseen):
        poor = tr("But the price would leave you short of money to play this hand at its best.")
        return sentences(tr("{tens} of the unseen cards are tens.", tens=tens), poor)
    return tr("{tens} of the unseen cards are tens, and insurance needs more than one in three.", tens=tens)


def _when_split(value: float) -> str:
    if value >= 0:
        return tr("As two hands, you gain {share} of the bet.", share=show_percent(value, 1))
    return tr("As two hands, you lose {share} of the bet.", share=show_percent(-value, 1))


def _played_on(position: Position, value: float) -> str:
    total, share = show_total(position.cards), show_percent(abs(value), 1)
    if value >= 0:
        return tr("Playing on with {total}, at best you gain {share} of the bet.", total=total, share=share)
    return tr("Playing on with {total}, at best you lose {share} of the bet.", total=total, share=share)


def _chance(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    if 1e-9 < chance < 0.01:
        return tr("under 1%")
    return tr("over 99%") if 0.99 < chance < 1 - 1e-9 else show_percent(abs(chance))
