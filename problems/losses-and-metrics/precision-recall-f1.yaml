title: Precision, recall and F1
difficulty: easy
topic: Losses and metrics
minutes: 5-10
statement: |
  If one email in a hundred is spam, a filter that flags nothing is 99% accurate and of no use. Two sharper questions
  are how many of the flagged emails were spam (**precision**), and how much of the spam was flagged (**recall**).

  Label `1` is the positive class. Count the true positives $TP$ (labelled 1, predicted 1), the false positives $FP$
  (labelled 0, predicted 1) and the false negatives $FN$ (labelled 1, predicted 0). Then

  $$P = \frac{TP}{TP + FP}, \qquad R = \frac{TP}{TP + FN}, \qquad F_1 = \frac{2 P R}{P + R}$$

  $F_1$ is the harmonic mean of the two, so it is high only when both are.

  Return a dict with the keys `"precision"`, `"recall"` and `"f1"`. Any of the three whose denominator is zero is `0.0`.
constraints:
  - "`y_true` and `y_pred` have the same length, at least 1, and hold only `0` and `1`."
hints:
  - Walk over `zip(y_true, y_pred)` and count. True negatives appear in none of the formulas.
  - There are three divisions, and each can meet a zero. A small helper can guard them all.
starter: |
  def precision_recall_f1(y_true: list[int], y_pred: list[int]) -> dict[str, float]:
      """Return {"precision": ..., "recall": ..., "f1": ...} for the class 1."""
      ...
solution: |
  def precision_recall_f1(y_true, y_pred):
      def ratio(top, bottom):
          return top / bottom if bottom else 0.0

      hits = sum(truth * guess for truth, guess in zip(y_true, y_pred))
      precision = ratio(hits, sum(y_pred))
      recall = ratio(hits, sum(y_true))
      f1 = ratio(2 * precision * recall, precision + recall)
      return {"precision": precision, "recall": recall, "f1": f1}
numpy_solution: |
  import numpy as np

  def precision_recall_f1(y_true, y_pred):
      _, fp, fn, tp = np.bincount(2 * np.array(y_true) + np.array(y_pred), minlength=4)
      return {"precision": tp / max(tp + fp, 1), "recall": tp / max(tp + fn, 1), "f1": 2 * tp / max(2 * tp + fp + fn, 1)}
examples:
  - name: A cautious filter
    args: {y_true: [1, 1, 1, 1, 0, 0], y_pred: [1, 0, 0, 0, 0, 0]}
    expected: {precision: 1.0, recall: 0.25, f1: 0.4}
    explanation: Its one flag is right, but it finds one positive in four. $F_1 = 2 \cdot 1 \cdot 0.25 / 1.25$.
  - name: Nothing flagged
    args: {y_true: [0, 1, 0], y_pred: [0, 0, 0]}
    expected: {precision: 0.0, recall: 0.0, f1: 0.0}
    explanation: Recall is 0 out of 1. Precision and $F_1$ have a denominator of zero, so they are 0 by convention.
tests:
  - {name: perfect, args: {y_true: [1, 0, 1, 0], y_pred: [1, 0, 1, 0]}}
  - {name: all wrong, args: {y_true: [1, 0, 1, 0], y_pred: [0, 1, 0, 1]}}
  - {name: everything flagged, args: {y_true: [0, 0, 1, 0, 0], y_pred: [1, 1, 1, 1, 1]}}
  - {name: no positives exist, args: {y_true: [0, 0, 0], y_pred: [0, 1, 1]}}
  - {name: only true negatives, args: {y_true: [0, 0], y_pred: [0, 0]}}
  - {name: one hit, args: {y_true: [1], y_pred: [1]}}
  - {name: one miss, args: {y_true: [1], y_pred: [0]}}
  - {name: all four outcomes, args: {y_true: [1, 1, 1, 0, 0, 0, 0, 1, 1], y_pred: [1, 0, 1, 1, 0, 0, 0, 0, 0]}}
  - {name: rare positives, args: {y_true: [0, 0, 0, 0, 0, 0, 0, 0, 1, 1], y_pred: [1, 0, 0, 1, 0, 1, 0, 0, 1, 0]}}
  - {name: only positives exist, args: {y_true: [1, 1, 1], y_pred: [1, 0, 1]}}
generate: |
  def generate(rng, size):
      return {name: [int(rng.random() < 0.6) for _ in range(size + 1)] for name in ("y_true", "y_pred")}
mistakes:
  - says: Precision and recall have changed places. Precision divides by the number **predicted** positive.
    replace: ['"precision": precision, "recall": recall', '"precision": recall, "recall": precision']
  - says: You took the ordinary mean of precision and recall. F1 is their harmonic mean, `2PR / (P + R)`.
    replace: ["ratio(2 * precision * recall, precision + recall)", "(precision + recall) / 2"]
  - says: Your F1 is half what it should be. The numerator is `2 * P * R`.
    replace: ["2 * precision", "precision"]
  - says: You counted every correct prediction as a true positive. Only rows where both values are 1 count.
    replace: ["truth * guess", "truth == guess"]
