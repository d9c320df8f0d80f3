title: Newton's method on a logistic loss
difficulty: hard
topic: Optimisation
minutes: 30-40
lesson: gradient-descent
statement: |
  Gradient descent knows only the slope. Newton's method also uses the curvature: it fits a bowl to the loss and jumps to
  the bottom of it. Near the minimum, each step roughly doubles the number of correct digits.

  Apply it to a penalised logistic loss. With $p_i = \sigma(w \cdot x_i)$ and $\sigma(z) = 1 / (1 + e^{-z})$,

  $$L(w) = -\sum_i \left( y_i \ln p_i + (1 - y_i) \ln (1 - p_i) \right) + \frac{\lambda}{2} \| w \|^2$$

  The loss is a **sum** over the rows, there is no separate bias, and $\lambda$ is `l2`. Its gradient and Hessian are

  $$g = \sum_i (p_i - y_i) \, x_i + \lambda w, \qquad H = \sum_i p_i (1 - p_i) \, x_i x_i^\top + \lambda I$$

  One step solves $H s = g$ and sets $w \leftarrow w - s$, with no learning rate. Begin at `start`, take exactly `steps`
  steps and return $w$. A score $w \cdot x_i$ can be in the thousands, of either sign, and must not overflow.
constraints:
  - "`X` has at least one row, each as long as `start`, with at most 4 columns. Labels are 0 or 1."
  - "`l2` is positive, so $H$ is positive definite. `steps` may be 0."
hints:
  - A sigmoid that cannot overflow is `0.5 * (1 + math.tanh(z / 2))`.
  - Start `g` and `H` from their penalty terms, then add each row's share.
  - Solve by Gaussian elimination on `H` with `g` as an extra column. A positive definite matrix needs no row swaps.
starter: |
  def newton_logistic(X: list[list[float]], y: list[int], start: list[float], l2: float, steps: int) -> list[float]:
      """Return the weights after `steps` full Newton steps."""
      ...
solution: |
  import math

  def solve(matrix, target):
      rows = [row + [value] for row, value in zip(matrix, target)]
      for i in range(len(rows)):
          pivot = [value / rows[i][i] for value in rows[i]]
          rows = [[a - row[i] * b for a, b in zip(row, pivot)] for row in rows]
          rows[i] = pivot
      return [row[-1] for row in rows]

  def newton_logistic(X, y, start, l2, steps):
      w = list(start)
      columns = range(len(w))
      for _ in range(steps):
          gradient = [l2 * weight for weight in w]
          hessian = [[l2 if j == k else 0.0 for k in columns] for j in columns]
          for row, label in zip(X, y):
              p = 0.5 * (1 + math.tanh(sum(a * b for a, b in zip(w, row)) / 2))
              for j in columns:
                  gradient[j] += (p - label) * row[j]
                  for k in columns:
                      hessian[j][k] += p * (1 - p) * row[j] * row[k]
          w = [weight - s for weight, s in zip(w, solve(hessian, gradient))]
      return w
numpy_solution: |
  import numpy as np

  def newton_logistic(X, y, start, l2, steps):
      X, w = np.asarray(X), np.array(start, dtype=float)
      for _ in range(steps):
          p = np.exp(-np.logaddexp(0, -X @ w))
          H = (X.T * (p * (1 - p))) @ X + l2 * np.eye(w.size)
          w -= np.linalg.solve(H, X.T @ (p - y) + l2 * w)
      return w
examples:
  - name: One weight
    args: {X: [[2.0], [-2.0]], y: [1, 0], start: [0.0], l2: 2.0, steps: 1}
    expected: [0.5]
    explanation: Both probabilities are 0.5, so $g = -1 - 1 = -2$ and $H = 1 + 1 + 2 = 4$.
  - name: Coupled weights
    args: {X: [[2.0, 2.0]], y: [1], start: [0.0, 0.0], l2: 2.0, steps: 1}
    expected: [0.25, 0.25]
    explanation: Here $g = (-1, -1)$, and $H$ has 3 on its diagonal and 1 off it. The solution of $Hs = g$ is $-0.25$ twice.
  - name: Huge scores
    args: {X: [[1.0], [-1.0]], y: [0, 1], start: [1000.0], l2: 4.0, steps: 1}
    expected: [-0.5]
    explanation: The probabilities are 1 and 0, so $g = 4002$ and $H = 4$. No float holds $e^{1000}$, so write $\sigma$ in a way that never exponentiates a large positive number.
tests:
  - {name: no steps, args: {X: [[1.0, 2.0]], y: [1], start: [0.3, -0.7], l2: 1.0, steps: 0}}
  - {name: a warm start, args: {X: [[1.0, 0.5], [1.0, -1.0], [1.0, 2.0]], y: [1, 0, 0], start: [0.4, -0.3], l2: 0.5, steps: 1}}
  - {name: two steps, args: {X: [[1.0, 2.0], [2.0, -1.0], [-1.0, 1.0], [0.5, 3.0]], y: [1, 0, 0, 1], start: [0.0, 0.0], l2: 0.1, steps: 2}}
  - {name: converged, args: {X: [[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, 3.0]], y: [0, 1, 0, 1], start: [0.0, 0.0], l2: 0.2, steps: 12}}
  - {name: separable rows, args: {X: [[1.0], [2.0], [-1.0], [-3.0]], y: [1, 1, 0, 0], start: [0.0], l2: 0.01, steps: 4}}
  - {name: repeated column, args: {X: [[1.0, 1.0], [2.0, 2.0], [-1.0, -1.0]], y: [1, 0, 0], start: [0.5, -0.5], l2: 0.3, steps: 2}}
  - {name: a column of zeros, args: {X: [[0.0, 1.0], [0.0, -2.0]], y: [1, 1], start: [5.0, 0.0], l2: 2.0, steps: 1}}
  - {name: enormous scores, args: {X: [[1000.0], [-2000.0], [1.0]], y: [1, 0, 0], start: [2.0], l2: 1.0, steps: 1}}
  - {name: more weights than rows, args: {X: [[1.0, -2.0, 0.5, 1.0], [0.0, 1.0, 3.0, -1.0]], y: [0, 1], start: [0.1, 0.2, -0.1, 0.0], l2: 1.5, steps: 3}}
  - {name: one class only, args: {X: [[1.0, 2.0, 0.0], [1.0, -1.0, 1.0], [1.0, 0.0, -2.0]], y: [0, 0, 0], start: [0.0, 0.0, 0.0], l2: 4.0, steps: 2}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 4))
      return {
          "X": [[rng.randint(-4, 4) / 2 for _ in range(d)] for _ in range(size)],
          "y": [i % 2 for i in rng.sample(range(size), size)],
          "start": [rng.randint(-1, 1) / 4 for _ in range(d)],
          "l2": rng.choice([0.5, 1.0, 2.0]),
          "steps": rng.randint(1, min(size, 3)),
      }
mistakes:
  - says: The penalty is in your Hessian but missing from your gradient. Add `l2 * w`.
    replace: ["l2 * weight for", "0.0 for"]
  - says: You used only the diagonal of the Hessian. Solve the whole system, since the weights interact.
    replace: ["solve(hessian, gradient))", "[gradient[j] / hessian[j][j] for j in columns])"]
  - says: The penalty belongs on the diagonal of the Hessian only. You added it to every entry.
    replace: ["l2 if j == k else 0.0", "l2"]
  - says: You averaged over the rows. This loss sums them, which changes its balance with the penalty.
    replace: ["w = list(start)", "w, l2 = list(start), l2 * len(X)"]
