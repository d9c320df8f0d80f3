title: Mean shift
difficulty: easy
topic: Unsupervised learning
minutes: 10-15
statement: |
  Mean shift finds clusters without being told how many there are. Put a round window anywhere in the data, and the mean of
  the rows inside it lies towards the more crowded side. Keep moving the window there, and it climbs to a peak of the
  density. Windows that reach the same peak belong to one cluster.

  Follow one window, centred at first on `start`. Its **neighbours** are the rows whose Euclidean distance from the centre
  $c$ is **at most** `radius`. A step moves the centre to their mean:

  $$c \leftarrow \frac{1}{|N(c)|} \sum_{x \in N(c)} x$$

  The rows themselves never move. Repeat until a step leaves the centre where it is, which always happens in the end, and
  return that centre. If `start` has no neighbours, return `start`.
constraints:
  - "`X` has at least one row, each as long as `start`, and `radius` is positive."
  - A row that occurs twice counts twice.
hints:
  - "`math.dist(a, b)` is the Euclidean distance."
  - Find the neighbours afresh at every step, among all the rows. Some will join, and some will drop out.
starter: |
  def mean_shift(X: list[list[float]], start: list[float], radius: float) -> list[float]:
      """Return the point at which a window that begins at `start` comes to rest."""
      ...
solution: |
  import math

  def mean_shift(X, start, radius):
      centre = start
      while neighbours := [row for row in X if math.dist(row, centre) <= radius]:
          mean = [sum(column) / len(neighbours) for column in zip(*neighbours)]
          if mean == centre:
              break
          centre = mean
      return centre
numpy_solution: |
  import numpy as np

  def mean_shift(X, start, radius):
      X, centre = np.asarray(X, dtype=float), np.asarray(start, dtype=float)
      before = np.zeros(len(X), dtype=bool)
      while True:
          inside = np.linalg.norm(X - centre, axis=1) <= radius
          if np.array_equal(inside, before):
              return centre
          centre, before = X[inside].mean(axis=0), inside
examples:
  - name: Climbing
    args: {X: [[0.0], [2.0], [3.0], [4.0], [9.0]], start: [0.0], radius: 2.5}
    expected: [2.25]
    explanation: The window takes in 0 and 2 and moves to 1, then gains 3 and moves to 5/3, then gains 4 and moves to 2.25. The 9 is never in reach.
  - name: On the rim
    args: {X: [[0.0, 0.0], [3.0, 4.0], [-4.0, -4.0]], start: [0.0, 0.0], radius: 5.0}
    expected: [1.5, 2.0]
    explanation: The second row is exactly 5 away, so it counts. The third is about 5.66 away, and does not.
tests:
  - {name: no neighbours, args: {X: [[5.0, 5.0]], start: [1.0, -1.0], radius: 2.0}, expected: [1.0, -1.0]}
  - {name: already at rest, args: {X: [[-1.0], [1.0], [8.0]], start: [0.0], radius: 3.0}, expected: [0.0]}
  - {name: everything is in reach, args: {X: [[1.0, 2.0], [3.0, 8.0], [-7.0, 2.0]], start: [9.0, 9.0], radius: 100.0}, expected: [-1.0, 4.0]}
  - {name: a row is left behind, args: {X: [[0.0], [3.0], [3.0], [3.0], [4.0]], start: [1.0], radius: 2.125}, expected: [3.25]}
  - {name: a small radius, args: {X: [[0.0], [0.125], [0.4]], start: [0.0], radius: 0.25}, expected: [0.0625]}
  - {name: a long climb, args: {X: [[0.0], [2.0], [3.0], [4.0], [4.0], [5.0], [5.0], [5.0], [6.0], [6.0], [6.0], [6.0], [6.0]], start: [-1.0], radius: 2.0625}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 3))
      X = [[float(rng.randint(0, 8 - d)) for _ in range(d)] for _ in range(size + 2)]
      # No mean of a few whole-number rows is at exactly such a distance from a row.
      return {"X": X, "start": list(rng.choice(X)), "radius": rng.choice([2.17, 2.63, 3.19])}
mistakes:
  - says: You took one step only. Keep going until the centre stops moving.
    replace: ["centre = mean\n", "return mean\n"]
  - says: A row at exactly `radius` is a neighbour. Compare with `<=`.
    replace: ["<= radius", "< radius"]
  - says: You compared a squared distance with `radius`. Take the root, or square the radius too.
    replace: ["centre) <= radius", "centre) ** 2 <= radius"]
