title: Train a small network
difficulty: hard
topic: Neural networks
minutes: 40-60
lesson: gradient-descent
statement: |
  Put the pieces together, and train a classifier with one hidden layer. For a row $x$ it computes

  $$h = \tanh(x W_1 + b_1), \qquad p = \operatorname{softmax}(h W_2 + b_2)$$

  where entry `[i][j]` of a matrix is the weight from input $i$ to output $j$. The label $y$ is the index of the right
  class, and the loss of a batch $B$ is the **mean** cross-entropy over its rows:

  $$L = -\frac{1}{|B|} \sum_{r \in B} \ln p_{r, y_r}$$

  One epoch goes through the rows in their given order, with no shuffling, in batches of `batch_size`. The last batch may
  be smaller, and is averaged over its own size. For each batch, find the gradient of $L$ for all four parameters, and only
  then subtract `lr` times its gradient from each.

  Return `(W1, b1, W2, b2)` after `epochs` epochs. The logits may be in the thousands, and must not overflow.
constraints:
  - "`X` is $n \\times d$, `W1` is $d \\times m$ and `W2` is $m \\times k$, with $n, d, m \\ge 1$ and $k \\ge 2$. Labels run from 0 to $k - 1$, and some may not occur."
  - "`batch_size` is at least 1, and may exceed $n$. `epochs` may be 0."
hints:
  - For one row, the gradient of the loss with respect to the logits is $p$, with 1 subtracted at the right class.
  - Send that back through $W_2$, as it was before the update, and multiply by $1 - h^2$ to get through the `tanh`.
  - A weight's gradient is its input times the gradient at its output, averaged over the batch. A bias is a weight whose input is 1.
starter: |
  Vector = list[float]
  Matrix = list[list[float]]

  def train_mlp(
      X: Matrix, y: list[int], W1: Matrix, b1: Vector, W2: Matrix, b2: Vector, lr: float, batch_size: int, epochs: int
  ) -> tuple[Matrix, Vector, Matrix, Vector]:
      """Return the parameters after mini-batch gradient descent."""
      ...
solution: |
  import math

  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def dense(row, W, b):
      return [dot(row, column) + bias for column, bias in zip(zip(*W), b)]

  def descend(W, b, inputs, errors, step):
      outputs = list(zip(*errors))
      W = [[w - step * dot(feature, e) for w, e in zip(row, outputs)] for row, feature in zip(W, zip(*inputs))]
      return W, [bias - step * sum(e) for bias, e in zip(b, outputs)]

  def train_mlp(X, y, W1, b1, W2, b2, lr, batch_size, epochs):
      for _ in range(epochs):
          for start in range(0, len(X), batch_size):
              batch = X[start : start + batch_size]
              hidden, hidden_errors, errors = [], [], []
              for row, label in zip(batch, y[start:]):
                  h = [math.tanh(v) for v in dense(row, W1, b1)]
                  logits = dense(h, W2, b2)
                  weights = [math.exp(z - max(logits)) for z in logits]
                  error = [w / sum(weights) for w in weights]
                  error[label] -= 1
                  hidden.append(h)
                  errors.append(error)
                  hidden_errors.append([dot(outgoing, error) * (1 - v * v) for outgoing, v in zip(W2, h)])
              step = lr / len(batch)
              W1, b1 = descend(W1, b1, batch, hidden_errors, step)
              W2, b2 = descend(W2, b2, hidden, errors, step)
      return W1, b1, W2, b2
numpy_solution: |
  import numpy as np

  def train_mlp(X, y, W1, b1, W2, b2, lr, batch_size, epochs):
      parameters = W1, b1, W2, b2 = [np.array(p, dtype=float) for p in (W1, b1, W2, b2)]
      cuts = range(batch_size, len(X), batch_size)
      batches = list(zip(np.split(np.asarray(X), cuts), np.split(np.eye(len(b2))[y], cuts)))
      for inputs, targets in batches * epochs:
          H = np.tanh(inputs @ W1 + b1)
          Z = H @ W2 + b2
          dZ = (np.exp(Z - np.logaddexp.reduce(Z, axis=1, keepdims=True)) - targets) / len(inputs)
          dA = dZ @ W2.T * (1 - H**2)
          for p, gradient in zip(parameters, (inputs.T @ dA, dA.sum(axis=0), H.T @ dZ, dZ.sum(axis=0))):
              p -= lr * gradient
      return parameters
examples:
  - name: One step
    args: {X: [[2.0]], y: [0], W1: [[0.0]], b1: [0.0], W2: [[1.0, -1.0]], b2: [0.0, 0.0], lr: 0.1, batch_size: 1, epochs: 1}
    expected: [[[0.2]], [0.1], [[1.0, -1.0]], [0.05, -0.05]]
    explanation: Here $h = 0$ and $p = (0.5, 0.5)$, so the logits' gradient is (-0.5, 0.5). Through $W_2$ that becomes -1 at the hidden unit. $W_2$ stays, as its input is 0.
  - name: Starting from zero
    args: {X: [[1.0], [2.0], [3.0], [4.0]], y: [1, 1, 0, 1], W1: [[0.0]], b1: [0.0], W2: [[0.0, 0.0]], b2: [0.0, 0.0], lr: 1.0, batch_size: 4, epochs: 1}
    expected: [[[0.0]], [0.0], [[0.0, 0.0]], [-0.25, 0.25]]
    explanation: Only $b_2$ learns, from the gap between the predicted shares, (0.5, 0.5), and the true ones, (0.25, 0.75). This is why weights start at random.
  - name: Huge logits
    args: {X: [[1.0], [-1.0]], y: [0, 0], W1: [[50.0]], b1: [0.0], W2: [[1000.0, 1000.0]], b2: [0.0, 0.0], lr: 1.0, batch_size: 2, epochs: 1}
    expected: [[[50.0]], [0.0], [[1000.0, 1000.0]], [0.5, -0.5]]
    explanation: The logits are 1000 in one row and -1000 in the other, so every probability is a half, and only `b2` moves. Subtract each row's own largest logit before you exponentiate.
tests:
  - {name: no epochs, args: {X: [[1.0]], y: [1], W1: [[0.5]], b1: [0.1], W2: [[1.0, 2.0]], b2: [0.3, 0.4], lr: 0.5, batch_size: 1, epochs: 0}}
  - {name: a short last batch, args: {X: [[1.0], [-1.0], [2.0]], y: [0, 1, 1], W1: [[0.5, -0.3]], b1: [0.0, 0.2], W2: [[1.0, -0.5], [0.4, 0.2]], b2: [0.0, 0.1], lr: 0.5, batch_size: 2, epochs: 2}}
  - {name: a batch larger than the data, args: {X: [[1.0, 0.5], [-1.0, 2.0]], y: [0, 0], W1: [[0.5], [-0.3]], b1: [0.1], W2: [[1.0, -0.5, 0.2]], b2: [0.0, 0.1, -0.1], lr: 0.3, batch_size: 32, epochs: 1}}
  - {name: huge logits, args: {X: [[1.0]], y: [1], W1: [[0.5]], b1: [0.0], W2: [[1.0, -1.0]], b2: [2000.0, -1000.0], lr: 0.1, batch_size: 1, epochs: 2}}
  - {name: exclusive or, args: {X: [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]], y: [0, 1, 1, 0], W1: [[1.0, -0.8], [0.9, -1.2]], b1: [-0.3, 1.4], W2: [[-0.5, 0.6], [-0.4, 0.3]], b2: [0.2, -0.2], lr: 0.5, batch_size: 4, epochs: 15}}
generate: |
  def generate(rng, size):
      n, d, m, k = min(size, 6), rng.randint(1, min(size, 3)), rng.randint(1, min(size, 3)), rng.randint(2, min(size + 1, 3))

      def matrix(rows, columns):
          return [[rng.choice([-1.0, -0.5, 0.5, 1.0]) for _ in range(columns)] for _ in range(rows)]

      return {
          "X": matrix(n, d), "y": [rng.randrange(k) for _ in range(n)],
          "W1": matrix(d, m), "b1": matrix(1, m)[0], "W2": matrix(m, k), "b2": matrix(1, k)[0],
          "lr": rng.choice([0.1, 0.5]), "batch_size": rng.randint(1, n), "epochs": rng.randint(1, min(size, 2)),
      }
mistakes:
  - says: You summed the gradients over the batch. The loss is a mean, so divide by the number of rows.
    replace: ["lr / len(batch)", "lr"]
  - says: You divided a short batch by `batch_size`. Divide by the number of rows that it really has.
    replace: ["lr / len(batch)", "lr / batch_size"]
  - says: Your gradient skips the `tanh`. Multiply by `1 - h**2` on the way back through it.
    replace: [" * (1 - v * v)", ""]
  - says: You updated `W2` and then sent the gradient back through the new values. Find all the gradients before you change anything.
    replace: ["            W1, b1 = descend(", "            moved = descend(W2, b2, hidden, errors, step)[0]\n            hidden_errors = [[dot(o, e) * (1 - v * v) for o, v in zip(moved, h)] for e, h in zip(errors, hidden)]\n            W1, b1 = descend("]
