"""The server's own log lines: readable, or one JSON object each."""

import json
import logging
import traceback
from datetime import UTC, datetime

from blackjack_protocol.text.names import printable


class LogFormat(logging.Formatter):
    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        fields = {"at": at, "level": record.levelname.lower(), "pid": record.process, "message": record.getMessage()}
        trace = "".join(traceback.format_exception(record.exc_info[1])) if record.exc_info else ""
        if self._as_json:
            return json.dumps(fields | ({"traceback": trace} if trace else {}))
        return f"{at[:19]}Z {record.levelname:<7} {printable(record.getMessage())}\n{trace}".rstrip()
