"""The table message's caption. It tells the whole state without the picture."""

from collections.abc import Mapping, Sequence
from itertools import product

from blackjack_protocol import State
from blackjack_protocol.events import Move
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, listed, sentences, show_money, tr
from blackjack_protocol.view.hosting import hosting_of
from blackjack_protocol.view.moves import MOVES
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import question
from blackjack_protocol.view.wording import your_result
from blackjack_protocol.wire.scenes import Scene, ShownHand, ShownSeat

from ...chatting import first_lines
from ..markup import bold, fits_a_caption, named

_STAGES = {"betting": lazy_tr("place your bets"), "playing": lazy_tr("in play"), "settled": lazy_tr("result")}


def caption(
    scene: Scene,
    state: State,
    mentions: Mapping[str, int],
    *,
    solo: str | None = None,
    footer: Sequence[str] = (),
    new: Sequence[Move] = (),
) -> str:
    """As much as fits: a crowded table loses its long names first, then its cards, its notes and its totals.

    `solo` is the one player who can be spoken to as "you". `footer` stands between rounds. `new` are the moves that
    the player whose turn it is meets for the first time.
    """
    hosting = hosting_of(state)
    title = [bold(tr("Round {round}", round=scene.round)), str(_STAGES[scene.stage])]
    title += [tr("practice table")] if scene.practice else []
    for detail, longest in product((3, 2, 1, 0), (48, 10)):
        names = {seat.seat: cut(seat.name, longest) for seat in scene.seats}
        lines = [" · ".join([*title, *hosting.notices]), *filter(None, [hosting.coming])]
        if hosting.name and [seat.host for seat in scene.seats] not in ([], [True]):
            lines.append(tr("Host: {name}", name=named(cut(hosting.name, longest))))
        if scene.dealer:
            lines.append(bold(tr("Dealer")) + f": {scene.dealer}")
        for seat in scene.seats:
            planned = now.planned if (now := state.seat_of(seat.player)) else None
            lines += ["", *_seat(seat, named(names[seat.seat]), detail, planned, numbered=len(scene.seats) > 1)]
        lines += ["", *_headline(scene, state, names, solo)]
        lines += _prompt(scene, state, names, mentions, footer if detail else ())
        lines += ["", *first_lines(new)] if new and detail > 1 else []
        text = "\n".join(lines).strip()
        if fits_a_caption(text):
            break
    return text


def _headline(scene: Scene, state: State, names: Mapping[int, str], solo: str | None) -> list[str]:
    naturals = [seat for seat in scene.seats if seat.hands and seat.hands[0].status == "natural"]
    who = listed(named(names[seat.seat]) for seat in naturals)
    cheer = tr("Blackjack!") if [seat.player for seat in naturals] == [solo] else tr("Blackjack for {who}!", who=who)
    lines = [f"🎉 {bold(cheer)} 🎉"] if naturals else []
    results = state.settled.seats if state.settled and scene.stage == "settled" else ()
    return lines + [bold(your_result(result.net)) for result in results if result.player == solo]


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _seat(seat: ShownSeat, name: str, detail: int, planned: Move | None, *, numbered: bool) -> list[str]:
    who = f"{seat.seat}. {bold(name)}" if numbered else bold(name)
    plan = planned and f"⏭ {MOVES[planned].label}"
    funds = tr("funds {amount}", amount=show_money(seat.funds))
    title = " · ".join(filter(None, (who, funds, seat.note if detail else "", plan)))
    if detail > 1:
        made = [f"✨ {side.label}: {side.line}" for side in seat.side if side.line]
        return [title, *(_hand(hand, detail) for hand in seat.hands), *made]
    totals = " / ".join(hand.total for hand in seat.hands if detail or hand.to_play)
    net = show_money(seat.net, signed=True) if any(hand.outcome for hand in seat.hands) else ""
    return [title, ": ".join(filter(None, (totals, net)))]


def _hand(hand: ShownHand, detail: int) -> str:
    cards = str(hand) if detail > 2 else hand.total
    money = hand.result or tr("bet {amount}", amount=show_money(hand.bet))
    return f"{'👉 ' if hand.to_play else ''}{cards} · {money}"


def _prompt(
    scene: Scene, state: State, names: Mapping[int, str], mentions: Mapping[str, int], footer: Sequence[str]
) -> list[str]:
    rules, lines = state.rules, []
    called = {seat.seat: named(names[seat.seat], mentions.get(seat.player)) for seat in scene.seats}
    if turn := state.turn:
        clock = turn.deadline and tr("({seconds} s)", seconds=rules.turn_seconds)
        return [sentences(tr("{name} to play.", name=called[turn.seat]), question(state, turn), clock)]
    if broke := listed(named(names[seat.seat]) for seat in scene.seats if seat.broke):
        funds = show_money(rules.starting_funds)
        lines.append(tr("Too little to bet: {who}. A rebuy gives {amount}.", who=broke, amount=funds))
    undecided = {seat.seat for seat in scene.seats if not seat.promised}
    if state.bet_deadline and (late := listed(called[seat.seat] for seat in awaited(state) if seat.seat in undecided)):
        lines.append(tr("Waiting up to {seconds} s for {who}.", seconds=rules.bet_seconds, who=late))
    how = tr("Press {button} to play, or pick a bet ({stakes}).", button=NEW_GAME, stakes=show_stakes(rules))
    return [*lines, *footer, how]
