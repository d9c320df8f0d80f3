title: Sub-gradient of the hinge loss
difficulty: medium
topic: Support vector machines
minutes: 15-20
statement: |
  To train a linear SVM by descent you need the slope of its loss,

  $$L = \frac{1}{2} \sum_j w_j^2 + C \cdot \frac{1}{n} \sum_{i=1}^{n} \max\left(0,\; 1 - y_i (w \cdot x_i + b)\right)$$

  Each hinge is two straight pieces. While a row's margin $y_i (w \cdot x_i + b)$ is below 1, the row pulls on $w$ and $b$
  with a force that does not depend on how far short it falls. Above 1, it does not pull at all.

  At exactly 1 the hinge has a corner and no derivative. Any slope between those of the two pieces will serve for descent,
  and is called a **sub-gradient**. Here, take the flat one: **a row with a margin of exactly 1 adds nothing**.

  Return the pair `(dw, db)`: the list of $\partial L / \partial w_j$, and the number $\partial L / \partial b$.
constraints:
  - "`X` has at least one row, and every row is as long as `weights`. Each label is `1` or `-1`."
  - "`C` is zero or positive, and is 1 when it is left out."
hints:
  - The derivative of the first term is $w$ itself. It has no part in `db`.
  - For a row that falls short, differentiate $1 - y_i (w \cdot x_i + b)$. You get $-y_i x_i$ for the weights and $-y_i$ for the bias.
  - Scale each row's share by `C / n`, where `n` counts all the rows.
starter: |
  def hinge_subgradient(
      X: list[list[float]], y: list[int], weights: list[float], bias: float, C: float = 1.0
  ) -> tuple[list[float], float]:
      """Return the sub-gradient of the SVM loss with respect to the weights and the bias."""
      ...
solution: |
  def hinge_subgradient(X, y, weights, bias, C=1.0):
      dw, db = list(weights), 0.0
      share = C / len(X)
      for row, label in zip(X, y):
          margin = label * (sum(w * x for w, x in zip(weights, row)) + bias)
          if margin < 1:
              dw = [slope - share * label * x for slope, x in zip(dw, row)]
              db -= share * label
      return dw, db
numpy_solution: |
  import numpy as np

  def hinge_subgradient(X, y, weights, bias, C=1.0):
      X, y = np.asarray(X), np.asarray(y)
      dscores = np.where(y * (X @ weights + bias) < 1, -C * y / y.size, 0.0)
      return weights + dscores @ X, dscores.sum()
examples:
  - name: One row pulls
    args: {X: [[3, 1], [2, 4]], y: [1, -1], weights: [1, 0], bias: 0}
    expected: [[2.0, 2.0], 0.5]
    explanation: The margins are 3 and -2. Only the second row counts, and it adds half of $(2, 4)$ to $w$, and a half to `db`.
  - name: On the corner
    args: {X: [[1], [0]], y: [1, -1], weights: [2], bias: -1, C: 10}
    expected: [[2.0], 0.0]
    explanation: Both margins are exactly 1, so only the regulariser is left.
tests:
  - {name: right side but too close, args: {X: [[0.25, 1]], y: [1], weights: [2, 0], bias: 0, C: 4}, expected: [[1.0, -4.0], -4.0]}
  - {name: zero weights, args: {X: [[1, 2], [3, -1], [0, 5]], y: [1, 1, -1], weights: [0, 0], bias: 0, C: 3}}
  - {name: C of zero, args: {X: [[1, 2]], y: [-1], weights: [3, -0.5], bias: 2, C: 0}, expected: [[3.0, -0.5], 0.0]}
  - {name: pulls that cancel, args: {X: [[0.5], [0.5]], y: [1, -1], weights: [1], bias: 0}}
  - {name: the bias decides, args: {X: [[0], [2], [-3]], y: [1, -1, -1], weights: [-1], bias: 1.5, C: 0.3}}
  - {name: far on the wrong side, args: {X: [[1e4, -2e3], [5, 5]], y: [-1, 1], weights: [3, 1], bias: -2, C: 2}}
generate: |
  def generate(rng, size):
      features = rng.randint(1, min(size, 4))
      return {
          "X": [[rng.randint(-4, 4) for _ in range(features)] for _ in range(size)],
          "y": [rng.choice([-1, 1]) for _ in range(size)],
          "weights": [rng.randint(-4, 4) / 4 for _ in range(features)],
          "bias": rng.randint(-4, 4) / 2,
          **rng.choice([{}, {"C": 0.5}, {"C": 6}]),
      }
mistakes:
  - says: A row with a margin of exactly 1 should add nothing. Test with `<`, not `<=`.
    replace: ["margin < 1", "margin <= 1"]
  - says: Only misclassified rows pull in your gradient. So should every row with a margin below 1.
    replace: ["margin < 1", "margin < 0"]
  - says: The regulariser's slope is missing. Start `dw` from the weights themselves.
    replace: ["list(weights), 0.0", "[0.0] * len(weights), 0.0"]
  - says: You summed the rows' pulls. The loss takes their mean, so divide by the number of rows.
    replace: ["C / len(X)", "C"]
