title: Find the support vectors
difficulty: easy
topic: Support vector machines
minutes: 5-10
statement: |
  A trained SVM rests on a few of its rows. Delete any of the others, train again, and you get the same boundary. The
  rows that matter, the **support vectors**, are those whose margin

  $$m_i = y_i (w \cdot x_i + b)$$

  is no more than 1. They come in two kinds, and since a solver stops just short of the exact answer, they are told apart
  with a tolerance:

  - a row is **on the edge** of the street if $|m_i - 1| \leq$ `tolerance`;
  - a row is a **violator** if $m_i < 1 -$ `tolerance`, whether it is inside the street or across it.

  Return the pair `(edge, violators)`: two lists of row indices, counted from 0, each in ascending order. Either may be
  empty, and no row is in both.
constraints:
  - "`X` has at least one row, and every row is as long as `weights`. Each label is `1` or `-1`."
  - "`tolerance` is zero or positive, and is 0.001 when it is left out."
hints:
  - Test for the edge first. A margin of 0.9995 is below 1, but it is not a violation.
  - The tolerance reaches both ways, so a margin slightly above 1 is on the edge too.
starter: |
  def support_vectors(
      X: list[list[float]], y: list[int], weights: list[float], bias: float, tolerance: float = 0.001
  ) -> tuple[list[int], list[int]]:
      """Return the indices of the rows on the street's edge, and of those that violate it."""
      ...
solution: |
  def support_vectors(X, y, weights, bias, tolerance=0.001):
      edge, violators = [], []
      for index, (row, label) in enumerate(zip(X, y)):
          margin = label * (sum(w * x for w, x in zip(weights, row)) + bias)
          if abs(margin - 1) <= tolerance:
              edge.append(index)
          elif margin < 1:
              violators.append(index)
      return edge, violators
numpy_solution: |
  import numpy as np

  def support_vectors(X, y, weights, bias, tolerance=0.001):
      slack = 1 - y * (np.dot(X, weights) + bias)
      return np.flatnonzero(np.abs(slack) <= tolerance), np.flatnonzero(slack > tolerance)
examples:
  - name: A clean street
    args: {X: [[0], [1], [3], [6]], y: [-1, -1, 1, 1], weights: [1], bias: -2}
    expected: [[1, 2], []]
    explanation: The margins are 2, 1, 1 and 4. The two middle rows hold the street in place.
  - name: Two kinds of violator
    args: {X: [[0.5, 2], [1.05, 0], [3, 1]], y: [1, 1, -1], weights: [1, 0], bias: 0, tolerance: 0.1}
    expected: [[1], [0, 2]]
    explanation: Row 0 is inside the street, with a margin of 0.5, and row 2 is across it, with -3. Row 1 is within 0.1 of the edge.
tests:
  - {name: none at all, args: {X: [[5], [-4]], y: [1, -1], weights: [1], bias: 0}, expected: [[], []]}
  - {name: the default tolerance, args: {X: [[0.9995], [1.0005], [0.9985], [1.0015]], y: [1, 1, 1, 1], weights: [1], bias: 0}, expected: [[0, 1], [2]]}
  - {name: exactly at the tolerance, args: {X: [[0.75], [-1.25], [0.5], [1.5]], y: [1, -1, 1, 1], weights: [1], bias: 0, tolerance: 0.25}, expected: [[0, 1], [2]]}
  - {name: no tolerance, args: {X: [[1, 1], [0, 0], [0.5, 0.5]], y: [1, -1, 1], weights: [1, 1], bias: -1, tolerance: 0}, expected: [[0, 1], [2]]}
  - {name: on the other class's edge, args: {X: [[1]], y: [-1], weights: [1], bias: 0}, expected: [[], [0]]}
  - {name: zero weights and repeated rows, args: {X: [[2, 3], [2, 3], [2, 3]], y: [1, -1, 1], weights: [0, 0], bias: 1}}
generate: |
  def generate(rng, size):
      weights = [rng.choice([-1, -0.5, 0.5, 1]) for _ in range(rng.randint(1, 2))]
      return {
          "X": [[rng.randint(-4, 4) / 2 for _ in weights] for _ in range(size + 1)],
          "y": [rng.choice([-1, 1]) for _ in range(size + 1)],
          "weights": weights,
          "bias": rng.randint(-1, 1),
          **rng.choice([{}, {"tolerance": 0.25}, {"tolerance": 0.5}]),
      }
mistakes:
  - says: You test for a margin of exactly 1. Allow `tolerance` on either side of it.
    replace: ["abs(margin - 1) <= tolerance", "margin == 1"]
  - says: You count only misclassified rows as violators. A row on the right side, but inside the street, is one too.
    replace: ["margin < 1:", "margin < 0:"]
  - says: You used the size of the score, so a row far across the street looks safe. Multiply the score by the label.
    replace: ["label * (sum", "abs(sum"]
