"""One line on stderr for each event: for people to read, or as JSON."""

import json
import logging
from datetime import UTC, datetime
from typing import Any

from mljudge.domain.request_ids import request_id
from mljudge.settings import Settings


class _Formatter(logging.Formatter):
    """An event's own fields are given as `extra={"facts": {...}}`."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        event, level = record.getMessage(), record.levelname.lower()
        at = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
        facts: dict[str, Any] = getattr(record, "facts", {})
        if current := request_id.get():
            facts = {"request_id": current} | facts
        traceback = {"exception": self.formatException(record.exc_info)} if record.exc_info else {}
        if self._as_json:
            return json.dumps({"event": event, "timestamp": at, "level": level} | facts | traceback)
        line = " ".join([at, f"[{level}]", event, *[f"{name}={_word(value)}" for name, value in facts.items()]])
        return "\n".join([line if line.isprintable() else repr(line)[1:-1], *traceback.values()])


def _word(value: object) -> object:
    return repr(value) if isinstance(value, str) and " " in value else value


def start_logging(settings: Settings) -> None:
    # Nothing shows where a line came from, and the Logging HOWTO names these as the ways not to pay for it.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    handler = logging.StreamHandler()
    handler.formatter = _Formatter(as_json=settings.log_format == "json")
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("mljudge").setLevel(settings.log_level.upper())
