"""Every failure becomes a page, or JSON of one shape."""

from dataclasses import asdict
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from mljudge.domain import errors
from mljudge.services.drafts import StaleDraft
from mljudge.web.pages.rendering import error_page

_STATUSES: dict[type, int] = {
    errors.NotSignedIn: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.InvalidInput: 422,
    errors.BrokenProblem: 422,
    errors.TooManyRequests: 429,
    errors.TryLater: 503,
    errors.MLJudgeError: 400,
}
_CODES = {
    401: "not_signed_in",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    409: "conflict",
    413: "too_large",
    422: "invalid_input",
    429: "too_many_requests",
    500: "server_error",
    503: "unavailable",
}
_MAX_FAULTS = 10
_NO_OBJECT = ("missing", "model_attributes_type")


def status_of(error: errors.MLJudgeError) -> int:
    return next(_STATUSES[kind] for kind in type(error).__mro__ if kind in _STATUSES)


def install(app: FastAPI) -> None:
    for kind in (errors.MLJudgeError, RequestValidationError, HTTPException):
        app.add_exception_handler(kind, _handle)


async def _handle(request: Request, error: Exception) -> Response:
    return response_for(request, error)


def response_for(request: Request, error: Exception) -> Response:
    headers: dict[str, str] = {}
    details: dict[str, Any] = {}
    if isinstance(error, errors.MLJudgeError):
        status, message = status_of(error), str(error)
    elif isinstance(error, RequestValidationError):
        status, message = 422, " ".join(map(_describe, error.errors()[:_MAX_FAULTS]))
    elif isinstance(error, HTTPException):
        status, message, headers = error.status_code, error.detail, dict(error.headers or {})
        if message == HTTPStatus.NOT_FOUND.phrase:
            message = "There is nothing at this address."
        elif isinstance(error.__cause__, ValueError | RecursionError):  # what FastAPI met in parsing the body
            message = f"The body cannot be read: {error.__cause__}."
    else:
        status, message = 500, "Something went wrong on the server. Its log has the cause."
    if isinstance(error, errors.TryLater):
        headers["Retry-After"] = str(error.retry_after_s)
    if isinstance(error, errors.InvalidContent):
        details["diagnostics"] = list(map(asdict, error.diagnostics))
    if isinstance(error, StaleDraft):
        details["draft"] = asdict(error.draft)
    if not request.scope["path"].startswith(("/api/", "/healthz", "/metrics")):
        page = error_page(request, status, message)
        page.headers.update(headers)
        return page
    if status == HTTPStatus.UNAUTHORIZED:
        headers["WWW-Authenticate"] = "Bearer"
    message = message.encode(errors="replace").decode()  # it may quote a key that is half of a surrogate pair
    body = {"code": _CODES.get(status, "bad_request"), "message": message} | details
    return JSONResponse({"error": body}, status, headers)


def _describe(fault: Any) -> str:
    place = ".".join(str(part)[:100] for part in fault["loc"][1:]) or fault["loc"][0]
    if fault["type"] == "json_invalid":
        return f"The body is not valid JSON: {fault['ctx']['error']} (character {place})."
    if isinstance(fault.get("input"), bytes) or (place == "body" and fault["type"] in _NO_OBJECT):
        return "Send a JSON object, with the header `Content-Type: application/json`."
    return f"`{place}`: {fault['msg'].removeprefix('Value error, ').rstrip('.')}."
