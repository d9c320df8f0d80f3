title: The dual objective and its gap
difficulty: medium
topic: Support vector machines
minutes: 15-25
statement: |
  A kernel SVM never holds its weights. It holds a multiplier $\alpha_i$ for each row, and the kernel matrix $K$. The score
  of row $i$, and the squared length of the unseen weights, are

  $$f_i = \sum_j \alpha_j y_j K_{ij} + b \qquad \|w\|^2 = \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}$$

  Training can be seen as lowering the **primal** objective or as raising the **dual** one:

  $$P = \frac{1}{2} \|w\|^2 + C \sum_i \max(0,\; 1 - y_i f_i) \qquad D = \sum_i \alpha_i - \frac{1}{2} \|w\|^2$$

  Here $C$ multiplies the **sum** of the shortfalls, not their mean. $D$ never exceeds $P$, and they meet at the optimum,
  so the gap $P - D$ tells a solver how far it has to go without its knowing the answer. Return the pair `(D, P - D)`.

  That promise holds only for **feasible** multipliers. Raise `ValueError` if any $\alpha_i$ is below 0 or above $C$, or if
  $\sum_i \alpha_i y_i$ is further than $10^{-8}$ from zero.
constraints:
  - "`K` is a symmetric, positive semi-definite matrix, with a row for each label. Each label is `1` or `-1`."
  - There are at least two rows, and `C` is positive.
hints:
  - Work out each row's score without the bias, once. Both objectives can be built from that list.
  - If $g_i$ is that score, then $\|w\|^2 = \sum_i \alpha_i y_i g_i$.
starter: |
  def duality_gap(K: list[list[float]], y: list[int], alpha: list[float], bias: float, C: float) -> tuple[float, float]:
      """Return the dual objective, and the amount by which the primal one exceeds it."""
      ...
solution: |
  def duality_gap(K, y, alpha, bias, C):
      signed = [a * label for a, label in zip(alpha, y)]
      if min(alpha) < 0 or max(alpha) > C or abs(sum(signed)) > 1e-8:
          raise ValueError("the multipliers are not feasible")
      scores = [sum(s * k for s, k in zip(signed, row)) for row in K]
      half_norm = sum(s * score for s, score in zip(signed, scores)) / 2
      shortfall = sum(max(0.0, 1 - label * (score + bias)) for label, score in zip(y, scores))
      dual = sum(alpha) - half_norm
      return dual, half_norm + C * shortfall - dual
numpy_solution: |
  import numpy as np

  def duality_gap(K, y, alpha, bias, C):
      y, alpha = np.asarray(y), np.asarray(alpha, dtype=float)
      if np.any(alpha.clip(0, C) != alpha) or abs(alpha @ y) > 1e-8:
          raise ValueError("infeasible")
      Q = np.outer(y, y) * K
      D = alpha.sum() - 0.5 * alpha @ Q @ alpha
      P = 0.5 * alpha @ Q @ alpha + C * (1 - Q @ alpha - y * bias).clip(min=0).sum()
      return D, P - D
examples:
  - name: At the optimum
    args: {K: [[1, -1], [-1, 1]], y: [1, -1], alpha: [0.5, 0.5], bias: 0, C: 1}
    expected: [0.5, 0.0]
    explanation: These are the points 1 and -1 under a linear kernel. Both margins are 1 and $\|w\|^2 = 1$, so $P$ and $D$ are both 0.5.
  - name: Half-way there
    args: {K: [[1, -1], [-1, 1]], y: [1, -1], alpha: [0.25, 0.25], bias: 0, C: 2}
    expected: [0.375, 1.75]
    explanation: Now $\|w\|^2 = 0.25$, so $D = 0.5 - 0.125$. Each row falls short by 0.5, so $P = 0.125 + 2 \cdot 1$.
tests:
  - {name: before training, args: {K: [[2, 1, 0], [1, 2, 1], [0, 1, 2]], y: [1, -1, 1], alpha: [0, 0, 0], bias: 0, C: 2}, expected: [0.0, 6.0]}
  - {name: at the upper bound with a bias, args: {K: [[1, 0.5], [0.5, 1]], y: [-1, 1], alpha: [1, 1], bias: 0.75, C: 1}}
  - {name: overshooting makes the dual negative, args: {K: [[4, -4], [-4, 4]], y: [1, -1], alpha: [2, 2], bias: 1, C: 5}}
  - {name: balanced but for rounding, args: {K: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], y: [1, 1, -1], alpha: [0.1, 0.2, 0.3], bias: -0.2, C: 0.5}}
  - {name: one above C, args: {K: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], y: [1, -1, -1], alpha: [1.5, 0.75, 0.75], bias: 0, C: 1}, raises: ValueError}
  - {name: negative, args: {K: [[1, 0], [0, 1]], y: [1, 1], alpha: [0.5, -0.5], bias: 0, C: 1}, raises: ValueError}
  - {name: unbalanced, args: {K: [[1, 0], [0, 1]], y: [1, -1], alpha: [0.25, 0.2501], bias: 0, C: 1}, raises: ValueError}
generate: |
  def generate(rng, size):
      n, C = size + 1, rng.choice([1, 2, 4])
      points = [(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(n)]
      y = [1, -1] + [rng.choice([-1, 1]) for _ in range(n - 2)]
      alpha = [0.0] * n
      for _ in range(rng.randint(1, 4)):
          for label in (1, -1):
              alpha[rng.choice([i for i in range(n) if y[i] == label])] += 0.25
      K = [[a * c + b * d for c, d in points] for a, b in points]
      return {"K": K, "y": y, "alpha": alpha, "bias": rng.randint(-2, 2) / 2, "C": C}
mistakes:
  - says: You took the mean of the shortfalls. In this form of the SVM, `C` multiplies their sum.
    replace: ["C * shortfall", "C * shortfall / len(y)"]
  - says: Both objectives use half of the squared length, and yours lack the half.
    replace: ["scores)) / 2", "scores))"]
  - says: The bias is missing from the scores in your primal objective.
    replace: ["(score + bias)", "score"]
  - says: Your second number is the primal objective. Subtract the dual one to get the gap.
    replace: ["shortfall - dual", "shortfall"]
