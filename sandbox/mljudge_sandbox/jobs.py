"""What is sent to a child. Only this direction uses marshal: the host trusts itself."""

import marshal
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

from mljudge_sandbox.inside import wire
from mljudge_sandbox.inside.scripts import compile_script

# Later versions keep shared references, which would make two rows that YAML aliased one and the same list.
_MARSHAL_VERSION = 2
_MAX_PRECOMPILED_SCRIPT = 4096


def _frame(value: Any) -> bytes:
    data = marshal.dumps(value, _MARSHAL_VERSION)
    return wire.LENGTH.pack(len(data)) + data


@dataclass(frozen=True, slots=True)
class Job:
    """Source to execute afresh for each call, and the limits on all of its calls together."""

    source: str
    entry: str | None = None
    module_name: str = "solution"
    cpu_s: float = 2.0
    memory_mb: int = 256
    result_bytes: int = 1 << 20
    output_bytes_per_call: int = 4 << 20

    def frame(self) -> bytes:
        return _frame((self.source, self.module_name, self.entry, self.result_bytes))


@dataclass(frozen=True, slots=True)
class Call:
    """Encoded once, to be sent to any number of children."""

    frame: bytes

    @classmethod
    def entry(cls, positional: Sequence[Any], keywords: Mapping[str, Any] | None = None) -> Self:
        """Raises ValueError for a value that is not plain data."""
        return cls(_frame([list(positional), dict(keywords or {})]))

    @classmethod
    def script(cls, text: str) -> Self:
        # A long or faulty script is left to the child, where its cost is limited and its fault is an outcome.
        if len(text) <= _MAX_PRECOMPILED_SCRIPT:
            with suppress(SyntaxError, ValueError, RecursionError, MemoryError, Warning):
                return cls(_frame(compile_script(text)))
        return cls(_frame(text))
