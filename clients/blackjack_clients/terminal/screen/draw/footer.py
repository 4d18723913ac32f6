"""The rows under the felt: the feed where it has no column, the advisor, and the prompt with its buttons."""

from textual.strip import Strip

from blackjack_protocol.rules import show_stakes
from blackjack_protocol.text import lazy_tr, show_money, tr, trc
from blackjack_protocol.view.marks import move_label, show_values, values_line
from blackjack_protocol.wire.scenes import Prompt

from ....coach.coach import note_of
from ...stakes import show_stake
from . import palette
from .bars import Button, key_name
from .rows import Rows, balanced, blank, centred, clickable, filled, fitting, joined, line, stable_width
from .shown import Shown, chat_is_fresh, draw_brief_notes

_ROOMY = 7


def footer_height(shown: Shown, width: int, window: int, *, crowded: bool) -> int:
    """Guidance takes rows from the felt, but only for as long as it is shown."""
    usual = _ROOMY if window >= 36 else 2 if crowded or window < 18 else 5 if window >= 24 else 4
    beside_it = 1 + bool(shown.advice or shown.remark) + 2 * (window >= 36)
    return usual if crowded else max(usual, min(len(_guidance(shown, width - 2)) + beside_it, window // 3))


def _guidance(shown: Shown, width: int) -> Rows:
    return [row for words in shown.guidance for row in balanced(stable_width(words), palette.PLAIN, width)]


def draw_footer(shown: Shown, typed: str, width: int, height: int, *, feed: bool) -> Rows:
    inside = width - 2
    asking = _bet_row(shown, typed, inside) if shown.prompt.kind == "bet" else _prompt_row(shown.prompt, inside)
    gap = blank(height >= _ROOMY)
    remark = balanced(stable_width(shown.remark), palette.LOST, inside)[: height - 1 - 2 * len(gap)]
    for_chat = feed and height > 2 and chat_is_fresh(shown.notes)
    room = max(height - 1 - len(remark) - 2 * len(gap), 0)
    guidance = _guidance(shown, inside)[: max(room - bool(shown.advice), 0)] if height > 2 else []
    advice = _advice(shown, inside, max(room - len(guidance) - for_chat, bool(guidance and shown.advice)))
    rows = centred([*guidance, *advice, *gap, *remark, asking, *gap], width)
    if feed:
        rows[:0] = [line(" ", row) for row in draw_brief_notes(shown.notes, inside, height - len(rows))]
    return (blank(height - len(rows)) + rows)[-height:]


def _advice(shown: Shown, width: int, height: int) -> Rows:
    if (advice := shown.advice) is None:
        return balanced(stable_width(shown.correction), palette.CHAT, width)[:height]
    move, values = (str(move_label(advice, advice.best)), palette.GOLD), show_values(advice)
    wordings = lazy_tr("The recommended strategy is to: {move}"), lazy_tr("Advice: {move}")
    rows = [fitting(width, *(filled(words, palette.PLAIN, move=move) for words in wordings))]
    if line(explained := values_line(advice)).cell_length <= width:
        values = explained
    reason, note = stable_width(advice.reason), stable_width(note_of(advice))
    for text, style in ((note, palette.CHAT), (reason, palette.PLAIN), (values, palette.GREY)):
        if len(more := balanced(text, style, width)) + len(rows) <= height:
            rows += more
    return rows


def _prompt_row(prompt: Prompt, width: int) -> Strip:
    buttons = [Button(choice.key, choice.label) for choice in prompt.choices]
    words = [line((stable_width(prompt.words), palette.BOLD if buttons else palette.GREY))] if prompt.words else []
    roomy, tight = ([draw_button(button, pad) for button in buttons] for pad in (" ", ""))
    if not buttons:
        return fitting(width, line(*words))
    letters = [clickable(line((f" {key_name(key)} ", palette.LIT)), key) for key, _ in buttons]
    return fitting(width, joined(words + roomy, "  "), *(joined(parts) for parts in (words + tight, tight, letters)))


def draw_button(button: Button, pad: str = " ") -> Strip:
    key, label = f"{pad}{key_name(button.key)}{pad}", f" {button.label}{pad}"
    return clickable(line((key, palette.LIT), (label, palette.BUTTON)), button.key)


def _bet_row(shown: Shown, typed: str, width: int) -> Strip:
    prompt, amount = shown.prompt, stable_width(typed).removeprefix("$")
    amount = amount if amount[:1].isalpha() or amount.endswith("%") else f"${amount}"
    field = line(
        (f"{prompt.words} ", palette.BOLD), (amount, palette.GOLD), (" ", palette.LIT), " " * (5 - len(amount))
    )
    enter = []
    if typed or shown.last_bet:
        again = tr("{amount} again", amount=show_stake(shown.last_bet)) if shown.last_bet else ""
        enter = [draw_button(Button("enter", trc("verb", "Bet") if typed else again))]
    chips = joined(clickable(line((f" {chip} ", palette.BUTTON)), chip) for chip in map(show_money, prompt.chips))
    stakes = line((show_stakes(shown.state.rules), palette.GREY))
    extras = [[chips], [stakes], []] if shown.state.rules.bet_choices else [[chips, stakes], [chips], [stakes], []]
    return fitting(width, *(joined([field, *enter, *extra], "  ") for extra in extras), field)
