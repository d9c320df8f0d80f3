title: The best split, in one pass
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  A regression tree spends nearly all its time on one question: where should this feature be cut? Each side of a cut
  predicts the mean of its targets, so the error of a side $S$ is

  $$\sum_{i \in S} (y_i - \bar{y}_S)^2 = \sum_{i \in S} y_i^2 - \frac{1}{|S|} \left( \sum_{i \in S} y_i \right)^2$$

  The right-hand form needs only running totals. After one sort, every cut can be scored in a single pass.

  The candidate thresholds are the midpoints between neighbouring **distinct** values of `x`. Rows below the threshold go
  left. A threshold is allowed only if it leaves at least `min_leaf` rows on each side.

  Return the pair `(threshold, error)` for the allowed threshold with the smallest **sum** of the two sides' errors, even if
  it is no better than not cutting. Errors within $10^{-9}$ of each other are tied, and the lowest threshold wins a tie.
  If no threshold is allowed, return `None`.
constraints:
  - "`x` and `y` have the same length, from 1 to 10,000, so scoring each cut from scratch is too slow."
  - "`x` is in no particular order, and may repeat. Targets are whole numbers from -100 to 100."
  - "`min_leaf` is at least 1, and is 1 when it is left out."
hints:
  - Sort the pairs by `x`, and move them from the right side to the left one at a time, keeping the left side's total.
  - The sum of all the $y_i^2$ is the same for every cut, and the right side's total is the whole minus the left's.
  - No threshold can separate equal values, so skip a position whose next `x` is the same.
starter: |
  def best_split(x: list[float], y: list[int], min_leaf: int = 1) -> tuple[float, float] | None:
      """Return the best threshold and the squared error that it leaves, or None."""
      ...
solution: |
  def best_split(x, y, min_leaf=1):
      rows = sorted(zip(x, y))
      total, squares = sum(y), sum(target * target for target in y)
      best, left = None, 0
      for count, ((value, target), (following, _)) in enumerate(zip(rows, rows[1:]), start=1):
          left += target
          rest = len(rows) - count
          if value == following or min(count, rest) < min_leaf:
              continue
          error = squares - left**2 / count - (total - left) ** 2 / rest
          if best is None or error < best[1] - 1e-9:
              best = ((value + following) / 2, error)
      return best
numpy_solution: |
  import numpy as np

  def best_split(x, y, min_leaf=1):
      values, group, sizes = np.unique(x, return_inverse=True, return_counts=True)
      centred = y - np.mean(y)
      left, sums = sizes.cumsum()[:-1], np.bincount(group, centred).cumsum()[:-1]
      allowed = np.minimum(left, len(y) - left) >= min_leaf
      if not allowed.any():
          return None
      errors = np.where(allowed, centred @ centred - sums**2 * len(y) / (left * (len(y) - left)), np.inf)
      best = np.argmax(errors <= errors.min() + 1e-9)
      return values[best : best + 2].mean(), errors[best]
examples:
  - name: A clear step
    args: {x: [6, 1, 2, 4], y: [9, 1, 3, 9]}
    expected: [3.0, 2.0]
    explanation: Cutting between 2 and 4 leaves the targets 1 and 3 on the left, each 1 from their mean, and two nines on the right.
  - name: An outlier may not have a leaf to itself
    args: {x: [1, 2, 3, 4], y: [0, 0, 0, 10], min_leaf: 2}
    expected: [2.5, 50.0]
    explanation: A cut at 3.5 would leave no error, but only one row on the right. At 2.5, the targets 0 and 10 are each 5 from their mean.
tests:
  - {name: one row, args: {x: [1], y: [5]}, expected: null}
  - {name: a constant feature, args: {x: [2, 2, 2], y: [1, 5, 9]}, expected: null}
  - {name: repeats block the only even cut, args: {x: [0, 1, 1, 2], y: [0, 1, 8, 9], min_leaf: 2}, expected: null}
  - {name: a tie, args: {x: [1, 2, 3, 4], y: [5, 0, 0, 5]}, expected: [1.5, 16.66666666667]}
  - {name: constant targets, args: {x: [0.5, -1.5, 3], y: [4, 4, 4]}, expected: [-0.5, 0.0]}
  - {name: the step is among equal values, args: {x: [1, 2, 2, 3], y: [0, 0, 8, 9]}}
  - name: many rows
    script: |
      x = [i * 37 % 10007 for i in range(10000)]
      best_split(x, [value % 7 + 5 * (value > 6200) for value in x], 20)
  - {name: a tie that rounding hides, args: {x: [1, 4, 0, 2], y: [-2, 9, 9, -2]}, expected: [0.5, 80.66666666667]}
generate: |
  def generate(rng, size):
      x = rng.sample(range(10), 2) + [rng.randrange(10) for _ in range(size)]
      return {"x": x, "y": [rng.randint(-5, 9) for _ in x], **rng.choice([{}, {"min_leaf": 2}, {"min_leaf": 1 + size // 4}])}
mistakes:
  - says: You cut between two equal values of `x`, which no threshold can do. Skip those positions.
    replace: ["value == following or ", ""]
  - says: Your threshold is a value from the data. Use the midpoint between it and the next distinct value.
    replace: ["(value + following) / 2", "value"]
  - says: A tie goes to your highest threshold. Replace the best so far only when the new error is clearly smaller.
    replace: ["best[1] - 1e-9", "best[1] + 1e-9"]
  - says: You checked `min_leaf` on the left side only. Both sides need that many rows.
    replace: ["min(count, rest)", "count"]
