import subprocess
import sys

from msgspec import defstruct

from blackjack_server.live.snapshots import load, shape_of


def shape(module, *fields):
    return shape_of(defstruct("Game", [("seats", list[defstruct("Seat", fields, module=module)])], module=module))


def test_the_seal_changes_with_a_fields_name_or_type_and_not_with_its_module():
    assert shape("here", ("funds", int)) == shape("there", ("funds", int))
    assert len({shape("here", field) for field in (("funds", int), ("funds", str), ("bet", int))}) == 3


def test_a_snapshot_is_taken_up_by_another_process():
    save = """
import sys
from blackjack_server.game import Game
from blackjack_server.live.snapshots import dump
sys.stdout.buffer.write(dump("t", Game(commit_id="saved")))
"""
    assert load("t", subprocess.check_output([sys.executable, "-c", save])).commit_id == "saved"
