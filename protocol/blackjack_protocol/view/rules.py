"""A table's rules in words."""

from typing import NamedTuple

from ..rules import Rules, preset_name, show_stakes
from ..text import ENGLISH, LANGUAGE, all_of, lazy_trc, lazy_trn, sentences, show_money, show_percent, tr, trn
from .side_bets import SIDE_BETS

_PRESETS = {
    "classic": lazy_trc("rules", "Classic"),
    "simple": lazy_trc("rules", "Simple"),
    "arcade": lazy_trc("rules", "Arcade"),
    "vegas": lazy_trc("rules", "Vegas"),
    "european": lazy_trc("rules", "European"),
    "casino": lazy_trc("rules", "Casino"),
    "custom": lazy_trc("rules", "Custom"),
}


def show_preset(rules: Rules) -> str:
    """In English, the name as it is typed."""
    return preset_name(rules) if LANGUAGE.get() is ENGLISH else str(_PRESETS[preset_name(rules)])


class RulesInWords(NamedTuple):
    """A line for each topic."""

    shoe: str
    dealer: str
    double: str
    split: str
    options: str
    stakes: str
    clocks: str

    @property
    def of_play(self) -> tuple[str, ...]:
        """The topics that bear on strategy."""
        return self.shoe, self.dealer, self.double, self.split, self.options


def describe_rules(rules: Rules) -> RulesInWords:
    pays = tr("Blackjack pays {odds}.", odds=rules.blackjack_pays)
    if rules.blackjack_always_wins:
        pays = tr("Blackjack pays {odds} and beats a dealer blackjack.", odds=rules.blackjack_pays)
    peek = "" if rules.peek else tr("No peek: a dealer blackjack takes doubles and splits too.")
    if peek and rules.original_bets_only:
        peek = tr("No peek: a dealer blackjack takes original bets only.")
    charlie = rules.charlie and trn(
        "{count} card without a bust wins.", "{count} cards without a bust win.", rules.charlie
    )
    insurance = tr("Insurance pays 2:1.") if rules.insurance else tr("No insurance.")
    funds = tr("Everyone starts with {amount} of play money.", amount=show_money(rules.starting_funds))
    turn, bet = rules.turn_seconds, rules.bet_seconds
    return RulesInWords(
        sentences(_shuffling(rules), trn("{count} seat.", "{count} seats.", rules.seats)),
        sentences(_dealer(rules), pays, peek),
        _doubling(rules),
        _splitting(rules),
        sentences(_surrender(rules), insurance, charlie, "" if rules.advice else tr("No advice.")),
        sentences(tr("Bets are {stakes}.", stakes=show_stakes(rules)), _extras(rules), funds),
        tr("With company you have {turn} s for a move, and {bet} s after the first bet.", turn=turn, bet=bet),
    )


def _shuffling(rules: Rules) -> str:
    decks = trn("{count} deck", "{count} decks", rules.decks)
    if not rules.penetration:
        return tr("{decks}, shuffled every round.", decks=decks)
    return tr("{decks}, shuffled after {share} is dealt.", decks=decks, share=show_percent(rules.penetration / 100))


def _surrender(rules: Rules) -> str:
    if rules.early_surrender == "any":
        return tr("Early surrender returns half the bet, even against a dealer blackjack.")
    if rules.early_surrender == "none":
        return tr("Late surrender returns half the bet.") if rules.surrender else tr("No surrender.")
    ace = tr("Under an ace it comes after the peek.") if rules.surrender else tr("There is none under an ace.")
    return sentences(tr("Surrender returns half the bet, under a ten even against a dealer blackjack."), ace)


def _extras(rules: Rules) -> str:
    names = [SIDE_BETS[name].label for name in rules.side_bets]
    spots = lazy_trn("You may play {count} hand here.", "You may play up to {count} hands here.", rules.spots)
    return sentences(rules.spots > 1 and spots, names and tr("Side bets: {names}.", names=all_of(names)))


def _dealer(rules: Rules) -> str:
    if not rules.dealer_always_plays:
        return tr("The dealer hits soft 17.") if rules.dealer_hits_soft_17 else tr("The dealer stands on all 17s.")
    if rules.dealer_hits_soft_17:
        return tr("The dealer hits soft 17 and draws even with no hand left to beat.")
    return tr("The dealer stands on all 17s and draws even with no hand left to beat.")


def _doubling(rules: Rules) -> str:
    if not rules.double:
        return tr("No doubling.")
    on = {"any": tr("any first two cards"), "9-11": tr("hard 9, 10 or 11 only"), "10-11": tr("hard 10 or 11 only")}
    if rules.max_hands == 1:
        return tr("Double on {hands}.", hands=on[rules.double_on])
    if rules.double_after_split:
        return tr("Double on {hands}, also after a split.", hands=on[rules.double_on])
    return tr("Double on {hands}, but not after a split.", hands=on[rules.double_on])


def _splitting(rules: Rules) -> str:
    if rules.max_hands == 1:
        return tr("No splitting.")
    pairs = tr("cards of equal rank") if rules.split_by == "rank" else tr("cards of equal value")
    aces = tr("Split aces may be hit but not doubled.") if rules.hit_split_aces else tr("Split aces get one card each.")
    if rules.max_hands == 2:
        return sentences(tr("Split {pairs} once.", pairs=pairs), aces)
    most = lazy_trn(
        "Split {pairs} into up to {count} hand.", "Split {pairs} into up to {count} hands.", rules.max_hands
    )
    return sentences(most(pairs=pairs), aces, rules.resplit_aces and tr("They may be split again."))
