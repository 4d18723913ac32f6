"""Puts the reader's language into the scripts. Each carries its own messages, so they cost no request."""

import json
import re

from blackjack_protocol.text import ENGLISH, LANGUAGE

CALL = re.compile(r'\b(tr|trNodes|trc|trn)\(\s*("(?:[^"\\]|\\.)*")(?:,\s*("(?:[^"\\]|\\.)*"))?')


def translated(script: str) -> str:
    return script if LANGUAGE.get() is ENGLISH else CALL.sub(_call, script)


def _call(found: re.Match[str]) -> str:
    from babel import Locale

    (tag, messages), texts = LANGUAGE.get(), [json.loads(literal) for literal in found.groups()[1:] if literal]
    if found[1] == "trn":
        # gettext numbers the forms, and `Intl.PluralRules` names them. These counts meet every form of a language.
        name = Locale.parse(tag).plural_form
        texts = [{name(count): messages.ngettext(texts[0], texts[1], count) for count in (10**6, *range(200))}, ""]
    else:
        texts = ["", messages.pgettext(*texts)] if found[1] == "trc" else [messages.gettext(*texts)]
    return f"{found[1]}({json.dumps(texts, ensure_ascii=False)[1:-1]}"
