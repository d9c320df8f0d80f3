from pathlib import Path

import numpy
import pytest

from tests.support.problems import RIGHT, doubling

SITE_PACKAGES = str(Path(numpy.__file__).parents[1])


@pytest.mark.parametrize(
    "prelude",
    [
        "# import numpy",
        '"""\nimport numpy as np\n"""',
        "note = 'from numpy import array'",
        "try:\n    import numpy\nexcept ImportError:\n    pass",
        "def unused():\n    import numpy",
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import numpy",
    ],
)
def test_no_comment_string_or_unneeded_import_loses_it(judge, prelude):
    report = judge.submit(doubling(), f"{prelude}\n{RIGHT}")
    assert (report.verdict, report.plain_python, report.bonus_note) == ("accepted", True, None)


@pytest.mark.parametrize(
    "statement",
    [
        "import numpy as np",
        "import math, numpy as np",
        "np = __import__('num' + 'py')",
        "import importlib; np = importlib.import_module('ypmun'[::-1])",
        "exec('import nu' 'mpy as np')",
        "if True: import numpy as np",
        f"import sys; sys.path.append({SITE_PACKAGES!r}); np = __import__('num' + 'py')",
    ],
)
def test_no_import_trick_earns_it_and_the_line_is_named(judge, statement):
    report = judge.submit(doubling(), f"# doubles\n{statement}\ndef f(x): return np.multiply(2, x)")
    assert (report.verdict, report.plain_python, report.numpy_line) == ("accepted", False, 2)
    assert report.bonus_note.startswith("Line 2 needs NumPy.")


def test_numpy_that_only_a_hidden_case_needs_loses_it(judge):
    report = judge.submit(doubling(), "def f(x):\n    if x > 9:\n        import numpy\n    return 2 * x")
    assert (report.verdict, report.plain_python, report.numpy_line) == ("accepted", False, 3)


def test_a_problem_may_allow_plain_python_only(judge):
    report = judge.submit(doubling(packages=()), f"import numpy\n{RIGHT}")
    assert (report.verdict, report.message.endswith("standard library only.")) == ("runtime_error", True)
