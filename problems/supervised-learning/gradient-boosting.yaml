title: Gradient boosting with Newton steps
difficulty: hard
topic: Supervised learning
minutes: 40-55
statement: |
  Boosted trees are the models to beat on tables of data. Each small tree corrects the sum of those before it, guided by
  the slope and the curvature of the loss. Here you build a classifier from **stumps**, trees with a single split.

  The model gives each point a score $F$, which stands for the probability $p = 1 / (1 + e^{-F})$ that its label is 1.
  Every score starts at $\ln(\text{ones} / \text{zeros})$, counting the training labels. Then repeat `rounds` times:

  1. For each training row, find the slope $g = p - y$ and the curvature $h = p (1 - p)$ of its cross-entropy.
  2. Consider every feature, and every threshold midway between two neighbouring distinct training values of it. Points
     **at or below** the threshold go left. With $G$ and $H$ the sums of $g$ and $h$ over one side, and $\lambda$ = `l2`,
     the quality of the split is

     $$\frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda}$$

  3. Take the split of highest quality, however low that is. Qualities within $10^{-9}$ of each other are tied, and a tie
     goes to the lowest feature index, and then to the lowest threshold.
  4. Each side has the value $-G / (H + \lambda)$. Add `learning_rate` times that value to the score of every point on
     that side, whether it is a training row or a query.

  Return the final **probability** for each of the `queries`.
constraints:
  - "`X` has 2 to 30 rows, and at least one feature takes more than one value. Both labels, `0` and `1`, occur."
  - "`rounds` is between 0 and 10, `learning_rate` is at most 1, and `l2` is positive."
hints:
  - The candidate splits are the same in every round, so list them once, in the order that settles ties.
  - You need not store the stumps. Keep one list of scores for the training rows and the queries, and update it each round.
  - The sums $G$ and $H$ come from the training rows alone, and are worked out afresh from the current scores.
starter: |
  def boosted_stumps(
      X: list[list[float]], y: list[int], queries: list[list[float]], rounds: int, learning_rate: float, l2: float
  ) -> list[float]:
      """Return each query's probability of having the label 1."""
      ...
solution: |
  import math

  def sigmoid(score):
      return 1 / (1 + math.exp(-score))

  def best_stump(X, y, chances, l2):
      best, highest = None, -math.inf
      for feature, column in enumerate(zip(*X)):
          values = sorted(set(column))
          for low, high in zip(values, values[1:]):
              threshold = (low + high) / 2
              G, H = [0.0, 0.0], [l2, l2]
              for value, label, p in zip(column, y, chances):
                  side = value > threshold
                  G[side] += p - label
                  H[side] += p * (1 - p)
              quality = sum(g * g / h for g, h in zip(G, H))
              if quality > highest + 1e-9:
                  best, highest = (feature, threshold, [-g / h for g, h in zip(G, H)]), quality
      return best

  def boosted_stumps(X, y, queries, rounds, learning_rate, l2):
      points = X + queries
      scores = [math.log(y.count(1) / y.count(0))] * len(points)
      for _ in range(rounds):
          feature, threshold, leaves = best_stump(X, y, [sigmoid(s) for s in scores[: len(X)]], l2)
          scores = [s + learning_rate * leaves[point[feature] > threshold] for s, point in zip(scores, points)]
      return [sigmoid(s) for s in scores[len(X) :]]
numpy_solution: |
  import numpy as np

  def boosted_stumps(X, y, queries, rounds, learning_rate, l2):
      n, points = len(X), np.vstack([X, queries])
      distinct = map(np.unique, points[:n].T)
      left = np.vstack([points[:, j] <= ((v[:-1] + v[1:]) / 2)[:, None] for j, v in enumerate(distinct)])
      sides = np.stack([left, ~left], axis=1)  # split, side, point
      odds = np.full(len(points), np.mean(y) / (1 - np.mean(y)))
      for _ in range(rounds):
          p = odds[:n] / (1 + odds[:n])
          G, H = sides[..., :n] @ (p - y), sides[..., :n] @ (p * (1 - p)) + l2
          quality = (G**2 / H).sum(axis=1)
          best = np.argmax(quality >= quality.max() - 1e-9)
          odds *= np.exp(-learning_rate * (G / H)[best] @ sides[best])
      return odds[n:] / (1 + odds[n:])
examples:
  - name: One stump
    args: {X: [[1], [2], [4], [5]], y: [0, 0, 1, 1], queries: [[3], [9]], rounds: 1, learning_rate: 1, l2: 0.5}
    expected: [0.26894142137, 0.73105857863]
    explanation: Scores start at 0, and the best threshold is 3. The left side has $G = 1$ and $H = 0.5$, so its value is -1, and the right side's is 1. The query at 3 goes left.
  - name: No rounds
    args: {X: [[1], [2], [3], [4]], y: [1, 0, 1, 1], queries: [[0]], rounds: 0, learning_rate: 0.5, l2: 1}
    expected: [0.75]
    explanation: The starting score is $\ln 3$, which is the share of ones as a probability.
tests:
  - {name: tied features, args: {X: [[0, 0], [1, 1]], y: [0, 1], queries: [[0, 1], [1, 0]], rounds: 2, learning_rate: 1, l2: 1}}
  - {name: a bump needs two stumps, args: {X: [[1], [2], [3], [4], [5], [6]], y: [0, 0, 1, 1, 1, 0], queries: [[0], [4], [7]], rounds: 10, learning_rate: 0.5, l2: 0.1}}
  - {name: stumps cannot learn exclusive or, args: {X: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [0, 1, 1, 0], queries: [[0, 1]], rounds: 3, learning_rate: 1, l2: 1}, expected: [0.5]}
  - {name: a constant feature and repeated rows, args: {X: [[7, 1], [7, 1], [7, 2], [7, 2], [7, 2]], y: [0, 1, 1, 1, 0], queries: [[0, 1.5], [9, 1.75]], rounds: 3, learning_rate: 0.3, l2: 2}}
  - {name: a heavy penalty, args: {X: [[-2], [-1], [0], [1], [3]], y: [1, 0, 1, 0, 0], queries: [[-2], [0], [2]], rounds: 4, learning_rate: 1, l2: 20}}
  - {name: a tie that rounding hides, args: {X: [[5], [6], [1], [2], [0]], y: [0, 0, 0, 1, 0], queries: [[5], [4]], rounds: 3, learning_rate: 0.5, l2: 0.5}}
generate: |
  def generate(rng, size):
      width = 1 + size // 4

      def points(count):
          return [[rng.randint(0, 6) for _ in range(width)] for _ in range(count)]

      X = points(size + 2)
      X[0][0], X[1][0] = rng.sample(range(7), 2)
      y = [0, 1] + [rng.randint(0, 1) for _ in range(size)]
      rng.shuffle(y)
      return {
          "X": X,
          "y": y,
          "queries": points(1 + size // 2),
          "rounds": rng.randint(1, 2 + size // 3),
          "learning_rate": rng.choice([0.3, 0.5, 1.0]),
          "l2": rng.choice([0.5, 1.0, 2.0]),
      }
mistakes:
  - says: Your scores start at zero. Start them at the log of the ratio of ones to zeros.
    replace: ["math.log(y.count(1) / y.count(0))", "0.0"]
  - says: You divided by the number of rows on a side. A Newton step divides by the sum of their curvatures, `p * (1 - p)`.
    replace: ["+= p * (1 - p)", "+= 1"]
  - says: Your stumps move the scores uphill. A side's value is **minus** `G / (H + l2)`.
    replace: ["-g / h", "g / h"]
  - says: You returned the scores. Turn them into probabilities with the sigmoid.
    replace: ["[sigmoid(s) for s in scores[len(X) :]]", "scores[len(X) :]"]
