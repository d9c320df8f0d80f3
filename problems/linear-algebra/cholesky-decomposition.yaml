title: Cholesky decomposition
difficulty: medium
topic: Linear algebra
minutes: 15-25
statement: |
  A covariance matrix has a kind of square root: a lower triangular $L$, with a positive diagonal, such that
  $A = L L^T$. Multiply independent standard normal draws by $L$ and they come out with covariance $A$.

  Writing out $A = L L^T$ entry by entry shows how to find $L$, row by row and from left to right:

  $$L_{ij} = \frac{A_{ij} - \sum_{k < j} L_{ik} L_{jk}}{L_{jj}} \quad (j < i), \qquad L_{ii} = \sqrt{A_{ii} - \sum_{k < i} L_{ik}^2}$$

  Return $L$ as a full square matrix, with zeros above the diagonal.

  The factor exists only if $A$ is **positive definite**, and attempting it is the cheapest way to find out. If a
  number under the square root is zero or negative, raise `ValueError`.
constraints:
  - "`A` is symmetric, with 1 to 6 rows."
  - No case is so close to the boundary that rounding decides it.
hints:
  - Both formulas start from the same quantity, `A[i][j]` minus the dot product of the first `j` entries of rows `i` and `j` of `L`.
  - Build the rows of zeros with a comprehension. `[[0.0] * n] * n` is the same row `n` times.
starter: |
  def cholesky(A: list[list[float]]) -> list[list[float]]:
      """Return the lower triangular L with L L^T = A, or raise ValueError if A is not positive definite."""
      ...
solution: |
  import math

  def cholesky(A):
      n = len(A)
      L = [[0.0] * n for _ in range(n)]
      for i in range(n):
          for j in range(i + 1):
              rest = A[i][j] - sum(L[i][k] * L[j][k] for k in range(j))
              if j < i:
                  L[i][j] = rest / L[j][j]
              elif rest <= 0:
                  raise ValueError("not positive definite")
              else:
                  L[i][j] = math.sqrt(rest)
      return L
numpy_solution: |
  import numpy as np

  def cholesky(A):
      S = np.array(A, dtype=float)
      L = np.zeros_like(S)
      for k in range(len(S)):
          if S[k, k] <= 0:
              raise ValueError("not positive definite")
          L[k:, k] = S[k:, k] / np.sqrt(S[k, k])
          S -= np.outer(L[:, k], L[:, k])
      return L
examples:
  - name: Two by two
    args: {A: [[4.0, 2.0], [2.0, 10.0]]}
    expected: [[2.0, 0.0], [1.0, 3.0]]
    explanation: $L_{11} = \sqrt{4}$, then $L_{21} = 2 / 2$, then $L_{22} = \sqrt{10 - 1}$.
  - name: Not positive definite
    args: {A: [[1.0, 2.0], [2.0, 1.0]]}
    raises: ValueError
    explanation: The last entry would be $\sqrt{1 - 4}$.
tests:
  - {name: one entry, args: {A: [[0.25]]}, expected: [[0.5]]}
  - {name: diagonal, args: {A: [[9.0, 0.0], [0.0, 2.0]]}}
  - {name: negative correlation, args: {A: [[1.0, -0.8], [-0.8, 1.0]]}}
  - {name: three rows, args: {A: [[4.0, -2.0, 6.0], [-2.0, 10.0, 3.0], [6.0, 3.0, 14.0]]}}
  - {name: tridiagonal, args: {A: [[2.0, -1.0, 0.0], [-1.0, 2.0, -1.0], [0.0, -1.0, 2.0]]}}
  - {name: four rows, args: {A: [[5.0, 1.0, -2.0, 0.5], [1.0, 4.0, 1.5, 1.0], [-2.0, 1.5, 6.0, -1.0], [0.5, 1.0, -1.0, 3.0]]}}
  - {name: mixed scales, args: {A: [[1e4, 0.5], [0.5, 1e-4]]}}
  - {name: only semidefinite, args: {A: [[4.0, 2.0], [2.0, 1.0]]}, raises: ValueError}
  - {name: negative entry, args: {A: [[-1.0]]}, raises: ValueError}
  - {name: zero in the corner, args: {A: [[0.0, 0.0], [0.0, 1.0]]}, raises: ValueError}
  - {name: impossible correlations, args: {A: [[1.0, 0.9, -0.9], [0.9, 1.0, 0.9], [-0.9, 0.9, 1.0]]}, raises: ValueError}
generate: |
  def generate(rng, size):
      n = 2 + size // 3
      L = [[rng.randint(-2, 2) for _ in range(i)] + [rng.randint(1, 3)] for i in range(n)]
      return {"A": [[float(sum(a * b for a, b in zip(u, v))) for v in L] for u in L]}
mistakes:
  - says: You returned the upper triangular factor. Transpose it.
    replace: ["return L", "return [list(row) for row in zip(*L)]"]
  - says: Below the diagonal, divide by the diagonal entry of `L`, not by that of `A`.
    replace: ["rest / L[j][j]", "rest / A[j][j]"]
  - says: Entries below the diagonal also need the sum over the earlier columns taken off.
    replace: ["rest / L[j][j]", "A[i][j] / L[j][j]"]
  - says: A zero under the square root has to raise `ValueError` too, because the diagonal must be positive.
    replace: ["rest <= 0", "rest < 0"]
