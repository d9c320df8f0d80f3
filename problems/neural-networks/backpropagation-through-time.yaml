title: Backpropagation through time
difficulty: hard
topic: Neural networks
minutes: 35-50
statement: |
  Unrolled, a recurrent network is a deep network whose layers all share their weights. An early state affects the loss
  at its own step and, through the states that follow, at every later one. The gradient that comes back is multiplied by
  the same matrix again and again, which is why it tends to vanish or explode.

  Starting from the state `h0`, the network reads the rows $x_1, \ldots, x_T$ of `inputs`:

  $$h_t = \tanh(x_t W + h_{t-1} U + b)$$

  The vectors are rows, so `W[i][j]` leads from input $i$ to unit $j$, and `U[i][j]` from unit $i$ to unit $j$. The loss is
  a sum of one term for each step, $L = \sum_t \ell_t(h_t)$. The rows of `upstream` are the gradients
  $\partial \ell_t / \partial h_t$ of those terms, in order. They say nothing of a state's effect on later steps.

  Return `(dW, dU, db, dh0)`: the gradients of the whole loss $L$, each in the shape of the thing that it belongs to. Do not
  clip them, and do not divide by $T$.
constraints:
  - "`inputs` is $T \\times d$, `upstream` is $T \\times m$, `W` is $d \\times m$ and `U` is $m \\times m$. `b` and `h0` have length $m$. Each size is at least 1."
hints:
  - Run forwards first, and keep every state, `h0` included.
  - Go backwards with a carried gradient that starts at zero. Add the step's row of `upstream` to it, and multiply by $1 - h_t^2$ to get $a$, the gradient inside the `tanh`.
  - Each step adds $x_t^\top a$ to `dW`, $h_{t-1}^\top a$ to `dU` and $a$ to `db`, and carries $a U^\top$ back. What is carried out of the first step is `dh0`.
starter: |
  Vector = list[float]
  Matrix = list[list[float]]

  def rnn_backward(
      inputs: Matrix, h0: Vector, W: Matrix, U: Matrix, b: Vector, upstream: Matrix
  ) -> tuple[Matrix, Matrix, Vector, Vector]:
      """Return the gradients of the loss with respect to W, U, b and h0."""
      ...
solution: |
  import math

  def dot(u, v):
      return sum(p * q for p, q in zip(u, v))

  def summed_outer(rows, errors):
      return [[dot(feature, unit) for unit in zip(*errors)] for feature in zip(*rows)]

  def rnn_backward(inputs, h0, W, U, b, upstream):
      states = [h0]
      for x in inputs:
          states.append([math.tanh(dot(x, w) + dot(states[-1], u) + bias) for w, u, bias in zip(zip(*W), zip(*U), b)])
      errors, carried = [], [0.0] * len(b)
      for h, direct in zip(reversed(states), reversed(upstream)):
          error = [(g + later) * (1 - v * v) for g, later, v in zip(direct, carried, h)]
          carried = [dot(row, error) for row in U]
          errors.append(error)
      errors.reverse()
      return summed_outer(inputs, errors), summed_outer(states[:-1], errors), [sum(unit) for unit in zip(*errors)], carried
numpy_solution: |
  import numpy as np

  def rnn_backward(inputs, h0, W, U, b, upstream):
      X, U = np.asarray(inputs), np.asarray(U)
      H = np.vstack([h0, X @ W + b])
      for t in range(1, len(H)):
          H[t] = np.tanh(H[t] + H[t - 1] @ U)
      dH = np.vstack([np.zeros(len(b)), upstream])
      for t in range(len(X), 0, -1):
          dH[t - 1] += U @ (dH[t] * (1 - H[t] ** 2))
      dA = (dH * (1 - H**2))[1:]
      return X.T @ dA, H[:-1].T @ dA, dA.sum(axis=0), dH[0]
examples:
  - name: One step
    args: {inputs: [[2.0]], h0: [0.5], W: [[-1.0]], U: [[4.0]], b: [0.0], upstream: [[3.0]]}
    expected: [[[6.0]], [[1.5]], [3.0], [12.0]]
    explanation: The sum inside the `tanh` is 0, where its slope is 1. So 3 is multiplied by the input, by the old state, by 1 and by `U`.
  - name: A fading gradient
    args: {inputs: [[1.0], [0.0], [0.0]], h0: [0.0], W: [[0.0]], U: [[0.5]], b: [0.0], upstream: [[0.0], [0.0], [8.0]]}
    expected: [[[2.0]], [[0.0]], [14.0], [1.0]]
    explanation: Every state is 0. The gradient halves at each step back, through 8, 4 and 2, and reaches `h0` as 1. The bias collects all three, and `W` only the 2.
tests:
  - {name: no recurrence, args: {inputs: [[1.0], [-2.0]], h0: [0.3], W: [[0.5]], U: [[0.0]], b: [0.1], upstream: [[1.0], [2.0]]}}
  - {name: an exploding gradient, args: {inputs: [[1.0], [1.0], [1.0], [1.0], [1.0], [1.0]], h0: [0.0], W: [[0.0]], U: [[4.0]], b: [0.0], upstream: [[0.0], [0.0], [0.0], [0.0], [0.0], [1.0]]}, expected: [[[1365.0]], [[0.0]], [1365.0], [4096.0]]}
  - {name: a saturated step blocks the way, args: {inputs: [[0.5], [800.0], [0.2]], h0: [0.1], W: [[1.0]], U: [[0.5]], b: [0.0], upstream: [[0.0], [1.0], [1.0]]}}
  - {name: only the first step counts, args: {inputs: [[1.0, 2.0], [3.0, -1.0]], h0: [-0.4], W: [[0.2], [-0.3]], U: [[0.9]], b: [0.1], upstream: [[2.0], [0.0]]}}
  - {name: everything square, args: {inputs: [[1.0, 0.5], [-0.5, 2.0]], h0: [0.2, -0.6], W: [[0.3, -0.2], [0.1, 0.4]], U: [[0.0, 0.9], [-0.3, 0.2]], b: [0.1, -0.1], upstream: [[1.0, -1.0], [0.5, 2.0]]}}
generate: |
  def generate(rng, size):
      T, d, m = min(size + 1, 5), rng.randint(1, min(size, 3)), rng.randint(1, min(size + 1, 3))

      def matrix(rows, columns):
          return [[rng.choice([-1.0, -0.5, 0.25, 0.5, 1.0]) for _ in range(columns)] for _ in range(rows)]

      return {"inputs": matrix(T, d), "h0": matrix(1, m)[0], "W": matrix(d, m), "U": matrix(m, m), "b": matrix(1, m)[0], "upstream": matrix(T, m)}
mistakes:
  - says: Each step sees only its own row of `upstream`. Add the gradient that comes back from the next step.
    replace: ["(g + later)", "g"]
  - says: For `dU` you paired each step's gradient with the state that it produced. `U` multiplies the state before.
    replace: ["states[:-1]", "states[1:]"]
  - says: The gradient goes back through the transpose of `U`. You multiplied by `U` as in the forward pass.
    replace: ["for row in U]", "for row in zip(*U)]"]
  - says: The carried gradient has to pass through the `tanh` too. Add it to `upstream` before you multiply by `1 - h**2`.
    replace: ["(g + later) * (1 - v * v)", "g * (1 - v * v) + later"]
