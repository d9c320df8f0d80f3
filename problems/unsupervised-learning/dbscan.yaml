title: DBSCAN
difficulty: medium
topic: Unsupervised learning
minutes: 25-35
statement: |
  k-means draws round clusters and forces every row into one. DBSCAN follows the crowd instead, so its clusters can have
  any shape, and it is free to call a row noise.

  A row's **neighbours** are the rows at a Euclidean distance of **at most** `radius`, the row **itself included**.

  - A **core** row has at least `min_points` neighbours. Core rows that are neighbours are in the same cluster, and so are
    whole chains of them.
  - A **border** row is not core, but has a core neighbour. It joins that neighbour's cluster, and does not extend it.
  - Any other row is **noise**, with the label -1.

  Number the clusters 0, 1, 2, ... in the order in which their first **core** row appears in `X`. A border row within reach of
  several clusters joins the one with the lowest number. Return each row's label.
constraints:
  - "`X` has at least one row, and all rows have the same length. Equal rows count separately."
  - "`radius` is positive, and `min_points` is at least 1."
hints:
  - List every row's neighbours first. That tells you which rows are core.
  - Go through the rows in order. At each core row that has no label yet, start a cluster and grow it fully, with a stack.
  - Label every unlabelled neighbour that you reach, but push only the core ones.
starter: |
  def dbscan(X: list[list[float]], radius: float, min_points: int) -> list[int]:
      """Return each row's cluster number, or -1 for noise."""
      ...
solution: |
  import math

  def dbscan(X, radius, min_points):
      neighbours = [[j for j, other in enumerate(X) if math.dist(row, other) <= radius] for row in X]
      core = [len(near) >= min_points for near in neighbours]
      labels, cluster = [-1] * len(X), 0
      for first in range(len(X)):
          if core[first] and labels[first] == -1:
              stack = [first]
              while stack:
                  for j in neighbours[stack.pop()]:
                      if labels[j] == -1:
                          labels[j] = cluster
                          if core[j]:
                              stack.append(j)
              cluster += 1
      return labels
numpy_solution: |
  import numpy as np

  def dbscan(X, radius, min_points):
      X = np.asarray(X, dtype=float)
      n = len(X)
      near = np.linalg.norm(X[:, None] - X, axis=2) <= radius
      hears = near & (near.sum(axis=1) >= min_points)
      # Each row takes the lowest index that its core neighbours have heard of, until that settles. n stands for noise.
      lowest = np.arange(n)
      while not np.array_equal(lowest, heard := np.where(hears, lowest, n).min(axis=1)):
          lowest = heard
      return np.where(lowest < n, np.unique(lowest, return_inverse=True)[1], -1)
examples:
  - name: Core, border and noise
    args: {X: [[0.0], [1.0], [2.0], [9.0]], radius: 1.0, min_points: 3}
    expected: [0, 0, 0, -1]
    explanation: Only the row at 1 has three neighbours, counting itself. The rows at 0 and 2 are its border, and 9 is out of reach.
  - name: A chain and a pair
    args: {X: [[8.0, 8.0], [0.0, 0.0], [1.0, 1.0], [2.0, 2.0], [3.0, 3.0], [8.0, 9.0]], radius: 1.5, min_points: 2}
    expected: [0, 1, 1, 1, 1, 0]
    explanation: Every row is core. The ends of the diagonal are far apart, but short hops link them. The pair is cluster 0, since it holds the first row.
tests:
  - {name: all noise, args: {X: [[0.0], [5.0], [10.0]], radius: 2.0, min_points: 2}, expected: [-1, -1, -1]}
  - {name: every row is core, args: {X: [[0.0], [5.0], [0.25], [10.0]], radius: 0.5, min_points: 1}, expected: [0, 1, 0, 2]}
  - {name: equal rows, args: {X: [[1.0, 1.0], [4.0, 4.0], [1.0, 1.0], [1.0, 1.0]], radius: 0.5, min_points: 3}, expected: [0, -1, 0, 0]}
  - {name: a border row is no bridge, args: {X: [[0.0], [0.5], [1.0], [3.0], [5.0], [5.5], [6.0]], radius: 2.0, min_points: 4}, expected: [0, 0, 0, 0, 1, 1, 1]}
  - {name: a border row nearer the later cluster, args: {X: [[3.0], [5.0], [5.5], [6.0], [1.5], [0.5], [0.0]], radius: 2.0, min_points: 4}, expected: [0, 0, 0, 0, 1, 1, 1]}
  - {name: a border row comes first, args: {X: [[0.0], [10.0], [10.0], [11.0], [1.0], [2.0]], radius: 1.0, min_points: 3}, expected: [1, 0, 0, 0, 1, 1]}
  - {name: nothing beyond the border, args: {X: [[0.0], [0.0], [0.0], [1.0], [2.0], [3.0]], radius: 1.0, min_points: 4}, expected: [0, 0, 0, 0, 0, -1]}
  - {name: a shuffled chain, args: {X: [[0.0, 0.0], [9.0, 12.0], [3.0, 4.0], [12.0, 16.0], [6.0, 8.0]], radius: 5.0, min_points: 2}, expected: [0, 0, 0, 0, 0]}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 2))
      span = 2 * size + 3 if d == 1 else size // 2 + 3
      X = [[float(rng.randint(0, span)) for _ in range(d)] for _ in range(size + 3)]
      return {"X": X, "radius": rng.choice([1.0, 1.5, 2.0]), "min_points": rng.randint(2, 4)}
mistakes:
  - says: You need one neighbour too many. A row counts as its own neighbour, and exactly `min_points` is enough.
    replace: [">= min_points", "> min_points"]
  - says: Your clusters grow onwards from border rows. Only a core row brings in its neighbours.
    replace: ["if core[j]:", "if True:"]
  - says: A row at exactly `radius` is a neighbour. Compare with `<=`.
    replace: ["<= radius", "< radius"]
  - says: Your border rows are left as noise. A row with a core neighbour joins its cluster, even if you passed over it earlier.
    replace: ["if labels[j] == -1:", "if labels[j] == -1 and core[j]:"]
