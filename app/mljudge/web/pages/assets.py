"""The files that frontend/build.js writes. Their names hold a hash, so a browser may keep them for good."""

import json
import time
from functools import lru_cache
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from mljudge.domain.errors import Unavailable

FOLDER = Path(__file__).resolve().parents[1] / "static"
URL = "/static"
_MANIFEST = FOLDER / "manifest.json"


class Assets(StaticFiles):
    def __init__(self) -> None:
        if not _MANIFEST.exists():
            raise Unavailable("The front end is not built. Install the package again: `pip install -e .` builds it.")
        super().__init__(directory=FOLDER)

    async def get_response(self, path: str, scope: Scope) -> Response:
        compressed = path.endswith((".js", ".css")) and "gzip" in Headers(scope=scope).get("accept-encoding", "")
        response = await super().get_response(f"{path}.gz" if compressed else path, scope)
        response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        response.headers["Vary"] = "Accept-Encoding"
        if compressed:
            response.headers["Content-Encoding"] = "gzip"
        return response


def asset_urls(entry: str) -> tuple[str, ...]:
    """Everything that the files named `entry` in frontend/src/pages/ need."""
    return _manifest(int(time.monotonic()))[entry]


@lru_cache(maxsize=1)
def _manifest(second: int) -> dict[str, tuple[str, ...]]:
    """Read again each second, so that a rebuild shows without a restart."""
    manifest = json.loads(_MANIFEST.read_bytes())
    return {entry: tuple(f"{URL}/{name}" for name in names) for entry, names in manifest.items()}
