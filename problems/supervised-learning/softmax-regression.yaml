title: Softmax regression with mini-batches
difficulty: medium
topic: Supervised learning
minutes: 25-35
statement: |
  With more than two classes, give each class $k$ its own row of weights $W_k$ and its own bias $b_k$, and turn the scores
  into probabilities with a softmax. This is also the last layer of nearly every neural classifier.

  $$z_k = W_k \cdot x + b_k, \qquad p_k = \frac{e^{z_k}}{\sum_c e^{z_c}}$$

  A row with the label $y$ costs $-\log p_y$. The derivative of that with respect to $z_k$ is $p_k - 1$ for the right
  class, and $p_k$ for every other.

  Train with **mini-batches**, starting from all zeros. In each epoch, cut the rows, in the order given, into batches of
  `batch_size`. The last batch may be smaller, and is used all the same. For each batch, find the gradient of the **mean**
  cost of the rows in that batch, and subtract `learning_rate` times it from the parameters.

  Return the pair `(W, b)` after `epochs` epochs. `W` has one row for each class and one column for each feature.
constraints:
  - "`X` has at least one row and one column. Labels run from 0 to `classes - 1`, and some classes may not appear."
  - "`batch_size` is at least 1, and may exceed the number of rows. `epochs` is between 0 and 20."
  - A score may reach $10^6$ in magnitude.
hints:
  - For each row of the batch, build its list of errors, which is its probabilities with 1 taken from the right class.
  - The gradient for $W_{kj}$ is the batch's mean of error $k$ times feature $j$. Find all the errors before you change `W`.
  - Subtract the largest score before calling `exp`.
starter: |
  def train_softmax(
      X: list[list[float]], y: list[int], classes: int, learning_rate: float, batch_size: int, epochs: int
  ) -> tuple[list[list[float]], list[float]]:
      """Return the weights, with a row for each class, and the biases."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def softmax(scores):
      top = max(scores)
      powers = [math.exp(z - top) for z in scores]
      return [power / sum(powers) for power in powers]

  def train_softmax(X, y, classes, learning_rate, batch_size, epochs):
      W, b = [[0.0] * len(X[0]) for _ in range(classes)], [0.0] * classes
      for _ in range(epochs):
          for start in range(0, len(X), batch_size):
              rows, labels = X[start : start + batch_size], y[start : start + batch_size]
              chances = [softmax([dot(w, row) + bias for w, bias in zip(W, b)]) for row in rows]
              rate = learning_rate / len(rows)
              for k in range(classes):
                  errors = [p[k] - (label == k) for p, label in zip(chances, labels)]
                  W[k] = [w - rate * dot(errors, column) for w, column in zip(W[k], zip(*rows))]
                  b[k] -= rate * sum(errors)
      return W, b
numpy_solution: |
  import numpy as np

  def train_softmax(X, y, classes, learning_rate, batch_size, epochs):
      A, Y = np.column_stack([X, np.ones(len(X))]), np.eye(classes)[y]
      theta = np.zeros((classes, A.shape[1]))
      cuts = np.arange(batch_size, len(A), batch_size)
      for rows, targets in list(zip(np.split(A, cuts), np.split(Y, cuts))) * epochs:
          Z = rows @ theta.T
          P = np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True))
          theta -= learning_rate * (P - targets).T @ rows / len(rows)
      return theta[:, :-1], theta[:, -1]
examples:
  - name: One row, three classes
    args: {X: [[1, 2]], y: [0], classes: 3, learning_rate: 3, batch_size: 1, epochs: 1}
    expected: [[[2.0, 4.0], [-1.0, -2.0], [-1.0, -2.0]], [2.0, -1.0, -1.0]]
    explanation: Each class starts with probability 1/3, so the errors are -2/3, 1/3 and 1/3. Each row of `W` moves by -3 times its error times $x$.
  - name: A short last batch
    args: {X: [[1], [-1], [0]], y: [0, 1, 1], classes: 2, learning_rate: 1, batch_size: 2, epochs: 1}
    expected: [[[0.5], [-0.5]], [-0.5, 0.5]]
    explanation: The first batch moves the weights, while its pulls on the biases cancel. The second is the one row at 0, whose errors of 0.5 and -0.5 are divided by 1.
tests:
  - {name: no epochs, args: {X: [[1, 2, 3]], y: [1], classes: 2, learning_rate: 0.5, batch_size: 1, epochs: 0}}
  - {name: a batch larger than the data, args: {X: [[1, 0], [0, 1], [-1, -1]], y: [0, 1, 2], classes: 3, learning_rate: 0.5, batch_size: 32, epochs: 20}}
  - {name: an absent class, args: {X: [[2], [-1], [1]], y: [1, 0, 1], classes: 4, learning_rate: 0.2, batch_size: 1, epochs: 2}}
  - {name: large scores, args: {X: [[300, 10], [100, -200], [-50, 400]], y: [0, 1, 2], classes: 3, learning_rate: 0.5, batch_size: 1, epochs: 2}}
generate: |
  def generate(rng, size):
      width, classes = 1 + size // 4, 3 + size // 8
      X = [[rng.randint(-2, 2) for _ in range(width)] for _ in range(size + 1)]
      return {
          "X": X,
          "y": [rng.randrange(classes) for _ in X],
          "classes": classes,
          "learning_rate": rng.choice([0.1, 0.3, 0.6]),
          "batch_size": rng.randint(1, min(len(X), 5)),
          "epochs": rng.randint(1, 1 + size // 3),
      }
mistakes:
  - says: You divided by `batch_size` even when the batch is shorter. Divide by the number of rows that it really has.
    replace: ["/ len(rows)", "/ batch_size"]
  - says: You dropped the last, smaller batch. It makes an update like any other.
    replace: ["range(0, len(X), batch_size)", "range(0, len(X) - batch_size + 1, batch_size)"]
  - says: You summed the gradients of a batch's rows. Take their mean.
    replace: [" / len(rows)", ""]
  - says: Your softmax overflows on large scores. Subtract the largest score from them all first.
    replace: ["top = max(scores)", "top = 0"]
  - says: "`np.exp` overflows to infinity on large scores, which makes your softmax NaN. Subtract the largest score of each row first."
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["math.exp(z - top)", "np.exp(z)"]
