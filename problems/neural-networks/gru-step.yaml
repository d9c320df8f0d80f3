title: One step of a GRU
difficulty: medium
topic: Neural networks
minutes: 15-20
statement: |
  A gated recurrent unit gets much of an LSTM's memory from one state and two gates. The **reset** gate $r$ decides how
  much of the old state may shape a proposed new one. The **update** gate $z$ then blends the old state with that proposal.

  `gates` is a dict with the keys `"reset"`, `"update"` and `"candidate"`. Each value is a list `[W, U, b]`, marked below
  by $r$, $z$ and $n$. The input $x$ and the state $h$ are rows, $\sigma(v) = 1 / (1 + e^{-v})$, and $\odot$ multiplies entry
  by entry:

  $$r = \sigma(x W_r + h U_r + b_r), \qquad z = \sigma(x W_z + h U_z + b_z)$$

  $$n = \tanh\left(x W_n + (r \odot h) \, U_n + b_n\right)$$

  $$h' = z \odot h + (1 - z) \odot n$$

  Return $h'$. Libraries differ on two points, and weights trained one way are useless the other way. Here the reset gate
  acts **before** the product with $U_n$, and $z$ is the share of the **old** state that is kept.
constraints:
  - "`x` has length $d$ and `h` has length $m$, both at least 1. Each `W` is $d \\times m$, each `U` is $m \\times m$, and each `b` has length $m$."
  - The sums inside $\sigma$ may be in the thousands, of either sign, and must not overflow.
hints:
  - All three sums have the same form. Write one helper that takes a state and a `[W, U, b]`.
  - Finish the whole reset gate before you start on the candidate, since each unit of $n$ uses every entry of $r$.
  - To keep `exp` from overflowing, give it only numbers that are not positive. For $v < 0$, $\sigma(v) = e^v / (1 + e^v)$.
starter: |
  def gru_step(x: list[float], h: list[float], gates: dict[str, list]) -> list[float]:
      """Return the hidden state after reading `x`."""
      ...
solution: |
  import math

  def sigmoid(v):
      return (1 + math.tanh(v / 2)) / 2

  def affine(x, state, W, U, b):
      return [sum(v * w for v, w in zip(x + state, column)) + bias for column, bias in zip(zip(*W, *U), b)]

  def gru_step(x, h, gates):
      reset = [sigmoid(v) for v in affine(x, h, *gates["reset"])]
      update = [sigmoid(v) for v in affine(x, h, *gates["update"])]
      visible = [r * old for r, old in zip(reset, h)]
      proposal = [math.tanh(v) for v in affine(x, visible, *gates["candidate"])]
      return [z * old + (1 - z) * new for z, old, new in zip(update, h, proposal)]
numpy_solution: |
  import numpy as np

  def gru_step(x, h, gates):
      x, h = np.asarray(x), np.asarray(h)
      r, z = (np.exp(-np.logaddexp(0, -(x @ W + h @ U + b))) for W, U, b in (gates["reset"], gates["update"]))
      W, U, b = gates["candidate"]
      n = np.tanh(x @ W + (r * h) @ U + b)
      return n + z * (h - n)
examples:
  - name: Both gates half open
    args: {x: [1.0], h: [0.8], gates: {reset: [[[0.0]], [[0.0]], [0.0]], update: [[[0.0]], [[0.0]], [0.0]], candidate: [[[-2.0]], [[5.0]], [0.0]]}}
    expected: [0.4]
    explanation: The candidate sees half of the state, so it is $\tanh(-2 + 0.4 \cdot 5) = 0$. The result is midway between 0.8 and 0.
  - name: A fresh start
    args: {x: [1.0], h: [0.8], gates: {reset: [[[-50.0]], [[0.0]], [0.0]], update: [[[-50.0]], [[0.0]], [0.0]], candidate: [[[1.0]], [[5.0]], [0.0]]}}
    expected: [0.76159416]
    explanation: The input shuts both gates, so the old state plays no part and the result is $\tanh 1$.
  - name: Saturated gates
    args: {x: [1.0], h: [0.8], gates: {reset: [[[-1000.0]], [[0.0]], [0.0]], update: [[[1000.0]], [[0.0]], [0.0]], candidate: [[[1.0]], [[5.0]], [0.0]]}}
    expected: [0.8]
    explanation: The update gate is 1, so the old state is kept. `math.exp(1000)` overflows, so write $\sigma$ in a way that never exponentiates a large positive number.
tests:
  - {name: the state is held, args: {x: [3.0], h: [-0.6], gates: {reset: [[[1.0]], [[1.0]], [0.0]], update: [[[0.0]], [[0.0]], [3000.0]], candidate: [[[1.0]], [[1.0]], [0.0]]}}, expected: [-0.6]}
  - {name: a plain recurrent step, args: {x: [1.0], h: [0.5], gates: {reset: [[[2000.0]], [[0.0]], [0.0]], update: [[[-2000.0]], [[0.0]], [0.0]], candidate: [[[0.3]], [[-1.0]], [0.4]]}}}
  - {name: one unit is reset, args: {x: [0.0], h: [0.9, -0.4], gates: {reset: [[[0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0]], [40.0, -40.0]], update: [[[0.0, 0.0]], [[0.0, 0.0], [0.0, 0.0]], [-1.0, 1.0]], candidate: [[[0.0, 0.0]], [[0.0, 1.0], [2.0, 0.0]], [0.0, 0.1]]}}}
  - {name: a zero state, args: {x: [1.0, -2.0], h: [0.0], gates: {reset: [[[0.5], [0.1]], [[1.0]], [0.0]], update: [[[0.2], [0.7]], [[1.0]], [0.3]], candidate: [[[-0.4], [0.3]], [[2.0]], [0.6]]}}}
  - {name: keys in another order, args: {x: [0.5], h: [0.7], gates: {candidate: [[[1.0]], [[-2.0]], [0.2]], update: [[[0.4]], [[1.5]], [-0.3]], reset: [[[-1.0]], [[0.6]], [0.8]]}}}
generate: |
  def generate(rng, size):
      d, m = rng.randint(1, min(size, 3)), min(size, 3)

      def matrix(rows, columns):
          return [[rng.choice([-1.0, -0.5, 0.5, 1.0]) for _ in range(columns)] for _ in range(rows)]

      gates = {name: [matrix(d, m), matrix(m, m), matrix(1, m)[0]] for name in ("reset", "update", "candidate")}
      return {"x": matrix(1, d)[0], "h": matrix(1, m)[0], "gates": gates}
mistakes:
  - says: Your blend is the other way round. Here `z` weighs the old state, and `1 - z` the candidate.
    replace: ["z * old + (1 - z) * new", "(1 - z) * old + z * new"]
  - says: You applied the reset gate after the product with `U`. Multiply the state by it first.
    replace: ["affine(x, visible, *gates[\"candidate\"])", "[a + r * (full - a) for r, a, full in zip(reset, affine(x, [0.0] * len(h), *gates[\"candidate\"]), affine(x, h, *gates[\"candidate\"]))]"]
  - says: Your candidate sees the whole old state. Multiply the state by the reset gate.
    replace: ["r * old for", "old for"]
  - says: The reset gate has leaked into the final blend. It affects the candidate only.
    replace: ["zip(update, h, proposal)", "zip(update, visible, proposal)"]
