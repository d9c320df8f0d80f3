"""Server-rendered pages. Each module here that has a `router` is part of the site."""

import importlib
import pkgutil

from fastapi import FastAPI

from mljudge.web.pages import assets


def install(app: FastAPI) -> None:
    app.mount(assets.URL, assets.Assets())
    for module in pkgutil.iter_modules(__path__, f"{__name__}."):
        if router := getattr(importlib.import_module(module.name), "router", None):
            app.include_router(router, include_in_schema=False)
