title: Backward through a dense layer
difficulty: medium
topic: Neural networks
minutes: 15-20
lesson: gradient-descent
statement: |
  Backpropagation asks one thing of each layer: given how the loss $L$ changes with your outputs, say how it changes with
  everything that went into them. This layer is a dense one followed by a ReLU:

  $$Z = X W + b, \qquad Y = \max(0, Z)$$

  `X` has one example in each of its $n$ rows, `W[i][j]` is the weight from input $i$ to output $j$, and `upstream[r][j]`
  is $\partial L / \partial Y_{rj}$. By the chain rule, a number's gradient is a sum over all the outputs that it affects:

  $$\frac{\partial L}{\partial v} = \sum_{r, j} \frac{\partial L}{\partial Y_{rj}} \cdot \frac{\partial Y_{rj}}{\partial v}$$

  Return `(dX, dW, db)`, the gradients of $L$, each in the shape of the thing that it belongs to. Take the ReLU's slope to
  be **0** where $Z$ is exactly 0. Do not divide by $n$: if the loss is a mean, `upstream` already says so.
constraints:
  - "`X` is $n \\times d$, `W` is $d \\times m$, `b` has length $m$ and `upstream` is $n \\times m$. Each size is at least 1."
hints:
  - Recompute $Z$. Its gradient $G$ is `upstream` where $Z > 0$, and 0 elsewhere.
  - The shapes leave only one way to multiply. `dW` is $X^\top G$ and `dX` is $G W^\top$.
  - A bias is used once by every row, so its gradient is a sum down a column of $G$.
starter: |
  Matrix = list[list[float]]

  def dense_backward(X: Matrix, W: Matrix, b: list[float], upstream: Matrix) -> tuple[Matrix, Matrix, list[float]]:
      """Return the gradients of the loss with respect to X, W and b."""
      ...
solution: |
  def dot(u, v):
      return sum(p * q for p, q in zip(u, v))

  def dense_backward(X, W, b, upstream):
      Z = [[dot(row, column) + bias for column, bias in zip(zip(*W), b)] for row in X]
      dZ = [[g if z > 0 else 0.0 for g, z in zip(gs, zs)] for gs, zs in zip(upstream, Z)]
      dX = [[dot(gs, outgoing) for outgoing in W] for gs in dZ]
      dW = [[dot(feature, gs) for gs in zip(*dZ)] for feature in zip(*X)]
      db = [sum(gs) for gs in zip(*dZ)]
      return dX, dW, db
numpy_solution: |
  import numpy as np

  def dense_backward(X, W, b, upstream):
      X, W = np.asarray(X), np.asarray(W)
      G = np.where(X @ W + b > 0, upstream, 0.0)
      return G @ W.T, X.T @ G, G.sum(axis=0)
examples:
  - name: One unit is off
    args: {X: [[1.0, 2.0]], W: [[3.0, -1.0], [4.0, -1.0]], b: [0.0, 0.0], upstream: [[2.0, 5.0]]}
    expected: [[[6.0, 8.0]], [[2.0, 0.0], [4.0, 0.0]], [2.0, 0.0]]
    explanation: $Z$ is (11, -3), so only the 2 gets through. It reaches the inputs by way of the weights 3 and 4, and the weights by way of the inputs 1 and 2.
  - name: Rows share a weight
    args: {X: [[1.0], [3.0]], W: [[2.0]], b: [1.0], upstream: [[1.0], [-2.0]]}
    expected: [[[2.0], [-4.0]], [[-5.0]], [-1.0]]
    explanation: Both rows are active. The weight collects $1 \cdot 1 + 3 \cdot (-2)$, and the bias collects $1 - 2$.
tests:
  - {name: exactly at the corner, args: {X: [[2.0], [3.0]], W: [[1.0]], b: [-2.0], upstream: [[7.0], [1.0]]}, expected: [[[0.0], [1.0]], [[3.0]], [1.0]]}
  - {name: all off, args: {X: [[1.0, 1.0]], W: [[-1.0], [-1.0]], b: [0.5], upstream: [[4.0]]}}
  - {name: the bias decides, args: {X: [[1.0]], W: [[-1.0, 1.0]], b: [1.5, -1.5], upstream: [[2.0, 3.0]]}}
  - {name: everything square, args: {X: [[1.0, 2.0], [3.0, 5.0]], W: [[1.0, 4.0], [2.0, 0.5]], b: [0.0, 1.0], upstream: [[1.0, -1.0], [0.5, 2.0]]}}
  - {name: zero inputs, args: {X: [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]], W: [[1.0], [2.0], [3.0]], b: [1.0], upstream: [[-1.0], [4.0]]}}
generate: |
  def generate(rng, size):
      n, d, m = min(size, 4), rng.randint(1, min(size + 1, 3)), rng.randint(1, min(size + 1, 4))

      def matrix(rows, columns):
          return [[float(rng.randint(-2, 3)) for _ in range(columns)] for _ in range(rows)]

      return {"X": matrix(n, d), "W": matrix(d, m), "b": [rng.randint(-2, 2) + 0.5 for _ in range(m)], "upstream": matrix(n, m)}
mistakes:
  - says: Your gradient passes through units that the ReLU switched off. Zero it wherever `Z` is not positive.
    replace: ["g if z > 0 else 0.0", "g"]
  - says: You applied the ReLU to the gradient. It is the sign of `Z` that decides what passes, and a negative gradient may.
    replace: ["if z > 0", "if g > 0"]
  - says: Where `Z` is exactly 0, take the slope to be 0.
    replace: ["z > 0", "z >= 0"]
  - says: You averaged the gradients of `W` and `b` over the rows. Sum them.
    replace: ["return dX, dW, db", "return dX, [[v / len(X) for v in row] for row in dW], [v / len(X) for v in db]"]
