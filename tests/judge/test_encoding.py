import struct
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from mljudge_sandbox.decode import Garbled, decode_frame, decode_value
from mljudge_sandbox.inside.encode import encode

scalars = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False)
    | st.complex_numbers(allow_nan=False)
    | st.text(st.characters(exclude_categories=()))
    | st.binary()
)
keys = st.recursive(scalars, lambda inner: st.tuples(inner, inner) | st.frozensets(inner), max_leaves=4)
values = st.recursive(
    scalars | st.lists(st.floats(allow_nan=False)) | st.lists(st.integers()),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.sets(keys) | st.dictionaries(keys, inner),
    max_leaves=12,
)


def encoded(value):
    out = bytearray()
    encode(value, out, 1 << 24)
    return bytes(out)


@given(values)
def test_a_value_survives_the_round_trip(value):
    decoded = decode_value(encoded(value))
    assert (decoded, type(decoded)) == (value, type(value))


@given(
    arrays.arrays(
        st.sampled_from(["f2", "f4", ">f8", "i1", "i8", "u8", "?", "c16"]), arrays.array_shapes(min_dims=0, min_side=0)
    )
)
def test_an_array_arrives_as_its_lists(array):
    assert repr(decode_value(encoded(array.T))) == repr(array.T.tolist())


@given(values, st.data())
def test_a_damaged_frame_is_read_or_refused_and_nothing_else(value, data):
    frame = bytearray(b"V" + encoded(value))
    with pytest.raises(Garbled):
        decode_frame(bytes(frame[: data.draw(st.integers(0, len(frame) - 1))]))
    frame[data.draw(st.integers(0, len(frame) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Garbled):
        decode_frame(bytes(frame))


def test_keys_that_share_a_hash_are_refused():
    with pytest.raises(Garbled, match="colliding"):
        decode_value(encoded({n * (2**61 - 1) for n in range(200)}))


def test_a_shape_cannot_ask_for_more_lists_than_it_has_bytes():
    assert decode_value(encoded(np.ones((2, 1, 1)))) == [[[1.0]], [[1.0]]]
    with pytest.raises(Garbled):
        decode_value(b"A" + struct.pack("=I3Ic", 3, 10**9, 10**9, 0, b"d"))
