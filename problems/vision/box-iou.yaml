title: Intersection over union
difficulty: easy
topic: Vision
minutes: 10-15
statement: |
  An object detector answers with boxes, and they never match the true ones exactly. The usual measure of how well two
  boxes agree is the share of their combined area that they have in common:

  $$\text{IoU}(A, B) = \frac{|A \cap B|}{|A| + |B| - |A \cap B|}$$

  It is 1 for equal boxes and 0 for boxes that do not overlap, whatever the scale of the image.

  A box is `[x1, y1, x2, y2]`, its two opposite corners. The coordinates are continuous, so its width is `x2 - x1`, with no
  extra pixel. A box may have no area, and when **both** have none, their IoU is 0.

  Return a table with one row for each box in `predicted` and one column for each box in `truth`.
constraints:
  - Each list has at least one box, and in every box `x1 <= x2` and `y1 <= y2`.
  - Coordinates may be negative, or fractions of the image's size.
hints:
  - The overlap begins at the larger of the two left edges, and ends at the smaller of the two right edges.
  - Clip the overlap's width and its height at 0 separately. Two negative sides would multiply to a positive area.
starter: |
  def pairwise_iou(predicted: list[list[float]], truth: list[list[float]]) -> list[list[float]]:
      """Return the IoU of every predicted box with every true box."""
      ...
solution: |
  def area(x1, y1, x2, y2):
      return max(0.0, x2 - x1) * max(0.0, y2 - y1)

  def iou(a, b):
      shared = area(max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
      union = area(*a) + area(*b) - shared
      return shared / union if union else 0.0

  def pairwise_iou(predicted, truth):
      return [[iou(a, b) for b in truth] for a in predicted]
numpy_solution: |
  import numpy as np

  def pairwise_iou(predicted, truth):
      A, B = np.asarray(predicted, dtype=float)[:, None], np.asarray(truth, dtype=float)[None]
      shared = (np.minimum(A, B)[..., 2:] - np.maximum(A, B)[..., :2]).clip(min=0).prod(axis=-1)
      union = sum((boxes[..., 2:] - boxes[..., :2]).prod(axis=-1) for boxes in (A, B)) - shared
      return np.divide(shared, union, out=np.zeros_like(shared), where=union > 0)
examples:
  - name: A near miss
    args: {predicted: [[0, 0, 3, 2]], truth: [[1, 0, 4, 2]]}
    expected: [[0.5]]
    explanation: Each box has an area of 6, and they share 4. Their union is $6 + 6 - 4 = 8$.
  - name: Inside and outside
    args: {predicted: [[0, 0, 4, 4]], truth: [[1, 1, 3, 3], [5, 5, 7, 7]]}
    expected: [[0.25, 0.0]]
    explanation: The first true box covers 4 of the predicted 16. The second lies off a corner, and shares nothing.
  - name: A point and a tiny box
    args: {predicted: [[0, 0, 0, 0], [0, 0, 0.001, 0.001]], truth: [[0, 0, 0, 0], [0, 0, 0.002, 0.001]]}
    expected: [[0.0, 0.0], [0.0, 0.5]]
    explanation: The two points have a union of 0, and an IoU of 0. Test for that case, since an epsilon added to the union would spoil the tiny boxes' answer.
tests:
  - {name: equal boxes, args: {predicted: [[2, 3, 7, 9]], truth: [[2, 3, 7, 9]]}, expected: [[1.0]]}
  - {name: touching along an edge, args: {predicted: [[0, 0, 2, 2]], truth: [[2, 0, 4, 2], [0, 5, 2, 6]]}, expected: [[0.0, 0.0]]}
  - {name: no area, args: {predicted: [[1, 1, 1, 1], [0, 0, 3, 3]], truth: [[1, 1, 1, 1], [1, 0, 1, 2]]}, expected: [[0.0, 0.0], [0.0, 0.0]]}
  - {name: a cross, args: {predicted: [[-3, -1, 3, 1]], truth: [[-1, -3, 1, 3]]}, expected: [[0.2]]}
  - {name: tiny boxes, args: {predicted: [[0.5, 0.5, 0.502, 0.501]], truth: [[0.501, 0.5, 0.503, 0.502]]}}
  - {name: a square table, args: {predicted: [[0, 0, 4, 2], [1, 1, 2, 6]], truth: [[1, 0, 3, 5], [3, 1, 6, 4]]}}
generate: |
  def generate(rng, size):
      def box():
          x, y = rng.randint(-1, 3), rng.randint(-1, 3)
          return [x, y, x + rng.randint(1, 5), y + rng.randint(1, 5)]

      return {name: [box() for _ in range(rng.randint(1, min(size, 5)))] for name in ("predicted", "truth")}
mistakes:
  - says: Your union counts the overlap twice. Subtract it from the sum of the two areas.
    replace: [" - shared", ""]
  - says: For boxes that miss in both directions, you multiply two negative sides and get an overlap. Clip each side at 0 first.
    replace: ["max(0.0, x2 - x1) * max(0.0, y2 - y1)", "max(0.0, (x2 - x1) * (y2 - y1))"]
  - says: You added 1 to the widths and heights. These coordinates are continuous, and do not count pixels.
    replace: ["max(0.0, x2 - x1) * max(0.0, y2 - y1)", "max(0.0, x2 - x1 + 1) * max(0.0, y2 - y1 + 1)"]
  - says: Your table is transposed. Each predicted box gets a row.
    replace: ["for b in truth] for a in predicted", "for a in predicted] for b in truth"]
