"""One kept-open HTTP connection. A thousand share the cores with the site, where httpx would cost as much as it does."""

import asyncio
import json
import re
from typing import Any

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_PATIENCE_S = 60


class LightClient:
    def __init__(self, url: str, cookie: str) -> None:
        self._host = url.removeprefix("http://")
        self._headers = f"Host: {self._host}\r\nCookie: {cookie}\r\nAccept-Encoding: gzip\r\n"
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, method: str, path: str, body: Any = None) -> tuple[int, bytes]:
        """The status, and the body as it came. Raises OSError or EOFError."""
        content = json.dumps(body) if body else ""
        head = f"{method} {path} HTTP/1.1\r\n{self._headers}Content-Type: application/json\r\n"
        async with asyncio.timeout(_PATIENCE_S):
            reader, writer = self._streams = self._streams or await asyncio.open_connection(*self._host.split(":"))
            writer.write(f"{head}Content-Length: {len(content)}\r\n\r\n{content}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            return int(answer.split()[1]), await reader.readexactly(int(_LENGTH.findall(answer)[0]))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
