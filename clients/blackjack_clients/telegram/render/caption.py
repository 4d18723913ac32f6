"""The table message's caption, in Telegram's HTML. It tells the whole state without the picture."""

import html
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import product

from blackjack_protocol import State
from blackjack_protocol.game.moves import awaited
from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import show_money
from blackjack_protocol.view.banner import your_result
from blackjack_protocol.view.hosting import hosting_of
from blackjack_protocol.view.phrases import NEW_GAME
from blackjack_protocol.view.prompt import question
from blackjack_protocol.wire.scenes import Scene, ShownHand, ShownSeat

_MOST_UNITS = 1024
_STAGES = {"betting": "place your bets", "playing": "in play", "settled": "result"}


def name_html(name: str, user: int | None = None) -> str:
    """With a `user`, a mention."""
    text = html.escape(name, quote=False)
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in name):
        text = f"\u200e{text}\u200e"  # Or the cards and amounts beside it would be laid out right to left.
    return f'<a href="tg://user?id={user}">{text}</a>' if user else text


def caption(
    scene: Scene, state: State, mentions: Mapping[str, int], *, solo: str | None = None, footer: Sequence[str] = ()
) -> str:
    """As much as fits: a crowded table loses its long names first, and then its cards.

    `solo` is the one player who can be spoken to as "you". `footer` is HTML, and stands between rounds.
    """
    hosting = hosting_of(state)
    title = [
        _STAGES[scene.stage],
        *(["practice table"] if scene.practice else []),
        *(hosting.notices if hosting else ()),
    ]
    for detail, longest in product((2, 1, 0), (48, 10)):
        names = {seat.seat: cut(seat.name, longest) for seat in scene.seats}
        lines = [" · ".join([f"<b>Round {scene.round}</b>", *title])]
        if hosting and hosting.name and [seat.host for seat in scene.seats] not in ([], [True]):
            lines.append(f"Host: {name_html(cut(hosting.name, longest))}")
        if scene.dealer:
            lines.append(f"<b>Dealer</b>: {scene.dealer}")
        for seat in scene.seats:
            lines += ["", *_seat(seat, name_html(names[seat.seat]), detail, numbered=len(scene.seats) > 1)]
        lines += ["", *_headline(scene, state, names, solo), *_prompt(scene, state, names, mentions, footer)]
        text = "\n".join(lines)
        if fits(text):
            break
    return text


def fits(caption: str) -> bool:
    return len(html.unescape(re.sub("<[^>]*>", "", caption)).encode("utf-16-le")) <= 2 * _MOST_UNITS


def _headline(scene: Scene, state: State, names: Mapping[int, str], solo: str | None) -> list[str]:
    naturals = [seat for seat in scene.seats if seat.hands and seat.hands[0].status == "natural"]
    who = "" if [seat.player for seat in naturals] == [solo] else ", ".join(names[seat.seat] for seat in naturals)
    lines = [f"🎉 <b>Blackjack{name_html(who and f' for {who}')}!</b> 🎉"] if naturals else []
    results = state.settled.seats if state.settled and scene.stage == "settled" else ()
    return lines + [f"<b>{your_result(result.net)}.</b>" for result in results if result.player == solo]


def cut(name: str, longest: int) -> str:
    return name if len(name) <= longest else name[: longest - 1] + "…"


def _seat(seat: ShownSeat, name: str, detail: int, *, numbered: bool) -> list[str]:
    title = f"{f'{seat.seat}. ' if numbered else ''}<b>{name}</b> · funds {show_money(seat.funds)}"
    if seat.note:
        title += f" · {seat.note}"
    if detail:
        return [title, *(_hand(hand, detail) for hand in seat.hands)]
    net = show_money(sum(hand.net for hand in seat.hands), signed=True)
    totals = " / ".join(hand.total for hand in seat.hands)
    return [title, f"{totals}: {net}" if any(hand.outcome for hand in seat.hands) else totals]


def _hand(hand: ShownHand, detail: int) -> str:
    cards = str(hand) if detail > 1 else hand.total
    return f"{'👉 ' if hand.to_play else ''}{cards} · {hand.result or f'bet {show_money(hand.bet)}'}"


def _prompt(
    scene: Scene, state: State, names: Mapping[int, str], mentions: Mapping[str, int], footer: Sequence[str]
) -> list[str]:
    if turn := state.turn:
        who = name_html(names[turn.seat], mentions.get(state.seat(turn.seat).player))
        clock = f" ({state.rules.turn_seconds} s)" if turn.deadline else ""
        return [f"{who} to play. {question(state, turn)}{clock}"]
    lines = []
    if broke := [name_html(names[seat.seat]) for seat in scene.seats if seat.broke]:
        lines.append(f"Out of money: {', '.join(broke)}. A rebuy gives {show_money(state.rules.starting_funds)}.")
    if state.bet_deadline:
        undecided = {seat.seat for seat in scene.seats if not seat.promised}
        late = [name_html(names[s.seat], mentions.get(s.player)) for s in awaited(state) if s.seat in undecided]
        if late:
            lines.append(f"Waiting up to {state.rules.bet_seconds} s for {', '.join(late)}.")
    return [*lines, *footer, f"Press {NEW_GAME} to play, or pick a bet ({show_stakes(state.rules)})."]
