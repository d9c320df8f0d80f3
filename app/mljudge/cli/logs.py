"""One line on stderr for each event: for people to read, or as JSON."""

import logging

import structlog
from structlog.dev import ConsoleRenderer, plain_traceback
from structlog.processors import JSONRenderer, TimeStamper, format_exc_info
from structlog.stdlib import ExtraAdder, ProcessorFormatter, add_log_level
from structlog.typing import Processor

from mljudge.settings import Settings


def start_logging(settings: Settings) -> None:
    # Rich's tracebacks, which structlog would choose, print local variables, and so passwords.
    text = ConsoleRenderer(colors=False, pad_event_to=0, pad_level=False, exception_formatter=plain_traceback)
    render: list[Processor] = [format_exc_info, JSONRenderer()] if settings.log_format == "json" else [text]
    handler = logging.StreamHandler()
    handler.formatter = ProcessorFormatter(
        foreign_pre_chain=[TimeStamper("iso"), add_log_level, structlog.contextvars.merge_contextvars, ExtraAdder()],
        processors=[ProcessorFormatter.remove_processors_meta, *render],
    )
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("mljudge").setLevel(settings.log_level.upper())
