import getpass
import sys
from typing import Annotated

from typer import Option

from blackjack_protocol import BadInput
from blackjack_protocol.text import lazy_tr, tr

from ...library.addresses import server_url
from ...library.tokens import LOCAL, keep_token, token_file, token_for
from ...machine.text import decode
from ..options import NameOption, ServerOption, chosen_name

PANEL = "Play"
TRANSLATED = True


def command(
    server: ServerOption = None,
    name: NameOption = None,
    store: Annotated[bool, Option("--set", help="Read a token from standard input, and keep it.")] = False,
) -> None:
    """Print your secret token, or store it, to be the same player on a second machine."""
    key, name = server_url(server) if server else LOCAL, chosen_name(name)
    if store:
        pasted = getpass.getpass(tr("Token:") + " ") if sys.stdin.isatty() else decode(sys.stdin.buffer.read(999))
        if aside := keep_token(key, name, pasted.strip()):
            print(tr("The token that was here is now in {path}", path=aside))
        print(tr("The token is stored. Play with --name {name}.", name=repr(name)))
    elif token_file(key, name).exists():
        print(token_for(key, name))
    else:
        cure = lazy_tr("Check --server and --name.")
        raise BadInput(lazy_tr("{name} has not played there from this machine.", name=repr(name)), cure)
