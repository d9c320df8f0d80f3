"""Puts the site together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from anyio.to_thread import current_default_thread_limiter
from fastapi import FastAPI, Request, Response
from sqlalchemy import select

from mljudge.services.site import Site
from mljudge.web import api, errors, metrics, pages
from mljudge.web.dependencies import CurrentSite
from mljudge.web.middleware import CompressedReads, Gate
from mljudge.web.pages.rendering import render
from mljudge.web.request_log import RequestLog

_OPENAPI_URL = "/api/openapi.json"
_FIRST_GROUPS = ("Problems", "Submissions", "Drafts", "You", "Practice", "Lessons", "Studio", "Courses")
_THREADS = 256  # more than can be waiting to check a password, so that a class signing in does not stall the pages


def create_app(site: Site) -> FastAPI:
    app = FastAPI(
        title="ML Judge",
        version=version("mljudge"),
        description="Send `Authorization: Bearer TOKEN`. Make a token in [your settings](/settings/tokens).",
        openapi_tags=[{"name": name} for name in _FIRST_GROUPS],
        openapi_url=_OPENAPI_URL,
        docs_url=None,  # FastAPI's own pages load from another host
        redoc_url=None,
        lifespan=_lifespan,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    errors.install(app)
    api.install(app)
    app.add_api_route("/healthz", _health, methods=["GET", "HEAD"], include_in_schema=False)
    app.add_api_route("/metrics", metrics.show, include_in_schema=False)
    app.add_api_route("/api/docs", _docs, include_in_schema=False)
    pages.install(app)
    app.add_middleware(Gate)
    app.add_middleware(CompressedReads)
    app.add_middleware(RequestLog)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    current_default_thread_limiter().total_tokens = _THREADS
    yield


async def _health(site: CurrentSite) -> dict[str, str]:
    """The server listens only once it can judge, so what is left to ask is whether the database answers."""
    await site.db.look_up(lambda conn: conn.execute(select(1)).one())
    return {"status": "ok"}


def _docs(request: Request) -> Response:
    return render(request, "api_docs.html", openapi_url=_OPENAPI_URL)
