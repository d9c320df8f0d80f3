title: Isotonic regression
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  Sometimes all you know of a curve is that it never goes down: a higher score should never mean a lower chance of being
  right. Isotonic regression fits such a curve without assuming a shape, and is a standard way to calibrate a classifier.

  The targets `y` are already in order of their input. Find the values $f_1 \leq f_2 \leq \dots \leq f_n$ that minimise

  $$\sum_i w_i (y_i - f_i)^2$$

  The answer is a staircase, and **pooling adjacent violators** finds it. Begin with each target as a block of its own.
  Whenever a block's value is greater than that of the block to its right, merge the two. A block's value is the weighted
  mean of all the targets in it. Stop when no such pair is left. The order of the merges does not affect the result.

  Return a list with one fitted value for each target. When `weights` is left out, every weight is 1.
constraints:
  - "`y` has 1 to 200 entries. `weights`, if given, has a positive number for each."
hints:
  - Go from left to right with a stack of blocks. For each, keep its value, its total weight and its number of targets.
  - A merge lowers the value on the left, which may now be below the block before it. Keep merging until the stack is in order.
starter: |
  def isotonic(y: list[float], weights: list[float] | None = None) -> list[float]:
      """Return the closest sequence to y that never decreases."""
      ...
solution: |
  def isotonic(y, weights=None):
      blocks = []
      for value, weight in zip(y, weights or [1] * len(y)):
          count = 1
          while blocks and blocks[-1][0] > value:
              left, left_weight, left_count = blocks.pop()
              value = (left * left_weight + value * weight) / (left_weight + weight)
              weight += left_weight
              count += left_count
          blocks.append((value, weight, count))
      return [float(value) for value, _, count in blocks for _ in range(count)]
numpy_solution: |
  import numpy as np

  def isotonic(y, weights=None):
      # Each fitted value is the largest, over starts before it, of the smallest mean over ends after it.
      w = np.ones(len(y)) if weights is None else np.asarray(weights, dtype=float)
      spans = np.triu(np.tile(w, (len(y), 1)))
      totals = spans.cumsum(axis=1)
      means = np.divide((spans * y).cumsum(axis=1), totals, out=np.full(spans.shape, -np.inf), where=totals > 0)
      return np.minimum.accumulate(means[:, ::-1], axis=1).max(axis=0)[::-1]
examples:
  - name: One dip
    args: {y: [1, 4, 2, 5]}
    expected: [1.0, 3.0, 3.0, 5.0]
    explanation: Only 4 and 2 are out of order, and both become their mean.
  - name: A merge that spreads backwards
    args: {y: [3, 4, 0], weights: [1, 1, 3]}
    expected: [1.4, 1.4, 1.4]
    explanation: 4 and 0 merge into a block of value 1 and weight 4. That is below 3, so they merge again, to $(3 + 4) / 5$.
tests:
  - {name: one target, args: {y: [-2.5]}, expected: [-2.5]}
  - {name: already in order, args: {y: [0, 0, 1, 7, 7], weights: [2, 1, 5, 1, 3]}}
  - {name: falling throughout, args: {y: [9, 6, 5, 0]}, expected: [5.0, 5.0, 5.0, 5.0]}
  - {name: outcomes to calibrate, args: {y: [0, 1, 0, 0, 1, 0, 1, 1, 0, 1]}}
  - {name: one heavy target, args: {y: [1, 2, 3, 4, 1.5, 6], weights: [1, 1, 0.5, 1, 1000, 1]}}
generate: |
  def generate(rng, size):
      args = {"y": [rng.randint(-4, 4) + i // 2 for i in range(size + 2)]}
      if rng.random() < 0.6:
          args["weights"] = [rng.choice([0.5, 1.0, 2.0, 3.0]) for _ in args["y"]]
      return args
mistakes:
  - says: After a merge, the new block may be lower than the one before it. Go on merging backwards until it is not.
    replace: ["while blocks", "if blocks"]
  - says: You gave two merged blocks the plain mean of their values. Weight each by the total weight of its targets.
    replace: ["(left * left_weight + value * weight) / (left_weight + weight)", "(left + value) / 2"]
  - says: Your fit ignores `weights`. A heavier target pulls its block's value towards itself.
    replace: ["weights or ", ""]
