title: Agglomerative clustering
difficulty: medium
topic: Unsupervised learning
minutes: 20-30
statement: |
  Agglomerative clustering begins with every row in a cluster of its own, and merges the two closest clusters again and
  again. What "closest" means is set by the `linkage`. Take the Euclidean distances from every row of one cluster to every
  row of the other:

  | `linkage` | Distance between the clusters | Tends to find |
  |---|---|---|
  | `"single"` | the smallest of them | long chains |
  | `"complete"` | the largest of them | tight balls |
  | `"average"` | the mean of them all | something in between |

  Merge until `k` clusters remain, and return one whole-number label for each row. Only the grouping is checked, so you
  may number the clusters as you like.
constraints:
  - "`k` is from 1 to the number of rows, and there are at most 15 rows."
  - Where two merges tie, either choice leads to the same final grouping.
hints:
  - Keep each cluster as a list of row indices, and work out the distances between rows once.
  - "`itertools.combinations` lists the pairs of clusters, and `min` with a `key` finds the closest."
  - The mean distance between two clusters is not the distance between their means.
compare: {up_to: labels}
starter: |
  def agglomerate(X: list[list[float]], k: int, linkage: str) -> list[int]:
      """Return a label for each row, after merging down to `k` clusters."""
      ...
solution: |
  import math
  from itertools import combinations

  LINKAGES = {"single": min, "complete": max, "average": lambda values: sum(values) / len(values)}

  def agglomerate(X, k, linkage):
      distance = [[math.dist(a, b) for b in X] for a in X]

      def gap(pair):
          first, second = pair
          return LINKAGES[linkage]([distance[i][j] for i in first for j in second])

      clusters = [[i] for i in range(len(X))]
      while len(clusters) > k:
          first, second = min(combinations(clusters, 2), key=gap)
          clusters.remove(second)
          first.extend(second)
      labels = {i: label for label, cluster in enumerate(clusters) for i in cluster}
      return [labels[i] for i in range(len(X))]
numpy_solution: |
  import numpy as np

  def agglomerate(X, k, linkage):
      X = np.asarray(X, dtype=float)
      labels = np.arange(len(X))
      D = np.linalg.norm(X[:, None] - X, axis=2)
      np.fill_diagonal(D, np.inf)
      for _ in range(len(X) - k):
          a, b = np.unravel_index(D.argmin(), D.shape)
          if linkage == "average":
              merged = np.average(D[[a, b]], axis=0, weights=np.bincount(labels)[[a, b]])
          else:
              merged = D[[a, b]].min(axis=0) if linkage == "single" else D[[a, b]].max(axis=0)
          D[a] = D[:, a] = merged
          D[b] = D[:, b] = D[a, a] = np.inf
          labels[labels == b] = a
      return labels
examples:
  - name: Single linkage makes a chain
    args: {X: [[0.0], [2.0], [5.0], [9.0]], k: 2, linkage: single}
    expected: [0, 0, 0, 1]
    explanation: First 0 and 2 merge. The row at 5 is then 3 from that cluster's nearer end, and 4 from the row at 9.
  - name: Complete linkage does not
    args: {X: [[0.0], [2.0], [5.0], [9.0]], k: 2, linkage: complete}
    expected: [0, 0, 1, 1]
    explanation: Now the row at 5 is measured from the cluster's farther end, which is 5 away, so it pairs with 9.
tests:
  - {name: one row, args: {X: [[1.0, 2.0]], k: 1, linkage: average}, expected: [0]}
  - {name: no merges, args: {X: [[0.0], [1.0], [5.0]], k: 3, linkage: single}, expected: [0, 1, 2]}
  - {name: one cluster, args: {X: [[0.0], [10.0], [50.0]], k: 1, linkage: complete}, expected: [0, 0, 0]}
  - {name: equal rows, args: {X: [[3.0, 3.0], [0.0, 1.0], [3.0, 3.0], [0.0, 0.0]], k: 3, linkage: average}, expected: [0, 1, 0, 2]}
  - {name: a larger cluster weighs more, args: {X: [[0.0], [1.0], [4.0], [10.0], [18.0]], k: 2, linkage: average}, expected: [0, 0, 0, 1, 1]}
  - {name: not the distance between means, args: {X: [[0.0, 2.0], [0.0, -2.0], [4.0, 0.0], [8.25, 0.0]], k: 2, linkage: average}, expected: [0, 0, 1, 1]}
  - {name: distances are not squared, args: {X: [[0.0], [4.0], [9.0], [16.125]], k: 2, linkage: average}, expected: [0, 0, 0, 1]}
generate: |
  import math
  from itertools import combinations

  def has_no_ties(X, k, linkage):
      clusters = [[row] for row in X]
      while len(clusters) > k:
          gaps = []
          for a, b in combinations(range(len(clusters)), 2):
              values = [math.dist(p, q) for p in clusters[a] for q in clusters[b]]
              gaps.append(({"single": min(values), "complete": max(values)}.get(linkage, sum(values) / len(values)), a, b))
          (best, a, b), (runner_up, _, _) = sorted(gaps)[:2]
          if runner_up - best < 1e-6:
              return False
          clusters[a] += clusters.pop(b)
      return True

  def generate(rng, size):
      d, k = (1 if size < 3 else 2), rng.randint(2, 2 + size // 4)
      linkage = rng.choice(["single", "complete", "average"])
      while True:
          X = [[float(rng.randint(0, 20)) for _ in range(d)] for _ in range(min(size + 3, 12))]
          if has_no_ties(X, k, linkage):
              return {"X": X, "k": k, "linkage": linkage}
mistakes:
  - says: Single and complete linkage are swapped. Single takes the smallest distance between two clusters.
    replace: ['"single": min, "complete": max', '"single": max, "complete": min']
  - says: For average linkage you measured between the clusters' means. Take the mean of the distances between their rows.
    replace: ["        return LINKAGES", "        if linkage == 'average':\n            return math.dist(*([sum(c) / len(c) for c in zip(*(X[i] for i in part))] for part in pair))\n        return LINKAGES"]
  - says: You averaged squared distances, which can change the order of the merges. Take the roots first.
    replace: ["math.dist(a, b)", "math.dist(a, b) ** 2"]
  - says: You merged once too often. Stop when `k` clusters remain.
    replace: ["len(clusters) > k", "len(clusters) > max(k - 1, 1)"]
