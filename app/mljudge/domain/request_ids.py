from contextvars import ContextVar

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)  # for every line that a request logs
