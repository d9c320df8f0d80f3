"""A returned value as bytes. Subclasses and NumPy's types become the built-in values that they stand for."""

import struct
import sys
from array import array
from decimal import Decimal
from fractions import Fraction
from typing import Any

from . import wire

_counted = wire.COUNTED.pack
_INT64 = range(-(2**63), 2**63)
_ONLY_FLOATS, _ONLY_INTS = {float}, {int}
_ARRAY_LAYOUTS = {"f": "d", "i": "q", "b": "?"}


class Unsendable(Exception):
    """The value is too "large" or too "deep"."""


def encode(value: Any, out: bytearray, max_bytes: int, depth: int = 0) -> None:
    kind = type(value)
    if kind is float:
        out += wire.TAGGED_FLOAT.pack(wire.FLOAT, value)
    elif kind is int and value in _INT64:
        out += wire.TAGGED_INT.pack(wire.INT, value)
    elif value is None or kind is bool:
        out.append(wire.NONE if value is None else wire.TRUE if value else wire.FALSE)
    elif depth > wire.MAX_DEPTH:
        raise Unsendable("deep")
    elif kind is list and _packed(value, out, max_bytes):
        pass
    elif isinstance(value, (list, tuple, set, frozenset)):
        tag = wire.LIST if isinstance(value, list) else wire.TUPLE if isinstance(value, tuple) else wire.SET
        out += _counted(tag, len(value))
        for item in value:
            encode(item, out, max_bytes, depth + 1)
    elif isinstance(value, dict):
        out += _counted(wire.DICT, len(value))
        for key, item in value.items():
            encode(key, out, max_bytes, depth + 1)
            encode(item, out, max_bytes, depth + 1)
    elif isinstance(value, str):
        _blob(wire.STR, str.encode(value[: max_bytes + 1], "utf-8", "surrogatepass"), out)
    else:
        _encode_rare(value, out, max_bytes, depth)
    if len(out) > max_bytes:
        raise Unsendable("large")


def _blob(tag: int, data: bytes, out: bytearray) -> None:
    out += _counted(tag, len(data))
    out += data


def _packed(items: list[Any], out: bytearray, max_bytes: int) -> bool:
    if len(items) > max_bytes:
        raise Unsendable("large")
    kinds = set(map(type, items))
    if kinds == _ONLY_FLOATS:
        tag = wire.FLOATS
    elif kinds == _ONLY_INTS and min(items) in _INT64 and max(items) in _INT64:
        tag = wire.INTS
    else:
        return False
    out += _counted(tag, len(items))
    out += struct.pack(f"={len(items)}{chr(tag)}", *items)
    return True


def _encode_rare(value: Any, out: bytearray, max_bytes: int, depth: int) -> None:
    numpy = sys.modules.get("numpy")
    if isinstance(value, float):
        out += wire.TAGGED_FLOAT.pack(wire.FLOAT, value)
    elif isinstance(value, int):
        _blob(wire.BIG_INT, int.to_bytes(value, int.bit_length(value) // 8 + 1, "little", signed=True), out)
    elif isinstance(value, complex):
        out += wire.TAGGED_COMPLEX.pack(wire.COMPLEX, value.real, value.imag)
    elif isinstance(value, (bytes, bytearray)):
        _blob(wire.BYTES, bytes(value[: max_bytes + 1]), out)
    elif numpy and isinstance(value, (numpy.ndarray, numpy.generic)):
        _encode_array(numpy.asanyarray(value), out, max_bytes, depth)
    elif isinstance(value, array):
        encode(value.tolist(), out, max_bytes, depth + 1)
    elif isinstance(value, Fraction) and value.denominator == 1:
        encode(value.numerator, out, max_bytes, depth + 1)
    elif isinstance(value, (Fraction, Decimal)):
        encode(float(value), out, max_bytes, depth + 1)
    else:
        _blob(wire.OPAQUE, kind_name(value).encode(), out)


def _encode_array(value: Any, out: bytearray, max_bytes: int, depth: int) -> None:
    if value.size > max_bytes:
        raise Unsendable("large")
    layout = _ARRAY_LAYOUTS.get(value.dtype.kind)
    if layout and value.ndim and value.size and not hasattr(value, "mask"):  # `tolist` gives None for a masked item
        out += _counted(wire.ARRAY, value.ndim)
        out += struct.pack(f"={value.ndim}Ic", *value.shape, layout.encode())
        out += value.astype(layout, copy=False).tobytes()
    else:
        # Long doubles have no Python twin, so `tolist` would hand them back unchanged.
        narrowed = {"f": float, "c": complex}.get(value.dtype.kind)
        encode((value.astype(narrowed) if narrowed else value).tolist(), out, max_bytes, depth + 1)


def kind_name(value: object) -> str:
    return type(value).__name__[:80]
