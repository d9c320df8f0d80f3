title: Matrix product
difficulty: easy
topic: Linear algebra
minutes: 5-10
statement: |
  Nearly all the arithmetic in a neural network is one operation: a batch of inputs times a matrix of weights. Write
  it once with loops and the shape errors that libraries throw at you will make sense for good.

  A matrix is a list of rows. If $A$ has $n$ rows and $k$ columns, and $B$ has $k$ rows and $m$ columns, their product
  has $n$ rows and $m$ columns. Each entry pairs a **row** of $A$ with a **column** of $B$:

  $$C_{ij} = \sum_{t=1}^{k} A_{it} B_{tj}$$

  Return $C$ as a list of rows, even when it holds a single number. If the number of columns of `A` differs from the
  number of rows of `B`, the product does not exist: raise `ValueError`.
constraints:
  - Each matrix has at least one row and one column, and all its rows have the same length.
hints:
  - Compare `len(A[0])` with `len(B)` first. `zip` would hide a mismatch by stopping at the shorter list.
  - "`zip(*B)` gives the columns of `B`. Each entry of the result is the dot product of one row and one column."
starter: |
  def matrix_product(A: list[list[float]], B: list[list[float]]) -> list[list[float]]:
      """Return A times B, or raise ValueError if their shapes do not fit."""
      ...
solution: |
  def matrix_product(A, B):
      if len(A[0]) != len(B):
          raise ValueError("A needs as many columns as B has rows")
      columns = list(zip(*B))
      return [[sum(a * b for a, b in zip(row, column)) for column in columns] for row in A]
numpy_solution: |
  import numpy as np

  def matrix_product(A, B):
      # NumPy raises ValueError itself when the inner sizes differ.
      return np.asarray(A) @ np.asarray(B)
examples:
  - name: Two square matrices
    args: {A: [[1, 2], [3, 4]], B: [[0, 1], [5, 2]]}
    expected: [[10, 5], [20, 11]]
    explanation: The top left entry pairs the row (1, 2) with the column (0, 5), giving $1 \cdot 0 + 2 \cdot 5 = 10$.
  - name: A matrix times a column
    args: {A: [[1, 0, 2], [-1, 3, 1]], B: [[3], [2], [1]]}
    expected: [[5], [4]]
    explanation: A 2 by 3 matrix times a 3 by 1 matrix is 2 by 1, so each row of the result is a list of one number.
  - name: Shapes that do not fit
    args: {A: [[1, 2, 3]], B: [[1, 2], [3, 4]]}
    raises: ValueError
    explanation: "`A` has three columns, but `B` has only two rows."
tests:
  - {name: one by one, args: {A: [[-3]], B: [[4]]}, expected: [[-12]]}
  - {name: row times column, args: {A: [[1, 2, 3]], B: [[4], [5], [6]]}, expected: [[32]]}
  - {name: column times row, args: {A: [[1], [2], [3]], B: [[4, -5]]}}
  - {name: identity, args: {A: [[1, 0], [0, 1]], B: [[2.5, -1, 7], [0.5, 3, 9]]}}
  - {name: zero product of non-zero matrices, args: {A: [[1, 1], [2, 2]], B: [[1, -3], [-1, 3]]}}
  - {name: fractions, args: {A: [[0.1, 0.2], [0.3, -0.4], [1.5, 2.5]], B: [[0.5, 1.5, -2.0, 1.0], [0.7, 0.25, 3.0, 1.0]]}}
  - {name: permutation, args: {A: [[1, 2, 3], [4, 5, 6], [7, 8, 9]], B: [[0, 1, 0], [0, 0, 1], [1, 0, 0]]}}
  - {name: large and small, args: {A: [[1e6, 2e-3]], B: [[3e-6, 1e3], [5e2, 4.0]]}}
  - {name: too many rows in B, args: {A: [[1, 2]], B: [[1], [2], [3]]}, raises: ValueError}
  - {name: equal shapes that do not fit, args: {A: [[1, 2, 3], [4, 5, 6]], B: [[1, 2, 3], [4, 5, 6]]}, raises: ValueError}
  - {name: no broadcasting, args: {A: [[2]], B: [[1, 2], [3, 4]]}, raises: ValueError}
generate: |
  def generate(rng, size):
      n, k, m = (rng.randint(1, min(size + 1, 6)) for _ in range(3))
      return {
          "A": [[rng.randint(-4, 4) for _ in range(k)] for _ in range(n)],
          "B": [[rng.randint(-4, 4) for _ in range(m)] for _ in range(k)],
      }
mistakes:
  - says: You paired rows of `A` with rows of `B`. Each entry needs a **column** of `B`.
    replace: ["list(zip(*B))", "B"]
  - says: Your result is transposed. Row `i` of the product comes from row `i` of `A`.
    replace: ["for column in columns] for row in A]", "for row in A] for column in columns]"]
  - says: Shapes that do not fit slip through. Raise `ValueError` unless `A` has as many columns as `B` has rows.
    replace: ["len(A[0]) != len(B)", "False"]
  - says: You compared the outer sizes. It is the columns of `A` and the rows of `B` that have to agree.
    replace: ["len(A[0]) != len(B)", "len(A) != len(B[0])"]
