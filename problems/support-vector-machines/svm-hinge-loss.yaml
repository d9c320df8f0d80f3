title: SVM hinge loss
difficulty: medium
topic: Classical ML from Scratch
minutes: 15-20
lesson: gradient-descent
statement: |
  A linear support vector machine scores a row $x$ with $w \cdot x + b$. It wants more than the right sign: each row
  should clear the boundary with room to spare, while the weights stay small, because small weights mean a wide street
  between the classes. Training trades the two wishes off in one number:

  $$L = \frac{1}{2} \sum_j w_j^2 + C \cdot \frac{1}{n} \sum_{i=1}^{n} \max\left(0,\; 1 - y_i (w \cdot x_i + b)\right)$$

  The quantity $y_i (w \cdot x_i + b)$ is the **margin** of row $i$. A row with a margin of 1 or more adds nothing. A row
  inside the street, or on the wrong side, adds the amount by which it falls short of 1.

  Return $L$ as a float. `C` multiplies the **mean** of the shortfalls and nothing else, and the bias is not part of the
  first sum.
constraints:
  - "`X` has at least one row, and every row is as long as `weights`."
  - Each label in `y` is `1` or `-1`.
  - "`C` is zero or positive, and is 1 when it is left out."
hints:
  - Work out the two terms apart. The first needs only `weights`.
  - A row's score is the sum of `w * x` over `zip(weights, row)`, plus `bias`. Its margin is the label times that score.
  - Clip each row's `1 - margin` at zero before you add them up, and divide by the number of rows, violating or not.
starter: |
  def svm_hinge_loss(X: list[list[float]], y: list[int], weights: list[float], bias: float, C: float = 1.0) -> float:
      """Return half the squared norm of the weights, plus C times the mean hinge loss."""
      ...
solution: |
  def svm_hinge_loss(X, y, weights, bias, C=1.0):
      regulariser = 0.5 * sum(w * w for w in weights)
      shortfalls = []
      for row, label in zip(X, y):
          score = sum(w * x for w, x in zip(weights, row)) + bias
          shortfalls.append(max(0.0, 1 - label * score))
      return regulariser + C * sum(shortfalls) / len(X)
numpy_solution: |
  import numpy as np

  def svm_hinge_loss(X, y, weights, bias, C=1.0):
      w = np.asarray(weights, dtype=float)
      margins = np.asarray(y) * (np.asarray(X) @ w + bias)
      return float(0.5 * w @ w + C * np.maximum(0, 1 - margins).mean())
examples:
  - name: One row on the wrong side
    args: {X: [[1, 1], [2, 2]], y: [1, -1], weights: [1, 0], bias: 0, C: 1}
    expected: 2.0
    explanation: The margins are 1 and -2, so the shortfalls are 0 and 3, with a mean of 1.5. The weights add 0.5.
  - name: No violations
    args: {X: [[1, 0], [-1, 0]], y: [1, -1], weights: [2, 0], bias: 0, C: 1}
    expected: 2.0
    explanation: Both margins are 2, so no row falls short. The loss is all regulariser, half of $2^2$.
tests:
  - {args: {X: [[1]], y: [-1], weights: [1], bias: 1, C: 2}, expected: 6.5}
  - {name: default C, args: {X: [[0.5, 1], [2, -1], [0, 3]], y: [1, 1, -1], weights: [0.4, -0.2], bias: 0.3}}
  - {name: C of zero, args: {X: [[3, 1], [1, 2]], y: [-1, -1], weights: [3, -4], bias: 2, C: 0}, expected: 12.5}
  - {name: zero weights, args: {X: [[5, 2], [1, 7], [4, 4]], y: [1, -1, 1], weights: [0, 0], bias: 0.5, C: 3}, expected: 2.5}
  - {name: on the margin, args: {X: [[2], [0]], y: [1, -1], weights: [1], bias: -1, C: 5}, expected: 0.5}
  - {name: inside the street, args: {X: [[0.25, 0], [0, 0.5]], y: [1, -1], weights: [1, -1], bias: 0, C: 4}, expected: 3.5}
  - {name: one of four violates, args: {X: [[4], [-3], [6], [1]], y: [1, -1, 1, -1], weights: [1.5], bias: -0.25, C: 0.5}}
  - {name: more features than rows, args: {X: [[1, -2, 0.5, 3], [0, 1, -1, 2]], y: [-1, 1], weights: [0.1, -0.3, 0.7, 0.2], bias: -1.5, C: 10}}
  - {name: large values, args: {X: [[1e4, -2e4], [3e3, 5e3]], y: [1, 1], weights: [-20, 35], bias: 100, C: 100}}
  - {name: tiny loss, args: {X: [[2000], [-3000]], y: [1, -1], weights: [0.001], bias: 0.2, C: 1}, expected: 5e-7}
generate: |
  def generate(rng, size):
      features = rng.randint(1, min(size, 4))
      return {
          "X": [[rng.randint(-4, 4) for _ in range(features)] for _ in range(size)],
          "y": [rng.choice([-1, 1]) for _ in range(size)],
          "weights": [rng.randint(-4, 4) / 2 for _ in range(features)],
          "bias": rng.randint(-2, 2),
          **rng.choice([{}, {"C": 0.5}, {"C": 2}, {"C": 3}]),
      }
mistakes:
  - says: You left the bias out of the score. Each row's score is `w·x + b`.
    replace: [" + bias", ""]
  - says: You subtracted the bias. Here the score is `w·x + b`.
    replace: [" + bias", " - bias"]
  - says: Your loss ignores `C`. It multiplies the mean of the shortfalls.
    replace: ["C * sum", "sum"]
  - says: You summed the shortfalls. Take their mean over all the rows.
    replace: [" / len(X)", ""]
  - says: The regulariser is half the sum of the squared weights, and yours lacks the half.
    replace: ["0.5 * sum", "sum"]
  - says: Rows beyond the margin are lowering your loss. Clip each shortfall at zero with `max`.
    replace: ["max(0.0, 1 - label * score)", "1 - label * score"]
  - says: You applied `C` to the regulariser. It weighs the shortfalls instead.
    replace: ["regulariser + C * sum", "C * regulariser + sum"]
  - says: The label has to multiply the whole score, bias included. Check your brackets.
    replace: ["label * score", "(label * (score - bias) + bias)"]
  - says: You returned only the hinge term. Add half the sum of the squared weights.
    replace: ["regulariser + ", ""]
  - says: The bias has crept into your regulariser. Only the weights are penalised.
    replace: ["sum(w * w for w in weights)", "(sum(w * w for w in weights) + bias * bias)"]
