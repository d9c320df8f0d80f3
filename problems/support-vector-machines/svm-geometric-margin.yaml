title: The margin of a boundary
difficulty: easy
topic: Support vector machines
minutes: 5-10
statement: |
  Many lines can separate two classes, and an SVM prefers the one that stays furthest from both. The score
  $w \cdot x + b$ cannot measure that: double $w$ and $b$, and every score doubles although the line has not moved.
  Dividing by the length of $w$ turns a score into a true distance:

  $$d_i = \frac{y_i (w \cdot x_i + b)}{\sqrt{\sum_j w_j^2}}$$

  The label gives it a sign, so $d_i$ is positive for a row on its own side of the boundary and negative for one on the
  wrong side. The **geometric margin** of the boundary is the smallest $d_i$. Return it, keeping its sign.

  If every weight is zero there is no boundary: raise `ValueError`.
constraints:
  - "`X` has at least one row, and every row is as long as `weights`."
  - Each label in `y` is `1` or `-1`.
hints:
  - The length of $w$ is the same for every row, so you can find the smallest numerator first and divide once.
  - The bias moves the boundary, but it is no part of the length.
starter: |
  def geometric_margin(X: list[list[float]], y: list[int], weights: list[float], bias: float) -> float:
      """Return the smallest signed distance from a row to the boundary."""
      ...
solution: |
  import math

  def geometric_margin(X, y, weights, bias):
      length = math.hypot(*weights)
      if length == 0:
          raise ValueError("zero weights define no boundary")
      scores = [sum(w * x for w, x in zip(weights, row)) + bias for row in X]
      return min(label * score for label, score in zip(y, scores)) / length
numpy_solution: |
  import numpy as np

  def geometric_margin(X, y, weights, bias):
      if not np.any(weights):
          raise ValueError("no boundary")
      return np.min(y * (np.dot(X, weights) + bias) / np.linalg.norm(weights))
examples:
  - name: Both rows on their own side
    args: {X: [[3, 4], [0, -1]], y: [1, -1], weights: [3, 4], bias: -6}
    expected: 2.0
    explanation: The scores are 19 and -10, and $w$ has a length of 5. The distances are 3.8 and 2.
  - name: A row on the wrong side
    args: {X: [[4, 0], [1.5, 7]], y: [1, -1], weights: [2, 0], bias: 0}
    expected: -1.5
    explanation: The boundary is the vertical axis. The negative row lies 1.5 into the positive side.
tests:
  - {name: one row and one feature, args: {X: [[5]], y: [-1], weights: [-2], bias: 4}, expected: 3.0}
  - {name: a row on the boundary, args: {X: [[1, 1], [4, 4]], y: [-1, 1], weights: [1, 1], bias: -2}, expected: 0.0}
  - {name: tiny weights, args: {X: [[3, 4], [0, -1]], y: [1, -1], weights: [3e-7, 4e-7], bias: -6e-7}, expected: 2.0}
  - {name: weights that sum to zero, args: {X: [[2, 0], [0, 3], [5, 1]], y: [1, -1, 1], weights: [1, -1], bias: 0.5}}
  - {name: the worst row is not the nearest, args: {X: [[0.5], [9], [-2]], y: [1, -1, 1], weights: [4], bias: 0}, expected: -9.0}
  - {name: no boundary, args: {X: [[1, 2]], y: [1], weights: [0, 0], bias: 1}, raises: ValueError}
generate: |
  def generate(rng, size):
      weights = [rng.choice([-3, -2, -1, 2, 4]) for _ in range(rng.randint(1, min(size + 1, 4)))]
      bias = rng.randint(-3, 3)
      X = [[rng.randint(-5, 5) for _ in weights] for _ in range(size)]
      y = [1 if sum(w * x for w, x in zip(weights, row)) + bias > 0 else -1 for row in X]
      y[0] *= rng.choice([1, 1, -1])
      return {"X": X, "y": y, "weights": weights, "bias": bias}
mistakes:
  - says: You returned the smallest score. Divide it by the length of the weights to get a distance.
    replace: [" / length", ""]
  - says: You divided by the squared length of the weights. Take the square root first.
    replace: [" / length", " / length**2"]
  - says: An absolute value hides the rows on the wrong side. Multiply each score by its label instead.
    replace: ["label * score for", "abs(score) for"]
  - says: The bias has crept into the length. Only the weights set the boundary's direction.
    replace: [" / length", " / math.hypot(length, bias)"]
