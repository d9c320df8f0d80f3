title: A softmax that cannot overflow
difficulty: easy
topic: Neural networks
minutes: 5-10
statement: |
  A classifier's last layer gives one score, or **logit**, for each class. Softmax turns a row of logits $z$ into
  probabilities, keeping their order:

  $$p_i = \frac{e^{z_i}}{\sum_j e^{z_j}}$$

  Written like that, it fails on real networks. $e^{710}$ is too large for a float, and $e^{-746}$ is 0, so a row of very
  negative logits divides 0 by 0. The way out is that adding the same number to every logit of a row changes nothing.

  `logits` has one row for each example. Return the probabilities in the same shape, with each **row** summing to 1. A
  logit of minus infinity marks a class that is ruled out, and gets a probability of 0.
constraints:
  - There is at least one row. All rows have the same length, and each has at least one finite logit.
  - Logits may be as large as a million, of either sign.
hints:
  - Shift a row so that its largest logit is 0. Then no exponential exceeds 1, and their sum is at least 1.
  - Each row needs its own shift. One row may be far below another.
starter: |
  def softmax(logits: list[list[float]]) -> list[list[float]]:
      """Return each row of logits as probabilities."""
      ...
solution: |
  import math

  def softmax(logits):
      probabilities = []
      for row in logits:
          top = max(row)
          weights = [math.exp(z - top) for z in row]
          total = sum(weights)
          probabilities.append([w / total for w in weights])
      return probabilities
numpy_solution: |
  import numpy as np

  def softmax(logits):
      z = np.asarray(logits, dtype=float)
      return np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
examples:
  - name: Only the differences count
    args: {logits: [[0.0, 1.0], [5.0, 6.0]]}
    expected: [[0.26894142, 0.73105858], [0.26894142, 0.73105858]]
    explanation: In both rows the second class is $e$ times as likely as the first, which gives $1 / (1 + e)$ and $e / (1 + e)$.
  - name: Too large to exponentiate
    args: {logits: [[1000.0, 1000.0, 0.0]]}
    expected: [[0.5, 0.5, 0.0]]
    explanation: Shifted down by 1000, the weights are 1, 1 and $e^{-1000}$, which is as good as 0.
tests:
  - {name: one class, args: {logits: [[-3.0], [8.0]]}, expected: [[1.0], [1.0]]}
  - {name: all equal, args: {logits: [[2.0, 2.0, 2.0, 2.0]]}, expected: [[0.25, 0.25, 0.25, 0.25]]}
  - {name: all very negative, args: {logits: [[-2000.0, -2001.0, -2003.0]]}}
  - {name: rows far apart, args: {logits: [[1000000.0, 999999.0], [-1000000.0, -999998.0], [0.5, 0.0]]}}
  - {name: a class ruled out, args: {logits: [[1.0, -.inf, 2.0], [-.inf, -.inf, -7.0]]}}
  - {name: a small probability, args: {logits: [[0.0, -12.0, 3.0]]}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, min(size + 1, 5))
      offsets = [rng.choice([0, 0, 0, 900, -900]) for _ in range(min(size, 4))]
      return {"logits": [[offset + rng.randint(-6, 6) / 2 for _ in range(classes)] for offset in offsets]}
mistakes:
  - says: You exponentiate the raw logits, which overflows. Subtract the row's largest logit first.
    replace: ["z - top", "z"]
  - says: You shifted every row by the largest logit of the whole batch, so a low row underflows to zero. Use each row's own maximum.
    replace: ["max(row)", "max(map(max, logits))"]
  - says: Your columns sum to 1. Normalise along each row.
    code: |
      import math

      def softmax(logits):
          columns = [[math.exp(z - max(column)) for z in column] for column in zip(*logits)]
          return [list(row) for row in zip(*([w / sum(column) for w in column] for column in columns))]
