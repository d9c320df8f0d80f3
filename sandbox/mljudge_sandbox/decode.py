"""Reads a child's frames, every byte of which may be hostile. Time and memory stay linear in a frame's size."""

import math
import struct
from collections import Counter
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

from mljudge_sandbox.inside import wire
from mljudge_sandbox.outcomes import Opaque, Outcome, Place, Raised, Returned, Stop, Stopped

_CONSTANTS = {wire.NONE: None, wire.TRUE: True, wire.FALSE: False}
_MAX_DIMENSIONS = 64
_MAX_TEXT = 2000


class Garbled(ValueError):
    """The bytes are not something that the encoder writes."""


class Wanted(NamedTuple):
    """The code tried to import a module that its runtime lacks."""

    module: str
    line: int


def decode_frame(frame: bytes) -> Outcome | Wanted:
    if frame == bytes([wire.MEMORY]):
        return Stopped(Stop.MEMORY)
    value = decode_value(frame, 1)
    match frame[0], value:
        case wire.RETURNED, _:
            return Returned(value)
        case wire.RAISED, (str(name), str(message), list(kinds), list(places)) if all(type(k) is str for k in kinds):
            return Raised(name[:80], message[:_MAX_TEXT], tuple(kinds[:20]), tuple(map(_place, places[-20:])))
        case wire.SYNTAX, (str(name), str(message), line, column):
            place = _place((line, "", 1))
            return Raised(name[:80], message[:_MAX_TEXT], (), (place,), is_syntax=True, column=_small(column))
        case wire.UNSENDABLE, "large" | "deep":
            return Stopped(Stop.RESULT if value == "large" else Stop.NESTING)
        case wire.WANTED, (str(module), line):
            return Wanted(module[:80], _small(line))
    raise Garbled("not a reply")


def _small(number: object) -> int:
    if type(number) is not int or abs(number) >= 2**31:
        raise Garbled("not a small number")
    return number


def _place(value: object) -> Place:
    match value:
        case (line, str(function), repeats):
            return Place(_small(line), function[:80], _small(repeats))
    raise Garbled("not a place")


def decode_value(data: bytes, start: int = 0) -> Any:
    try:
        value, end = _Reader(data).value(start, 0)
    except (IndexError, TypeError, UnicodeDecodeError, struct.error) as error:
        raise Garbled(str(error)) from error
    if end != len(data):
        raise Garbled("the length is wrong")
    return value


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._spare_rows = len(data) + 1000  # an array's shape alone could otherwise ask for any number of lists

    def value(self, at: int, depth: int, as_key: bool = False) -> tuple[Any, int]:
        data = self._data
        tag = data[at]
        if tag == wire.FLOAT:
            return wire.TAGGED_FLOAT.unpack_from(data, at)[1], at + wire.TAGGED_FLOAT.size
        if tag == wire.INT:
            return wire.TAGGED_INT.unpack_from(data, at)[1], at + wire.TAGGED_INT.size
        if tag in _CONSTANTS:
            return _CONSTANTS[tag], at + 1
        if tag == wire.COMPLEX:
            return complex(*wire.TAGGED_COMPLEX.unpack_from(data, at)[1:]), at + wire.TAGGED_COMPLEX.size
        count = wire.COUNTED.unpack_from(data, at)[1]
        at += wire.COUNTED.size
        if count > len(data) - at or depth > wire.MAX_DEPTH:
            raise Garbled("too long or too deep")
        if tag in (wire.FLOATS, wire.INTS):
            return list(struct.unpack_from(f"={count}{chr(tag)}", data, at)), at + 8 * count
        if tag in (wire.LIST, wire.TUPLE, wire.SET, wire.DICT):
            return self._container(tag, count, at, depth + 1, as_key)
        if tag == wire.ARRAY:
            return self._array(count, at)
        return _from_blob(tag, data[at : at + count]), at + count

    def _container(self, tag: int, count: int, at: int, depth: int, as_key: bool) -> tuple[Any, int]:
        items, values = [], []
        for _ in range(count):
            item, at = self.value(at, depth, as_key or tag in (wire.SET, wire.DICT))
            items.append(item)
            if tag == wire.DICT:
                item, at = self.value(at, depth)
                values.append(item)
        if tag == wire.LIST:
            return items, at
        if tag == wire.TUPLE:
            return tuple(items), at
        # Keys chosen to share a hash would take quadratic time to insert.
        if count > 16 and sum(n * n for n in Counter(map(hash, items)).values()) > 32 * count:
            raise Garbled("colliding keys")
        if tag == wire.DICT:
            return dict(zip(items, values, strict=True)), at
        return frozenset(items) if as_key else set(items), at

    def _array(self, dimensions: int, at: int) -> tuple[Any, int]:
        if not 0 < dimensions <= _MAX_DIMENSIONS:
            raise Garbled("not an array")
        *shape, layout = struct.unpack_from(f"={dimensions}Ic", self._data, at)
        at += 4 * dimensions + 1
        self._spare_rows -= sum(accumulate(shape[:-1], mul))
        if layout not in (b"d", b"q", b"?") or 0 in shape or self._spare_rows < 0:
            raise Garbled("not an array")
        end = at + math.prod(shape) * struct.calcsize(layout)
        if end > len(self._data):
            raise Garbled("too long")
        return memoryview(self._data)[at:end].cast(layout.decode(), shape).tolist(), end


def _from_blob(tag: int, blob: bytes) -> Any:
    if tag == wire.STR:
        return blob.decode("utf-8", "surrogatepass")
    if tag == wire.BYTES:
        return blob
    if tag == wire.BIG_INT:
        return int.from_bytes(blob, "little", signed=True)
    if tag == wire.OPAQUE:
        return Opaque(blob.decode()[:80])
    raise Garbled("an unknown tag")
