title: Multiclass hinge loss
difficulty: medium
topic: Support vector machines
minutes: 15-20
statement: |
  With more than two classes, a model gives each row one score for each class. The Crammer-Singer SVM asks the true
  class to beat its **strongest rival** by at least 1, and pays no heed to the classes further behind:

  $$L = \frac{1}{n} \sum_{i=1}^{n} \max\left(0,\; 1 + \max_{j \neq y_i} s_{ij} - s_{i,y_i}\right)$$

  Return the pair `(loss, gradient)`, where the gradient holds $\partial L / \partial s_{ij}$ in the shape of `scores`.

  The loss has corners, so two rules settle the gradient there. If several rivals share the top score, the one with the
  **lowest index** is the strongest. A row whose true class leads by exactly 1 has a gradient of zero.
constraints:
  - There is at least one row, and there are at least two classes.
  - "`labels[i]` is the index of row `i`'s true class, counted from 0."
hints:
  - Find the rival's index, not only its score. `max` with a `key` returns the first of several equal items.
  - A row with a positive loss has just two non-zero slopes, one for the rival and one for the true class.
starter: |
  def multiclass_hinge(scores: list[list[float]], labels: list[int]) -> tuple[float, list[list[float]]]:
      """Return the mean Crammer-Singer hinge loss, and its gradient with respect to the scores."""
      ...
solution: |
  def multiclass_hinge(scores, labels):
      n = len(scores)
      loss, gradient = 0.0, []
      for row, label in zip(scores, labels):
          others = [j for j in range(len(row)) if j != label]
          rival = max(others, key=row.__getitem__)
          shortfall = 1 + row[rival] - row[label]
          slopes = [0.0] * len(row)
          if shortfall > 0:
              loss += shortfall / n
              slopes[rival], slopes[label] = 1 / n, -1 / n
          gradient.append(slopes)
      return loss, gradient
numpy_solution: |
  import numpy as np

  def multiclass_hinge(scores, labels):
      S = np.asarray(scores, dtype=float)
      one_hot = np.eye(S.shape[1])
      truth = one_hot[labels]
      direction = one_hot[np.where(truth == 1, -np.inf, S).argmax(axis=1)] - truth
      losses = np.maximum(0, 1 + (direction * S).sum(axis=1))
      return losses.mean(), direction * (losses > 0)[:, None] / len(S)
examples:
  - name: Only the strongest rival counts
    args: {scores: [[2.0, 4.0, 3.0]], labels: [0]}
    expected: [3.0, [[-1.0, 1.0, 0.0]]]
    explanation: Class 1 is the rival, so the loss is $1 + 4 - 2$. Class 2 also beats the true class, but adds nothing.
  - name: A clear win and a narrow one
    args: {scores: [[5.0, 1.0, 0.0], [1.5, -1.0, 2.0]], labels: [0, 2]}
    expected: [0.25, [[0.0, 0.0, 0.0], [0.5, 0.0, -0.5]]]
    explanation: The first row leads by 4. The second leads by only 0.5, so it costs 0.5. Everything is then divided by two rows.
tests:
  - {name: all scores equal, args: {scores: [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], labels: [0, 2]}, expected: [1.0, [[-0.5, 0.5, 0.0], [0.5, 0.0, -0.5]]]}
  - {name: a lead of exactly 1, args: {scores: [[1.0, 2.0]], labels: [1]}, expected: [0.0, [[0.0, 0.0]]]}
  - {name: all scores negative, args: {scores: [[-5.0, -3.5, -3.0, -9.0]], labels: [2]}}
  - {name: a rival level with the true class, args: {scores: [[4.0, 1.0, 4.0]], labels: [0]}}
  - {name: large scores, args: {scores: [[1e6, -1e6], [-1e6, 1e6], [3.0, 3.25]], labels: [1, 1, 1]}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, min(size + 2, 5))
      return {
          "scores": [[rng.randint(-8, 8) / 4 for _ in range(classes)] for _ in range(size)],
          "labels": [rng.randrange(classes) for _ in range(size)],
      }
mistakes:
  - says: The true class is competing with itself, so no row can cost less than 1. Leave it out when you look for the rival.
    replace: [" if j != label]", "]"]
  - says: You added a hinge for every rival, which is the Weston-Watkins loss. Here only the strongest rival counts.
    code: |
      def multiclass_hinge(scores, labels):
          n, loss, gradient = len(scores), 0.0, []
          for row, label in zip(scores, labels):
              gaps = [max(0.0, 1 + s - row[label]) * (j != label) for j, s in enumerate(row)]
              slopes = [(gap > 0) / n for gap in gaps]
              slopes[label] = -sum(slopes)
              loss += sum(gaps) / n
              gradient.append(slopes)
          return loss, gradient
  - says: The loss is a mean, so the gradient has to be divided by the number of rows too.
    replace: ["1 / n, -1 / n", "1.0, -1.0"]
  - says: Of several equally strong rivals, take the one with the lowest index.
    replace: ["max(others,", "max(reversed(others),"]
