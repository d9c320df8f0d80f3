title: Train an SVM with Pegasos
difficulty: medium
topic: Support vector machines
minutes: 15-20
statement: |
  Pegasos trains a linear SVM one row at a time, so a step costs the same on a million rows as on ten. It descends

  $$\frac{\lambda}{2} \|w\|^2 + \frac{1}{n} \sum_i \max(0,\; 1 - y_i \, w \cdot x_i)$$

  with one row standing in for the mean. There is no learning rate to tune: $\lambda$ (`lam`) sets the schedule.

  Start from $w = 0$. There is no bias. `picks` lists the row to use at each step. At step $t$, **counted from 1**, with
  that row $x$ and its label $y$, let $\eta = 1 / (\lambda t)$. If $y \, (w \cdot x) < 1$, strictly, then

  $$w \leftarrow (1 - \eta \lambda) \, w + \eta \, y \, x$$

  and otherwise the weights only shrink:

  $$w \leftarrow (1 - \eta \lambda) \, w$$

  The test uses the weights from **before** this step's shrinking. Return the weights after the last step, with no
  averaging and no projection. With no picks they are still all zero.
constraints:
  - "`X` has at least one row and one column. Each label is `1` or `-1`."
  - "`picks` holds row indices, counted from 0, and may repeat them. `lam` is positive."
hints:
  - "`enumerate(picks, start=1)` gives the step and the row together."
  - Work out the margin first, then shrink, and then add the row if the margin fell short.
starter: |
  def pegasos(X: list[list[float]], y: list[int], lam: float, picks: list[int]) -> list[float]:
      """Return the weights after one Pegasos step for each picked row."""
      ...
solution: |
  def pegasos(X, y, lam, picks):
      weights = [0.0 for _ in X[0]]
      for t, i in enumerate(picks, start=1):
          rate = 1 / (lam * t)
          margin = y[i] * sum(w * x for w, x in zip(weights, X[i]))
          weights = [(1 - rate * lam) * w for w in weights]
          if margin < 1:
              weights = [w + rate * y[i] * x for w, x in zip(weights, X[i])]
      return weights
numpy_solution: |
  import numpy as np

  def pegasos(X, y, lam, picks):
      # The shrinking telescopes: after t steps, w is the sum of the rows that fell short, over lam * t.
      signed = np.asarray(X, dtype=float) * np.asarray(y)[:, None]
      total = np.zeros(signed.shape[1])
      for done, i in enumerate(picks):
          if signed[i] @ total < lam * max(done, 1):
              total += signed[i]
      return total / (lam * max(len(picks), 1))
examples:
  - name: Two rows fall short
    args: {X: [[2, 0], [0, 1]], y: [1, -1], lam: 0.5, picks: [0, 1]}
    expected: [2.0, -1.0]
    explanation: Step 1 has $\eta = 2$ and gives $(4, 0)$. Step 2 has $\eta = 1$ and a margin of 0, so it halves that and adds $(0, -1)$.
  - name: A row that is already safe
    args: {X: [[3]], y: [-1], lam: 1.0, picks: [0, 0, 0]}
    expected: [-1.0]
    explanation: Step 1 gives -3. The margins are then 9 and 4.5, so the weight only shrinks, by a half and then by a third.
tests:
  - {name: no picks, args: {X: [[1, 2, 3]], y: [1], lam: 0.1, picks: []}, expected: [0.0, 0.0, 0.0]}
  - {name: one step, args: {X: [[1, 1], [2, -3]], y: [1, -1], lam: 0.1, picks: [1]}, expected: [-20.0, 30.0]}
  - {name: a margin of exactly 1, args: {X: [[1]], y: [1], lam: 1.0, picks: [0, 0]}, expected: [0.5]}
  - {name: safe only before shrinking, args: {X: [[1], [1.5]], y: [1, 1], lam: 1.0, picks: [0, 1]}, expected: [0.5]}
  - {name: right side but too close, args: {X: [[1, 0], [0.5, 2]], y: [1, 1], lam: 1.0, picks: [0, 1]}, expected: [0.75, 1.0]}
  - {name: a row of zeros, args: {X: [[0, 0], [1, -2]], y: [1, -1], lam: 0.3, picks: [0, 1, 0, 1]}}
  - {name: several passes, args: {X: [[1.2, 0.4], [-0.7, 0.9], [0.3, -1.1]], y: [1, -1, -1], lam: 0.07, picks: [2, 0, 1, 1, 0, 2, 0, 2, 1, 2, 1, 0]}}
generate: |
  def generate(rng, size):
      features, rows = rng.randint(1, min(size + 1, 3)), 2 + size // 3
      return {
          "X": [[rng.randint(-3, 3) for _ in range(features)] for _ in range(rows)],
          "y": [rng.choice([-1, 1]) for _ in range(rows)],
          # With these, lam * t is never a whole number, so no margin lands on 1.
          "lam": rng.choice([0.15, 0.35, 0.85, 1.65]),
          "picks": [rng.randrange(rows) for _ in range(size + 1)],
      }
mistakes:
  - says: You shrink the weights only when the row falls short. They shrink at every step.
    replace: ["(1 - rate * lam) * w for", "(1 - rate * lam * (margin < 1)) * w for"]
  - says: You test the margin after shrinking. Use the weights as they were at the start of the step.
    replace: ["if margin < 1", "if margin * (1 - rate * lam) < 1"]
  - says: You update only on a misclassified row, as a perceptron does. Update whenever the margin is below 1.
    replace: ["if margin < 1", "if margin <= 0"]
  - says: Your rate follows the row's index. It should follow the number of the step.
    replace: ["(lam * t)", "(lam * (i + 1))"]
  - says: A margin of exactly 1 is enough, so the weights only shrink. Test with `<`, not `<=`.
    replace: ["if margin < 1", "if margin <= 1"]
