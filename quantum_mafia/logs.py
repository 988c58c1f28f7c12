"""Logs as lines of JSON, with no sign-in links and no game secrets."""

import json
import logging
import re
import traceback
from datetime import UTC, datetime

_KEYED_PATH = re.compile(
    r"/(go|join|join-group|invitation|seat|unsubscribe|reset|confirm-email|webhooks)/\S+"
)
_PASSWORD = re.compile(r"(://[^:/\s]*:)[^@\s]+@")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = _PASSWORD.sub(r"\1…@", _KEYED_PATH.sub(r"/\1/…", record.getMessage()))
        entry: dict[str, object] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": message,
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own text can quote a night choice or a row, so it is left out.
            entry["message"] = message.replace(repr(error), "…")
            entry["error"] = type(error).__name__
            frames = traceback.extract_tb(error.__traceback__)
            entry["trace"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return json.dumps(entry)
