"""An invite as a terminal shows it: a link for any browser, and a QR code for a phone."""

import os
import sys
from functools import lru_cache

from blackjack_protocol.text import tr
from blackjack_protocol.text.names import printable
from blackjack_protocol.wire.names import web_address

from ..library.addresses import is_loopback, table_or_invite

_MARGIN = 2
_WHITE_ON_BLACK, _RESET = "\x1b[97;40m", "\x1b[0m"


@lru_cache(maxsize=1)
def qr_lines(text: str) -> list[str]:
    """Two rows of modules to a line. The blocks are the light modules, so draw them white on black."""
    import segno

    rows = [tuple(row) for row in segno.make_qr(text, error="l").matrix_iter(border=_MARGIN)]
    rows.append((1,) * len(rows[0]))
    return [
        "".join("█▄▀ "[top + 2 * bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=False)
    ]


def this_machine_only(invite: str) -> str:
    return tr(
        "This address works on this machine only. For friends on your network: "
        "blackjack play {table} --share, or blackjack serve --host 0.0.0.0",
        table=table_or_invite(invite)[1],
    )


def print_invite(invite: str, *, code: bool) -> None:
    print(tr("Friends join with: blackjack play {invite}", invite=invite))
    print_link(invite, code=code)


def print_link(invite: str, *, code: bool = True) -> None:
    """The code is left out where no phone could follow it, or where its blocks cannot be written."""
    link = printable(web_address(invite))
    print(tr("In a browser: {link}", link=link))
    if is_loopback(invite):
        print(this_machine_only(invite))
    elif code and "█▄▀".encode(sys.stdout.encoding, "ignore"):
        coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        for line in qr_lines(link):
            print(f"{_WHITE_ON_BLACK}{line}{_RESET}" if coloured else line)
    sys.stdout.flush()
