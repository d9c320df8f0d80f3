"""The REST API. Each module here that has a `router` is part of it."""

import importlib
import pkgutil
from typing import Any

from fastapi import FastAPI

from mljudge.web.api.shapes import Failure

PREFIX = "/api/v1"
_BUSIEST = ("drafts", "submissions")  # routes are tried in order


def install(app: FastAPI) -> None:
    failures: dict[int | str, dict[str, Any]] = {
        "4XX": {"model": Failure, "description": "The request was refused"},
        503: {"model": Failure, "description": "Try again after Retry-After seconds"},
    }
    for module in sorted(pkgutil.iter_modules(__path__), key=lambda module: module.name not in _BUSIEST):
        if router := getattr(importlib.import_module(f"{__name__}.{module.name}"), "router", None):
            app.include_router(router, prefix=PREFIX, responses=failures)
    describe = app.openapi

    def describe_with_tokens() -> dict[str, Any]:
        """Tokens are read by the middleware, where FastAPI cannot see them."""
        schema = describe()
        schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return schema | {"security": [{"token": []}, {}]}

    app.openapi = describe_with_tokens  # type: ignore[method-assign]
