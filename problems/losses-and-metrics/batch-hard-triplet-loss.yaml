title: Triplet loss with hard mining
difficulty: medium
topic: Losses and metrics
minutes: 15-20
statement: |
  A face recogniser should place two photos of one person closer together than photos of different people, by a clear
  margin. Most triples of photos satisfy that already and teach it nothing, so training seeks out the hardest in each batch.

  Take each row in turn as the **anchor**. Its *positives* are the other rows with the same label, and its *negatives* are
  the rows with a different label. With $d_+$ the distance to its **farthest** positive and $d_-$ the distance to its
  **nearest** negative, the anchor costs

  $$\max(0, \; d_+ - d_- + \text{margin})$$

  Distances are Euclidean, and not squared. Use the embeddings as they are, without normalising them.

  An anchor with no positive, or no negative, is skipped. Return the mean cost of the remaining anchors, those that cost
  0 included, or `0.0` if none remain.
constraints:
  - There is at least one embedding, all have the same length, and each has a label.
  - Different rows may hold the same embedding.
  - "`margin` is zero or positive, and is 1 when it is left out."
hints:
  - "`math.dist(a, b)` is the Euclidean distance."
  - An anchor is not its own positive. Leave it out by its index, since a duplicate of it does count.
starter: |
  def triplet_loss(embeddings: list[list[float]], labels: list[int], margin: float = 1.0) -> float:
      """Return the mean cost of each anchor's hardest triplet."""
      ...
solution: |
  import math

  def triplet_loss(embeddings, labels, margin=1.0):
      costs = []
      for i, anchor in enumerate(embeddings):
          others = [(math.dist(anchor, row), labels[j]) for j, row in enumerate(embeddings) if j != i]
          positives = [distance for distance, label in others if label == labels[i]]
          negatives = [distance for distance, label in others if label != labels[i]]
          if positives and negatives:
              costs.append(max(0.0, max(positives) - min(negatives) + margin))
      return sum(costs) / len(costs) if costs else 0.0
numpy_solution: |
  import numpy as np

  def triplet_loss(embeddings, labels, margin=1.0):
      E = np.asarray(embeddings, dtype=float)
      distances = np.linalg.norm(E[:, None] - E, axis=2)
      same = np.equal.outer(labels, labels)
      usable = (same.sum(axis=1) > 1) & ~same.all(axis=1)
      gaps = np.where(same, distances, 0).max(axis=1) - np.where(same, np.inf, distances).min(axis=1)
      return np.maximum(gaps[usable] + margin, 0).sum() / max(usable.sum(), 1)
examples:
  - name: An intruder near one of a pair
    args: {embeddings: [[0], [3], [5]], labels: [7, 7, 2]}
    expected: 1.0
    explanation: The anchor at 0 costs $\max(0, 3 - 5 + 1) = 0$, and the one at 3 costs $3 - 2 + 1 = 2$. The third has no positive, so the mean is over two.
  - name: Well separated
    args: {embeddings: [[0, 0], [0, 1], [5, 0], [5, 1]], labels: [0, 0, 1, 1], margin: 2}
    expected: 0.0
    explanation: Every anchor has its positive at distance 1 and its nearest negative at distance 5, which clears the margin.
tests:
  - {name: one row, args: {embeddings: [[1, 2]], labels: [0]}, expected: 0.0}
  - {name: no negatives, args: {embeddings: [[0], [4], [9]], labels: [1, 1, 1]}, expected: 0.0}
  - {name: no positives, args: {embeddings: [[0], [0.25], [0.5]], labels: [0, 1, 2]}, expected: 0.0}
  - {name: collapsed embeddings, args: {embeddings: [[1, 1], [1, 1], [1, 1], [1, 1]], labels: [0, 0, 1, 1], margin: 0.5}, expected: 0.5}
  - {name: no margin, args: {embeddings: [[0, 0], [3, 4], [1, 0], [6, 8], [0, 2]], labels: [0, 0, 1, 0, 1], margin: 0}}
generate: |
  def generate(rng, size):
      width = 1 + size // 4
      labels = [0, 0, 1] + [rng.randrange(3) for _ in range(size - 1)]
      rng.shuffle(labels)
      embeddings = [[rng.randint(-3, 3) + 2 * label for _ in range(width)] for label in labels]
      return {"embeddings": embeddings, "labels": labels, **rng.choice([{}, {"margin": 0.5}, {"margin": 2.0}])}
mistakes:
  - says: You used squared distances. Take the square root.
    replace: ["math.dist(anchor, row)", "math.dist(anchor, row) ** 2"]
  - says: You picked the nearest positive, which is the easiest. The hardest is the farthest.
    replace: ["max(positives)", "min(positives)"]
  - says: An anchor is counting as its own positive. One that is alone in its class should be skipped.
    replace: [" if j != i]", "]"]
  - says: Skipped anchors are counted in your mean. Divide by the number that have both a positive and a negative.
    replace: ["/ len(costs)", "/ len(labels)"]
