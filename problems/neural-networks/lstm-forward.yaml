title: An LSTM
difficulty: medium
topic: Neural networks
minutes: 20-30
statement: |
  A plain recurrent network rewrites its whole state at every step, and soon forgets. An LSTM adds a **cell** $c$ that is
  only scaled and added to, under the control of gates, so a value can sit in it for hundreds of steps.

  With $m$ units, one product gives the $4m$ numbers that a step needs. The vectors are rows:

  $$a = x_t W + h U + b$$

  Cut $a$ into four consecutive blocks of $m$, in the order **input, forget, candidate, output**: $a_i, a_f, a_g, a_o$.
  With $\sigma(v) = 1 / (1 + e^{-v})$, and $\odot$ for the product entry by entry,

  $$c \leftarrow \sigma(a_f) \odot c + \sigma(a_i) \odot \tanh(a_g)$$

  $$h \leftarrow \sigma(a_o) \odot \tanh(c)$$

  where the second line uses the new cell. Begin from `h0` and `c0`, and read the rows of `inputs` in order.

  Return `(outputs, cell)`: the state $h$ after each step, one in each row, and the final $c$.
constraints:
  - "`inputs` is $T \\times d$, `W` is $d \\times 4m$, `U` is $m \\times 4m$ and `b` has length $4m$. `h0` and `c0` have length $m$. Each size is at least 1."
  - Entries of $a$ may be in the thousands, of either sign, and must not overflow.
hints:
  - Unit `j` finds its four numbers at `j`, `m + j`, `2 * m + j` and `3 * m + j`.
  - $\sigma(v) = (1 + \tanh(v / 2)) / 2$, and that form cannot overflow.
starter: |
  Vector = list[float]
  Matrix = list[list[float]]

  def lstm(inputs: Matrix, h0: Vector, c0: Vector, W: Matrix, U: Matrix, b: Vector) -> tuple[Matrix, Vector]:
      """Return the hidden state after each step, and the final cell."""
      ...
solution: |
  import math

  def sigmoid(v):
      return (1 + math.tanh(v / 2)) / 2

  def lstm(inputs, h0, c0, W, U, b):
      h, cell, m = h0, c0, len(h0)
      outputs = []
      for x in inputs:
          a = [sum(v * w for v, w in zip(x + h, column)) + bias for column, bias in zip(zip(*W, *U), b)]
          write, forget, candidate, show = (a[k * m : (k + 1) * m] for k in range(4))
          cell = [sigmoid(f) * c + sigmoid(i) * math.tanh(g) for f, c, i, g in zip(forget, cell, write, candidate)]
          h = [sigmoid(o) * math.tanh(c) for o, c in zip(show, cell)]
          outputs.append(h)
      return outputs, cell
numpy_solution: |
  import numpy as np

  def lstm(inputs, h0, c0, W, U, b):
      states, c = [np.asarray(h0)], np.asarray(c0)
      for drive in np.asarray(inputs) @ W + b:
          a = (drive + states[-1] @ U).reshape(4, -1)
          i, f, _, o = np.exp(-np.logaddexp(0, -a))
          c = f * c + i * np.tanh(a[2])
          states.append(o * np.tanh(c))
      return np.array(states[1:]), c
examples:
  - name: Every gate half open
    args: {inputs: [[1.0]], h0: [0.0], c0: [2.0], W: [[0.0, 0.0, 0.0, 0.0]], U: [[0.0, 0.0, 0.0, 0.0]], b: [0.0, 0.0, 0.0, 0.0]}
    expected: [[[0.38079708]], [1.0]]
    explanation: The candidate is 0, so the cell just halves, to 1. The output is half of $\tanh 1$.
  - name: A counter
    args: {inputs: [[1.0], [0.0], [1.0]], h0: [0.0], c0: [0.0], W: [[100.0, 0.0, 0.0, 0.0]], U: [[0.0, 0.0, 0.0, 0.0]], b: [-50.0, 50.0, 50.0, 50.0]}
    expected: [[[0.76159416], [0.76159416], [0.96402758]], [2.0]]
    explanation: The biases hold the forget and output gates open and the candidate at 1. The input gate opens for each 1, so the cell goes 1, 1, 2.
  - name: Saturated gates
    args: {inputs: [[1.0]], h0: [0.0], c0: [5.0], W: [[1000.0, -1000.0, 1000.0, 1000.0]], U: [[0.0, 0.0, 0.0, 0.0]], b: [0.0, 0.0, 0.0, 0.0]}
    expected: [[[0.76159416]], [1.0]]
    explanation: The old cell is forgotten, and 1 is written. `math.exp(1000)` overflows, so write $\sigma$ in a way that never exponentiates a large positive number.
tests:
  - {name: a sealed cell, args: {inputs: [[1.0], [-1.0]], h0: [0.5], c0: [7.0], W: [[1.0, 1.0, 1.0, 1.0]], U: [[1.0, 1.0, 1.0, 1.0]], b: [-2000.0, 2000.0, 0.0, -2000.0]}, expected: [[[0.0], [0.0]], [7.0]]}
  - {name: the cell is wiped, args: {inputs: [[0.5]], h0: [0.0], c0: [100.0], W: [[0.0, 0.0, 1.0, 0.0]], U: [[0.0, 0.0, 0.0, 0.0]], b: [1.0, -60.0, 0.0, 2.0]}}
  - {name: driven by its own state, args: {inputs: [[0.0], [0.0], [0.0]], h0: [0.9], c0: [-0.5], W: [[1.0, 1.0, 1.0, 1.0]], U: [[0.5, -1.0, 2.0, 1.5]], b: [0.0, 0.0, 0.0, 0.0]}}
  - {name: blocks of two, args: {inputs: [[1.0]], h0: [0.2, -0.3], c0: [1.0, -2.0], W: [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8]], U: [[1.0, 0.0, -1.0, 0.5, 0.0, 2.0, 0.3, 0.0], [0.0, 1.0, 0.5, -1.0, 1.0, 0.0, 0.0, -0.4]], b: [0.0, 0.0, 1.0, 1.0, 0.0, 0.0, 0.0, 0.0]}}
  - {name: more inputs than units, args: {inputs: [[1.0, -2.0, 0.5], [0.0, 1.0, 1.0]], h0: [0.0], c0: [0.0], W: [[0.5, 0.1, -0.4, 0.2], [0.3, -0.2, 0.6, 0.0], [-1.0, 0.7, 0.2, 0.9]], U: [[0.4, 0.3, -0.8, 0.1]], b: [0.0, 1.0, 0.0, 0.0]}}
generate: |
  def generate(rng, size):
      T, d, m = min(size, 4), rng.randint(1, min(size, 3)), rng.randint(1, min(size, 3))

      def matrix(rows, columns):
          return [[rng.randint(-2, 2) / 2 for _ in range(columns)] for _ in range(rows)]

      h0, c0 = matrix(2, m)
      return {"inputs": matrix(T, d), "h0": h0, "c0": c0, "W": matrix(d, 4 * m), "U": matrix(m, 4 * m), "b": matrix(1, 4 * m)[0]}
mistakes:
  - says: Your first two blocks are swapped. The order is input, forget, candidate, output.
    replace: ["write, forget, candidate, show =", "forget, write, candidate, show ="]
  - says: Your last two blocks are swapped. The candidate comes third, and the output gate last.
    replace: ["write, forget, candidate, show =", "write, forget, show, candidate ="]
  - says: The output gate acts on `tanh` of the cell. You used the cell itself.
    replace: ["math.tanh(c)", "c"]
  - says: You dealt the entries of `a` out to the gates in turn. Each gate owns one consecutive block of `m`.
    replace: ["a[k * m : (k + 1) * m]", "a[k::4]"]
