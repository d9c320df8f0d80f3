title: Grow a decision tree
difficulty: hard
topic: Supervised learning
minutes: 35-50
statement: |
  A decision tree asks the question that best separates the labels, and then does the same again within each answer. The
  result is a model that a person can read, and the building block of random forests.

  A group of rows becomes a **leaf** if all its labels are the same, if `max_depth` questions already lie above it, or if
  all its rows are identical. A leaf is just the group's commonest label, the smallest one in a tie.

  Any other group is split, **even if the best split gains nothing**, since it may open the way for a good one below. For
  each feature, the candidate thresholds are the midpoints between neighbouring distinct values **within the group**. Rows
  at or below the threshold go left. Choose the candidate with the lowest weighted Gini impurity,

  $$\frac{n_L \, G_L + n_R \, G_R}{n_L + n_R}, \qquad G = 1 - \sum_k p_k^2$$

  where $n_L$ and $n_R$ are the sizes of the sides, and $p_k$ is the share of a side that has the label $k$. Impurities
  within $10^{-9}$ of each other are tied. A tie goes to the lowest feature index, and then to the lowest threshold.

  Return the tree. A split is a dict with the keys `"feature"` (an index from 0), `"threshold"`, `"left"` and `"right"`,
  where the last two are trees themselves. Keep a split even if both its sides end up with the same label.
constraints:
  - "`X` has 1 to 30 rows and 1 to 4 columns. Labels are whole numbers."
  - "`max_depth` is zero or positive. At 0, the whole tree is one leaf."
hints:
  - Make the function recursive. Each side is the same problem with fewer rows and `max_depth - 1`.
  - Try the features and thresholds in rising order, and replace the best so far only when a candidate is lower by more than `1e-9`.
  - When all the rows are identical there are no candidates at all, so that case needs no test of its own.
starter: |
  def grow_tree(X: list[list[float]], y: list[int], max_depth: int) -> dict | int:
      """Return a label, or {"feature": ..., "threshold": ..., "left": ..., "right": ...}."""
      ...
solution: |
  from collections import Counter

  def gini(labels):
      return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())

  def best_split(X, y):
      best, lowest = None, float("inf")
      for feature, column in enumerate(zip(*X)):
          values = sorted(set(column))
          for low, high in zip(values, values[1:]):
              threshold = (low + high) / 2
              left = [i for i, value in enumerate(column) if value <= threshold]
              right = [i for i in range(len(y)) if i not in left]
              impurity = sum(len(side) * gini([y[i] for i in side]) for side in (left, right)) / len(y)
              if impurity < lowest - 1e-9:
                  best, lowest = (feature, threshold, left, right), impurity
      return best

  def grow_tree(X, y, max_depth):
      split = best_split(X, y) if max_depth > 0 and len(set(y)) > 1 else None
      if split is None:
          return max(sorted(y), key=y.count)
      feature, threshold, *sides = split
      left, right = (grow_tree([X[i] for i in side], [y[i] for i in side], max_depth - 1) for side in sides)
      return {"feature": feature, "threshold": threshold, "left": left, "right": right}
numpy_solution: |
  import numpy as np

  def grow_tree(X, y, max_depth):
      X, y = np.asarray(X), np.asarray(y)
      labels, counts = np.unique(y, return_counts=True)
      cuts = [(j, t) for j, v in enumerate(map(np.unique, X.T)) for t in (v[:-1] + v[1:]) / 2]
      if max_depth == 0 or len(labels) == 1 or not cuts:
          return labels[counts.argmax()]
      masks = np.array([X[:, j] <= t for j, t in cuts])
      on_left = masks @ (y[:, None] == labels).astype(int)
      purity = sum((side**2).sum(axis=1) / side.sum(axis=1) for side in (on_left, counts - on_left)) / len(y)
      best = np.argmax(purity >= purity.max() - 1e-9)
      mask = masks[best]
      return {
          "feature": cuts[best][0],
          "threshold": cuts[best][1],
          "left": grow_tree(X[mask], y[mask], max_depth - 1),
          "right": grow_tree(X[~mask], y[~mask], max_depth - 1),
      }
examples:
  - name: One question is enough
    args: {X: [[1, 5], [3, 6], [2, 1], [4, 2]], y: [1, 1, 0, 0], max_depth: 3}
    expected: {feature: 1, threshold: 3.5, left: 0, right: 1}
    explanation: The second feature separates the labels between its values 2 and 5. Both sides are pure, so they are leaves.
  - name: Exclusive or
    args: {X: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [0, 1, 1, 0], max_depth: 2}
    expected:
      feature: 0
      threshold: 0.5
      left: {feature: 1, threshold: 0.5, left: 0, right: 1}
      right: {feature: 1, threshold: 0.5, left: 1, right: 0}
    explanation: Neither feature gains anything at first, and the tie goes to feature 0. After that, feature 1 splits each side perfectly.
tests:
  - {name: no questions allowed, args: {X: [[1], [2], [3], [4], [5]], y: [7, 7, 3, 3, 1], max_depth: 0}, expected: 3}
  - {name: one row, args: {X: [[2, 2]], y: [-1], max_depth: 4}, expected: -1}
  - {name: identical rows disagree, args: {X: [[1, 1], [1, 1], [1, 1]], y: [2, 5, 5], max_depth: 2}, expected: 5}
  - {name: one feature used twice, args: {X: [[1], [2], [4], [8]], y: [0, 1, 1, 0], max_depth: 5}}
  - {name: both leaves agree, args: {X: [[1], [2], [3], [4], [5]], y: [0, 0, 1, 0, 0], max_depth: 1}, expected: {feature: 0, threshold: 2.5, left: 0, right: 0}}
  - {name: a constant feature first, args: {X: [[3, -0.5], [3, 0.25], [3, 1.5], [3, 1.5]], y: [0, 1, 2, 1], max_depth: 3}}
  - {name: a tie that rounding hides, args: {X: [[5, 5, 1], [3, 5, 1], [1, 7, 1], [6, 4, 1], [5, 7, 4], [1, 2, 0], [2, 6, 5]], y: [0, 1, 1, 2, 2, 1, 2], max_depth: 3}}
generate: |
  def generate(rng, size):
      width = 1 + min(size // 2, 2)
      X = [[rng.randint(0, 7) for _ in range(width)] for _ in range(size + 2)]
      return {"X": X, "y": [rng.randrange(2 + size // 5) for _ in X], "max_depth": rng.randint(1, 2 + size // 4)}
mistakes:
  - says: You stop when no split lowers the impurity. Split anyway, because the next level may gain from it.
    replace: ['None, float("inf")', "None, gini(y)"]
  - says: A tie goes to your last candidate. It should go to the lowest feature, and then the lowest threshold.
    replace: ["lowest - 1e-9", "lowest + 1e-9"]
  - says: Your tree is one level too deep. With a `max_depth` of 1 it asks a single question.
    replace: ["max_depth > 0", "max_depth >= 0"]
  - says: You added the impurities of the two sides as equals. Weight each by its number of rows.
    replace: ["len(side) * gini", "gini"]
