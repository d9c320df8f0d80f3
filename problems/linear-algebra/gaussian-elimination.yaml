title: Gaussian elimination with pivoting
difficulty: medium
topic: Linear algebra
minutes: 20-30
statement: |
  Linear regression, Newton's method and Gaussian processes all come down to solving $A x = b$. Subtracting a multiple
  of one equation from another leaves the solution unchanged, and that is enough to make the system triangular.

  For each column $k$, from left to right:

  1. Among row $k$ and the rows below it, find the one whose entry in this column has the largest **absolute** value,
     and swap it into row $k$. That entry is the **pivot**.
  2. From each row $i$ below, subtract $A_{ik} / A_{kk}$ times row $k$, which clears the rest of the column.

  Whatever you do to a row of $A$, do to the same entry of $b$. Then solve from the last row up.

  The swap is not only there to avoid dividing by zero. A pivot that is merely tiny makes the multiples huge, and they
  wipe out the digits of the other rows.

  Return $x$ as a list. If the best pivot of some column is below $10^{-10}$ in magnitude, treat the matrix as
  singular and raise `ValueError`.
constraints:
  - "`A` is square, with 1 to 6 rows, and `b` has one entry for each row."
  - A matrix is either exactly singular or far from it.
hints:
  - Append `b[i]` to a copy of row `i`. Swaps and subtractions then look after both sides at once.
  - "`max(range(k, n), key=lambda i: abs(rows[i][k]))` is the index of the pivot row."
  - Work out a row's multiple before you change that row.
starter: |
  def gaussian_elimination(A: list[list[float]], b: list[float]) -> list[float]:
      """Solve A x = b, or raise ValueError if A is singular."""
      ...
solution: |
  def gaussian_elimination(A, b):
      n = len(A)
      rows = [[*row, value] for row, value in zip(A, b)]
      for k in range(n):
          best = max(range(k, n), key=lambda i: abs(rows[i][k]))
          if abs(rows[best][k]) < 1e-10:
              raise ValueError("singular matrix")
          rows[k], rows[best] = rows[best], rows[k]
          for i in range(k + 1, n):
              multiple = rows[i][k] / rows[k][k]
              rows[i] = [a - multiple * p for a, p in zip(rows[i], rows[k])]
      x = [0.0] * n
      for i in reversed(range(n)):
          known = sum(rows[i][j] * x[j] for j in range(i + 1, n))
          x[i] = (rows[i][n] - known) / rows[i][i]
      return x
numpy_solution: |
  import numpy as np

  def gaussian_elimination(A, b):
      M = np.column_stack([A, b]).astype(float)
      n = len(M)
      for k in range(n):
          p = k + np.abs(M[k:, k]).argmax()
          M[[k, p]] = M[[p, k]]
          if abs(M[k, k]) < 1e-10:
              raise ValueError("singular")
          M[k] /= M[k, k]
          M[k + 1 :] -= np.outer(M[k + 1 :, k], M[k])
      x = M[:, n]
      for k in range(n - 1, 0, -1):
          x[:k] -= M[:k, k] * x[k]
      return x
examples:
  - name: Two equations
    args: {A: [[1.0, 3.0], [2.0, 1.0]], b: [7.0, 4.0]}
    expected: [1.0, 2.0]
    explanation: The rows swap, so the pivot is 2. Subtracting half of that row leaves $2.5 x_2 = 5$, and then $2 x_1 + 2 = 4$.
  - name: A tiny entry in the corner
    args: {A: [[1e-20, 1.0], [1.0, 1.0]], b: [1.0, 2.0]}
    expected: [1.0, 1.0]
    explanation: The rows swap and all is well. Pivoting on $10^{-20}$ would give $x_1 = 0$.
  - name: Singular
    args: {A: [[1.0, 2.0], [2.0, 4.0]], b: [3.0, 5.0]}
    raises: ValueError
    explanation: One row is twice the other, so the second column is left with no pivot.
tests:
  - {name: one equation, args: {A: [[-0.5]], b: [3.0]}, expected: [-6.0]}
  - {name: zero in the corner, args: {A: [[0.0, 2.0], [3.0, 0.0]], b: [5.0, 1.0]}}
  - {name: negative pivot, args: {A: [[0.0, 1.0], [-4.0, 2.0]], b: [3.0, 1.0]}}
  - {name: a zero appears later, args: {A: [[2.0, 2.0, 1.0], [1.0, 1.0, 3.0], [1.0, 4.0, 2.0]], b: [1.0, 2.0, 3.0]}}
  - {name: larger entry above the pivot, args: {A: [[5.0, 9.0, 8.0], [1.0, 2.0, 1.0], [2.0, 3.0, 1.0]], b: [2.0, -1.0, 4.0]}}
  - {name: four equations, args: {A: [[1.0, -2.0, 0.5, 3.0], [4.0, 0.0, 1.0, -1.0], [-2.0, 5.0, 2.0, 0.0], [0.0, 1.0, -3.0, 2.0]], b: [1.0, 2.0, 3.0, 4.0]}}
  - {name: small but regular, args: {A: [[2e-6, 1e-6], [1e-6, 3e-6]], b: [1e-6, 2e-6]}}
  - {name: zero right-hand side, args: {A: [[1.0, 2.0], [3.0, 4.0]], b: [0.0, 0.0]}}
  - {name: zero column, args: {A: [[0.0, 1.0], [0.0, 2.0]], b: [1.0, 2.0]}, raises: ValueError}
  - {name: one row is the sum of two, args: {A: [[4.0, 2.0, 1.0], [2.0, 3.0, 1.0], [2.0, -1.0, 0.0]], b: [3.0, 2.0, 1.0]}, raises: ValueError}
generate: |
  def generate(rng, size):
      n = 2 + size // 4
      A = [[float(rng.randint(-2, 2)) for _ in range(n)] for _ in range(n)]
      for i, row in enumerate(A):
          row[i] = rng.choice([-1, 1]) * (1 + sum(map(abs, row)))  # a dominant diagonal keeps it regular
      rng.shuffle(A)
      return {"A": A, "b": [float(rng.randint(-6, 6)) for _ in range(n)]}
mistakes:
  - says: You never swap rows, so a zero or tiny entry on the diagonal stops you although the matrix is regular.
    replace: ["max(range(k, n), key=lambda i: abs(rows[i][k]))", "k"]
  - says: You chose the largest entry as the pivot. Compare **absolute** values, since a negative pivot is as good.
    replace: ["abs(rows[i][k])", "rows[i][k]"]
  - says: You swapped the rows of `A` but left `b` as it was.
    replace: ["rows[k], rows[best] = rows[best], rows[k]", "rows[k][:n], rows[best][:n] = rows[best][:n], rows[k][:n]"]
  - says: You subtracted rows of `A` without doing the same to `b`.
    replace: ["rows[i] = [a - multiple * p for a, p in zip(rows[i], rows[k])]", "rows[i][:n] = [a - multiple * p for a, p in zip(rows[i][:n], rows[k])]"]
