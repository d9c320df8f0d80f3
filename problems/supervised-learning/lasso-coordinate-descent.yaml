title: Lasso by coordinate descent
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  The lasso penalises the absolute values of the weights, which drives those of unhelpful features to exactly zero. With
  $n$ rows and no bias, it minimises

  $$\frac{1}{2n} \sum_i (y_i - w \cdot x_i)^2 + \alpha \sum_j |w_j|$$

  The corner in $|w_j|$ trips up gradient descent. But if all the other weights are held still, the best $w_j$ has a
  formula. Let $r_i$ be what is left of $y_i$ after subtracting the contribution of every feature **except** $j$, and

  $$\rho = \frac{1}{n} \sum_i x_{ij} \, r_i, \qquad z = \frac{1}{n} \sum_i x_{ij}^2$$

  Move $\rho$ towards zero by $\alpha$, stopping at zero, and then divide by $z$:

  $$w_j = \frac{\mathrm{sign}(\rho) \, \max(|\rho| - \alpha, \; 0)}{z}$$

  Start with all the weights at 0. One **sweep** updates them from first to last, and each update sees the newest values
  of the others. A column of zeros keeps its weight of 0.

  Return the weights after exactly `sweeps` sweeps. Do not centre or rescale the data.
constraints:
  - "`X` has at least one row and one column, and `y` has one entry for each row."
  - "`alpha` is zero or positive, and `sweeps` is between 0 and 100."
hints:
  - Keep the list of residuals $y_i - w \cdot x_i$. It starts as a copy of `y`.
  - To update a weight, add its contribution back to the residuals, find its new value, and subtract the new contribution.
starter: |
  def lasso(X: list[list[float]], y: list[float], alpha: float, sweeps: int) -> list[float]:
      """Return the weights after cyclic coordinate descent from zero."""
      ...
solution: |
  def lasso(X, y, alpha, sweeps):
      weights = [0.0] * len(X[0])
      residuals = list(y)
      for _ in range(sweeps):
          for j, column in enumerate(zip(*X)):
              partial = [r + weights[j] * x for r, x in zip(residuals, column)]
              rho = sum(x * r for x, r in zip(column, partial)) / len(X)
              z = sum(x * x for x in column) / len(X)
              shrunk = max(rho - alpha, 0.0) + min(rho + alpha, 0.0)
              weights[j] = shrunk / z if z else 0.0
              residuals = [r - weights[j] * x for r, x in zip(partial, column)]
      return weights
numpy_solution: |
  import numpy as np

  def lasso(X, y, alpha, sweeps):
      X = np.asarray(X, dtype=float)
      gram, pull = X.T @ X / len(X), X.T @ y / len(X)
      w = np.zeros(X.shape[1])
      for _ in range(sweeps):
          for j in np.flatnonzero(gram.diagonal()):
              w[j] = 0
              rho = pull[j] - gram[j] @ w
              w[j] = (rho - np.clip(rho, -alpha, alpha)) / gram[j, j]
      return w
examples:
  - name: A weak feature is dropped
    args: {X: [[1, 0], [0, 1]], y: [6, 1], alpha: 1, sweeps: 1}
    expected: [4.0, 0.0]
    explanation: For the first weight, $\rho = 3$ and $z = 0.5$, which gives $(3 - 1) / 0.5$. For the second, $\rho = 0.5$ is within $\alpha$ of zero.
  - name: The second update sees the first
    args: {X: [[1, 1], [1, 0]], y: [-4, 0], alpha: 0.5, sweeps: 1}
    expected: [-1.5, -1.5]
    explanation: First $\rho = -2$ and $z = 1$. That leaves residuals of -2.5 and 1.5, so the second weight has $\rho = -1.25$ and $z = 0.5$.
tests:
  - {name: no sweeps, args: {X: [[1, 2]], y: [5], alpha: 0.1, sweeps: 0}, expected: [0.0, 0.0]}
  - {name: everything is dropped, args: {X: [[1, -2], [2, 1]], y: [1, -3], alpha: 50, sweeps: 3}, expected: [0.0, 0.0]}
  - {name: a column of zeros, args: {X: [[0, 2], [0, 1]], y: [4, 3], alpha: 0.5, sweeps: 2}, expected: [0.0, 2.0]}
  - {name: no penalty, args: {X: [[1, 1], [1, -1], [1, 2]], y: [1, 5, -1], alpha: 0, sweeps: 100}, expected: [3.0, -2.0]}
  - {name: a feature enters and then leaves, args: {X: [[1, 1], [1, 2], [0, 1]], y: [3, 6, 3], alpha: 0.25, sweeps: 30}}
  - {name: duplicate columns, args: {X: [[1, 1], [2, 2], [-1, -1]], y: [2, 5, -1], alpha: 0.5, sweeps: 3}}
generate: |
  def generate(rng, size):
      width = 2 + size // 5
      return {
          "X": [[rng.randint(-2, 3) for _ in range(width)] for _ in range(size + 1)],
          "y": [rng.randint(-6, 6) for _ in range(size + 1)],
          "alpha": rng.choice([0.25, 0.5, 1.0]),
          "sweeps": rng.randint(1, 3),
      }
mistakes:
  - says: Your residual still has feature `j` taken out of it. Add its contribution back before you work out `rho`.
    replace: ["zip(column, partial)", "zip(column, residuals)"]
  - says: Your weights can never be negative. A `rho` below `-alpha` gives a negative weight.
    replace: [" + min(rho + alpha, 0.0)", ""]
  - says: You compared `alpha` with a sum over the rows. Both `rho` and `z` are means.
    replace: ["max(rho - alpha, 0.0) + min(rho + alpha, 0.0)", "max(rho - alpha / len(X), 0.0) + min(rho + alpha / len(X), 0.0)"]
  - says: You did not divide by `z`. That step can be skipped only when each column has a mean square of 1.
    replace: ["shrunk / z", "shrunk"]
  - says: A column of zeros has `z = 0`, and you divide by it. Leave its weight at 0.
    replace: ["shrunk / z if z else 0.0", "shrunk / z"]
  - says: A column of zeros has `z = 0`, and 0 / 0 makes your weights NaN. Leave its weight at 0.
    replace: ["shrunk / z if z else 0.0", "shrunk / z if z else float(\"nan\")"]
