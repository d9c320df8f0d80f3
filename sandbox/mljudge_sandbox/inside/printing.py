"""The child's stdout and stderr."""

import io
import os
import sys
from typing import Any

from .wire import SHOWN_OUTPUT_BYTES


class Printer(io.RawIOBase):
    """Unbuffered for as much as is shown, so that it survives a time-out, and buffered after that, so it is cheap."""

    def __init__(self) -> None:
        self._written = 0
        self._text = io.TextIOWrapper(self, "utf-8", "backslashreplace", write_through=True)  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def close(self) -> None:
        """It serves every call, so code that closes it or drops a wrapper around it must not end it."""

    def write(self, data: Any) -> int:
        count = os.write(1, data)
        self._written += count
        if self._written > SHOWN_OUTPUT_BYTES and self._text.write_through:
            self._text.reconfigure(write_through=False)
        return count

    def begin(self) -> None:
        sys.stdout = sys.stderr = self._text

    def end(self) -> None:
        if self._written:
            self._text.reconfigure(write_through=True)  # which flushes
            self._written = 0
