title: Linear regression by gradient descent
difficulty: easy
topic: Supervised learning
minutes: 10-20
lesson: gradient-descent
statement: |
  Predict, measure the error, nudge the parameters, repeat. This loop trains nearly every modern model, and linear
  regression is the smallest place to see it whole.

  The model predicts $w \cdot x + b$, so the error on row $i$ is $e_i = w \cdot x_i + b - y_i$. The loss is the mean
  squared error $L = \frac{1}{n} \sum_i e_i^2$, with no factor of one half, and its derivatives are

  $$\frac{\partial L}{\partial w_j} = \frac{2}{n} \sum_i e_i \, x_{ij}, \qquad \frac{\partial L}{\partial b} = \frac{2}{n} \sum_i e_i$$

  Start with every weight and the bias at 0. In each of the `steps` steps, work out all the derivatives from the
  **same** errors, using all the rows. Then subtract `learning_rate` times its derivative from each parameter.

  Return the pair `(weights, bias)`, whether or not they have settled.
constraints:
  - "`X` has at least one row and one column, and `y` has one entry for each row."
  - "`steps` is between 0 and 200."
hints:
  - Begin each step by building the list of errors. Nothing else in that step needs the old parameters' predictions.
  - "`zip(*X)` gives the columns of `X`, and each weight's derivative pairs one column with the errors."
starter: |
  def train_linear(X: list[list[float]], y: list[float], learning_rate: float, steps: int) -> tuple[list[float], float]:
      """Return the weights and the bias after full-batch gradient descent from zero."""
      ...
solution: |
  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def train_linear(X, y, learning_rate, steps):
      weights, bias = [0.0] * len(X[0]), 0.0
      scale = 2 * learning_rate / len(X)
      for _ in range(steps):
          errors = [dot(weights, row) + bias - target for row, target in zip(X, y)]
          weights = [w - scale * dot(errors, column) for w, column in zip(weights, zip(*X))]
          bias -= scale * sum(errors)
      return weights, bias
numpy_solution: |
  import numpy as np

  def train_linear(X, y, learning_rate, steps):
      A = np.column_stack([X, np.ones(len(X))])
      theta = np.zeros(A.shape[1])
      for _ in range(steps):
          theta -= learning_rate * 2 * A.T @ (A @ theta - y) / len(A)
      return theta[:-1], theta[-1]
examples:
  - name: One step
    args: {X: [[1], [2]], y: [2, 4], learning_rate: 0.1, steps: 1}
    expected: [[1.0], 0.6]
    explanation: The errors are -2 and -4, so the derivatives are -10 for the weight and -6 for the bias.
  - name: Two steps
    args: {X: [[1], [2]], y: [2, 4], learning_rate: 0.1, steps: 2}
    expected: [[1.32], 0.78]
    explanation: After the first step the errors are -0.4 and -1.4, which give derivatives of -3.2 and -1.8.
tests:
  - {name: no steps, args: {X: [[1, 2, 3]], y: [4], learning_rate: 0.5, steps: 0}, expected: [[0.0, 0.0, 0.0], 0.0]}
  - {name: one row, args: {X: [[2, -1]], y: [3], learning_rate: 0.05, steps: 3}}
  - {name: a column of zeros, args: {X: [[0, 1], [0, -2], [0, 3]], y: [1, 0, 5], learning_rate: 0.1, steps: 4}}
  - {name: settles, args: {X: [[-1], [0], [2]], y: [-1, 1, 5], learning_rate: 0.2, steps: 200}, expected: [[2.0], 1.0]}
  - {name: too large a rate, args: {X: [[3], [1]], y: [1, 2], learning_rate: 1, steps: 5}}
generate: |
  def generate(rng, size):
      width = 1 + size // 4
      return {
          "X": [[rng.randint(-3, 3) for _ in range(width)] for _ in range(size + 1)],
          "y": [rng.randint(-4, 8) for _ in range(size + 1)],
          "learning_rate": rng.choice([0.01, 0.05, 0.1]),
          "steps": rng.randint(1, size + 1),
      }
mistakes:
  - says: Your steps are half as long as they should be. The derivative of a square brings a factor of 2.
    replace: ["2 * learning_rate", "learning_rate"]
  - says: You summed over the rows without dividing by their number. The loss is a mean.
    replace: [" / len(X)", ""]
  - says: You updated the bias from errors that already use the new weights. Take all the derivatives before changing anything.
    replace: ["sum(errors)", "sum(dot(weights, row) + bias - target for row, target in zip(X, y))"]
  - says: Your bias never moves. It has a derivative of its own, twice the mean error.
    replace: ["bias -= scale * sum(errors)", "pass"]
