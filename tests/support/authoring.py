"""Problem files for the tests of reading and checking."""

import subprocess
import sys
import textwrap
from pathlib import Path

from mljudge.authoring.check import check_text

MSE = """\
title: Mean squared error
statement: Return the mean of the squared errors.
starter: |
  def mse(y: list[float], predicted: list[float]) -> float:
      ...
solution: |
  def mse(y, predicted):
      return sum((a - b) ** 2 for a, b in zip(y, predicted)) / len(y)
examples:
  - {args: {y: [1, 2], predicted: [1, 5]}, expected: 4.5}
tests:
  - {args: {y: [3, 1, 0], predicted: [0, 2, 5]}}
"""

WEAK_HINGE = """\
title: Hinge loss
statement: Half the squared norm, plus C times the mean hinge loss.
starter: |
  def loss(X, y, weights, bias, C):
      ...
solution: |
  def loss(X, y, weights, bias, C):
      total = 0
      for row, label in zip(X, y):
          total += max(0, 1 - label * (sum(w * x for w, x in zip(weights, row)) + bias))
      return 0.5 * sum(w * w for w in weights) + C * total / len(X)
examples:
  - {args: {X: [[1, 1], [2, 2]], y: [1, -1], weights: [1, 0], bias: 0, C: 1}, expected: 2.0}
tests:
  - {args: {X: [[1, 0], [-1, 0]], y: [1, -1], weights: [2, 0], bias: 0, C: 1}}
  - {args: {X: [[3, 1], [1, 2], [0, 1]], y: [-1, -1, 1], weights: [3, -4], bias: 0, C: 0}}
  - {args: {X: [[3, 1], [1, 2], [0.5, 0]], y: [-1, 1, 1], weights: [0.3, -0.4], bias: 0, C: 1}}
"""


def block(key, code):
    return f"{key}: |\n{textwrap.indent(textwrap.dedent(code).strip(), '  ')}\n"


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def errors_of(judge, text, mutate=False):
    return check_text(judge, text, "sample", "sample.yaml", mutate=mutate).errors


def mljudge(*arguments, **options):
    command = [Path(sys.executable).with_name("mljudge"), *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)
