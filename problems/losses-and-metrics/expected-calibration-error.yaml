title: Expected calibration error
difficulty: medium
topic: Losses and metrics
minutes: 15-20
statement: |
  A model is **calibrated** if, of all the times that it says 80%, it is right about 80% of the time. Accuracy cannot
  show this, yet it is what lets a doctor or a trader act on the number.

  Each row of `probabilities` is a distribution over the classes. Its *prediction* is the index of its largest entry (the
  lowest such index in a tie), and its *confidence* is that entry. The row is right if the prediction equals its label.

  Sort the rows by confidence into $M$ = `bins` bins of equal width. Bin $m$, counted from 1, holds the confidences $c$ with

  $$\frac{m - 1}{M} < c \leq \frac{m}{M}$$

  so a confidence on an edge belongs to the **lower** bin. If bin $m$ holds $n_m$ of the $n$ rows, a share $a_m$ of those
  are right, and their mean confidence is $c_m$, then

  $$\text{ECE} = \sum_m \frac{n_m}{n} \, |a_m - c_m|$$

  Empty bins add nothing. Return the ECE as a fraction, not a percentage.
constraints:
  - There is at least one row, and `bins` is from 1 to 16.
  - A confidence falls on an inner edge only when `bins` is a power of two, so rounding never decides its bin.
hints:
  - Counted from 1, the bin of a confidence `c` is `math.ceil(c * bins)`.
  - A bin's term is also its number of right rows minus the sum of its confidences, made positive and divided by $n$.
starter: |
  def calibration_error(probabilities: list[list[float]], labels: list[int], bins: int) -> float:
      """Return the weighted mean gap between confidence and accuracy."""
      ...
solution: |
  import math
  from collections import defaultdict

  def calibration_error(probabilities, labels, bins):
      gaps = defaultdict(list)
      for row, label in zip(probabilities, labels):
          confidence = max(row)
          right = row.index(confidence) == label
          gaps[math.ceil(confidence * bins)].append(right - confidence)
      return sum(abs(sum(members)) for members in gaps.values()) / len(labels)
numpy_solution: |
  import numpy as np

  def calibration_error(probabilities, labels, bins):
      P = np.asarray(probabilities, dtype=float)
      confidence, right = P.max(axis=1), P.argmax(axis=1) == labels
      index = np.digitize(confidence, np.linspace(0, 1, bins + 1), right=True)
      return np.abs(np.bincount(index, right) - np.bincount(index, confidence)).sum() / len(P)
examples:
  - name: Too sure in one bin, too modest in another
    args: {probabilities: [[0.9, 0.1], [0.1, 0.9], [0.4, 0.6]], labels: [0, 0, 1], bins: 4}
    expected: 0.4
    explanation: The top bin holds two rows at 0.9, of which half are right. The bin below holds one right row at 0.6. Both gaps are 0.4.
  - name: Calibrated, though not always right
    args: {probabilities: [[0.75, 0.25], [0.75, 0.25], [0.25, 0.75], [0.25, 0.75]], labels: [0, 0, 1, 0], bins: 2}
    expected: 0.0
    explanation: The model says 75% four times, and is right three times.
tests:
  - {name: on an edge, args: {probabilities: [[0.75, 0.25], [0.875, 0.125], [0.375, 0.625]], labels: [1, 0, 1], bins: 4}}
  - {name: full confidence shares the top bin, args: {probabilities: [[1, 0], [0.125, 0.875]], labels: [1, 1], bins: 4}, expected: 0.4375}
  - {name: tied classes, args: {probabilities: [[0.25, 0.375, 0.375]], labels: [1], bins: 5}, expected: 0.625}
  - {name: one bin, args: {probabilities: [[0.9, 0.1], [0.45, 0.55], [0.3, 0.7]], labels: [1, 1, 1], bins: 1}}
  - {name: ten bins, args: {probabilities: [[0.95, 0.05], [0.08, 0.92], [0.55, 0.45], [0.33, 0.67], [0.97, 0.03]], labels: [0, 0, 0, 0, 0], bins: 10}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, 2 + size // 4)

      def row():
          cuts = [0, *sorted(rng.choices(range(17), k=classes - 1)), 16]
          return [(b - a) / 16 for a, b in zip(cuts, cuts[1:])]

      return {
          "probabilities": [row() for _ in range(size + 1)],
          "labels": [rng.randrange(classes) for _ in range(size + 1)],
          "bins": rng.choice([2, 4, 5, 8]),
      }
mistakes:
  - says: A confidence on an edge goes to your upper bin. It belongs to the lower one, so round up with `ceil`.
    replace: ["math.ceil(confidence * bins)", "min(int(confidence * bins), bins - 1)"]
  - says: You took the gap row by row. Average within each bin first, and take the absolute value afterwards.
    replace: ["abs(sum(members))", "sum(map(abs, members))"]
  - says: Your bins all count equally. Weight each by its share of the rows.
    replace: ["abs(sum(members)) for members in gaps.values()) / len(labels)", "abs(sum(members)) / len(members) for members in gaps.values()) / len(gaps)"]
  - says: Overconfident bins are cancelling modest ones. Take the absolute value of each bin's gap.
    replace: ["sum(abs(sum(members)) for members in gaps.values())", "abs(sum(map(sum, gaps.values())))"]
