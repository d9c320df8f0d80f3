title: k-means
difficulty: medium
topic: Unsupervised learning
minutes: 15-25
statement: |
  k-means sums up a data set by $k$ centres. It tries to make the **inertia** small, which is the total squared distance
  from each row to its nearest centre:

  $$J = \sum_i \min_j \| x_i - c_j \|^2$$

  Starting from the given `centres`, it repeats a round of two moves, neither of which can raise $J$:

  1. Assign each row to its nearest centre. On a tie, take the centre with the **lowest index**.
  2. Move each centre to the mean of its rows. A centre with no rows **stays where it is**.

  Do `rounds` rounds. You may stop early once a round moves no centre, since nothing would change after that.

  Return `(centres, labels, inertia)`. Keep the centres in their given order. The labels are the index of each row's nearest
  centre, and both they and the inertia refer to the **final** centres, so assign once more after the last move.
constraints:
  - There is at least one row and one centre, and all have the same length.
  - "`rounds` may be 0."
hints:
  - Write the assignment as a function, since you need it both inside the loop and after it.
  - Squared distances are enough to find the nearest. `list.index`, `min` and `np.argmin` all pick the first of equals.
starter: |
  Matrix = list[list[float]]

  def k_means(X: Matrix, centres: Matrix, rounds: int) -> tuple[Matrix, list[int], float]:
      """Return the final centres, each row's nearest centre, and the inertia."""
      ...
solution: |
  def squared_distance(a, b):
      return sum((p - q) ** 2 for p, q in zip(a, b))

  def assign(X, centres):
      return [min(range(len(centres)), key=lambda j: squared_distance(row, centres[j])) for row in X]

  def k_means(X, centres, rounds):
      centres = list(centres)
      labels = assign(X, centres)
      for _ in range(rounds):
          for j in set(labels):
              members = [row for row, label in zip(X, labels) if label == j]
              centres[j] = [sum(column) / len(members) for column in zip(*members)]
          labels = assign(X, centres)
      return centres, labels, sum(squared_distance(row, centres[j]) for row, j in zip(X, labels))
numpy_solution: |
  import numpy as np

  def k_means(X, centres, rounds):
      X, C = np.asarray(X, dtype=float), np.array(centres, dtype=float)
      for _ in range(rounds):
          owns = np.eye(len(C))[((X[:, None] - C) ** 2).sum(axis=2).argmin(axis=1)].T
          sizes = owns.sum(axis=1, keepdims=True)
          np.divide(owns @ X, sizes, out=C, where=sizes > 0)
      D = ((X[:, None] - C) ** 2).sum(axis=2)
      return C, D.argmin(axis=1), D.min(axis=1).sum()
examples:
  - name: Two pairs
    args: {X: [[0.0, 0.0], [0.0, 2.0], [6.0, 0.0], [6.0, 4.0]], centres: [[1.0, 0.0], [5.0, 0.0]], rounds: 5}
    expected: [[[0.0, 1.0], [6.0, 2.0]], [0, 0, 1, 1], 10.0]
    explanation: One round puts a centre in the middle of each pair. The squared distances are then 1, 1, 4 and 4.
  - name: Stopped before it settles
    args: {X: [[0.0], [2.0], [10.0]], centres: [[0.0], [3.0]], rounds: 1}
    expected: [[[0.0], [6.0]], [0, 0, 1], 20.0]
    explanation: The second centre wins 2 and 10, and moves to 6. From there it loses the row at 2, so the inertia is $0 + 4 + 16$.
tests:
  - {name: no rounds, args: {X: [[1.0], [4.0]], centres: [[5.0], [0.0]], rounds: 0}, expected: [[[5.0], [0.0]], [1, 0], 2.0]}
  - {name: a tie, args: {X: [[0.0], [2.0], [4.0]], centres: [[4.0], [0.0]], rounds: 3}, expected: [[[3.0], [0.0]], [1, 0, 0], 2.0]}
  - {name: a centre with no rows, args: {X: [[1.0, 1.0], [3.0, 1.0]], centres: [[50.0, 60.0], [0.0, 0.0]], rounds: 2}, expected: [[[50.0, 60.0], [2.0, 1.0]], [1, 1], 2.0]}
  - {name: an idle centre comes back, args: {X: [[0.0], [1.0], [11.0]], centres: [[0.0], [0.0]], rounds: 4}, expected: [[[11.0], [0.5]], [1, 1, 0], 0.5]}
  - {name: one row, args: {X: [[2.0, -3.0]], centres: [[0.0, 0.0]], rounds: 1}}
  - {name: a slow crawl, args: {X: [[0.0], [1.0], [3.0], [4.5], [6.5], [9.0], [20.0]], centres: [[0.0], [1.0]], rounds: 20}}
  - {name: straight-line distance, args: {X: [[0.0, 0.0]], centres: [[5.0, 0.0], [3.0, 3.0]], rounds: 1}}
generate: |
  from fractions import Fraction

  def is_clear(X, centres, rounds):
      """No row is ever tied between two centres, and no centre is ever idle."""
      for _ in range(rounds + 1):
          groups = [[] for _ in centres]
          for row in X:
              distances = [sum((a - b) ** 2 for a, b in zip(row, centre)) for centre in centres]
              if distances.count(min(distances)) > 1:
                  return False
              groups[distances.index(min(distances))].append(row)
          if not all(groups):
              return False
          centres = [[Fraction(sum(column), len(group)) for column in zip(*group)] for group in groups]
      return True

  def generate(rng, size):
      d, k, rounds = rng.randint(1, min(size, 3)), rng.randint(2, 2 + size // 5), rng.randint(1, 3)
      while True:
          X = [[rng.randint(-9, 9) for _ in range(d)] for _ in range(size + 2)]
          centres = rng.sample(X, k)
          if is_clear(X, centres, rounds):
              return {"X": [list(map(float, row)) for row in X], "centres": [list(map(float, c)) for c in centres], "rounds": rounds}
mistakes:
  - says: Your labels date from before the last move. Assign the rows once more, to the final centres.
    replace: ["        labels = assign(X, centres)\n    return", "        labels = assign(X, centres) if _ < rounds - 1 else labels\n    return"]
  - says: Your inertia adds up distances. It should add up their squares.
    replace: ["centres[j]) for row, j", "centres[j]) ** 0.5 for row, j"]
  - says: On a tie you chose the later centre. Take the one with the lowest index.
    replace: ["min(range(len(centres))", "min(reversed(range(len(centres)))"]
  - says: A centre with no rows jumps to the origin. Leave it where it is.
    replace: ["        for j in set(labels):", "        centres = [[0.0] * len(c) for c in centres]\n        for j in set(labels):"]
