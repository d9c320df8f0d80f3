title: Check the KKT conditions
difficulty: medium
topic: Support vector machines
minutes: 10-20
statement: |
  How does an SVM solver know that it has finished, and if not, which row to work on? It checks the Karush-Kuhn-Tucker
  conditions, which tie each row's multiplier $\alpha_i$ to its margin

  $$m_i = y_i \left( \sum_j \alpha_j y_j K_{ij} + b \right)$$

  | Multiplier | The row is | At the optimum |
  |---|---|---|
  | $\alpha_i = 0$ | ignored | $m_i \geq 1$ |
  | $0 < \alpha_i < C$ | holding the edge of the street | $m_i = 1$ |
  | $\alpha_i = C$ | pushing as hard as it may | $m_i \leq 1$ |

  A row's **violation** is the distance from its margin to the nearest value that its condition allows, so it is never
  negative, and is 0 when the condition holds. Return the list of violations, one for each row.

  A multiplier at a bound is exactly `0` or exactly `C`. Anything between them, however close, is in the middle case.
constraints:
  - "`K` is a symmetric kernel matrix, with a row for each label. Each label is `1` or `-1`."
  - "`C` is positive, and every multiplier is between 0 and `C`, inclusive."
hints:
  - Find all the margins first. The label inside the sum is that of row $j$, and the one outside is that of row $i$.
  - A margin below 1 is a fault only if $\alpha_i$ could still grow. A margin above 1 is a fault only if it could still shrink.
starter: |
  def kkt_violations(K: list[list[float]], y: list[int], alpha: list[float], bias: float, C: float) -> list[float]:
      """Return how far each row's margin is from meeting its KKT condition."""
      ...
solution: |
  def kkt_violations(K, y, alpha, bias, C):
      violations = []
      for row, label, own in zip(K, y, alpha):
          margin = label * (sum(a * other * k for a, other, k in zip(alpha, y, row)) + bias)
          if own == 0:
              violations.append(max(0.0, 1 - margin))
          elif own == C:
              violations.append(max(0.0, margin - 1))
          else:
              violations.append(abs(margin - 1))
      return violations
numpy_solution: |
  import numpy as np

  def kkt_violations(K, y, alpha, bias, C):
      y, alpha = np.asarray(y), np.asarray(alpha, dtype=float)
      margins = y * (np.asarray(K) @ (alpha * y) + bias)
      allowed = margins.clip(np.where(alpha < C, 1, -np.inf), np.where(alpha > 0, 1, np.inf))
      return np.abs(margins - allowed)
examples:
  - name: Finished
    args: {K: [[1, -1, 3], [-1, 1, -3], [3, -3, 9]], y: [1, -1, 1], alpha: [0.5, 0.5, 0], bias: 0, C: 1}
    expected: [0.0, 0.0, 0.0]
    explanation: The first two rows are between the bounds, with margins of exactly 1. The third is ignored, and its margin of 3 allows that.
  - name: Pushing too hard
    args: {K: [[1, 0], [0, 1]], y: [1, -1], alpha: [1, 1], bias: 0.5, C: 1}
    expected: [0.5, 0.0]
    explanation: Both multipliers are at $C$. The margins are 1.5, which is 0.5 too high, and 0.5, which is allowed.
tests:
  - {name: before training, args: {K: [[1, 0], [0, 1]], y: [1, -1], alpha: [0, 0], bias: 2, C: 1}, expected: [0.0, 3.0]}
  - {name: free rows on both sides, args: {K: [[1, 0], [0, 1]], y: [1, -1], alpha: [1, 1], bias: 0.25, C: 3}, expected: [0.25, 0.25]}
  - {name: nearly at zero, args: {K: [[1, 0], [0, 1]], y: [1, -1], alpha: [0.0001, 0.0001], bias: 3, C: 1}}
  - {name: nearly at C, args: {K: [[1, 1], [1, 1]], y: [1, -1], alpha: [1.9999, 1.9999], bias: 0, C: 2}, expected: [1.0, 1.0]}
  - {name: misclassified at the bound, args: {K: [[1, 1], [1, 1]], y: [1, -1], alpha: [0.5, 0.5], bias: -1, C: 0.5}, expected: [0.0, 0.0]}
  - {name: all three cases, args: {K: [[1, 0.6, 0.1, 0.3], [0.6, 1, 0.2, 0.5], [0.1, 0.2, 1, 0.4], [0.3, 0.5, 0.4, 1]], y: [1, -1, -1, 1], alpha: [4, 1.5, 2.5, 0], bias: -0.3, C: 4}}
generate: |
  def generate(rng, size):
      n, C = size + 1, rng.choice([0.5, 1.0, 2.0])
      points = [(rng.randint(-2, 2), rng.randint(-1, 1)) for _ in range(n)]
      rows = [(label, a) for a in rng.choices([0.0, C / 4, C / 2, C, C], k=n // 2) for label in (1, -1)]
      rows += [(rng.choice([-1, 1]), 0.0)] * (n % 2)
      rng.shuffle(rows)
      return {
          "K": [[a * c + b * d for c, d in points] for a, b in points],
          "y": [label for label, _ in rows],
          "alpha": [a for _, a in rows],
          "bias": rng.randint(-3, 3) / 2,
          "C": C,
      }
mistakes:
  - says: You require a margin of 1 from a row whose multiplier is at `C`. Such a row may fall short by any amount.
    replace: ["max(0.0, margin - 1)", "abs(margin - 1)"]
  - says: Between the bounds, a margin above 1 is a violation too. Take the absolute difference.
    replace: ["abs(margin - 1)", "max(0.0, 1 - margin)"]
  - says: The labels are missing from inside the sum. Each term is `alpha[j] * y[j] * K[i][j]`.
    replace: ["a * other * k", "a * k"]
