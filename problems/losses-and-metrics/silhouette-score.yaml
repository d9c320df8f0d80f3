title: Silhouette of a clustering
difficulty: medium
topic: Losses and metrics
minutes: 15-25
statement: |
  With no true labels, how do you tell a good clustering from a bad one? The silhouette asks each point whether it is
  closer to its own cluster than to the next best. Using Euclidean distance:

  - $a$ is the point's mean distance to the **other** points of its own cluster.
  - For each other cluster, take the point's mean distance to that cluster's points. $b$ is the smallest of those means.

  $$s = \frac{b - a}{\max(a, b)}$$

  It is near 1 for a point deep inside its cluster, and negative for one that would fit better elsewhere. A point that is
  alone in its cluster has $s = 0$, and so does one for which $a$ and $b$ are both zero.

  Return a list with $s$ for each point, in the order given. Raise `ValueError` if there are fewer than two clusters.
constraints:
  - There are 1 to 30 points, all of the same length, and some may coincide.
  - Labels are whole numbers, and need not be consecutive or start at 0.
hints:
  - Group the points by label first. For each point you then need one sum of distances for each group.
  - The distance from a point to itself is 0, so it can stay in the sum. It must not stay in the count.
starter: |
  def silhouettes(points: list[list[float]], labels: list[int]) -> list[float]:
      """Return the silhouette of each point."""
      ...
solution: |
  import math

  def silhouettes(points, labels):
      clusters = {}
      for point, label in zip(points, labels):
          clusters.setdefault(label, []).append(point)
      if len(clusters) < 2:
          raise ValueError("at least two clusters are needed")

      def silhouette(point, own):
          if len(clusters[own]) == 1:
              return 0.0
          distances = {label: [math.dist(point, p) for p in members] for label, members in clusters.items()}
          inside = distances.pop(own)
          a = sum(inside) / (len(inside) - 1)
          b = min(sum(outside) / len(outside) for outside in distances.values())
          return (b - a) / max(a, b) if a or b else 0.0

      return [silhouette(point, label) for point, label in zip(points, labels)]
numpy_solution: |
  import numpy as np

  def silhouettes(points, labels):
      X = np.asarray(points, dtype=float)
      member = np.equal.outer(labels, np.unique(labels))
      if member.shape[1] < 2:
          raise ValueError("at least two clusters are needed")
      sums, sizes = np.linalg.norm(X[:, None] - X, axis=2) @ member, member.sum(axis=0)
      peers = member @ sizes - 1
      a = sums[member] / np.maximum(peers, 1)
      b = np.where(member, np.inf, sums / sizes).min(axis=1)
      return np.divide(b - a, np.maximum(a, b), out=np.zeros(len(X)), where=(peers > 0) & (a + b > 0))
examples:
  - name: A pair and a loner
    args: {points: [[0], [1], [5]], labels: [0, 0, 1]}
    expected: [0.8, 0.75, 0.0]
    explanation: The first point has $a = 1$ and $b = 5$, and the second has $a = 1$ and $b = 4$. The third is alone.
  - name: A point in the wrong cluster
    args: {points: [[0], [8], [9], [11]], labels: [3, 3, 7, 7]}
    expected: [0.2, -0.75, 0.6, 0.71428571429]
    explanation: The point at 8 is 8 from its partner, but on average only 2 from the other cluster, so $s = (2 - 8) / 8$.
tests:
  - {name: one cluster, args: {points: [[0, 1], [2, 3]], labels: [4, 4]}, raises: ValueError}
  - {name: all alone, args: {points: [[0], [1], [3]], labels: [0, 1, 2]}, expected: [0.0, 0.0, 0.0]}
  - {name: all in one place, args: {points: [[2, 2], [2, 2], [2, 2], [2, 2]], labels: [0, 1, 0, 1]}, expected: [0.0, 0.0, 0.0, 0.0]}
  - {name: duplicates within a cluster, args: {points: [[0, 0], [0, 0], [3, 4], [3, 4], [3, 5]], labels: [1, 1, 0, 0, 0]}}
  - {name: nearest point in a distant cluster, args: {points: [[0], [1], [2], [40], [6], [7]], labels: [5, 5, 20, 20, 9, 9]}}
  - {name: on top of another cluster, args: {points: [[1], [1], [-1]], labels: [1, 0, 0]}, expected: [0.0, -1.0, 0.0]}
generate: |
  def generate(rng, size):
      labels = [0, 0, 1] + [rng.randrange(4) for _ in range(size - 1)]
      rng.shuffle(labels)
      width = 1 + size // 4
      return {"points": [[rng.randint(-3, 3) + 2 * label for _ in range(width)] for label in labels], "labels": labels}
mistakes:
  - says: Your `a` counts the point itself. Divide by the size of its cluster minus 1.
    replace: ["(len(inside) - 1)", "len(inside)"]
  - says: Your `b` is the distance to the nearest outside point. It should be the **mean** distance to the nearest other cluster.
    replace: ["sum(outside) / len(outside)", "min(outside)"]
  - says: You pooled all the other clusters. Take a mean for each of them, and keep the smallest.
    replace: ["min(sum(outside) / len(outside) for outside in distances.values())", "sum(map(sum, distances.values())) / (len(points) - len(inside))"]
