title: Ridge regression
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  When two features nearly duplicate each other, least squares may give one a huge positive weight and the other a huge
  negative one. Ridge regression charges for large weights, which always leaves a single, stable answer. It minimises

  $$\sum_i (w \cdot x_i + b - y_i)^2 + \alpha \sum_j w_j^2$$

  The errors are **summed**, not averaged. The bias $b$ is **not** penalised, so adding 100 to every target just adds 100
  to every prediction.

  You can set the bias aside by centring. Subtract from each column of $X$ its mean, which gives $Z$, and from $y$ its mean,
  which gives $t$. With $\bar{x}$ the vector of column means,

  $$(Z^T Z + \alpha I) \, w = Z^T t, \qquad b = \bar{y} - w \cdot \bar{x}$$

  Return the pair `(weights, bias)`. Do not rescale the columns.
constraints:
  - "`X` has at least one row and 1 to 5 columns. There may be more columns than rows."
  - "`alpha` is positive."
hints:
  - Entry $(j, k)$ of $Z^T Z$ is the dot product of the centred columns $j$ and $k$. Add `alpha` where $j = k$.
  - The matrix is positive definite, so Gaussian elimination never meets a zero pivot and needs no row swaps.
starter: |
  def ridge(X: list[list[float]], y: list[float], alpha: float) -> tuple[list[float], float]:
      """Return the weights and the unpenalised bias."""
      ...
solution: |
  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def solve(rows):
      """Gauss-Jordan elimination on rows that end with their right-hand side."""
      for k in range(len(rows)):
          pivot = [value / rows[k][k] for value in rows[k]]
          rows = [[a - row[k] * b for a, b in zip(row, pivot)] for row in rows]
          rows[k] = pivot
      return [row[-1] for row in rows]

  def ridge(X, y, alpha):
      means = [sum(column) / len(X) for column in zip(*X)]
      Z = [[x - mean for x in column] for column, mean in zip(zip(*X), means)]
      # Each centred column adds up to zero, so centring y as well would change nothing.
      system = [[dot(u, v) + alpha * (j == k) for k, v in enumerate(Z)] + [dot(u, y)] for j, u in enumerate(Z)]
      weights = solve(system)
      return weights, sum(y) / len(y) - dot(weights, means)
numpy_solution: |
  import numpy as np

  def ridge(X, y, alpha):
      A = np.column_stack([X, np.ones(len(X))])
      penalty = np.diag([alpha] * len(X[0]) + [0])
      theta = np.linalg.solve(A.T @ A + penalty, A.T @ y)
      return theta[:-1], theta[-1]
examples:
  - name: A slope that is halved
    args: {X: [[1], [2], [3]], y: [2, 4, 6], alpha: 2}
    expected: [[1.0], 2.0]
    explanation: Centred, $Z^T Z = 2$ and $Z^T t = 4$, so $w = 4 / (2 + 2)$. The bias is $4 - 1 \cdot 2$.
  - name: Identical features share the work
    args: {X: [[0, 0], [2, 2]], y: [0, 5], alpha: 1}
    expected: [[1.0, 1.0], 0.5]
    explanation: The equations are $3 w_1 + 2 w_2 = 5$ and $2 w_1 + 3 w_2 = 5$. Without the penalty they would have no single solution.
tests:
  - {name: one row, args: {X: [[3, -1]], y: [7], alpha: 0.5}, expected: [[0.0, 0.0], 7.0]}
  - {name: a constant column, args: {X: [[5, 1], [5, 2], [5, 4]], y: [1, 0, 6], alpha: 1}}
  - {name: more columns than rows, args: {X: [[1, 0, 2, -1, 3], [0, 2, 1, 1, -2], [4, 1, 0, 0, 1]], y: [3, -1, 2], alpha: 0.1}}
  - {name: a heavy penalty, args: {X: [[1, 2], [3, 1], [0, -2]], y: [101, 105, 97], alpha: 10000}}
  - {name: columns on different scales, args: {X: [[100, 0.1], [250, 0.4], [175, 0.2], [300, 0.1]], y: [3, 8, 5, 6], alpha: 0.01}}
generate: |
  def generate(rng, size):
      width = rng.randint(1, 2 + size // 4)
      return {
          "X": [[rng.randint(-2, 5) for _ in range(width)] for _ in range(size + 1)],
          "y": [rng.randint(-3, 9) for _ in range(size + 1)],
          "alpha": rng.choice([0.5, 1.0, 2.0, 5.0]),
      }
mistakes:
  - says: You penalised the bias along with the weights. If you add a column of ones, leave its diagonal entry without `alpha`.
    replace: ["  return weights, sum(y) / len(y) - dot(weights, means)", "  A = [*zip(*X), [1] * len(X)]\n    *weights, bias = solve([[dot(u, v) + alpha * (j == k) for k, v in enumerate(A)] + [dot(u, y)] for j, u in enumerate(A)])\n    return weights, bias"]
  - says: You added `alpha` to every entry of the matrix. It belongs on the diagonal only.
    replace: ["alpha * (j == k)", "alpha"]
  - says: You weighed the penalty against the **mean** squared error. Here the errors are summed.
    replace: ["alpha * (j == k)", "alpha * len(X) * (j == k)"]
  - says: Your bias is the mean of `y`, which suits the centred columns only. Subtract `w · mean(x)`.
    replace: [" - dot(weights, means)", ""]
