title: A recurrent network on a padded batch
difficulty: medium
topic: Neural networks
minutes: 15-25
statement: |
  A recurrent network reads a sequence one step at a time, and folds what it has seen into a **hidden state** $h$. The same
  weights serve every step, so any length will do. The state starts at zero, and each input $x_t$ updates it:

  $$h_t = \tanh(x_t W + h_{t-1} U + b)$$

  The vectors are rows, so `W[i][j]` is the weight from input $i$ to unit $j$, and `U[i][j]` from unit $i$ to unit $j$.

  Sequences of different lengths are padded to make a batch. `batch[n][t]` is the input vector of sequence $n$ at step $t$,
  and only its first `lengths[n]` steps are real. The rest may hold anything, and must not touch the state.

  With `reverse` set, read each sequence's **real** steps from last to first, as one half of a bidirectional network does.

  Return the final state of each sequence, one in each row. A sequence of length 0 ends in the zero state.
constraints:
  - "`batch` is $N \\times T \\times d$, `W` is $d \\times m$, `U` is $m \\times m$ and `b` has length $m$. Each size is at least 1."
  - Each length is from 0 to $T$.
hints:
  - Cut a sequence to its length first, and only then reverse it.
  - Every unit of the new state needs the whole of the old one, so build a new list at each step.
  - To do the whole batch at once, compute a step for every row, and keep the old state in the rows where that step is padding.
starter: |
  Matrix = list[list[float]]

  def rnn_final_states(
      batch: list[Matrix], lengths: list[int], W: Matrix, U: Matrix, b: list[float], reverse: bool = False
  ) -> Matrix:
      """Return each sequence's hidden state once all its real steps are read."""
      ...
solution: |
  import math

  def times(vector, matrix):
      return [sum(v * w for v, w in zip(vector, column)) for column in zip(*matrix)]

  def rnn_final_states(batch, lengths, W, U, b, reverse=False):
      finals = []
      for sequence, length in zip(batch, lengths):
          steps = sequence[:length]
          if reverse:
              steps = steps[::-1]
          h = [0.0] * len(b)
          for x in steps:
              h = [math.tanh(new + old + bias) for new, old, bias in zip(times(x, W), times(h, U), b)]
          finals.append(h)
      return finals
numpy_solution: |
  import numpy as np

  def rnn_final_states(batch, lengths, W, U, b, reverse=False):
      drive = np.asarray(batch) @ W + b
      times = np.arange(drive.shape[1])
      H = np.zeros_like(drive[:, 0])
      for t in times[::-1] if reverse else times:
          H = np.where(t < np.asarray(lengths)[:, None], np.tanh(drive[:, t] + H @ U), H)
      return H
examples:
  - name: Padding is skipped
    args: {batch: [[[1.0], [0.0]], [[1.0], [0.0]]], lengths: [1, 2], W: [[1.0]], U: [[1.0]], b: [0.0]}
    expected: [[0.76159416], [0.64201499]]
    explanation: Both reach $\tanh 1 = 0.7616$. For the second sequence the 0 is a real input, and the state fades to $\tanh 0.7616$.
  - name: Backwards
    args: {batch: [[[1.0], [0.0], [9.0]]], lengths: [2], W: [[1.0]], U: [[1.0]], b: [0.0], reverse: true}
    expected: [[0.76159416]]
    explanation: The 9 is padding. Reading 0 leaves the state at 0, and reading 1 then gives $\tanh 1$.
  - name: Nothing but padding
    args: {batch: [[[9.0]]], lengths: [0], W: [[1.0]], U: [[1.0]], b: [0.5]}
    expected: [[0.0]]
    explanation: No step is real, so the state stays at zero.
tests:
  - {name: an empty sequence, args: {batch: [[[5.0]], [[5.0]]], lengths: [0, 1], W: [[0.1, -0.2]], U: [[1.0, 0.0], [0.0, 1.0]], b: [0.5, 0.5]}}
  - {name: empty and reversed, args: {batch: [[[5.0], [2.0]]], lengths: [0], W: [[1.0]], U: [[1.0]], b: [0.5], reverse: true}, expected: [[0.0]]}
  - {name: one unit feeds the other, args: {batch: [[[1.0], [0.0]]], lengths: [2], W: [[1.0, 0.0]], U: [[0.0, 2.0], [0.0, 0.0]], b: [0.0, 0.0]}}
  - {name: saturated, args: {batch: [[[900.0, 1.0], [-900.0, 2.0]]], lengths: [2], W: [[1.0], [0.5]], U: [[3.0]], b: [0.1]}, expected: [[-1.0]]}
  - {name: mixed lengths reversed, args: {batch: [[[1.0], [-0.5], [0.3]], [[0.2], [0.7], [0.0]], [[-1.0], [0.0], [0.0]]], lengths: [3, 2, 1], W: [[0.8, -0.4]], U: [[0.5, -0.7], [0.2, 0.3]], b: [0.1, -0.2], reverse: true}}
generate: |
  def generate(rng, size):
      N, T, d, m = rng.randint(1, min(size, 3)), min(size + 1, 4), rng.randint(1, min(size, 2)), rng.randint(1, min(size + 1, 3))

      def matrix(rows, columns):
          return [[rng.choice([-1.0, -0.5, 0.25, 0.5, 1.0]) for _ in range(columns)] for _ in range(rows)]

      return {
          "batch": [matrix(T, d) for _ in range(N)], "lengths": [rng.randint(1, T) for _ in range(N)],
          "W": matrix(d, m), "U": matrix(m, m), "b": matrix(1, m)[0], **rng.choice([{}, {"reverse": True}]),
      }
mistakes:
  - says: Your network reads the padding too. Stop each sequence at its own length.
    replace: ["sequence[:length]", "sequence"]
  - says: You reversed the padded sequence and then cut it, so you read padding and lose real steps. Cut first.
    replace: ["steps[::-1]", "sequence[::-1][:length]"]
  - says: You multiplied by the transpose of `U`. The state is a row, and `U[i][j]` leads from unit `i` to unit `j`.
    replace: ["times(h, U)", "times(h, list(zip(*U)))"]
  - says: One sequence's final state leaks into the next. Start each from zero.
    replace: ["h = [0.0] * len(b)", "h = finals[-1] if finals else [0.0] * len(b)"]
