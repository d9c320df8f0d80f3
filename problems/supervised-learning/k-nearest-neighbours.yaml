title: k nearest neighbours
difficulty: easy
topic: Supervised learning
minutes: 10-15
statement: |
  This classifier does no training at all. It keeps the examples, and labels a new point by asking the ones that most
  resemble it. On top of good embeddings, it is still hard to beat.

  For each query $q$, measure the Euclidean distance to every row $x$ of `X`:

  $$d(q, x) = \sqrt{\sum_j (q_j - x_j)^2}$$

  The `k` nearest rows each cast one vote for their label, and the label with most votes wins. Two kinds of tie can arise:

  - Of rows at the same distance, the one that comes **earlier** in `X` counts as nearer.
  - Of labels with the same number of votes, the **smallest** wins.

  Return a list with the winning label for each query.
constraints:
  - "`k` is between 1 and the number of rows, and there is at least one query."
  - Coordinates and labels are whole numbers. Labels need not be consecutive, and may be negative.
hints:
  - Squared distances put the rows in the same order, and are exact for whole numbers.
  - Python's `sorted` keeps equal items in their original order. NumPy's `argsort` does so only with `kind="stable"`.
  - "`max` returns the first of several equal candidates, so offer it the labels in rising order."
starter: |
  def knn_predict(X: list[list[int]], y: list[int], queries: list[list[int]], k: int) -> list[int]:
      """Return the commonest label among each query's k nearest rows."""
      ...
solution: |
  def knn_predict(X, y, queries, k):
      predictions = []
      for query in queries:
          distances = [sum((a - b) ** 2 for a, b in zip(query, row)) for row in X]
          nearest = sorted(range(len(X)), key=lambda i: distances[i])[:k]
          votes = [y[i] for i in nearest]
          predictions.append(max(sorted(votes), key=votes.count))
      return predictions
numpy_solution: |
  import numpy as np

  def knn_predict(X, y, queries, k):
      distances = np.square(np.asarray(queries)[:, None] - X).sum(axis=2)
      neighbours = np.asarray(y)[distances.argsort(axis=1, kind="stable")[:, :k]]
      labels = np.unique(y)
      return labels[(neighbours[..., None] == labels).sum(axis=1).argmax(axis=1)]
examples:
  - name: The nearest row is outvoted
    args: {X: [[0, 0], [2, 1], [1, 2], [9, 9]], y: [0, 1, 1, 0], queries: [[0, 1]], k: 3}
    expected: [1]
    explanation: The three nearest rows are the first three, and two of them have the label 1.
  - name: Both kinds of tie
    args: {X: [[0], [2], [4]], y: [5, 8, 3], queries: [[2], [4]], k: 2}
    expected: [5, 3]
    explanation: For the query 2, the rows at 0 and 4 are equally far, so the earlier one joins the vote, and 5 beats 8 by being smaller. For the query 4, the labels 3 and 8 tie.
tests:
  - {name: one row, args: {X: [[1, 1]], y: [-4], queries: [[0, 0], [50, -50]], k: 1}, expected: [-4, -4]}
  - {name: everyone votes, args: {X: [[0], [1], [8], [9], [10]], y: [1, 1, 2, 2, 2], queries: [[0]], k: 5}, expected: [2]}
  - {name: duplicate rows, args: {X: [[3], [3], [3]], y: [7, 2, 2], queries: [[3], [0]], k: 1}, expected: [7, 7]}
  - {name: the diagonal is shorter, args: {X: [[3, 0], [2, 2]], y: [0, 1], queries: [[0, 0]], k: 1}, expected: [1]}
  - {name: a three-way tie, args: {X: [[1], [2], [3], [20]], y: [10, -1, 4, -6], queries: [[0]], k: 3}, expected: [-1]}
generate: |
  def generate(rng, size):
      width = 1 + min(size // 2, 2)

      def points(count):
          return [[rng.randint(-4, 4) for _ in range(width)] for _ in range(count)]

      X = points(size + 2)
      return {"X": X, "y": [rng.randrange(3) for _ in X], "queries": points(1 + size // 2), "k": rng.randint(1, min(len(X), 5))}
mistakes:
  - says: A tied vote goes to the label that you met first. It should go to the smallest label.
    replace: ["sorted(votes)", "votes"]
  - says: Sorting `(distance, label)` pairs breaks ties of distance by label. The earlier row should come first.
    replace: ["lambda i: distances[i]", "lambda i: (distances[i], y[i])"]
  - says: You added up absolute differences, which is the Manhattan distance. Add up their squares.
    replace: ["(a - b) ** 2", "abs(a - b)"]
