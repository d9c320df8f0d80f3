title: Matrix inverse by Gauss-Jordan
difficulty: medium
topic: Linear algebra
minutes: 20-25
statement: |
  To solve one system you never need an inverse. Sometimes, though, its entries are the point: the inverse of a
  covariance matrix shows which variables depend on each other directly, and the diagonal of $(X^T X)^{-1}$ gives the
  error bars of a regression.

  Write the identity beside $A$, and apply row operations to the wide matrix until its left half is the identity. The
  operations, taken together, multiply by $A^{-1}$, so that is what the right half now holds:

  $$[\, A \mid I \,] \;\to\; [\, I \mid A^{-1} \,]$$

  In column $k$, take as the pivot the entry of largest magnitude on or below the diagonal, and swap its row into row
  $k$. Divide that row by the pivot. Then clear the column in **every** other row, above as well as below.

  Return the inverse as a list of rows. Raise `ValueError` if `A` is not square, or if it is singular, which here means
  that a pivot is below $10^{-10}$ in magnitude.
constraints:
  - "`A` has 1 to 6 rows, all of the same length."
  - A square matrix is either exactly singular or far from it.
hints:
  - Row `i` of the wide matrix is `A[i]` followed by `[float(i == j) for j in range(n)]`.
  - Save the pivot in a variable before you divide its row, or it turns into 1 partway through.
starter: |
  def matrix_inverse(A: list[list[float]]) -> list[list[float]]:
      """Return the inverse of A, or raise ValueError if it has none."""
      ...
solution: |
  def matrix_inverse(A):
      n = len(A)
      if len(A[0]) != n:
          raise ValueError("the matrix is not square")
      rows = [row + [float(i == j) for j in range(n)] for i, row in enumerate(A)]
      for k in range(n):
          best = max(range(k, n), key=lambda i: abs(rows[i][k]))
          rows[k], rows[best] = rows[best], rows[k]
          pivot = rows[k][k]
          if abs(pivot) < 1e-10:
              raise ValueError("singular matrix")
          rows[k] = [a / pivot for a in rows[k]]
          for i in range(n):
              if i != k:
                  rows[i] = [a - rows[i][k] * p for a, p in zip(rows[i], rows[k])]
      return [row[n:] for row in rows]
numpy_solution: |
  import numpy as np

  def matrix_inverse(A):
      n, m = np.shape(A)
      if n != m:
          raise ValueError("not square")
      M = np.hstack([A, np.eye(n)])
      for k in range(n):
          p = k + np.abs(M[k:, k]).argmax()
          M[[k, p]] = M[[p, k]]
          if abs(M[k, k]) < 1e-10:
              raise ValueError("singular")
          unit = M[k] / M[k, k]
          M -= np.outer(M[:, k], unit)
          M[k] = unit
      return M[:, n:]
examples:
  - name: Two by two
    args: {A: [[2.0, 3.0], [1.0, 2.0]]}
    expected: [[2.0, -3.0], [-1.0, 2.0]]
    explanation: Multiplying the two gives the identity. Its first row, for instance, is $(4 - 3,\; -6 + 6)$.
  - name: A swap is needed
    args: {A: [[0.0, 2.0], [4.0, 0.0]]}
    expected: [[0.0, 0.25], [0.5, 0.0]]
    explanation: Swap the two wide rows, then divide them by 4 and by 2.
  - name: Singular
    args: {A: [[2.0, 6.0], [1.0, 3.0]]}
    raises: ValueError
    explanation: The first row is twice the second.
tests:
  - {name: one entry, args: {A: [[-8.0]]}, expected: [[-0.125]]}
  - {name: upper triangular, args: {A: [[1.0, 2.0, 3.0], [0.0, 1.0, 4.0], [0.0, 0.0, 2.0]]}}
  - {name: signed permutation, args: {A: [[0.0, 1.0, 0.0], [0.0, 0.0, -1.0], [-1.0, 0.0, 0.0]]}}
  - {name: a zero appears later, args: {A: [[2.0, 2.0, 1.0], [1.0, 1.0, 3.0], [1.0, 4.0, 2.0]]}}
  - {name: tiny corner, args: {A: [[1e-20, 1.0], [1.0, 1.0]]}}
  - {name: small but regular, args: {A: [[0.002, 0.001], [0.001, 0.003]]}}
  - {name: four rows, args: {A: [[3.0, 9.0, 0.5, 1.0], [1.0, 0.0, 1.0, -1.0], [-2.0, 1.0, 2.0, 0.0], [0.0, 1.0, -3.0, 5.0]]}}
  - {name: wide, args: {A: [[1.0, 0.0, 2.0], [0.0, 1.0, 3.0]]}, raises: ValueError}
  - {name: tall, args: {A: [[1.0], [2.0]]}, raises: ValueError}
  - {name: dependent rows, args: {A: [[4.0, 2.0, 1.0], [2.0, 3.0, 1.0], [2.0, -1.0, 0.0]]}, raises: ValueError}
generate: |
  def generate(rng, size):
      n = 2 + size // 4
      A = [[float(rng.randint(-2, 2)) for _ in range(n)] for _ in range(n)]
      for i, row in enumerate(A):
          row[i] = rng.choice([-1, 1]) * (1 + sum(map(abs, row)))  # a dominant diagonal keeps it regular
      rng.shuffle(A)
      return {"A": A}
mistakes:
  - says: You cleared each column only below the pivot. The rows above need clearing too.
    replace: ["if i != k:", "if i > k:"]
  - says: You swapped rows in the left half only. A swap moves the whole wide row.
    replace: ["rows[k], rows[best] = rows[best], rows[k]", "rows[k][:n], rows[best][:n] = rows[best][:n], rows[k][:n]"]
  - says: You returned the left half, which has become the identity. The inverse is the right half.
    replace: ["row[n:]", "row[:n]"]
  - says: A zero on the diagonal does not mean that the matrix is singular. Swap in a better row from below.
    replace: ["max(range(k, n), key=lambda i: abs(rows[i][k]))", "k"]
