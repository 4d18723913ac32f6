"""What this server has beyond the first release, as `welcome.features` names it."""

from .settings import Settings

_ALWAYS = ("ping", "scenes", "review", "host", "standings")


def features(settings: Settings) -> tuple[str, ...]:
    return _ALWAYS + ("bots",) * bool(settings.bots) + ("telegram",) * bool(settings.telegram)
