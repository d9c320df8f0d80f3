"""One kept-open HTTP connection. A thousand share the cores with the site, and httpx would cost as much again."""

import asyncio
import json
import re
from typing import Any

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")
_PATIENCE_S = 60


class LightClient:
    def __init__(self, url: str, headers: dict[str, str]) -> None:
        self._host = url.removeprefix("http://")
        self._headers = {"Host": self._host, "Accept-Encoding": "gzip", "Content-Type": "application/json"} | headers
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, method: str, path: str, body: Any, headers: dict[str, str]) -> tuple[int, bytes]:
        """The status, and the body as it came. Raises OSError or EOFError."""
        content = json.dumps(body) if body else ""
        lines = "".join([f"{name}: {value}\r\n" for name, value in (self._headers | headers).items()])
        async with asyncio.timeout(_PATIENCE_S):
            reader, writer = self._streams = self._streams or await asyncio.open_connection(*self._host.split(":"))
            writer.write(f"{method} {path} HTTP/1.1\r\n{lines}Content-Length: {len(content)}\r\n\r\n{content}".encode())
            answer = await reader.readuntil(b"\r\n\r\n")
            return int(answer.split()[1]), await reader.readexactly(int(_LENGTH.findall(answer)[0]))

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
