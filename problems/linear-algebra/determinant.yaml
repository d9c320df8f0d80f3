title: Determinant by elimination
difficulty: medium
topic: Linear algebra
minutes: 15-20
statement: |
  The determinant is the factor by which a matrix scales volume, with a minus sign if it also reflects. It normalises
  the multivariate Gaussian and corrects the density of every normalising flow.

  Expanding by cofactors takes about $n!$ steps, which is hopeless beyond a dozen rows. Three facts give a method that
  takes about $n^3$:

  - Subtracting a multiple of one row from another leaves the determinant unchanged.
  - Swapping two different rows changes its sign.
  - The determinant of a triangular matrix is the product of its diagonal.

  So if $s$ swaps and any number of subtractions turn $A$ into an upper triangular $U$,

  $$\det A = (-1)^s \prod_i U_{ii}$$

  Return the determinant as a float. That of a singular matrix is `0.0`, not an error.
constraints:
  - "`A` is square, with 1 to 20 rows."
hints:
  - In each column, swap the remaining row with the largest absolute entry into place, then clear the entries below it.
  - If that largest entry is zero, you can return at once.
  - A row that is already in place is not swapped, and must not change the sign.
compare: {atol: 1e-8}
starter: |
  def determinant(A: list[list[float]]) -> float:
      """Return the determinant of a square matrix."""
      ...
solution: |
  def determinant(A):
      rows = list(A)
      n = len(rows)
      result = 1.0
      for k in range(n):
          best = max(range(k, n), key=lambda i: abs(rows[i][k]))
          if rows[best][k] == 0:
              return 0.0
          if best != k:
              rows[k], rows[best] = rows[best], rows[k]
              result = -result
          result *= rows[k][k]
          for i in range(k + 1, n):
              multiple = rows[i][k] / rows[k][k]
              rows[i] = [a - multiple * p for a, p in zip(rows[i], rows[k])]
      return result
numpy_solution: |
  import numpy as np

  def determinant(A):
      M, result = np.array(A, dtype=float), 1.0
      while M.size:
          p = np.abs(M[:, 0]).argmax()
          M[[0, p]] = M[[p, 0]]
          result *= -M[0, 0] if p else M[0, 0]
          if result == 0:
              break
          M = M[1:, 1:] - np.outer(M[1:, 0], M[0, 1:]) / M[0, 0]
      return float(result)
examples:
  - name: No swap
    args: {A: [[4.0, 1.0], [2.0, 3.0]]}
    expected: 10.0
    explanation: Subtracting half of the first row from the second leaves a diagonal of 4 and 2.5.
  - name: One swap
    args: {A: [[0.0, 2.0, 1.0], [3.0, 1.0, 4.0], [0.0, 0.0, 5.0]]}
    expected: -30.0
    explanation: Swapping the first two rows makes it triangular, with a diagonal of 3, 2 and 5. The swap gives the minus sign.
tests:
  - {name: one entry, args: {A: [[-7.0]]}, expected: -7.0}
  - {name: a single zero, args: {A: [[0.0]]}, expected: 0.0}
  - {name: two swaps, args: {A: [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]}, expected: 1.0}
  - {name: distant rows swap, args: {A: [[0.0, 0.0, 2.0], [0.0, 3.0, 0.0], [-4.0, 0.0, 0.0]]}, expected: 24.0}
  - {name: proportional rows, args: {A: [[1.0, 2.0], [2.0, 4.0]]}, expected: 0.0}
  - {name: zero column, args: {A: [[1.0, 0.0, 2.0], [3.0, 0.0, 1.0], [2.0, 0.0, 5.0]]}, expected: 0.0}
  - {name: rotation, args: {A: [[0.6, -0.8], [0.8, 0.6]]}, expected: 1.0}
  - {name: small entries, args: {A: [[0.02, 0.01], [0.01, 0.03]]}}
  - {name: four rows, args: {A: [[1.0, -2.0, 0.5, 3.0], [4.0, 0.0, 1.0, -1.0], [-2.0, 5.0, 2.0, 0.0], [0.0, 1.0, -3.0, 2.0]]}}
  - {name: a zero appears later, args: {A: [[2.0, 2.0, 1.0], [1.0, 1.0, 3.0], [1.0, 4.0, 2.0]]}}
  - name: too large for cofactors
    script: determinant([[(3 * i + 5 * j) % 7 / 4 - 0.7 + 3.0 * (j == (i + 1) % 20) for j in range(20)] for i in range(20)])
generate: |
  def generate(rng, size):
      n = 2 + size // 5
      return {"A": [[float(rng.randint(-3, 3)) for _ in range(n)] for _ in range(n)]}
mistakes:
  - says: Your sign is wrong when rows are swapped. Every swap multiplies the determinant by -1.
    replace: ["result = -result", "pass"]
  - says: You change the sign in every column, even when the pivot row is already in place.
    replace: ["if best != k:", "if True:"]
  - says: A zero on the diagonal does not make the determinant zero. Look below it for a row to swap in.
    replace: ["max(range(k, n), key=lambda i: abs(rows[i][k]))", "k"]
  - says: You multiplied the diagonal of the original matrix. That works only once the matrix is triangular.
    code: |
      import math

      def determinant(A):
          return math.prod(row[i] for i, row in enumerate(A))
