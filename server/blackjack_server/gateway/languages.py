"""A reader's language, loaded beside the event loop."""

import asyncio

from blackjack_protocol.text import ENGLISH, Language, show_number, speaking
from blackjack_protocol.text.languages import language_for, tag_for

from ..tasks import ONE_THREAD

LOADED = {ENGLISH.tag: ENGLISH}


def loaded(wanted: str | None) -> Language | None:
    return LOADED.get(tag_for(wanted) or ENGLISH.tag)


async def load(wanted: str | None) -> Language:
    return loaded(wanted) or await asyncio.get_running_loop().run_in_executor(ONE_THREAD, _read, wanted)


def _read(wanted: str | None) -> Language:
    with speaking(language := language_for(wanted)):
        show_number(1)  # Babel reads a language's separators on their first use.
    return LOADED.setdefault(language.tag, language)
