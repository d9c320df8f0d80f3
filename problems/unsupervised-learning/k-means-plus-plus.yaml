title: k-means++ seeding
difficulty: medium
topic: Unsupervised learning
minutes: 15-20
statement: |
  k-means only ever improves on its start, and two centres that begin in one cluster may never leave it. k-means++ spreads
  the starting centres out. It picks them from the rows, one at a time, and favours rows far from those picked so far.

  Each pick gives every row a weight $w_i$. For the first pick all the weights are 1. After that, a row's weight is its
  **squared** Euclidean distance to the **nearest** row already picked, so no point is picked twice.

  The randomness is supplied: `draws` holds one number $u$ in $[0, 1)$ for each pick. Lay the weights end to end, in the order
  of the rows, and see where $u$ lands. That is, pick the smallest index $i$ for which

  $$w_0 + w_1 + \dots + w_i > u \sum_j w_j$$

  The inequality is strict. Return the **indices** of the picked rows, in the order of picking.
constraints:
  - There is at least one draw, and `X` has at least as many distinct rows as there are draws.
hints:
  - Keep each row's squared distance to its nearest pick. A new pick can only lower it.
  - Compare running totals with `u * total`, and there is no need to divide.
  - The weights of 1 serve the first pick only. Do not let them cap the distances.
starter: |
  def k_means_plus_plus(X: list[list[float]], draws: list[float]) -> list[int]:
      """Return the indices of the rows picked as starting centres."""
      ...
solution: |
  from itertools import accumulate

  def squared_distance(a, b):
      return sum((p - q) ** 2 for p, q in zip(a, b))

  def k_means_plus_plus(X, draws):
      picked, weights = [], [1.0] * len(X)
      for u in draws:
          target = u * sum(weights)
          picked.append(next(i for i, running in enumerate(accumulate(weights)) if running > target))
          weights = [min(squared_distance(row, X[j]) for j in picked) for row in X]
      return picked
numpy_solution: |
  import numpy as np

  def k_means_plus_plus(X, draws):
      X = np.asarray(X, dtype=float)
      picked, nearest = [int(draws[0] * len(X))], np.inf
      for u in draws[1:]:
          nearest = np.minimum(nearest, ((X - X[picked[-1]]) ** 2).sum(axis=1))
          edges = nearest.cumsum()
          picked.append(np.searchsorted(edges, u * edges[-1], side="right"))
      return picked
examples:
  - name: The far row is favoured
    args: {X: [[0.0], [1.0], [3.0]], draws: [0.25, 0.125]}
    expected: [0, 2]
    explanation: The first draw lands at 0.75 of 3, in row 0. The weights become 0, 1 and 9, and the second lands at 1.25 of 10, just past row 1.
  - name: The nearest pick counts
    args: {X: [[0.0], [1.0], [8.0], [10.0]], draws: [0.875, 0.25, 0.125]}
    expected: [3, 0, 1]
    explanation: After row 3 the weights are 100, 81, 4 and 0, and 46.25 lands in row 0. Then they are 0, 1, 4 and 0, and 0.625 lands in row 1.
tests:
  - {name: one row, args: {X: [[4.0, 2.0]], draws: [0.75]}, expected: [0]}
  - {name: draws of zero, args: {X: [[0.0], [5.0], [9.0]], draws: [0.0, 0.0, 0.0]}, expected: [0, 1, 2]}
  - {name: on a boundary, args: {X: [[-1.0], [5.0], [2.0], [2.0]], draws: [0.5, 0.5]}, expected: [2, 1]}
  - {name: copies of a pick are skipped, args: {X: [[1.0, 1.0], [1.0, 1.0], [1.0, 1.0], [2.0, 0.0]], draws: [0.3, 0.01]}, expected: [1, 3]}
  - {name: draws near one, args: {X: [[0.0], [2.0], [7.0], [3.0]], draws: [0.999, 0.999, 0.999]}, expected: [3, 2, 1]}
  - {name: close together, args: {X: [[0.0, 0.0], [0.01, 0.0], [0.0, 0.03], [0.02, 0.02]], draws: [0.1, 0.3, 0.15]}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 3))
      X = [[float(first)] + [float(rng.randint(-4, 4)) for _ in range(d - 1)] for first in rng.sample(range(-9, 10), min(size + 2, 14))]
      # Odd multiples of 1/8192 are exact, and never land on a boundary between whole-number weights this small.
      draws = [rng.randrange(1, 8192, 2) / 8192 for _ in range(min(size + 1, 4))]
      return {"X": X, "draws": draws}
mistakes:
  - says: You weighed the rows by distance. Use the squared distance.
    replace: ["X[j]) for j", "X[j]) ** 0.5 for j"]
  - says: You measured from the latest pick only. A row's weight comes from the nearest of all the picks.
    replace: ["for j in picked)", "for j in picked[-1:])"]
  - says: A draw that lands exactly on a boundary belongs to the next row. Otherwise a row of weight 0 can be picked.
    replace: ["running > target", "running >= target"]
  - says: You always take the farthest row, which chases outliers. Use the draw to choose in proportion to the weights.
    replace: ["picked.append(next(", "picked.append(weights.index(max(weights)) if picked else next("]
