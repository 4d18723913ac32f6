"""What `chat` and the Telegram bridge share: repeating and naming a whole bet, a newcomer's lines, a round's link."""

from collections.abc import Sequence

from blackjack_protocol import Rules
from blackjack_protocol.events import Move
from blackjack_protocol.game.payouts import bet_total
from blackjack_protocol.game.refusals import checked_side
from blackjack_protocol.text import listed, show_money, tr, trn
from blackjack_protocol.typed.bets import Stake
from blackjack_protocol.view.moves import EXPLAINED
from blackjack_protocol.view.prompt import usual_bet
from blackjack_protocol.view.side_bets import SIDE_BETS
from blackjack_protocol.wire.scenes import AIM

from .library.client import Table


def with_amount(rules: Rules, last: Stake, amount: int) -> Stake:
    """The same spots and side bets on another amount, which no side bet may pass."""
    side = {name: min(stake, amount) for name, stake in last.side.stakes().items()} if last.side else {}
    return Stake(amount, last.spots, checked_side(rules, amount, side))


def repeated(rules: Rules, last: Stake, funds: int) -> Stake:
    """The last bet again, or only its main amount on one spot where the funds do not cover it all."""
    stake = with_amount(rules, last, usual_bet(rules, last.amount, funds))
    return stake if bet_total(*stake) <= funds else Stake(stake.amount)


def show_stake(stake: Stake) -> str:
    """`$10`, or `$10 on each of 2 hands, Perfect Pairs $1`."""
    main = show_money(stake.amount)
    if stake.spots > 1:
        main = trn("{amount} on {count} hand", "{amount} on each of {count} hands", stake.spots, amount=main)
    side = stake.side.stakes() if stake.side else {}
    return listed([main, *(f"{SIDE_BETS[name].label} {show_money(cents)}" for name, cents in side.items())])


def how_to_add(rules: Rules, command: str) -> str:
    """How to type a bet with this table's spots and side bets, if it has any."""
    extras = ["x2"] * (rules.spots > 1) + [f"{SIDE_BETS[name].short} 1" for name in rules.side_bets[:1]]
    typed = " ".join([command, str(rules.smallest_bet // 100), *extras])
    return tr("You can also type it: {command}", command=typed) if extras else ""


def first_lines(new: Sequence[Move]) -> list[str]:
    """What someone needs who is offered these moves for the first time."""
    return [str(line) for line in ("hit" in new and AIM, *map(EXPLAINED.get, new)) if line]


async def fairness(table: Table, round: int | None = None) -> tuple[str, bool]:
    """The link of a round, by default the last that was settled, and whether a new shoe would let more be checked."""
    state = table.state
    if not (round := round or state.round - (state.phase == "playing")):
        return tr("No round has been played here yet."), False
    link = tr("Round {round}, with the check of its shuffle: {link}", round=round, link=await table.share(round))
    wait = tr("A shoe can be checked only once it is out of use.")
    return (f"{link}\n{wait}", True) if table.state.shoe.seen else (link, False)
