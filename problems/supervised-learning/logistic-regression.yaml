title: Logistic regression
difficulty: medium
topic: Supervised learning
minutes: 20-25
lesson: gradient-descent
statement: |
  Logistic regression squashes a linear score into the probability that the label is 1:

  $$p_i = \frac{1}{1 + e^{-(w \cdot x_i + b)}}$$

  If the classes can be separated, the cross-entropy keeps falling as the weights grow without end, so we add a penalty of
  strength $\lambda$ = `l2` on the weights. The bias is **not** penalised.

  $$L = -\frac{1}{n} \sum_i \left( y_i \log p_i + (1 - y_i) \log (1 - p_i) \right) + \frac{\lambda}{2} \sum_j w_j^2$$

  The derivative of one row's cross-entropy with respect to its score is simply $p_i - y_i$. The chain rule does the rest.

  Start with the weights and the bias at 0, and take `steps` steps of gradient descent on $L$. Each step finds the whole
  gradient at the current parameters, using all the rows, and then subtracts `learning_rate` times it.

  Return the pair `(weights, bias)`.
constraints:
  - "`X` has at least one row and one column. Each label is `0` or `1`."
  - "`steps` is between 0 and 200. `l2` is zero or positive, and is 0 when it is left out."
  - Features are not always scaled, so a score may reach $10^6$ in magnitude.
hints:
  - The derivative for $w_j$ is the mean of $(p_i - y_i) x_{ij}$, plus $\lambda w_j$. For the bias it is the mean of $p_i - y_i$.
  - "`math.exp(-z)` overflows when $z$ is very negative. There, use the equal form $e^z / (1 + e^z)$."
starter: |
  def train_logistic(
      X: list[list[float]], y: list[int], learning_rate: float, steps: int, l2: float = 0.0
  ) -> tuple[list[float], float]:
      """Return the weights and the bias after full-batch gradient descent from zero."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def sigmoid(z):
      return math.exp(min(z, 0)) / (1 + math.exp(-abs(z)))

  def train_logistic(X, y, learning_rate, steps, l2=0.0):
      n = len(X)
      weights, bias = [0.0] * len(X[0]), 0.0
      for _ in range(steps):
          errors = [sigmoid(dot(weights, row) + bias) - label for row, label in zip(X, y)]
          slopes = [dot(errors, column) / n + l2 * w for w, column in zip(weights, zip(*X))]
          weights = [w - learning_rate * slope for w, slope in zip(weights, slopes)]
          bias -= learning_rate * sum(errors) / n
      return weights, bias
numpy_solution: |
  import numpy as np

  def train_logistic(X, y, learning_rate, steps, l2=0.0):
      X = np.asarray(X, dtype=float)
      w, b = np.zeros(X.shape[1]), 0.0
      for _ in range(steps):
          error = (1 + np.tanh((X @ w + b) / 2)) / 2 - y
          w = (1 - learning_rate * l2) * w - learning_rate * error @ X / len(X)
          b -= learning_rate * error.mean()
      return w, b
examples:
  - name: The first step
    args: {X: [[2, 0], [0, 1], [2, 1], [4, 0]], y: [1, 0, 1, 1], learning_rate: 1, steps: 1}
    expected: [[1.0, 0.0], 0.25]
    explanation: Every probability starts at 0.5, so the errors are -0.5, 0.5, -0.5 and -0.5. The gradient is $(-1, 0)$ for the weights and -0.25 for the bias.
  - name: Only the penalty is left
    args: {X: [[100], [-100]], y: [1, 0], learning_rate: 1, steps: 2, l2: 0.1}
    expected: [[45.0], 0.0]
    explanation: The first step takes the weight to 50. The scores are then 5000 and -5000, so the errors vanish, and the second step subtracts only $0.1 \cdot 50$.
tests:
  - {name: no steps, args: {X: [[1, 2]], y: [1], learning_rate: 0.1, steps: 0}, expected: [[0.0, 0.0], 0.0]}
  - {name: one class, args: {X: [[1], [-2], [0.5]], y: [0, 0, 0], learning_rate: 0.5, steps: 6, l2: 0.5}}
  - {name: only the bias can learn, args: {X: [[0], [0], [0], [0]], y: [1, 1, 1, 0], learning_rate: 2, steps: 200, l2: 0.25}, expected: [[0.0], 1.09861228867]}
  - {name: confidently wrong, args: {X: [[900], [300], [-500]], y: [1, 0, 0], learning_rate: 0.5, steps: 3}}
  - {name: separable, args: {X: [[1, 2], [2, 0.5], [-1, -1], [0, -2]], y: [1, 1, 0, 0], learning_rate: 0.3, steps: 40}}
generate: |
  def generate(rng, size):
      width = 1 + size // 4
      X = [[rng.randint(-3, 3) for _ in range(width)] for _ in range(size + 1)]
      return {
          "X": X,
          "y": [rng.randint(0, 1) for _ in X],
          "learning_rate": rng.choice([0.1, 0.25, 0.5]),
          "steps": rng.randint(2, size + 1),
          **rng.choice([{}, {"l2": 0.1}, {"l2": 0.5}]),
      }
mistakes:
  - says: You penalised the bias. Only the weights are pulled towards zero.
    replace: ["learning_rate * sum(errors) / n", "learning_rate * (sum(errors) / n + l2 * bias)"]
  - says: You divided the penalty by the number of rows. It stands outside the mean, so its derivative is `l2 * w`.
    replace: ["l2 * w", "l2 * w / n"]
  - says: The half in the penalty cancels the 2 from the square. Its derivative is `l2 * w`, not twice that.
    replace: ["l2 * w", "2 * l2 * w"]
  - says: Your sigmoid overflows on a very negative score. For those, use `exp(z) / (1 + exp(z))`.
    replace: ["math.exp(min(z, 0)) / (1 + math.exp(-abs(z)))", "1 / (1 + math.exp(-z))"]
