"""A table's rules in words."""

from typing import NamedTuple

from ..game.depth import depth
from ..rules import DECK_PIPS, Rules, show_stakes
from ..text import lazy_tr, lazy_trn, listed, sentences, show_money, show_percent, tr, trn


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
    surrender = tr("Late surrender returns half the bet.") if rules.surrender else tr("No surrender.")
    insurance = tr("Insurance pays 2:1.") if rules.insurance else tr("No insurance.")
    funds = tr("Everyone starts with {amount} of play money.", amount=show_money(rules.starting_funds))
    turn, bet = rules.turn_seconds, rules.bet_seconds
    return RulesInWords(
        sentences(_shuffling(rules), _sooner(rules), trn("{count} seat.", "{count} seats.", rules.seats)),
        sentences(_dealer(rules), pays, peek),
        _doubling(rules),
        _splitting(rules),
        sentences(surrender, insurance, "" if rules.advice else tr("No advice.")),
        sentences(tr("Bets are {stakes}.", stakes=show_stakes(rules)), funds),
        tr("With company you have {turn} s for a move, and {bet} s after the first bet.", turn=turn, bet=bet),
    )


def _shuffling(rules: Rules) -> str:
    decks, share = trn("{count} deck", "{count} decks", rules.decks), show_percent(depth(rules, 1) / 100)
    if not rules.penetration:
        return tr("{decks}, shuffled every round.", decks=decks)
    if depth(rules, 1) >= rules.penetration:
        return tr("{decks}, shuffled after {share} is dealt.", decks=decks, share=share)
    words = lazy_tr("{decks}, shuffled after about {share} is dealt, since at {asked} it could run dry.")
    return words(decks=decks, share=share, asked=show_percent(rules.penetration / 100))


def _sooner(rules: Rules) -> str:
    """The depth that is really dealt, for each number of players at which it is less than for one."""
    sooner = [
        # The cards of a round add up to more than 12 a hand, nearly always.
        tr("each round with {players}", players=players)
        if percent * rules.decks * DECK_PIPS < 1200 * (players + 1)
        else tr("{share} with {players}", share=show_percent(percent / 100), players=players)
        for players in range(2, rules.seats + 1)
        if rules.penetration and (percent := depth(rules, players)) < depth(rules, 1)
    ]
    return tr("With more players: {depths}.", depths=listed(sooner)) if sooner else ""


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
