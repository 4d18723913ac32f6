"""The rows under the felt: the feed where it has no column, the advisor, and the prompt with its buttons."""

from textual.strip import Strip

from blackjack_protocol.money import show_money
from blackjack_protocol.wording import show_stakes

from ..model import TableModel
from ..prompt import Button, Prompt, chips_for
from . import palette
from .bars import key_name
from .rows import Rows, balanced, blank, centred, clickable, fitting, joined, line, stable_width

_ROOMY = 7


def desk_height(window: int, *, crowded: bool) -> int:
    if window >= 36:
        return _ROOMY
    return 2 if crowded or window < 18 else 5 if window >= 24 else 4


def draw_desk(visit: TableModel, width: int, height: int, *, feed: bool) -> Rows:
    inside = width - 2
    asking = _prompt_row(visit, visit.prompt, inside)
    remark, gap = balanced(stable_width(visit.remark), palette.LOST, inside), blank(height >= _ROOMY)
    for_chat = feed and height > 2 and visit.journal.chat_is_fresh
    advice = visit.coach.draw(visit.prompt, inside, max(height - 1 - len(remark) - 2 * len(gap) - for_chat, 0))
    rows = centred([*advice, *gap, *remark, asking, *gap], width)
    if feed:
        rows[:0] = [line(" ", row) for row in visit.journal.glance(inside, height - len(rows))]
    return (blank(height - len(rows)) + rows)[-height:]


def _prompt_row(visit: TableModel, prompt: Prompt, width: int) -> Strip:
    if prompt.kind == "bet":
        return _bet_row(visit, prompt, width)
    words = [line((prompt.words, palette.BOLD if prompt.buttons else palette.GREY))] if prompt.words else []
    roomy, tight = ([_button(button, pad) for button in prompt.buttons] for pad in (" ", ""))
    if not prompt.buttons:
        return fitting(width, line(*words))
    letters = [clickable(line((f" {key_name(key)} ", palette.LIT)), key) for key, _ in prompt.buttons]
    return fitting(width, joined(words + roomy, "  "), *(joined(parts) for parts in (words + tight, tight, letters)))


def _button(button: Button, pad: str = " ") -> Strip:
    key, label = f"{pad}{key_name(button.key)}{pad}", f" {button.label}{pad}"
    return clickable(line((key, palette.LIT), (label, palette.BUTTON)), button.key)


def _bet_row(visit: TableModel, prompt: Prompt, width: int) -> Strip:
    typed = stable_width(visit.typed).removeprefix("$")
    field = line(
        (f"{prompt.words} ", palette.BOLD), (f"${typed}", palette.GOLD), (" ", palette.LIT), " " * (4 - len(typed))
    )
    enter = []
    if visit.typed or visit.last_bet:
        enter = [_button(Button("enter", "Bet" if visit.typed else f"{show_money(visit.last_bet)} again"))]
    chips = joined(
        clickable(line((f" {show_money(amount)} ", palette.BUTTON)), show_money(amount))
        for amount in chips_for(visit.state, visit.me)
    )
    stakes = line((show_stakes(visit.state.rules), palette.GREY))
    extras = [[chips], [stakes], []] if visit.state.rules.bet_choices else [[chips, stakes], [chips], [stakes], []]
    return fitting(width, *(joined([field, *enter, *extra], "  ") for extra in extras), field)
