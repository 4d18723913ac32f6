"""Play money: integer cents on the wire, dollars for people."""

from .catalogue import ENGLISH, LANGUAGE, Lazy, show_number, trc


def show_money(cents: int, *, signed: bool = False) -> str:
    """`$120`, `$7.50` or `-$10`; with `signed`, a gain is `+$10`."""
    dollars, rest = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    if LANGUAGE.get() is ENGLISH:
        return f"{sign}${dollars:,}.{rest:02}" if rest else f"{sign}${dollars:,}"
    return trc("money", "{sign}${number}", sign=sign, number=show_number(abs(cents) / 100, 2 if rest else 0))


def lazy_money(cents: int) -> Lazy:
    return Lazy(show_money, cents)
