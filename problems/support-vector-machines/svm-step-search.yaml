title: Find an SVM by search
difficulty: hard
topic: Support vector machines
minutes: 25-40
lesson: svm-optimization
statement: |
  A hard-margin SVM wants the smallest weights that keep every point off its street. With two features you can hunt for
  them with loops alone: big steps first, then smaller ones near the best find. To keep the hunt short, both weights
  get the same size, so it finds only diagonal streets, and may miss the widest one.

  Call $(w, b)$ **feasible** if $y_i (w \cdot x_i + b) \geq 1$ for every row. Margins often land exactly on 1, so allow for
  rounding and test against `1 - 1e-9`. Let $M$ be the largest absolute value in `X`. The first pass has `top` $= 10M$ and
  `step` $= M / 10$. In each pass:

  1. Take the sizes $s$ = `top`, `top - step`, `top - 2 * step` and so on, while they are positive.
  2. For each size, try the weights $(s, s)$, $(-s, s)$, $(-s, -s)$ and $(s, -s)$.
  3. For each of those, try the biases from $-5M$ to $5M$ inclusive, `5 * step` apart.
  4. Keep the feasible candidate with the smallest $\|w\|$. The next pass starts two of this pass's steps above its size,
     with a step ten times finer.

  Return `(w, b)` after `passes` passes, or `None` if the first pass finds nothing feasible.

  Several candidates can tie, so your answer is judged on its merits: **any feasible pair is accepted if its norm is no
  larger than this search's**.
constraints:
  - Every row of `X` has two features, and not all the values are zero.
  - Each label in `y` is `1` or `-1`, and both occur.
  - "`passes` is 1, 2 or 3, and is 3 when it is left out."
hints:
  - Write `feasible(w, b)` first, and return from it at the first row that fails. Most candidates fail at once.
  - Sizes only fall within a pass, so the last feasible candidate that you meet is the best one.
  - You can do without the loop over biases. For fixed weights, the positive rows give a lowest bias and the negative rows a highest. Is there a grid value between them?
limits: {seconds: 10}
compare:
  checker: |
    import math

    def check(args, actual, expected):
        if actual is None:
            return expected is None or "You returned None, but the search finds a feasible candidate."
        try:
            (w1, w2), b = actual
            margins = [label * (w1 * x1 + w2 * x2 + b) for (x1, x2), label in zip(args["X"], args["y"])]
            norm = math.hypot(w1, w2)
            finite = math.isfinite(norm + b)
        except (TypeError, ValueError, OverflowError):
            return "Return a pair: a list of two weights, and a bias."
        if not finite:
            return "The weights and the bias must be finite."
        if min(margins) < 1 - 1e-6:
            return f"Row {margins.index(min(margins))} has a margin of {min(margins):.6g}, and every margin must be at least 1."
        if expected is not None and norm > math.hypot(*expected[0]) * (1 + 1e-6):
            return f"Your weights are feasible, with a norm of {norm:.6g}, but the search gets down to {math.hypot(*expected[0]):.6g}."
        return True
starter: |
  def svm_step_search(X: list[list[float]], y: list[int], passes: int = 3) -> tuple[list[float], float] | None:
      """Return the feasible (w, b) with the smallest norm that the stepping search finds, or None."""
      ...
solution: |
  import math

  def svm_step_search(X, y, passes=3):
      largest = max(abs(value) for row in X for value in row)

      def feasible_bias(w, spacing):
          # The positive rows put a floor under the bias, so only the first grid value above it is worth a try.
          scores = [w[0] * row[0] + w[1] * row[1] for row in X]
          floor = max(1 - 1e-9 - score for score, label in zip(scores, y) if label == 1)
          b = spacing * math.ceil(max(floor, -5 * largest - 1e-9) / spacing)
          clear = all(label * (score + b) >= 1 - 1e-9 for score, label in zip(scores, y))
          return b if clear and b <= 5 * largest + 1e-9 else None

      best = None
      top, step = 10 * largest, largest / 10
      for _ in range(passes):
          for k in range(round(top / step), 0, -1):
              s = k * step
              for w in ([s, s], [-s, s], [-s, -s], [s, -s]):
                  b = feasible_bias(w, 5 * step)
                  if b is not None:
                      best = (w, b)
          if best is None:
              return None
          top, step = abs(best[0][0]) + 2 * step, step / 10
      return best
examples:
  - name: The lesson's six points
    args: {X: [[1, 7], [2, 8], [3, 8], [5, 1], [6, -1], [7, 3]], y: [-1, -1, -1, 1, 1, 1]}
    expected: [[0.224, -0.224], 0.12]
    explanation: The three passes end at sizes 0.8, 0.32 and 0.224. The norm is 0.3168, and the smallest margins in the two classes are 1 and 1.016.
  - name: One pass
    args: {X: [[2, 2], [-2, -2]], y: [1, -1], passes: 1}
    expected: [[0.4, 0.4], 0]
    explanation: The step is 0.2. A size of 0.4 gives both rows a margin of 1.6, and the next size down gives only 0.8.
  - name: No line fits
    args: {X: [[1, 1], [-1, -1], [1, -1], [-1, 1]], y: [1, 1, -1, -1], passes: 2}
    expected: null
    explanation: Each class holds two opposite corners of a square, so nothing is feasible.
tests:
  - {name: both weights negative, args: {X: [[1, 1], [0, 2], [4, 5], [6, 3]], y: [1, 1, -1, -1], passes: 2}}
  - {name: first weight negative, args: {X: [[-3, 2], [-1, 4], [2, -1], [3, 0]], y: [1, 1, -1, -1], passes: 2}}
  - {name: all features negative, args: {X: [[-6, -5], [-7, -3], [-1, -2], [-2, -1]], y: [-1, -1, 1, 1], passes: 2}}
  - {name: margins of exactly 1, args: {X: [[1, 1], [-1, -1]], y: [1, -1], passes: 1}}
  - {name: small features need large weights, args: {X: [[0.25, 0.125], [-0.125, -0.25]], y: [1, -1], passes: 1}}
  - {name: too close for the largest weights, args: {X: [[0.125, 0.0], [0.0, 0.0]], y: [1, -1], passes: 1}}
  - {name: large features, args: {X: [[30, 10], [25, -5], [-20, 15], [-10, 35]], y: [1, 1, -1, -1], passes: 2}}
  - {name: a large negative bias, args: {X: [[4, 4], [3, 3.5], [1, 2]], y: [1, -1, -1], passes: 2}}
  - {name: a large positive bias, args: {X: [[4, 4], [3, 3.5], [1, 2]], y: [-1, 1, 1], passes: 2}}
  - {name: the lowest bias, args: {X: [[2, 2], [1.5, 1.625]], y: [1, -1], passes: 1}}
  - {name: the highest bias, args: {X: [[2, 2], [1.5, 1.625]], y: [-1, 1], passes: 1}}
  - {name: nearly the largest weights, args: {X: [[0.5, 0.5], [0.5, 0.08]], y: [1, -1], passes: 1}}
  - {name: a narrow gap far out, args: {X: [[4, 4], [4, 3.875]], y: [1, -1], passes: 1}}
  - {name: only an upright street fits, args: {X: [[1, 5], [1, -5], [-1, 5], [-1, -5]], y: [1, 1, -1, -1], passes: 1}}
  - {name: one point in both classes, args: {X: [[2, 3], [2, 3]], y: [1, -1], passes: 1}}
  - {name: the last row decides, args: {X: [[5, 5], [-5, -4], [4, 6], [-1, 0]], y: [1, -1, 1, 1], passes: 2}}
generate: |
  def generate(rng, size):
      signs = rng.choice([-1, 1]), rng.choice([-1, 1])
      middle = rng.randint(-3, 3)
      X, y = [], []
      for i in range(max(2, size)):
          label = 1 if i % 2 else -1
          first = rng.randint(-4, 4)
          X.append([signs[0] * first, signs[1] * (middle + label * rng.randint(1, 5) - first)])
          y.append(label)
      return {"X": X, "y": y, "passes": rng.randint(1, 2)}
mistakes:
  - says: You tried only positive weights. Each size has four sign patterns.
    replace: ["([s, s], [-s, s], [-s, -s], [s, -s])", "([s, s],)"]
  - says: You kept the first feasible candidate, which has the largest weights. Keep the one with the smallest.
    replace: ["if b is not None:", "if b is not None and best is None:"]
  - says: Your answer is still that of the first pass. Each later pass needs a step ten times finer.
    replace: ["range(passes)", "range(1)"]
  - says: Your bias never leaves zero, so every street that you try runs through the origin.
    replace: ["spacing * math.ceil(max(floor, -5 * largest - 1e-9) / spacing)", "0"]
  - says: $M$ is the largest *absolute* value in `X`. A large negative feature counts too.
    replace: ["abs(value)", "value"]
