title: Huber loss
difficulty: easy
topic: Losses and metrics
minutes: 10-15
statement: |
  Under squared error, one mistyped target can pull harder than all the other rows together. The Huber loss is a
  parabola for small errors and a straight line for large ones, so the pull of any row is capped.

  Let $e = \hat{y} - y$ be the prediction minus the truth. If $|e| \leq \delta$, the row costs

  $$\frac{1}{2} e^2$$

  and otherwise it costs

  $$\delta \left( |e| - \frac{1}{2} \delta \right)$$

  The two pieces meet at $|e| = \delta$ with the same height and the same slope.

  Return the pair `(loss, gradient)`. The loss is the **mean** cost of the rows. The gradient is a list with the
  derivative of that mean with respect to each prediction.
constraints:
  - "`y_true` and `y_pred` have the same length, at least 1."
  - "`delta` is positive, and is 1 when it is left out."
hints:
  - On the parabola the slope is $e$. On the straight parts it is $\delta$ or $-\delta$, with the sign of $e$.
  - So a row's slope is its error, clipped to lie between `-delta` and `delta`. The mean then divides it by $n$.
starter: |
  def huber_loss(y_true: list[float], y_pred: list[float], delta: float = 1.0) -> tuple[float, list[float]]:
      """Return the mean Huber loss, and its gradient with respect to y_pred."""
      ...
solution: |
  def huber_loss(y_true, y_pred, delta=1.0):
      errors = [guess - y for y, guess in zip(y_true, y_pred)]
      costs = [0.5 * e * e if abs(e) <= delta else delta * (abs(e) - 0.5 * delta) for e in errors]
      slopes = [max(-delta, min(delta, e)) for e in errors]
      return sum(costs) / len(errors), [slope / len(errors) for slope in slopes]
numpy_solution: |
  import numpy as np

  def huber_loss(y_true, y_pred, delta=1.0):
      error = np.subtract(y_pred, y_true)
      capped = np.clip(error, -delta, delta)
      return np.mean(capped * (error - capped / 2)), capped / error.size
examples:
  - name: One small error and one outlier
    args: {y_true: [0, 10], y_pred: [0.5, 6]}
    expected: [1.8125, [0.25, -0.5]]
    explanation: The errors 0.5 and -4 cost 0.125 and 3.5. Their slopes are 0.5 and -1, and the mean halves each.
  - name: A wider parabola
    args: {y_true: [1], y_pred: [6], delta: 2}
    expected: [8.0, [2.0]]
    explanation: The error is 5, which is beyond 2, so it costs $2 \cdot (5 - 1)$ and its slope is capped at 2.
tests:
  - {name: no error, args: {y_true: [1, -2], y_pred: [1, -2]}, expected: [0.0, [0.0, 0.0]]}
  - {name: at the joins, args: {y_true: [0, 0], y_pred: [1.5, -1.5], delta: 1.5}, expected: [1.125, [0.75, -0.75]]}
  - {name: all on the parabola, args: {y_true: [3, 1, -4], y_pred: [0, 5, -2], delta: 100}}
  - {name: a huge outlier, args: {y_true: [1, 2, 1e9], y_pred: [1.25, 1.5, 3]}}
  - {name: narrow parabola, args: {y_true: [0, 0, 0], y_pred: [0.05, -0.5, 0.2], delta: 0.1}}
generate: |
  def generate(rng, size):
      values = {name: [rng.randint(-6, 6) / 2 for _ in range(size)] for name in ("y_true", "y_pred")}
      return {**values, **rng.choice([{}, {"delta": 0.5}, {"delta": 2.0}, {"delta": 3.0}])}
mistakes:
  - says: Your gradient has the wrong sign. Raising a prediction that is already too high raises the loss.
    replace: ["guess - y", "y - guess"]
  - says: The loss is a mean, so each entry of its gradient is divided by the number of rows too.
    replace: ["slope / len(errors)", "slope"]
  - says: Large negative errors are staying on the parabola. Compare the **absolute** error with `delta`.
    replace: ["if abs(e) <=", "if e <="]
  - says: The straight part has slope `delta`, so it is `delta * (|e| - delta / 2)`. Yours lacks the first factor.
    replace: ["else delta * (", "else ("]
