title: Non-maximum suppression
difficulty: medium
topic: Vision
minutes: 15-25
statement: |
  A detector fires many times on each object, with boxes that differ slightly. Non-maximum suppression keeps the most
  confident box of each huddle, and discards the rest.

  Detection $i$ has the box `boxes[i]`, the confidence `scores[i]` and the class `classes[i]`. A box is `[x1, y1, x2, y2]`, with
  an area of `(x2 - x1) * (y2 - y1)`. Two boxes' overlap is measured as

  $$\text{IoU} = \frac{\text{area of the intersection}}{\text{area of the union}}$$

  Go through the detections from the highest score to the lowest, taking the **lower index** first when scores are equal.
  Discard one if its IoU with a detection **already kept**, of the **same class**, is **greater than** `threshold`. Otherwise
  keep it. A discarded box suppresses nothing, and a rider does not suppress the bicycle.

  Return the indices of the kept detections, in the order in which they were kept.
constraints:
  - The three lists have the same length, which may be 0.
  - Every box has a positive area, and `threshold` is from 0 to 1.
hints:
  - Sort the indices, not the boxes. Python's sort is stable, so a key of `-scores[i]` deals with ties.
  - Clip the intersection's width and height at 0 before you multiply them.
  - Reversing an ascending `argsort` also reverses the ties. Sort the negated scores with `kind="stable"`.
starter: |
  def suppress(boxes: list[list[float]], scores: list[float], classes: list[int], threshold: float) -> list[int]:
      """Return the indices of the detections that survive, most confident first."""
      ...
solution: |
  def iou(a, b):
      width = max(0, min(a[2], b[2]) - max(a[0], b[0]))
      height = max(0, min(a[3], b[3]) - max(a[1], b[1]))
      areas = sum((x2 - x1) * (y2 - y1) for x1, y1, x2, y2 in (a, b))
      return width * height / (areas - width * height)

  def suppress(boxes, scores, classes, threshold):
      order = sorted(range(len(boxes)), key=lambda i: -scores[i])
      kept = []
      for i in order:
          if not any(classes[i] == classes[j] and iou(boxes[i], boxes[j]) > threshold for j in kept):
              kept.append(i)
      return kept
numpy_solution: |
  import numpy as np

  def suppress(boxes, scores, classes, threshold):
      low, high = np.hsplit(np.reshape(boxes, (-1, 4)), 2)
      areas = (high - low).prod(axis=1)
      shared = (np.minimum(high[:, None], high) - np.maximum(low[:, None], low)).clip(min=0).prod(axis=2)
      clash = (shared / (areas[:, None] + areas - shared) > threshold) & np.equal.outer(classes, classes)
      waiting, kept = np.argsort(np.negative(scores), kind="stable"), []
      while waiting.size:
          best, rest = waiting[0], waiting[1:]
          kept.append(best)
          waiting = rest[~clash[best, rest]]
      return kept
examples:
  - name: A duplicate and another class
    args: {boxes: [[0, 0, 4, 4], [0, 0, 4, 5], [0, 0, 4, 4]], scores: [0.8, 0.9, 0.3], classes: [0, 0, 1], threshold: 0.5}
    expected: [1, 2]
    explanation: Box 1 is kept first. Box 0 has an IoU of 16/20 with it, and goes. Box 2 overlaps as much, but is of another class.
  - name: A chain
    args: {boxes: [[0, 0, 4, 1], [2, 0, 6, 1], [4, 0, 8, 1]], scores: [0.9, 0.8, 0.7], classes: [0, 0, 0], threshold: 0.25}
    expected: [0, 2]
    explanation: Neighbours have an IoU of 1/3. Box 0 suppresses box 1, which is then in no position to suppress box 2.
  - name: Nothing was detected
    args: {boxes: [], scores: [], classes: [], threshold: 0.25}
    expected: []
    explanation: There is nothing to keep. Note that NumPy makes an empty list into an array with one axis, not two.
tests:
  - {name: no detections, args: {boxes: [], scores: [], classes: [], threshold: 0.5}, expected: []}
  - {name: exactly at the threshold, args: {boxes: [[0, 0, 2, 2], [0, 0, 2, 1]], scores: [0.5, 0.6], classes: [3, 3], threshold: 0.5}, expected: [1, 0]}
  - {name: equal scores, args: {boxes: [[0, 0, 2, 2], [0, 0, 2, 2], [5, 0, 7, 2]], scores: [0.5, 0.5, 0.5], classes: [0, 0, 0], threshold: 0.5}, expected: [0, 2]}
  - {name: any overlap is too much, args: {boxes: [[0, 0, 2, 2], [2, 0, 4, 2], [1, 1, 9, 9], [5, 5, 7, 7]], scores: [0.9, 0.8, 0.7, 0.6], classes: [0, 0, 0, 0], threshold: 0.0}, expected: [0, 1, 3]}
  - {name: nothing is too much, args: {boxes: [[0, 0, 1, 1], [0, 0, 1, 1]], scores: [0.1, 0.2], classes: [0, 0], threshold: 1.0}, expected: [1, 0]}
  - {name: a small box inside a large one, args: {boxes: [[0, 0, 1, 1], [0.25, 0.25, 0.5, 0.5]], scores: [0.9, 0.4], classes: [1, 1], threshold: 0.25}, expected: [0, 1]}
  - {name: classes take turns, args: {boxes: [[0, 0, 2, 2], [0, 0, 2, 2], [6, 0, 8, 2], [0, 0, 2, 3]], scores: [0.7, 0.8, 0.9, 0.6], classes: [0, 1, 0, 0], threshold: 0.5}, expected: [2, 1, 0]}
generate: |
  def generate(rng, size):
      corners = [(rng.randint(0, 1 + size // 3), rng.randint(0, 1 + size // 6)) for _ in range(size + 1)]
      return {
          "boxes": [[x, y, x + rng.randint(2, 4), y + rng.randint(2, 4)] for x, y in corners],
          "scores": [rng.randint(1, 9) / 10 for _ in corners],
          "classes": [rng.choice([0, 0, 0, 1]) for _ in corners],
          "threshold": rng.choice([0.25, 0.375, 0.5]),
      }
mistakes:
  - says: Boxes that were already discarded are suppressing others. Compare only with the kept ones.
    replace: ["for j in kept", "for j in order[: order.index(i)]"]
  - says: Your boxes suppress boxes of other classes. Compare only within a class.
    replace: ["classes[i] == classes[j] and ", ""]
  - says: An IoU equal to the threshold is allowed. Discard a box only when it is greater.
    replace: ["> threshold", ">= threshold"]
  - says: Among equal scores you take the higher index first, as a reversed ascending sort does. Take the lower.
    replace: ["-scores[i])", "(-scores[i], -i))"]
