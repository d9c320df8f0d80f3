title: QR decomposition by reflections
difficulty: hard
topic: Linear algebra
minutes: 35-45
statement: |
  Any matrix with $m$ rows and $n$ columns can be written as $A = Q R$, where $Q$ is an $m \times m$ **orthogonal**
  matrix ($Q^T Q = I$) and $R$ is $m \times n$ with zeros below its diagonal. It is the safe way to solve least
  squares, and the usual way to draw orthogonal initial weights.

  Gram-Schmidt struggles when columns are dependent, or nearly so. **Householder reflections** do not. Start from
  $R = A$ and $Q = I$. For each column $k$ that has entries below the diagonal, let $x$ be that column of $R$ with the
  entries above row $k$ set to zero, and let $e_k$ be the $k$-th unit vector. Then

  $$v = x + s \|x\| e_k, \qquad H = I - \frac{2 v v^T}{v^T v}$$

  where $s$ is -1 if $x_k$ is negative and 1 otherwise, so that the sum never cancels. $H$ reflects $x$ onto the axis,
  which clears the column below the diagonal. Replace $R$ with $H R$, and $Q$ with $Q H$. If $x$ is all zeros, there is
  nothing to do for that column.

  Return the pair `(Q, R)`. The factors are not unique, and any pair of the right shapes is accepted if $Q^T Q = I$,
  $Q R = A$ and $R$ is zero below its diagonal, each to within $10^{-8}$ in every entry.
constraints:
  - "`A` has 1 to 6 rows and 1 to 6 columns, and no entry exceeds 100 in magnitude."
  - It may be tall, wide or of deficient rank.
hints:
  - You need not build $H$. Reflecting a vector $y$ gives $y - 2 \frac{v \cdot y}{v \cdot v} v$.
  - $H R$ reflects each **column** of $R$. As $H$ is symmetric, $Q H$ reflects each **row** of $Q$.
  - Keep $R$ as a list of columns while you work, and transpose it at the end.
compare:
  checker: |
    def check(args, actual, expected):
        A = args["A"]
        m, n = len(A), len(A[0])

        def sized(value, length):
            return isinstance(value, (list, tuple)) and len(value) == length

        def matrix(value, width):
            return sized(value, m) and all(
                sized(row, width) and all(isinstance(x, (int, float)) for x in row) for row in value
            )

        def near(a, b):
            return abs(a - b) <= 1e-8

        if not (sized(actual, 2) and matrix(actual[0], m) and matrix(actual[1], n)):
            return f"Return a pair (Q, R) of matrices of numbers, where Q is {m} by {m} and R is {m} by {n}."
        Q, R = actual
        if not all(near(R[i][j], 0) for i in range(m) for j in range(min(i, n))):
            return "R has a non-zero entry below its diagonal."
        if not all(near(sum(row[i] * row[j] for row in Q), i == j) for i in range(m) for j in range(m)):
            return "The columns of Q are not orthonormal."
        if not all(near(sum(Q[i][t] * R[t][j] for t in range(m)), A[i][j]) for i in range(m) for j in range(n)):
            return "Q times R does not give A."
        return True
starter: |
  def qr_decomposition(A: list[list[float]]) -> tuple[list[list[float]], list[list[float]]]:
      """Return (Q, R): a square orthogonal matrix and an upper triangular one whose product is A."""
      ...
solution: |
  import math

  def reflect(y, v):
      along = 2 * sum(a * b for a, b in zip(v, y))
      return [b - along * a for a, b in zip(v, y)]

  def qr_decomposition(A):
      m = len(A)
      columns = [list(column) for column in zip(*A)]
      Q = [[float(i == j) for j in range(m)] for i in range(m)]
      for k in range(min(m - 1, len(columns))):
          v = [0.0] * k + columns[k][k:]
          if not any(v):
              continue
          v[k] += math.copysign(math.hypot(*v), v[k])
          length = math.hypot(*v)
          v = [a / length for a in v]
          columns = [reflect(column, v) for column in columns]
          Q = [reflect(row, v) for row in Q]
      return Q, [list(row) for row in zip(*columns)]
numpy_solution: |
  import numpy as np

  def qr_decomposition(A):
      R = np.array(A, dtype=float)
      Q = np.eye(len(R))
      for k in range(min(R.shape)):
          v = R[k:, k].copy()
          v[0] += np.linalg.norm(v) * (-1 if v[0] < 0 else 1)
          if v @ v > 0:
              H = np.eye(len(v)) - 2 * np.outer(v, v) / (v @ v)
              R[k:] = H @ R[k:]
              Q[:, k:] = Q[:, k:] @ H
      return Q, np.triu(R)
examples:
  - name: One reflection
    args: {A: [[3.0, 1.0], [4.0, 3.0]]}
    expected: [[[-0.6, -0.8], [-0.8, 0.6]], [[-5.0, -3.0], [0.0, 1.0]]]
    explanation: Here $x = (3, 4)$ and $v = (8, 4)$. The reflection sends the first column to (-5, 0), and $Q$ is $H$ itself.
  - name: A single column
    args: {A: [[0.0], [2.0]]}
    expected: [[[0.0, -1.0], [-1.0, 0.0]], [[-2.0], [0.0]]]
    explanation: With $x_k = 0$ the sign $s$ is 1, so $v = (2, 2)$. $Q$ is square although $A$ is not.
tests:
  - {name: one entry, args: {A: [[-3.0]]}}
  - {name: one row, args: {A: [[1.0, -2.0, 5.0]]}}
  - {name: square, args: {A: [[2.0, -1.0, 3.0], [1.0, 4.0, 0.5], [-2.0, 2.0, 1.0]]}}
  - {name: tall, args: {A: [[1.0, 1.0], [1.0, 2.0], [1.0, 3.0], [1.0, 5.0]]}}
  - {name: wide, args: {A: [[1.0, 2.0, 3.0, 4.0], [-2.0, 0.5, 1.0, 7.0]]}}
  - {name: zero matrix, args: {A: [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0]]}}
  - {name: zero first column, args: {A: [[0.0, 1.0, 2.0], [0.0, 3.0, 1.0], [0.0, 4.0, -1.0]]}}
  - {name: rank one, args: {A: [[1.0, 2.0, -1.0], [2.0, 4.0, -2.0], [3.0, 6.0, -3.0]]}}
  - {name: already triangular, args: {A: [[-2.0, 1.0, 4.0], [0.0, 3.0, 5.0], [0.0, 0.0, -1.0]]}}
  - {name: nearly parallel columns, args: {A: [[1.0, 1.0, 1.0], [1e-7, 0.0, 0.0], [0.0, 1e-7, 0.0], [0.0, 0.0, 1e-7]]}}
  - {name: nearly on the negative axis, args: {A: [[-50.0, 1.0], [3e-7, 2.0]]}}
generate: |
  def generate(rng, size):
      m, n = rng.randint(2, min(size + 1, 6)), rng.randint(1, min(size + 1, 6))
      return {"A": [[float(rng.randint(-4, 4)) for _ in range(n)] for _ in range(m)]}
mistakes:
  - says: You returned the transpose of `Q`. The reflections multiply `R` on the left, but `Q` on the **right**.
    replace: ["return Q,", "return [list(row) for row in zip(*Q)],"]
  - says: Without the factor of 2, `H` projects instead of reflecting, and `Q` is not orthogonal.
    replace: ["2 * sum", "sum"]
  - says: You built each reflection from the whole column, which spoils the columns already cleared. Zero the entries above row `k` first.
    replace: ["[0.0] * k + columns[k][k:]", "list(columns[k])"]
  - says: You stop one column early. In a tall matrix, the last column has entries below the diagonal too.
    replace: ["min(m - 1, len(columns))", "min(m, len(columns)) - 1"]
