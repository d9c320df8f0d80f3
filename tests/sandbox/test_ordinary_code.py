import pytest

SOURCES = {
    "dataclasses": """
from __future__ import annotations
from dataclasses import asdict, dataclass, field
@dataclass(slots=True)
class Box:
    items: list[int] = field(default_factory=list)
def f(x): return sum(asdict(Box([x, x]))["items"])
""",
    "typing": """
from typing import NamedTuple, Optional, Protocol, TypeVar, get_type_hints
class Pair(NamedTuple):
    left: "Optional[int]"
    right: int | None
def f(x: int) -> int: return len(get_type_hints(Pair)) * x
""",
    "decimal": "from decimal import Decimal\ndef f(x): return Decimal(x) / Decimal('0.5')",
    "fractions": "from fractions import Fraction\ndef f(x): return Fraction(4 * x, 2)",
    "statistics": "import statistics\ndef f(x): return statistics.mean([x, 3 * x])",
    "heapq": "import heapq\ndef f(x): return heapq.nlargest(1, [x, 2 * x])[0]",
    "re": "import re\ndef f(x): return x * len(re.findall(r'\\w+', 'two words'))",
    "itertools": "import itertools\ndef f(x): return sum(itertools.repeat(x, 2))",
    "random": "import random\ndef f(x): return sum(random.Random().sample([x, x], 2))",
    "more of the standard library": """
import abc, array, csv, datetime, enum, hashlib, io, json, logging, numbers, pprint, queue, struct, textwrap, time
import traceback, unittest, uuid, zlib
def f(x):
    logging.warning("%s", datetime.datetime.now())
    return json.loads(zlib.decompress(zlib.compress(str(2 * x).encode("cp1252"))))
""",
    "numpy.linalg": "import numpy as np\ndef f(x): return np.linalg.svd(np.eye(300) * 2 * x)[1][0]",
    "numpy.random": "import numpy as np\ndef f(x): return np.random.default_rng().permutation([x, x]).sum()",
    "numpy.fft": "import numpy as np\ndef f(x): return np.fft.rfft([x, x])[0].real",
    "more of numpy": """
import numpy as np, numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view
def f(x: npt.ArrayLike):
    np.testing.assert_allclose(np.polynomial.Polynomial([0, 2])(x), np.median([2 * x]))
    return np.einsum("ij->", sliding_window_view([x, x], 1))
""",
    "warnings": "import numpy as np, warnings\ndef f(x):\n    warnings.warn('hm'); np.log(0)\n    return 2 * x",
    "a __main__ block": "def f(x): return 2 * x\nif __name__ == '__main__':\n    print(f(int(input())))",
    "recursion 5,000 deep": "def down(n): return n and down(n - 1)\ndef f(x): return 2 * x + down(5000)",
    "tabs": "def f(x):\n\tif x:\n\t\treturn 2 * x\n",
    "CRLF": "def f(x):\r\n    y = 2 * \\\r\n  x\r\n    return y\r\n",
    "a byte-order mark": "\ufeffimport numpy\ndef f(x): return 2 * x",
    "a coding line": "# -*- coding: latin-1 -*-\ndef f(x): return len('éé') * x",
    "non-ASCII names": "def f(θ):\n    größe = 2\n    print('✓')\n    return größe * θ",
}


@pytest.mark.parametrize("name", SOURCES)
def test_ordinary_code_just_works(attempt, name):
    report = attempt("", source=SOURCES[name], seconds=10)
    assert report.verdict == "accepted", report.message


@pytest.mark.parametrize("module", ["torch", "sklearn", "scipy", "pytest", "mljudge"])
def test_an_import_that_is_not_on_offer_is_told_what_is(attempt, module):
    report = attempt("return 2 * x", prelude=f"import {module}")
    assert report.verdict == "runtime_error"
    assert report.message == (
        f"`{module}`, imported on line 1, is not available here. You can use Python's standard library, and NumPy."
    )


def test_scikit_learn_works_where_it_is_on_offer(judge):
    source = "from sklearn import datasets, svm\nprint(svm.SVC().fit(*datasets.load_iris(return_X_y=True)).classes_)"
    assert judge.run_cell(source, ["scikit-learn"]).output == "[0 1 2]\n"
