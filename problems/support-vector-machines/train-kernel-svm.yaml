title: Train a kernel SVM
difficulty: hard
topic: Support vector machines
minutes: 40-60
statement: |
  Put the pieces together into a solver. Given a kernel matrix and labels, find multipliers $\alpha$ and a bias $b$ with

  $$0 \leq \alpha_i \leq C \qquad \sum_i \alpha_i y_i = 0$$

  that close the gap between the primal and the dual objective. With $g_i = \sum_j \alpha_j y_j K_{ij}$ and
  $\|w\|^2 = \sum_i \alpha_i y_i g_i$, these are

  $$P = \frac{1}{2} \|w\|^2 + C \sum_i \max\left(0,\; 1 - y_i (g_i + b)\right) \qquad D = \sum_i \alpha_i - \frac{1}{2} \|w\|^2$$

  One good method keeps the **residual** $r_i = y_i - g_i$ of each row, which is the bias that would put it on the edge of
  the street. From $\alpha = 0$, repeat:

  1. Among the rows whose $\alpha_i y_i$ has room to rise, let $i$ have the largest residual. Among those where it has room
     to fall, let $j$ have the smallest.
  2. If $r_i - r_j < 10^{-6}$, stop, with $b$ half-way between the two. The difference may be well below zero.
  3. Otherwise raise $\alpha_i y_i$ and lower $\alpha_j y_j$ by the same amount: $(r_i - r_j) / (K_{ii} + K_{jj} - 2 K_{ij})$,
     or as much as the bounds allow if that is less or the divisor is 0.

  Return `(alpha, b)`. **Any method and any answer is accepted** if the constraints hold to within $10^{-6}$ and
  $P - D \leq 0.001 \, (1 + D)$.
constraints:
  - There are 2 to 12 rows. Each label is `1` or `-1`, and both occur.
  - "`K` is symmetric and positive semi-definite, and rows may repeat. `C` is between 0.01 and 10."
hints:
  - Work with $s_i = \alpha_i y_i$. It lies between 0 and $C$ for a positive row and between $-C$ and 0 for a negative one, and the labels drop out of the update.
  - After a move of size $t$, each residual $r_k$ falls by $t (K_{ki} - K_{kj})$. There is no need to work them out afresh.
  - Do not take the bias from the rows strictly between the bounds alone, as there may be none.
limits: {seconds: 5}
compare:
  checker: |
    import math

    def check(args, actual, expected):
        K, y, C = args["K"], args["y"], args["C"]
        try:
            alpha, b = actual
            finite = all(math.isfinite(value) for value in [*alpha, b])
        except (TypeError, ValueError, OverflowError):
            return "Return a pair: a list of multipliers, and a bias."
        if len(alpha) != len(y) or not finite:
            return "Return one finite multiplier for each row, and a finite bias."
        for i, a in enumerate(alpha):
            if not -1e-6 <= a <= C + 1e-6:
                return f"Multiplier {i} is {a:.6g}, which is not between 0 and C."
        signed = [a * label for a, label in zip(alpha, y)]
        if abs(sum(signed)) > 1e-6:
            return f"The multipliers times their labels add up to {sum(signed):.6g}, and should add up to 0."
        scores = [sum(s * k for s, k in zip(signed, row)) for row in K]
        half_norm = sum(s * g for s, g in zip(signed, scores)) / 2
        primal = half_norm + C * sum(max(0, 1 - label * (g + b)) for label, g in zip(y, scores))
        dual = sum(alpha) - half_norm
        if primal - dual > 0.001 * (1 + dual):
            return f"Your answer is feasible, but P is {primal:.6g} and D is {dual:.6g}. Check the bias, or train for longer."
        return True
starter: |
  def train_kernel_svm(K: list[list[float]], y: list[int], C: float) -> tuple[list[float], float]:
      """Return multipliers and a bias that solve the soft-margin SVM."""
      ...
solution: |
  def train_kernel_svm(K, y, C):
      rows = range(len(y))
      lowest = [min(0, label * C) for label in y]
      highest = [max(0, label * C) for label in y]
      signed = [0.0 for _ in rows]
      residuals = list(y)
      while True:
          i = max((k for k in rows if signed[k] < highest[k]), key=residuals.__getitem__)
          j = min((k for k in rows if signed[k] > lowest[k]), key=residuals.__getitem__)
          slope = residuals[i] - residuals[j]
          if slope < 1e-6:
              return [abs(s) for s in signed], (residuals[i] + residuals[j]) / 2
          eta = K[i][i] + K[j][j] - 2 * K[i][j]
          room = min(highest[i] - signed[i], signed[j] - lowest[j])
          t = slope / eta if slope < eta * room else room
          signed[i] += t
          signed[j] -= t
          residuals = [r - t * (row[i] - row[j]) for r, row in zip(residuals, K)]
numpy_solution: |
  import numpy as np

  def train_kernel_svm(K, y, C):
      y = np.asarray(y, dtype=float)
      K, alpha = np.asarray(K, dtype=float), np.zeros(len(y))
      curvature = np.maximum(np.diag(K)[:, None] + np.diag(K) - 2 * K, 1e-12)
      while True:
          # Try every pair at once, and make the move that gains most.
          r = y - K @ (alpha * y)
          up, down = np.where(y > 0, C - alpha, alpha), np.where(y > 0, alpha, C - alpha)
          slope = r[:, None] - r
          t = np.clip(slope / curvature, 0, np.minimum.outer(up, down))
          gain = t * (slope - curvature * t / 2)
          if gain.max() < 1e-13:
              losses = np.maximum(0, y * (r - r[:, None])).sum(axis=1)
              return alpha, r[losses.argmin()]
          i, j = np.unravel_index(gain.argmax(), gain.shape)
          alpha[[i, j]] += t[i, j] * np.array([y[i], -y[j]])
examples:
  - name: Two points on a line
    args: {K: [[9, 3], [3, 1]], y: [1, -1], C: 10}
    expected: [[0.5, 0.5], -2.0]
    explanation: These are the points 3 and 1 under a linear kernel. One move gives $w = 1$, and both residuals become -2, so the boundary is at 2.
  - name: Exclusive or
    args: {K: [[9, 1, 1, 1], [1, 9, 1, 1], [1, 1, 9, 1], [1, 1, 1, 9]], y: [1, 1, -1, -1], C: 1}
    expected: [[0.125, 0.125, 0.125, 0.125], 0.0]
    explanation: No line splits the corners of a square into diagonals, but the kernel $(a \cdot b + 1)^2$ does. With equal multipliers each margin is $8 \alpha$, so each is an eighth.
  - name: Held back by C
    args: {K: [[1, -1], [-1, 1]], y: [1, -1], C: 0.25}
    expected: [[0.25, 0.25], 0.0]
    explanation: The first move would be 0.5, but the bounds allow only 0.25. The residuals are then 0.5 and -0.5, and each row can only move back, so $r_i - r_j = -1$ and training stops.
tests:
  - {name: every multiplier at C, args: {K: [[25, 15], [15, 9]], y: [1, -1], C: 0.25}}
  - {name: one point in both classes, args: {K: [[4, 4], [4, 4]], y: [-1, 1], C: 2}}
  - {name: a kernel that sees nothing, args: {K: [[0, 0, 0], [0, 0, 0], [0, 0, 0]], y: [-1, -1, 1], C: 1}}
  - {name: rows that do not matter, args: {K: [[36, 0, 18, 6], [0, 0, 0, 0], [18, 0, 9, 3], [6, 0, 3, 1]], y: [1, -1, 1, -1], C: 10}}
  - {name: not separable, args: {K: [[1, 2, 3, 4], [2, 4, 6, 8], [3, 6, 9, 12], [4, 8, 12, 16]], y: [-1, 1, -1, 1], C: 3}}
  - {name: one against many, args: {K: [[1, 0.5, 0.1, 0.2], [0.5, 1, 0.4, 0.1], [0.1, 0.4, 1, 0.6], [0.2, 0.1, 0.6, 1]], y: [1, 1, -1, 1], C: 5}}
  - {name: a tiny C, args: {K: [[1, 0, 0], [0, 1, 0], [0, 0, 1]], y: [1, -1, 1], C: 0.01}}
generate: |
  def generate(rng, size):
      n = min(size + 1, 12)
      points = [(rng.randint(-2, 2), rng.randint(-2, 2)) for _ in range(n)]
      y = [1, -1] + [rng.choice([-1, 1]) for _ in range(n - 2)]
      if size < 5:
          K = [[a * c + b * d for c, d in points] for a, b in points]
      else:
          K = [[0.5 ** ((a - c) ** 2 + (b - d) ** 2) for c, d in points] for a, b in points]
      return {"K": K, "y": y, "C": rng.choice([0.5, 1, 4])}
mistakes:
  - says: Your multipliers are right, but the bias is still 0. At the end it lies between the two residuals that you compared.
    replace: ["(residuals[i] + residuals[j]) / 2", "0.0"]
  - says: You returned each multiplier times its label. The multipliers themselves are never negative.
    replace: ["[abs(s) for s in signed]", "signed"]
  - says: Your bias has the wrong sign. A row's score is $g_i + b$.
    replace: ["(residuals[i] + residuals[j]) / 2", "-(residuals[i] + residuals[j]) / 2"]
