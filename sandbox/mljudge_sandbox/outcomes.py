"""What became of a call. All but `Stopped` is the child's own word, checked for shape and nothing more."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any


@dataclass(frozen=True, slots=True)
class Opaque:
    """Stands for a returned object that is not plain data."""

    type_name: str

    def __repr__(self) -> str:
        return f"<{self.type_name} object>"


@dataclass(frozen=True, slots=True)
class Returned:
    value: Any


@dataclass(frozen=True, slots=True)
class Place:
    line: int
    function: str
    repeats: int = 1


@dataclass(frozen=True, slots=True)
class Raised:
    name: str
    message: str
    kinds: tuple[str, ...] = ()  # its class and the bases; empty if the module failed before the call
    places: tuple[Place, ...] = ()  # in the job's source, outermost first
    is_syntax: bool = False
    column: int = 0

    @property
    def line(self) -> int | None:
        return self.places[-1].line if self.places else None


class Stop(Enum):
    TIME = auto()
    SLEEP = auto()
    MEMORY = auto()
    OUTPUT = auto()
    RESULT = auto()  # too large to send
    NESTING = auto()  # too deep to send, or cyclic
    EXIT = auto()
    CRASH = auto()
    GARBLED = auto()


@dataclass(frozen=True, slots=True)
class Stopped:
    """The child answers nothing after this."""

    reason: Stop


Outcome = Returned | Raised | Stopped
