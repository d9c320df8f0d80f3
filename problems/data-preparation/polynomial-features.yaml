title: Polynomial features
difficulty: medium
topic: Data preparation
minutes: 15-20
statement: |
  A linear model can fit a curve if you hand it the curved columns yourself. Expand each row of `X` into every product of
  at most `degree` of its features. For a row $(a, b, c)$ and degree 2, that is

  $$1, \quad a, \; b, \; c, \quad a^2, \; ab, \; ac, \; b^2, \; bc, \; c^2$$

  Each product appears once, so $ba$ does not follow $ab$. The order is fixed:

  1. Products of fewer factors come first, starting with the empty product, 1.
  2. Among products of the same length, write each as its ascending tuple of column indices, and sort those tuples as a
     dictionary would: (0, 0), (0, 1), (0, 2), (1, 1) and so on.

  When `interaction_only` is true, leave out every product that uses a column more than once. Return one expanded row
  for each row of `X`.
constraints:
  - "`X` has at least one row and one column."
  - "`degree` is from 0 to 5, and may exceed the number of columns."
hints:
  - Loop over the number of factors, from 0 up to and including `degree`.
  - "`itertools` has two functions that yield such tuples in just this order, one with repeats and one without."
starter: |
  def polynomial_features(X: list[list[float]], degree: int, interaction_only: bool = False) -> list[list[float]]:
      """Return each row expanded into all products of at most degree features."""
      ...
solution: |
  import itertools
  import math

  def polynomial_features(X, degree, interaction_only=False):
      choose = itertools.combinations if interaction_only else itertools.combinations_with_replacement
      return [[math.prod(factors) for count in range(degree + 1) for factors in choose(row, count)] for row in X]
numpy_solution: |
  import numpy as np

  def polynomial_features(X, degree, interaction_only=False):
      X = np.asarray(X, dtype=float)
      level = [(np.ones(len(X)), 0)]
      columns = [level[0][0]]
      for _ in range(degree):
          level = [(term * X[:, j], j + interaction_only) for term, first in level for j in range(first, X.shape[1])]
          columns += [term for term, _ in level]
      return np.column_stack(columns)
examples:
  - name: Two features, degree 2
    args: {X: [[2.0, 3.0]], degree: 2}
    expected: [[1.0, 2.0, 3.0, 4.0, 6.0, 9.0]]
    explanation: The columns are $1, a, b, a^2, ab, b^2$.
  - name: Interactions only
    args: {X: [[2.0, 3.0, 5.0]], degree: 3, interaction_only: true}
    expected: [[1.0, 2.0, 3.0, 5.0, 6.0, 10.0, 15.0, 30.0]]
    explanation: The columns are $1, a, b, c, ab, ac, bc, abc$.
tests:
  - {name: degree 0, args: {X: [[4.0, 5.0], [6.0, 7.0]], degree: 0}}
  - {name: degree 1, args: {X: [[4.0, -5.0]], degree: 1}}
  - {name: powers of one column, args: {X: [[2.0], [-3.0]], degree: 5}}
  - {name: zeros, args: {X: [[0.0, 0.0], [0.0, 2.0]], degree: 2}}
  - {name: equal features, args: {X: [[2.0, 2.0]], degree: 3}}
  - {name: descending features, args: {X: [[7.0, 3.0, 2.0]], degree: 3}}
  - {name: degree above the columns, args: {X: [[2.0, 5.0]], degree: 4, interaction_only: true}}
  - {name: nothing to interact with, args: {X: [[3.0], [4.0]], degree: 2, interaction_only: true}}
  - {name: four columns in pairs, args: {X: [[2.0, 3.0, 5.0, 7.0], [0.5, -1.0, 0.5, 4.0]], degree: 2, interaction_only: true}}
  - {name: large and small, args: {X: [[1e5, 0.01]], degree: 4, interaction_only: false}}
generate: |
  def generate(rng, size):
      columns = rng.randint(1, min(size + 1, 4))
      return {
          "X": [[float(rng.randint(-3, 5)) for _ in range(columns)] for _ in range(1 + size // 4)],
          "degree": rng.randint(1, 2 + size // 5),
          **rng.choice([{}, {}, {"interaction_only": True}]),
      }
mistakes:
  - says: The constant column is missing. Each row starts with 1.
    replace: ["range(degree + 1)", "range(1, degree + 1)"]
  - says: You stop one degree short. Include the products of exactly `degree` factors.
    replace: ["range(degree + 1)", "range(degree)"]
  - says: You have both `a*b` and `b*a`. Each product appears once.
    replace: ["itertools.combinations_with_replacement", "lambda row, count: itertools.product(row, repeat=count)"]
  - says: With `interaction_only`, no product may use a column twice.
    replace: ["itertools.combinations if interaction_only else ", ""]
