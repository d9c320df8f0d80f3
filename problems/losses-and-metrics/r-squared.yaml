title: R squared
difficulty: easy
topic: Losses and metrics
minutes: 5-10
statement: |
  Is a mean squared error of 40 good? That depends on the units, and on how much the target varies in the first place.
  $R^2$ removes both by comparing your errors with those of a lazy model that always predicts $\bar{y}$, the mean of the
  true values:

  $$R^2 = 1 - \frac{\sum_i (y_i - \hat{y}_i)^2}{\sum_i (y_i - \bar{y})^2}$$

  A perfect model scores 1 and the lazy one scores 0. Despite the name, the score is **negative** for a model that does
  worse than the lazy one.

  Return $R^2$. If all the true values are equal, the denominator is zero: return `1.0` if every prediction is exactly
  right, and `0.0` otherwise.
constraints:
  - "`y_true` and `y_pred` have the same length, at least 1."
hints:
  - Find the mean of `y_true` first. Both sums can then be written in a line each.
  - Test for equal true values directly. The mean of three copies of 0.1 is not exactly 0.1, so the denominator can just miss zero.
starter: |
  def r_squared(y_true: list[float], y_pred: list[float]) -> float:
      """Return the share of the variation in y_true that the predictions explain."""
      ...
solution: |
  def r_squared(y_true, y_pred):
      mean = sum(y_true) / len(y_true)
      unexplained = sum((y - guess) ** 2 for y, guess in zip(y_true, y_pred))
      total = sum((y - mean) ** 2 for y in y_true)
      if min(y_true) == max(y_true):  # rounding in the mean can leave `total` just above zero
          return float(unexplained == 0)
      return 1 - unexplained / total
numpy_solution: |
  import numpy as np

  def r_squared(y_true, y_pred):
      y = np.asarray(y_true, dtype=float)
      if np.ptp(y) == 0:
          return 1.0 if np.array_equal(y, y_pred) else 0.0
      return 1 - np.mean(np.square(y - y_pred)) / y.var()
examples:
  - name: A good fit
    args: {y_true: [1, 3, 5], y_pred: [2, 3, 6]}
    expected: 0.75
    explanation: The squared errors add up to 2. Always predicting the mean, 3, would cost 8. So $R^2 = 1 - 2/8$.
  - name: Worse than the mean
    args: {y_true: [0, 2], y_pred: [2, 0]}
    expected: -3.0
    explanation: The squared errors add up to 8, against 2 for the lazy model.
tests:
  - {name: perfect, args: {y_true: [4, -1, 2.5], y_pred: [4, -1, 2.5]}, expected: 1.0}
  - {name: predicts the mean, args: {y_true: [1, 2, 6], y_pred: [3, 3, 3]}, expected: 0.0}
  - {name: constant target hit, args: {y_true: [2, 2, 2], y_pred: [2, 2, 2]}, expected: 1.0}
  - {name: constant target missed, args: {y_true: [2, 2, 2], y_pred: [1, 2, 3]}, expected: 0.0}
  - {name: one row, args: {y_true: [5], y_pred: [4]}, expected: 0.0}
  - {name: correlated but shifted, args: {y_true: [1, 2, 3], y_pred: [11, 12, 13]}, expected: -149.0}
  - {name: large offset, args: {y_true: [1000000001.0, 1000000002.0, 1000000006.0], y_pred: [1000000002.0, 1000000002.0, 1000000005.0]}}
  - {name: tiny spread, args: {y_true: [0.0001, 0.0003, 0.0005], y_pred: [0.0002, 0.0003, 0.0004]}}
generate: |
  def generate(rng, size):
      y = rng.sample(range(-6, 9), 2) + [rng.randint(-6, 8) for _ in range(size - 1)]
      return {"y_true": y, "y_pred": [value + rng.randint(-3, 3) for value in y]}
mistakes:
  - says: You clipped the score at zero. A model that is worse than predicting the mean has a negative score.
    replace: ["1 - unexplained / total", "max(0.0, 1 - unexplained / total)"]
  - says: You returned the share that is left unexplained. Subtract it from 1.
    replace: ["1 - unexplained / total", "unexplained / total"]
  - says: The lazy model predicts the mean of the **true** values, and you took the mean of the predictions.
    replace: ["sum(y_true)", "sum(y_pred)"]
  - says: When the true values are all equal, exactly right predictions still score 1.
    replace: ["float(unexplained == 0)", "0.0"]
