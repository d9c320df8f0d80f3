title: Match predictions to objects
difficulty: hard
topic: Vision
minutes: 40-60
statement: |
  A set-prediction detector gives a fixed number of boxes, in no particular order. Before a loss can be computed, each true
  object must be given a prediction of its own. Training on a one-to-one match is what teaches such a detector not to
  repeat itself, so that it needs no suppression afterwards.

  Prediction $j$ has the box `boxes[j]` and the class probabilities `probabilities[j]`. Object $i$ has the box
  `true_boxes[i]` and the class $c_i$, which is `true_classes[i]`. Pairing them costs the L1 distance between the boxes' four
  numbers, less the probability given to the right class:

  $$C_{ij} = \sum_{k=1}^{4} \left| t_{ik} - b_{jk} \right| - p_{j, c_i}$$

  Return a list with one prediction's index for each **object**, with no index used twice, whose total cost is as low as
  possible. If several matchings are equally cheap, any of them is accepted.

  Taking the cheapest pair first does not work, and there are too many matchings to try them all. The Hungarian method
  finds the best in polynomial time.
constraints:
  - There are 1 to 30 predictions, and no more objects than predictions. There may be no objects.
  - Costs may be negative.
hints:
  - Add the objects one at a time, keeping the matching optimal. A newcomer takes a prediction, whose owner takes another, and so on until a free one is taken.
  - Look for the cheapest such chain. Reaching prediction $j$ directly costs $C_{ij}$. Going on from $j$, owned by $o$, to $k$ adds $C_{ok} - C_{oj}$.
  - That is a shortest-path problem with negative steps but no negative cycles. Relax the steps until none improves by more than a rounding error, and follow the chain back from the cheapest free prediction.
compare:
  checker: |
    def check(args, actual, expected):
        if not isinstance(actual, (list, tuple)) or len(actual) != len(expected):
            return "Return one prediction's index for each object."
        if any(j not in range(len(args["boxes"])) for j in actual):
            return "Each entry must be the index of a prediction."
        if len(set(actual)) < len(actual):
            return "A prediction is matched to more than one object."

        def total(matching):
            return sum(
                sum(abs(t - b) for t, b in zip(box, args["boxes"][j])) - args["probabilities"][j][label]
                for box, label, j in zip(args["true_boxes"], args["true_classes"], map(int, matching))
            )

        return total(actual) <= total(expected) + 1e-9 or "There is a cheaper matching than yours."
starter: |
  Matrix = list[list[float]]

  def match(boxes: Matrix, probabilities: Matrix, true_boxes: Matrix, true_classes: list[int]) -> list[int]:
      """Return the index of the prediction that each object is matched to."""
      ...
solution: |
  def cheapest_chains(cost, newcomer, owners):
      """What it costs for a chain of takeovers to end at each prediction, and the prediction that comes before it."""
      distance, previous = list(cost[newcomer]), {}
      queue = list(owners)
      for j in queue:
          row = cost[owners[j]]
          for k, price in enumerate(row):
              through = distance[j] - row[j] + price
              if through < distance[k] - 1e-12:
                  distance[k], previous[k] = through, j
                  if k in owners:
                      queue.append(k)
      return distance, previous

  def match(boxes, probabilities, true_boxes, true_classes):
      cost = [
          [sum(abs(t - b) for t, b in zip(true_box, box)) - p[label] for box, p in zip(boxes, probabilities)]
          for true_box, label in zip(true_boxes, true_classes)
      ]
      owners = {}
      for newcomer in range(len(cost)):
          distance, previous = cheapest_chains(cost, newcomer, owners)
          j = min((k for k in range(len(boxes)) if k not in owners), key=distance.__getitem__)
          while j in previous:
              owners[j] = owners[previous[j]]
              j = previous[j]
          owners[j] = newcomer
      return sorted(owners, key=owners.get)
numpy_solution: |
  import numpy as np

  def match(boxes, probabilities, true_boxes, true_classes):
      C = np.abs(np.reshape(true_boxes, (-1, 1, 4)) - boxes).sum(axis=2) - np.asarray(probabilities).T[true_classes]
      n, m = C.shape
      # Prices on both sides keep the reduced costs from going negative, so each search is Dijkstra's.
      u, v, owner, chosen = np.zeros(n), np.zeros(m), np.full(m, -1), np.full(n, -1)
      for start in range(n):
          slack, source, done, i = np.full(m, np.inf), np.zeros(m, dtype=int), np.zeros(m, dtype=bool), start
          while i >= 0:
              reduced = C[i] - u[i] - v
              better = ~done & (reduced < slack)
              slack[better], source[better] = reduced[better], i
              j = np.where(done, np.inf, slack).argmin()
              delta = slack[j]
              u[[start, *owner[done]]] += delta
              v[done] -= delta
              slack -= delta
              done[j], i = True, owner[j]
          while j >= 0:
              i = owner[j] = source[j]
              chosen[i], j = j, chosen[i]
      return chosen
examples:
  - name: The class decides
    args: {boxes: [[0, 0, 2, 2], [0, 0, 2, 2.5]], probabilities: [[0.9, 0.1], [0.2, 0.8]], true_boxes: [[0, 0, 2, 2]], true_classes: [1]}
    expected: [1]
    explanation: The first box is exact but costs -0.1. The second is 0.5 off, and costs $0.5 - 0.8 = -0.3$.
  - name: The cheapest pair is a trap
    args: {boxes: [[0, 0, 3, 1], [0, 0, 6, 1]], probabilities: [[1.0], [1.0]], true_boxes: [[0, 0, 4, 1], [0, 0, 1, 1]], true_classes: [0, 0]}
    expected: [1, 0]
    explanation: The costs are (0, 1) for the first object and (1, 4) for the second. Taking the 0 forces the 4, while crossing over costs 2 in all.
  - name: No objects
    args: {boxes: [[0, 0, 2, 2]], probabilities: [[0.5, 0.5]], true_boxes: [], true_classes: []}
    expected: []
    explanation: There is nothing to match. Note that NumPy makes an empty list into an array with one axis, not two.
tests:
  - {name: no objects, args: {boxes: [[0, 0, 1, 1]], probabilities: [[1.0]], true_boxes: [], true_classes: []}, expected: []}
  - {name: no choice, args: {boxes: [[5, 5, 9, 9]], probabilities: [[0.0, 1.0]], true_boxes: [[0, 0, 1, 1]], true_classes: [0]}, expected: [0]}
  - {name: everything ties, args: {boxes: [[0, 0, 1, 1], [0, 0, 1, 1], [0, 0, 1, 1]], probabilities: [[0.5, 0.5], [0.5, 0.5], [0.5, 0.5]], true_boxes: [[0, 0, 2, 2], [0, 0, 2, 2]], true_classes: [0, 1]}}
  - {name: a rotation, args: {boxes: [[0, 0, 1, 1], [4, 4, 5, 5], [8, 8, 9, 9]], probabilities: [[1.0], [1.0], [1.0]], true_boxes: [[4, 4, 5, 5], [8, 8, 9, 9], [0, 0, 1, 1]], true_classes: [0, 0, 0]}, expected: [1, 2, 0]}
  - {name: one large miss beats four small ones, args: {boxes: [[1, 1, 5, 5], [0, 0, 4, 7]], probabilities: [[1.0], [1.0]], true_boxes: [[0, 0, 4, 4]], true_classes: [0]}, expected: [1]}
  - {name: everyone moves along, args: {boxes: [[0, 0, 4, 1], [0, 0, 7, 1], [0, 0, 10, 1], [0, 0, 13, 1]], probabilities: [[1.0], [1.0], [1.0], [1.0]], true_boxes: [[0, 0, 11, 1], [0, 0, 8, 1], [0, 0, 5, 1], [0, 0, 1, 1]], true_classes: [0, 0, 0, 0]}, expected: [3, 2, 1, 0]}
generate: |
  def generate(rng, size):
      # The largest inputs are beyond trying every matching.
      objects = 2 * size if size >= 10 else size + 1
      predictions = objects + rng.randint(0, 1 + size // 3)

      def box():
          x, y = rng.randint(0, 4), rng.randint(0, 4)
          return [x, y, x + rng.randint(1, 4), y + rng.randint(1, 4)]

      return {
          "boxes": [box() for _ in range(predictions)],
          "probabilities": [[p, 1 - p] for p in (rng.randint(0, 8) / 8 for _ in range(predictions))],
          "true_boxes": [box() for _ in range(objects)],
          "true_classes": [rng.randint(0, 1) for _ in range(objects)],
      }
mistakes:
  - says: Each object in turn takes its cheapest free prediction, and never gives it up. A later object may need it more.
    replace: ["queue = list(owners)", "queue = []"]
  - says: You added the probability to the cost. Subtract it, so that a confident prediction is cheaper.
    replace: ["- p[label]", "+ p[label]"]
  - says: Your cost uses squared differences. Add up their absolute values.
    replace: ["abs(t - b)", "(t - b) ** 2"]
  - says: Your indices are in the order of the predictions. Entry `i` must be the prediction for object `i`.
    replace: ["sorted(owners, key=owners.get)", "sorted(owners)"]
