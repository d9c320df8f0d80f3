title: Average precision
difficulty: medium
topic: Losses and metrics
minutes: 15-25
statement: |
  When fraud is one payment in ten thousand, a detector can have a fine ROC AUC and still raise mostly false alarms.
  Average precision looks at what the person reading the alarms sees: how pure the list is, each time it gains a real case.

  Take each **distinct** score as a threshold, from the highest to the lowest, and flag every row that scores at least
  that much. Rows with equal scores are therefore flagged together. At the $k$-th threshold, the precision $P_k$ is the
  share of flagged rows that are positive, and the recall $R_k$ is the share of all positives that are flagged. With $R_0 = 0$,

  $$\text{AP} = \sum_k (R_k - R_{k-1}) \, P_k$$

  Use each precision as it is, with no interpolation or trapezoids.

  Return the AP, or `0.0` if there are no positives.
constraints:
  - "`labels` and `scores` have the same length, from 1 to 200. A label is `1` for a positive and `0` otherwise."
  - Scores are in no particular order.
hints:
  - Sort by falling score, and keep running counts of the rows flagged and the positives found.
  - Add a term only once a whole group of equal scores is in. `itertools.groupby` can form the groups.
starter: |
  def average_precision(labels: list[int], scores: list[float]) -> float:
      """Return the sum of the precisions, each weighted by the recall gained at its threshold."""
      ...
solution: |
  from itertools import groupby

  def average_precision(labels, scores):
      ranked = sorted(zip(scores, labels), key=lambda row: -row[0])
      flagged = found = 0
      total = 0.0
      for _, rows in groupby(ranked, key=lambda row: row[0]):
          group = [label for _, label in rows]
          flagged += len(group)
          found += sum(group)
          total += sum(group) * found / flagged
      return total / found if found else 0.0
numpy_solution: |
  import numpy as np

  def average_precision(labels, scores):
      labels, scores = np.asarray(labels), np.asarray(scores)
      if not labels.any():
          return 0.0
      flagged = scores >= scores[labels == 1, None]
      return np.mean(flagged @ labels / flagged.sum(axis=1))
examples:
  - name: Found first and fourth
    args: {labels: [0, 1, 1, 0], scores: [0.8, 0.9, 0.2, 0.5]}
    expected: 0.75
    explanation: Recall rises by a half at 0.9, where the precision is 1, and by a half at 0.2, where it is 2/4.
  - name: A tie at the top
    args: {labels: [1, 0, 0], scores: [5, 5, 1]}
    expected: 0.5
    explanation: The two rows that score 5 are flagged together, so all the recall arrives at a precision of 1/2.
tests:
  - {name: no positives, args: {labels: [0, 0], scores: [0.9, 0.1]}, expected: 0.0}
  - {name: one row, args: {labels: [1], scores: [-3]}, expected: 1.0}
  - {name: every score equal, args: {labels: [1, 1, 0, 0, 0], scores: [2, 2, 2, 2, 2]}, expected: 0.4}
  - {name: precision recovers, args: {labels: [0, 1, 1, 1], scores: [4, 3, 2, 1]}}
  - {name: the only positive is last, args: {labels: [0, 0, 1, 0], scores: [-1, -2, -9, 0]}, expected: 0.25}
generate: |
  def generate(rng, size):
      labels = [0, 1] + [rng.randint(0, 1) for _ in range(size)]
      rng.shuffle(labels)
      return {"labels": labels, "scores": [(rng.randint(1, 7) + label) / 10 for label in labels]}
mistakes:
  - says: You flagged tied rows one at a time, so their order matters. Rows with equal scores cross the threshold together.
    replace: ["groupby(ranked, key=lambda row: row[0])", "((None, [row]) for row in ranked)"]
  - says: You began with the lowest score. The first rows to be flagged are those that score highest.
    replace: ["-row[0]", "row[0]"]
  - says: You divided by the number of rows. Each positive adds `1 / positives` to the recall.
    replace: ["total / found", "total / flagged"]
