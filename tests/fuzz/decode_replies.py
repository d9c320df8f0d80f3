"""Fuzzes the decoder of a child's replies: `pip install atheris`, then run this file with `-max_total_time=300`."""

import sys

import atheris

with atheris.instrument_imports(include=["mljudge_sandbox", "mljudge"]):
    from mljudge.domain.problem import Comparison
    from mljudge.judge.compare import difference
    from mljudge.judge.display import show
    from mljudge.judge.grading import behaviour
    from mljudge_sandbox import Returned
    from mljudge_sandbox.decode import Garbled, decode_frame

EXPECTED = (1.5, 2, [1.0, 2], [[1.0], [0.0]], {"a": [1]}, {1, 2.5})


def read(frame):
    """Whatever decodes must also be safe to show and to compare."""
    try:
        reply = decode_frame(frame)
    except Garbled:
        return
    if isinstance(reply, Returned):
        show(reply.value)
        behaviour([reply])
        for up_to in (None, "order", "sign", "labels"):
            for expected in EXPECTED:
                difference(reply.value, expected, Comparison(up_to=up_to))


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
