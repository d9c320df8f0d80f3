title: One step of SMO
difficulty: hard
topic: Support vector machines
minutes: 25-40
statement: |
  Training a kernel SVM means maximising its dual objective,

  $$D = \sum_k \alpha_k - \frac{1}{2} \sum_k \sum_l \alpha_k \alpha_l y_k y_l K_{kl}$$

  while every $\alpha_k$ stays between 0 and $C$ and $\sum_k \alpha_k y_k$ stays at 0. That sum stops any multiplier from
  moving alone, so **sequential minimal optimisation** moves two. They have just one degree of freedom, $t$:

  $$\alpha_i \leftarrow \alpha_i + y_i t \qquad \alpha_j \leftarrow \alpha_j - y_j t$$

  Let $E_k = \sum_l \alpha_l y_l K_{kl} - y_k$ be the error of row $k$ before the move, and let
  $\eta = K_{ii} + K_{jj} - 2 K_{ij}$. Then the move raises $D$ by

  $$(E_j - E_i) \, t - \frac{1}{2} \eta \, t^2$$

  Choose the $t$, of either sign, that raises $D$ most while **both** multipliers stay between 0 and $C$. Return the whole
  list of multipliers after the move.

  When the two rows are the same point, $\eta$ is 0 and the gain is a straight line in $t$. The rule is unchanged: take the
  best $t$ that is allowed. If that line is flat as well, do not move.
constraints:
  - "`K` is symmetric and positive semi-definite, so $\\eta$ is never negative. When it is 0, it is exactly 0."
  - Each label is `1` or `-1`, `C` is positive, and `alpha` meets both constraints.
  - "`i` and `j` are different row indices, counted from 0."
hints:
  - With no bounds, the top of the parabola is at $t = (E_j - E_i) / \eta$.
  - Each multiplier allows an interval of $t$. For row $i$ its ends are $-y_i \alpha_i$ and $y_i (C - \alpha_i)$, in one order or the other.
  - Clip $t$ to the overlap of the two intervals. Clipping the multipliers one by one would break the sum.
starter: |
  def smo_step(K: list[list[float]], y: list[int], alpha: list[float], C: float, i: int, j: int) -> list[float]:
      """Return the multipliers after the best feasible move of the pair i and j."""
      ...
solution: |
  def smo_step(K, y, alpha, C, i, j):
      def error(k):
          return sum(a * label * value for a, label, value in zip(alpha, y, K[k])) - y[k]

      def allowed(k, direction):
          return sorted([-direction * alpha[k], direction * (C - alpha[k])])

      (low_i, high_i), (low_j, high_j) = allowed(i, y[i]), allowed(j, -y[j])
      low, high = max(low_i, low_j), min(high_i, high_j)
      slope = error(j) - error(i)
      eta = K[i][i] + K[j][j] - 2 * K[i][j]
      if eta > 0:
          t = min(max(slope / eta, low), high)
      else:
          t = max([0.0, low, high], key=lambda move: slope * move)
      moved = list(alpha)
      moved[i] += y[i] * t
      moved[j] -= y[j] * t
      return moved
numpy_solution: |
  import numpy as np

  def smo_step(K, y, alpha, C, i, j):
      y, alpha = np.asarray(y), np.asarray(alpha, dtype=float)
      Q = np.outer(y, y) * K
      direction = np.zeros(len(y))
      direction[[i, j]] = y[i], -y[j]
      rise = (1 - Q @ alpha) @ direction
      if rise == 0:
          return alpha
      direction *= np.sign(rise)
      room = np.where(direction > 0, C - alpha, alpha)[[i, j]].min()
      curvature = direction @ Q @ direction
      return alpha + direction * (room if curvature * room <= abs(rise) else abs(rise) / curvature)
examples:
  - name: Straight to the top
    args: {K: [[1, -1], [-1, 1]], y: [1, -1], alpha: [0.0, 0.0], C: 1.0, i: 0, j: 1}
    expected: [0.5, 0.5]
    explanation: The errors are -1 and 1, and $\eta = 4$, so the best $t$ is 0.5. The labels differ, so both multipliers rise.
  - name: Stopped by a bound
    args: {K: [[1, 2, -1], [2, 4, -2], [-1, -2, 1]], y: [1, 1, -1], alpha: [0.25, 0.25, 0.5], C: 1.0, i: 0, j: 1}
    expected: [0.5, 0.0, 0.5]
    explanation: The errors are 0.25 and 1.5, and $\eta = 1$. The top is at $t = 1.25$, but the second multiplier reaches 0 at $t = 0.25$.
tests:
  - {name: stopped by C, args: {K: [[1, 0], [0, 1]], y: [-1, 1], alpha: [0.0, 0.0], C: 0.25, i: 0, j: 1}, expected: [0.25, 0.25]}
  - {name: the first is stuck at zero, args: {K: [[5, 0, -1, -4], [0, 0, 0, 0], [-1, 0, 2, 2], [-4, 0, 2, 4]], y: [1, -1, 1, -1], alpha: [0.25, 0.0, 0.25, 0.5], C: 2.5, i: 1, j: 0}}
  - {name: already at the top, args: {K: [[1, -1], [-1, 1]], y: [1, -1], alpha: [0.5, 0.5], C: 1.0, i: 1, j: 0}, expected: [0.5, 0.5]}
  - {name: no room to move, args: {K: [[1, 2, -1], [2, 4, -2], [-1, -2, 1]], y: [1, 1, -1], alpha: [0.0, 0.0, 0.0], C: 1.0, i: 0, j: 1}}
  - {name: one point in both classes, args: {K: [[4, 4], [4, 4]], y: [1, -1], alpha: [0.5, 0.5], C: 3.0, i: 0, j: 1}, expected: [3.0, 3.0]}
  - {name: the same with a falling line, args: {K: [[4, 4], [4, 4]], y: [1, -1], alpha: [0.5, 0.5], C: 3.0, i: 1, j: 0}, expected: [3.0, 3.0]}
  - {name: a repeated row, args: {K: [[1, 1, 0], [1, 1, 0], [0, 0, 1]], y: [1, 1, -1], alpha: [0.25, 0.5, 0.75], C: 1.0, i: 0, j: 1}, expected: [0.25, 0.5, 0.75]}
  - {name: one rises to C first, args: {K: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], y: [1, -1, -1], alpha: [0.375, 0.0, 0.375], C: 0.5, i: 1, j: 0}, expected: [0.5, 0.125, 0.375]}
  - {name: both shrink, args: {K: [[1, 0.3, 0.1], [0.3, 1, 0.2], [0.1, 0.2, 1]], y: [-1, -1, 1], alpha: [4.0, 1.0, 5.0], C: 10.0, i: 2, j: 0}}
  - {name: two negative rows share the load, args: {K: [[1, 0.5, 0.2], [0.5, 1, 0.1], [0.2, 0.1, 1]], y: [-1, -1, 1], alpha: [2.0, 0.0, 2.0], C: 2.0, i: 0, j: 1}}
generate: |
  def generate(rng, size):
      n = 3 + size // 3
      points = [(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(n)]
      y = [1, -1] + [rng.choice([-1, 1]) for _ in range(n - 2)]
      alpha = [0.0] * n
      for _ in range(rng.randint(1, 4)):
          for label in (1, -1):
              alpha[rng.choice([k for k in range(n) if y[k] == label])] += 0.25
      i, j = rng.sample(range(n), 2)
      K = [[a * c + b * d for c, d in points] for a, b in points]
      return {"K": K, "y": y, "alpha": alpha, "C": max(alpha) + rng.choice([0, 0.25, 2]), "i": i, "j": j}
mistakes:
  - says: Your step keeps only multiplier `j` between 0 and `C`. It has to stop when either of the two reaches a bound.
    replace: ["max(low_i, low_j), min(high_i, high_j)", "low_j, high_j"]
  - says: You go to the top of the parabola even when it lies outside the bounds. Clip the step.
    replace: ["min(max(slope / eta, low), high)", "slope / eta"]
  - says: You skip the pair when $\eta$ is 0. The gain is then a straight line, so go to the better end of the allowed interval.
    replace: ["max([0.0, low, high], key=lambda move: slope * move)", "0.0"]
  - says: You are stepping downhill. The slope is $E_j - E_i$.
    replace: ["error(j) - error(i)", "error(i) - error(j)"]
