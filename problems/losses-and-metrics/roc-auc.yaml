title: Area under the ROC curve
difficulty: medium
topic: Losses and metrics
minutes: 15-25
statement: |
  Precision and recall depend on where you set the threshold. The ROC curve tries every threshold, and plots the share of
  positives caught against the share of negatives wrongly flagged. The area under it has a simple meaning: it is the
  chance that a random positive scores higher than a random negative.

  With $P$ positives (label 1) and $N$ negatives (label 0), look at all $P N$ pairs of one of each. A pair is a *win* if
  the positive has the higher score, and a *tie* if the scores are equal:

  $$\text{AUC} = \frac{\text{wins} + \frac{1}{2} \, \text{ties}}{P N}$$

  Return the AUC, even if it is below one half. If either class is absent, raise `ValueError`.

  One test has 20,000 rows, which is too many to visit each pair. Sort instead.
constraints:
  - "`labels` and `scores` have the same length, from 1 to 20,000."
  - Scores are any finite numbers, in no particular order.
hints:
  - Sort the scores of the negatives once. How many of them lie below a given positive?
  - "`bisect_left` counts the entries of a sorted list that are below a value, and `bisect_right` those that are below or equal."
starter: |
  def roc_auc(labels: list[int], scores: list[float]) -> float:
      """Return the chance that a positive outscores a negative, with ties counted as half."""
      ...
solution: |
  from bisect import bisect_left, bisect_right

  def roc_auc(labels, scores):
      positives = [score for label, score in zip(labels, scores) if label]
      negatives = sorted(score for label, score in zip(labels, scores) if not label)
      if not positives or not negatives:
          raise ValueError("both classes are needed")
      wins = sum(bisect_left(negatives, score) for score in positives)
      ties = sum(bisect_right(negatives, score) for score in positives) - wins
      return (wins + ties / 2) / (len(positives) * len(negatives))
numpy_solution: |
  import numpy as np

  def roc_auc(labels, scores):
      positive = np.asarray(labels) == 1
      P, N = positive.sum(), (~positive).sum()
      if P * N == 0:
          raise ValueError("both classes are needed")
      _, group, sizes = np.unique(scores, return_inverse=True, return_counts=True)
      ranks = (sizes.cumsum() - (sizes - 1) / 2)[group]
      return (ranks[positive].sum() - P * (P + 1) / 2) / (P * N)
examples:
  - name: One pair out of order
    args: {labels: [1, 0, 1, 0, 0], scores: [0.9, 0.7, 0.6, 0.3, 0.2]}
    expected: 0.83333333333
    explanation: The positive at 0.9 beats all three negatives, and the one at 0.6 beats two. That is 5 wins in 6 pairs.
  - name: A tie
    args: {labels: [0, 1, 0], scores: [2, 2, -1]}
    expected: 0.75
    explanation: The positive ties with one negative and beats the other, which makes 1.5 out of 2.
tests:
  - {name: every score equal, args: {labels: [1, 0, 0, 1, 0], scores: [3, 3, 3, 3, 3]}, expected: 0.5}
  - {name: exactly backwards, args: {labels: [1, 1, 0], scores: [-2, -1, 4]}, expected: 0.0}
  - {name: barely separated, args: {labels: [0, 1, 0, 1], scores: [0.5, 0.5000001, 0.4999999, 0.5000002]}, expected: 1.0}
  - {name: no negatives, args: {labels: [1, 1], scores: [0.2, 0.4]}, raises: ValueError}
  - {name: no positives, args: {labels: [0], scores: [0.2]}, raises: ValueError}
  - name: too many pairs to visit
    script: |
      labels = [0, 1] * 10000
      roc_auc(labels, [i * 7919 % 10007 + 1500 * label for i, label in enumerate(labels)])
generate: |
  def generate(rng, size):
      labels = [0, 1] + [rng.randint(0, 1) for _ in range(size)]
      rng.shuffle(labels)
      return {"labels": labels, "scores": [(rng.randint(1, 6) + label) / 8 for label in labels]}
mistakes:
  - says: Tied pairs earn nothing in your count. Each is worth half a win.
    replace: ["wins + ties / 2", "wins"]
  - says: You counted tied pairs as wins. Each is worth only half.
    replace: ["ties / 2", "ties"]
  - says: You counted the pairs in which the **negative** scores higher, so your answer is 1 minus the AUC.
    replace: ["return (wins", "return 1 - (wins"]
