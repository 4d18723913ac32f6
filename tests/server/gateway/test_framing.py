import pytest
from websockets.frames import Frame, Opcode

from blackjack_server.gateway.framing import text_frame


@pytest.mark.parametrize("size", [1, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_websockets_would_make_it(size):
    assert text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)
