from msgspec import defstruct

from blackjack_server.live.snapshots import shape_of


def shape(module, *fields):
    return shape_of(defstruct("Game", [("seats", list[defstruct("Seat", fields, module=module)])], module=module))


def test_the_seal_changes_with_a_fields_name_or_type_and_not_with_its_module():
    assert shape("here", ("funds", int)) == shape("there", ("funds", int))
    assert len({shape("here", field) for field in (("funds", int), ("funds", str), ("bet", int))}) == 3
