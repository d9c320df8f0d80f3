title: Forward through dense layers
difficulty: easy
topic: Neural networks
minutes: 10-15
statement: |
  A **dense layer** lets every input affect every output. With one example in each row of $X$, it computes

  $$Y = X W + b$$

  where `W[i][j]` is the weight from input $i$ to output $j$, and the bias $b$ is added to every row. Two such layers in
  a row are no more powerful than one, since the product of two matrices is a matrix. So a network puts a bend between
  them, here $\operatorname{ReLU}(v) = \max(0, v)$ on each entry.

  Layer $k$ has the matrix `weights[k]` and the bias `biases[k]`. Pass `X` through the layers in order, with a ReLU after
  each one **except the last**, whose outputs must be free to go negative. Return one row of outputs for each row of `X`,
  even when there is only one output.
constraints:
  - There is at least one row and at least one layer.
  - The shapes fit, and layers may differ in width.
hints:
  - Output `j` uses column `j` of the matrix. `zip(*W)` gives the columns.
  - Write one layer as a function, then loop over the layers, feeding each the result of the last.
starter: |
  def mlp_forward(X: list[list[float]], weights: list[list[list[float]]], biases: list[list[float]]) -> list[list[float]]:
      """Return the network's outputs for each row of `X`."""
      ...
solution: |
  def dense(row, W, b):
      return [sum(x * w for x, w in zip(row, column)) + bias for column, bias in zip(zip(*W), b)]

  def mlp_forward(X, weights, biases):
      for W, b in zip(weights[:-1], biases):
          X = [[max(0.0, v) for v in dense(row, W, b)] for row in X]
      return [dense(row, weights[-1], biases[-1]) for row in X]
numpy_solution: |
  import numpy as np

  def mlp_forward(X, weights, biases):
      signal = np.asarray(X, dtype=float)
      for W, b in zip(weights, biases):
          output = signal @ W + b
          signal = output.clip(min=0)
      return output
examples:
  - name: One layer
    args: {X: [[1.0, 2.0]], weights: [[[1.0, 0.0, -1.0], [3.0, 1.0, -2.0]]], biases: [[0.5, 0.0, 1.0]]}
    expected: [[7.5, 2.0, -4.0]]
    explanation: The first output is $1 \cdot 1 + 2 \cdot 3 + 0.5$. The only layer is the last, so the -4 stays.
  - name: Exclusive or
    args: {X: [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0]], weights: [[[1.0, 1.0], [1.0, 1.0]], [[1.0], [-2.0]]], biases: [[0.0, -1.0], [0.0]]}
    expected: [[0.0], [1.0], [0.0]]
    explanation: After the ReLU the hidden rows are (0, 0), (1, 0) and (2, 1). No single layer can compute this function.
tests:
  - {name: negative inputs are not clipped, args: {X: [[-2.0], [3.0]], weights: [[[-1.0, 1.0]], [[1.0], [1.0]]], biases: [[0.0, 0.0], [0.0]]}, expected: [[2.0], [3.0]]}
  - {name: every hidden unit is off, args: {X: [[1.0, 1.0]], weights: [[[-1.0], [-2.0]], [[5.0, 6.0]]], biases: [[0.5], [-1.0, 2.0]]}, expected: [[-1.0, 2.0]]}
  - {name: the bias switches a unit on, args: {X: [[-1.0]], weights: [[[1.0]], [[2.0]]], biases: [[1.5], [0.25]]}, expected: [[1.25]]}
  - {name: a square matrix, args: {X: [[1.0, 0.0], [0.0, 1.0]], weights: [[[1.0, 2.0], [3.0, 4.0]]], biases: [[10.0, 20.0]]}}
  - {name: four layers, args: {X: [[0.5], [-4.0]], weights: [[[1.0, -1.0]], [[2.0, -1.0, 0.5], [-0.5, 1.0, 1.0]], [[1.0], [-2.0], [0.5]], [[-3.0]]], biases: [[0.1, 0.2], [0.0, 0.3, -0.1], [0.4], [0.7]]}}
generate: |
  def generate(rng, size):
      widths = [rng.randint(1, min(size + 1, 3)) for _ in range(rng.randint(3, 3 + size // 4))]

      def matrix(rows, columns):
          return [[rng.randint(-3, 4) / 2 for _ in range(columns)] for _ in range(rows)]

      return {
          "X": matrix(min(size, 4), widths[0]),
          "weights": [matrix(a, b) for a, b in zip(widths, widths[1:])],
          "biases": [matrix(1, width)[0] for width in widths[1:]],
      }
mistakes:
  - says: You applied the ReLU to the last layer too. Its outputs may be negative.
    replace: ["[dense(row, weights[-1], biases[-1]) for", "[[max(0.0, v) for v in dense(row, weights[-1], biases[-1])] for"]
  - says: There is no ReLU between your layers, so the whole network is linear.
    replace: ["max(0.0, v)", "v"]
  - says: You added the bias once for every input. Add it once, after the sum.
    replace: ["sum(x * w for x, w in zip(row, column)) + bias", "sum(x * w + bias for x, w in zip(row, column))"]
