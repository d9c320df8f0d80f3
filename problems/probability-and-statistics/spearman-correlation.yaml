title: Spearman's rank correlation
difficulty: medium
topic: Probability and statistics
minutes: 15-20
statement: |
  To judge whether a model's scores agree with people's ratings, you care about order and not about scale. Spearman's
  correlation replaces each list with its **ranks**, and then measures the ordinary correlation of those.

  The smallest value has rank 1, and the largest has rank $n$. Equal values share the **mean** of the ranks that they
  cover, so `[10, 30, 10]` becomes `[1.5, 3, 1.5]`. With $a$ and $b$ the two lists of ranks, each minus its own mean,

  $$\rho = \frac{\sum_i a_i b_i}{\sqrt{\sum_i a_i^2 \cdot \sum_i b_i^2}}$$

  Return $\rho$. If all the values in either list are equal, it is undefined: raise `ValueError`.
constraints:
  - "`x` and `y` have the same length, from 1 to 200."
hints:
  - If `below` values are smaller than a given one and `same` values equal it, itself included, its rank is `below + (same + 1) / 2`.
  - The mean rank is $(n + 1) / 2$, with or without ties.
  - The well-known shortcut with $6 \sum d_i^2$ holds only when there are no ties.
starter: |
  def spearman(x: list[float], y: list[float]) -> float:
      """Return the correlation between the ranks of x and the ranks of y."""
      ...
solution: |
  import math
  from bisect import bisect_left, bisect_right

  def centred_ranks(values):
      ordered = sorted(values)
      ranks = [(bisect_left(ordered, v) + 1 + bisect_right(ordered, v)) / 2 for v in values]
      mean = sum(ranks) / len(ranks)
      return [rank - mean for rank in ranks]

  def spearman(x, y):
      a, b = centred_ranks(x), centred_ranks(y)
      scale = math.hypot(*a) * math.hypot(*b)
      if scale == 0:
          raise ValueError("a list is constant")
      return sum(u * v for u, v in zip(a, b)) / scale
numpy_solution: |
  import numpy as np

  def spearman(x, y):
      if np.ptp(x) == 0 or np.ptp(y) == 0:
          raise ValueError("a list is constant")
      # Values below minus values above is twice the centred mean rank.
      a, b = (np.sign(np.subtract.outer(v, v)).sum(axis=1) for v in (x, y))
      return float(np.corrcoef(a, b)[0, 1])
examples:
  - name: One pair out of order
    args: {x: [1, 5, 100], y: [0.2, 0.9, 0.4]}
    expected: 0.5
    explanation: The ranks are (1, 2, 3) and (1, 3, 2). Centred, they are (-1, 0, 1) and (-1, 1, 0), which gives $1 / \sqrt{2 \cdot 2}$.
  - name: A tie
    args: {x: [10, 30, 10], y: [1, 3, 2]}
    expected: 0.8660254037844387
    explanation: The centred ranks are (-0.5, 1, -0.5) and (-1, 1, 0), which gives $1.5 / \sqrt{1.5 \cdot 2}$.
tests:
  - {name: curved but rising, args: {x: [1, 2, 3, 4], y: [1, 10, 100, 1000]}, expected: 1.0}
  - {name: two points falling, args: {x: [1, 2], y: [5, -5]}, expected: -1.0}
  - {name: shuffled, args: {x: [30, 10, 50, 20, 40], y: [2, 5, 3, 1, 4]}}
  - {name: ties in both, args: {x: [1, 2, 2, 3, 3, 3], y: [2, 1, 4, 4, 9, 2]}}
  - {name: unrelated, args: {x: [1, 2, 3, 4], y: [7, 3, 3, 7]}, expected: 0.0}
  - {name: two classes, args: {x: [0, 1, 1, 0, 1], y: [0.1, 0.8, 0.3, 0.4, 0.9]}}
  - {name: negative values and an outlier, args: {x: [-1.5, -9.0, 1e9, 0.0, -2.0], y: [3, 1, 2, 8, 8]}}
  - {name: constant x, args: {x: [4, 4, 4], y: [1, 2, 3]}, raises: ValueError}
  - {name: constant y, args: {x: [1, 2, 3], y: [0.1, 0.1, 0.1]}, raises: ValueError}
  - {name: one point, args: {x: [1], y: [2]}, raises: ValueError}
generate: |
  def generate(rng, size):
      def column():
          values = rng.sample(range(9), 2) + [rng.randrange(9) for _ in range(size)]
          rng.shuffle(values)
          return values

      return {"x": column(), "y": column()}
mistakes:
  - says: You correlated the values themselves, which is Pearson's correlation. Rank them first.
    replace: ["(bisect_left(ordered, v) + 1 + bisect_right(ordered, v)) / 2", "v"]
  - says: Tied values get their lowest rank. They should share the mean of the ranks that they cover.
    replace: ["(bisect_left(ordered, v) + 1 + bisect_right(ordered, v)) / 2", "ordered.index(v)"]
  - says: You used the sorting order (`argsort`) as the ranks. It says which item is in each place, not which place each item has.
    replace: ["[(bisect_left(ordered, v) + 1 + bisect_right(ordered, v)) / 2 for v in values]", "sorted(range(len(values)), key=values.__getitem__)"]
  - says: The shortcut with `6 * sum(d ** 2)` is wrong when there are ties. Correlate the ranks directly.
    replace: ["sum(u * v for u, v in zip(a, b)) / scale", "1 - 6 * sum((u - v) ** 2 for u, v in zip(a, b)) / (len(a) ** 3 - len(a))"]
