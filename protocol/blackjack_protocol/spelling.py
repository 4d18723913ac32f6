"""Text as it comes from a paste, and as it goes to a screen or a font that has only ASCII."""

from .cards import SUIT_SIGNS

_SUIT_LETTERS = {ord(sign): suit for suit, sign in SUIT_SIGNS.items()}


def to_ascii(text: str) -> str:
    """`A♠` is `AS`, `Łukasz Weiß` is `Lukasz Weiss`, and an emoji is its name, such as `:tada:`."""
    from anyascii import anyascii

    return anyascii(text.translate(_SUIT_LETTERS))


def trimmed(line: str) -> str:
    """Without the space around it, or the byte order mark that a paste or a joined file leaves in front."""
    return line.strip().lstrip("\ufeff").lstrip()
