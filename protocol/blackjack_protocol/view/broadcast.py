"""A commit's scenes as JSON, for readers of one language or of several."""

from collections.abc import Collection, Mapping

from msgspec import Struct
from msgspec.json import Encoder

from ..game.people import seat_names
from ..text import LANGUAGE, Language
from ..text.blanks import Blanks
from ..wire.replies import Scenes
from .beats import Play
from .scenes import Teller, lines_of

_encode = Encoder().encode


class _Lines(Struct, gc=False, omit_defaults=True):
    lines: tuple[str, ...]
    own_lines: dict[str, tuple[str, ...]] = {}


_NO_LINES = _encode(_Lines(()))[1:-1]


class Broadcast:
    """Follows one table. For several languages it builds the scenes once, with blanks to fill for each."""

    _blanks = Blanks()

    def __init__(self, table: str) -> None:
        self._table = table
        self._teller: Teller | None = None
        self._names: dict[Language, Mapping[int, str]] = {}
        self._named_for: object = None

    def messages(self, seq: int, play: Play, languages: Collection[Language]) -> dict[Language, bytes]:
        if len(languages) > 1 and self._blanks.spent:
            Broadcast._blanks = Blanks()
        (language,) = languages if len(languages) == 1 else (self._blanks,)
        # `speaking` would cost a generator for each commit.
        spoken = LANGUAGE.set(language)
        try:
            teller, before = self._teller, play.states[0]
            if not teller or teller.language is not language or (teller.state is not before and teller.state != before):
                teller = self._teller = Teller(before)
            if language is self._blanks:
                return self._in_each(seq, play, teller, languages)
            return {language: _encode(Scenes(self._table, seq, teller.scenes(play)))}
        finally:
            LANGUAGE.reset(spoken)

    def _in_each(self, seq: int, play: Play, teller: Teller, languages: Collection[Language]) -> dict[Language, bytes]:
        """Lines are seldom said twice, so they are made in each language, and put where they were left out."""
        json, *pieces = _encode(Scenes(self._table, seq, teller.scenes(play, with_lines=False))).split(_NO_LINES)
        if teller.views is not self._named_for:
            self._named_for, self._names = teller.views, {}
        for place, beat in enumerate(play.beats):
            if not beat.told:
                json += _NO_LINES + pieces[place]
                continue
            said = {}
            for language in languages:
                LANGUAGE.set(language)
                names = self._names.get(language) or self._names.setdefault(language, seat_names(teller.state))
                lines, own_lines = lines_of(play, beat, names)
                said[language] = _encode(_Lines(lines, own_lines))[1:-1]
            json += self._blanks.passing(place, said) + pieces[place]
        return self._blanks.filled(json, languages)
