title: Min-max scaling
difficulty: easy
topic: Data preparation
minutes: 5-10
statement: |
  Put an age in years beside an income in pounds, and any distance between two people is all income. Min-max scaling
  evens the columns out by stretching each one over the same range, from `low` to `high`:

  $$x' = \text{low} + \frac{x - x_{\min}}{x_{\max} - x_{\min}} \cdot (\text{high} - \text{low})$$

  where $x_{\min}$ and $x_{\max}$ are the least and greatest values **in that column**.

  Return the scaled matrix, in the shape of `X`. A column whose values are all equal has no range to stretch: every
  value in it becomes `low`.
constraints:
  - "`X` has at least one row and one column."
  - "`low` is less than `high`. They are 0 and 1 when left out."
hints:
  - "`zip(*X)` gives the columns. Find the least and greatest value of each before you scale anything."
  - In a constant column the numerator is 0 already, so dividing by 1 in place of 0 gives the right answer.
starter: |
  def min_max_scale(X: list[list[float]], low: float = 0.0, high: float = 1.0) -> list[list[float]]:
      """Return X with each column stretched to run from low to high."""
      ...
solution: |
  def min_max_scale(X, low=0.0, high=1.0):
      bounds = [(min(column), max(column)) for column in zip(*X)]

      def scale(x, least, most):
          if least == most:
              return low
          return low + (x - least) / (most - least) * (high - low)

      return [[scale(x, *bound) for x, bound in zip(row, bounds)] for row in X]
numpy_solution: |
  import numpy as np

  def min_max_scale(X, low=0.0, high=1.0):
      X = np.asarray(X, dtype=float)
      span = np.ptp(X, axis=0)
      unit = (X - X.min(axis=0)) / np.where(span == 0, 1, span)
      return (1 - unit) * low + unit * high
examples:
  - name: Two columns on different scales
    args: {X: [[20.0, 1000.0], [30.0, 5000.0], [60.0, 3000.0]]}
    expected: [[0.0, 0.0], [0.25, 1.0], [1.0, 0.5]]
    explanation: The first column runs from 20 to 60, and 30 is a quarter of the way along.
  - name: A constant column
    args: {X: [[1.0, 7.0], [4.0, 7.0], [5.0, 7.0]], low: -1.0, high: 1.0}
    expected: [[-1.0, -1.0], [0.5, -1.0], [1.0, -1.0]]
    explanation: Three quarters of the way from -1 to 1 is 0.5. The second column never varies, so it becomes `low`.
tests:
  - {name: one row, args: {X: [[3.0, -2.0, 9.0]]}}
  - {name: one column, args: {X: [[2.0], [8.0], [5.0], [3.0]]}}
  - {name: all negative, args: {X: [[-5.0, -1.0], [-9.0, -4.0], [-6.0, -2.5]]}}
  - {name: all zero, args: {X: [[0.0], [0.0]], low: 2.0, high: 3.0}}
  - {name: pixel range, args: {X: [[0.1, 4.0], [0.9, 2.0], [0.3, 3.0]], high: 255.0}}
  - {name: only low given, args: {X: [[1.0], [2.0], [6.0]], low: -3.0}}
  - {name: tiny range, args: {X: [[1e-10], [5e-10], [2e-10]]}}
  - {name: an outlier, args: {X: [[1.0], [2.0], [3.0], [1e6]], low: 10.0, high: 20.0}}
  - {name: repeated extremes, args: {X: [[1.0, 5.0], [1.0, 0.0], [4.0, 5.0], [4.0, 2.0]], low: -8.0, high: -2.0}}
  - {name: wide, args: {X: [[1.0, 9.0, -3.0, 0.5], [2.0, 4.0, -3.0, 0.25]], low: 0.5, high: 2.0}}
generate: |
  def generate(rng, size):
      columns = rng.randint(1, min(size, 4))
      return {
          "X": [[float(rng.randint(-5, 9)) for _ in range(columns)] for _ in range(size + 1)],
          **rng.choice([{}, {"low": -1.0}, {"low": 2.0, "high": 5.0}, {"high": 10.0}]),
      }
mistakes:
  - says: You used the least and greatest values of the whole matrix. Each column has its own.
    replace: ["(min(column), max(column))", "(min(map(min, X)), max(map(max, X)))"]
  - says: You stretched by `high`. The width of the new range is `high - low`.
    replace: ["(high - low)", "high"]
  - says: A constant column should become `low`, which is not always 0.
    replace: ["return low\n", "return 0.0\n"]
  - says: Your columns always run from 0 to 1. Stretch and shift them to run from `low` to `high`.
    replace: ["low + (x - least) / (most - least) * (high - low)", "(x - least) / (most - least)"]
