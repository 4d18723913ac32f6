"""Play money: integer cents on the wire, dollars for people."""

import re

from .errors import BadInput, quoted

_AMOUNT = re.compile(r"\$? *(\d{1,12}|\d{1,3}(?:,\d{3}){1,3})(?:\.(\d{1,2}))? *(k)? *(?:\$|dollars?)?")


def show_money(cents: int, *, signed: bool = False) -> str:
    """`$120`, `$7.50` or `-$10`; with `signed`, a gain is `+$10`."""
    dollars, rest = divmod(abs(cents), 100)
    sign = "-" if cents < 0 else "+" if signed and cents else ""
    return f"{sign}${dollars:,}.{rest:02}" if rest else f"{sign}${dollars:,}"


def parse_money(text: str) -> int:
    """Read dollars as people type them (`10`, `$10`, `1,000`, `7.50`, `1k`) and return cents."""
    found = _AMOUNT.fullmatch(text.strip().lower())
    if not found:
        raise BadInput(f"{quoted(text.strip())} is no amount. Type a number of dollars, such as 10 or $10.")
    cents = int(found[1].replace(",", "")) * 100 + int((found[2] or "").ljust(2, "0"))
    return cents * 1000 if found[3] else cents
