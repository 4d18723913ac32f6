"""WebSocket frames, in and out."""

from struct import Struct

from websockets.frames import DATA_OPCODES, CloseCode, Frame, Opcode, apply_mask  # type: ignore[attr-defined]
from websockets.server import ServerProtocol

from .limits import FRAME_BYTES

_WHOLE_TEXT, _CLOSE, _MASKED = 0x81, 0x88, 0x80
_LENGTH_BYTES = {126: 2, 127: 8}
_SHORT, _MEDIUM, _LONG = Struct("!BB").pack, Struct("!BBH").pack, Struct("!BBQ").pack


def text_frame(json: bytes) -> bytes:
    """A server's frames are not masked, so one serves every watcher. websockets' own cost a twentieth of a commit."""
    if (size := len(json)) < 126:
        return _SHORT(_WHOLE_TEXT, size) + json
    return (_MEDIUM(_WHOLE_TEXT, 126, size) if size < 1 << 16 else _LONG(_WHOLE_TEXT, 127, size)) + json


class Messages:
    """Reads one frame at a time, where websockets would parse all that has come without a pause.

    A whole message in ASCII is taken as it is, at a quarter of the cost. websockets judges every other frame.
    """

    __slots__ = ("_is_text", "_parts", "_wire")

    def __init__(self, wire: ServerProtocol) -> None:
        self._wire = wire
        self._parts: bytearray | None = None
        self._is_text = True

    def read(self, data: bytes, start: int) -> tuple[int, bytes | None, bool]:
        """Where the frame at `start` ends, any message that it completes, and whether that is text.

        It ends at `start` if not all of it has come. With no message, websockets may have something to send.
        """
        if (length := len(data)) < (mask := start + 2):
            return start, None, True
        if (size := data[start + 1] - _MASKED) > 125:
            mask += _LENGTH_BYTES[size]
            if length < mask:
                return start, None, True
            size = int.from_bytes(data[start + 2 : mask])
        end = mask + 4 + size
        if not 0 <= size <= FRAME_BYTES:
            end = mask  # It is unmasked or too long, and will be refused on its header.
        elif length < end:
            return start, None, True
        elif data[start] == _WHOLE_TEXT and self._parts is None:
            message = apply_mask(data[mask + 4 : end], data[mask : mask + 4])
            if message.isascii():
                return end, message, True
        return end, self._judged(data[start:end]), self._is_text

    def _judged(self, raw: bytes) -> bytes | None:
        wire = self._wire
        if raw[0] == _CLOSE:
            wire.current_size = None  # RFC 6455 allows a close amid a message's fragments, and websockets does not.
        wire.receive_data(raw)
        for frame in wire.events_received():
            if isinstance(frame, Frame) and frame.opcode in DATA_OPCODES:
                if self._parts is None:
                    self._parts, self._is_text = bytearray(), frame.opcode is Opcode.TEXT
                self._parts += frame.data
                if frame.fin:
                    message, self._parts = bytes(self._parts), None
                    return self._if_valid(message)
        return None

    def _if_valid(self, message: bytes) -> bytes | None:
        try:
            if self._is_text:
                message.decode()
        except UnicodeDecodeError:
            self._wire.fail(CloseCode.INVALID_DATA, "Text must be UTF-8")
            return None
        return message
