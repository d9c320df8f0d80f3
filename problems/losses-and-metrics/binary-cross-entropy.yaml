title: Binary cross-entropy from logits
difficulty: easy
topic: Losses and metrics
minutes: 10-15
statement: |
  A yes-or-no classifier puts out a **logit** $z$, which stands for the probability $p = 1 / (1 + e^{-z})$ that the
  label $y$ is 1. Cross-entropy charges it the negative logarithm of the probability that it gave to what happened:

  $$\ell = -y \log p - (1 - y) \log (1 - p)$$

  Going through $p$ is a trap. At $z = 40$, $p$ rounds to exactly 1 and $\log(1 - p)$ fails, just when a confident
  mistake most needs correcting. A little algebra gives the same number with no such step:

  $$\ell = \max(z, 0) - y z + \log\left(1 + e^{-|z|}\right)$$

  Return the **mean** of $\ell$ over the rows, using natural logarithms. Do not clip anything or add an epsilon: a wrong
  answer with a logit of 1000 costs 1000.
constraints:
  - "`logits` and `labels` have the same length, at least 1."
  - Each label is `0` or `1`, and a logit may be as large as $10^4$ in magnitude.
hints:
  - In the second formula the exponent is never positive, so `math.exp` cannot overflow.
  - "`math.log1p(t)` is $\\log(1 + t)$, and stays accurate when $t$ is tiny."
starter: |
  def binary_cross_entropy(logits: list[float], labels: list[int]) -> float:
      """Return the mean cross-entropy, accurate for logits of any size."""
      ...
solution: |
  import math

  def binary_cross_entropy(logits, labels):
      total = 0.0
      for z, y in zip(logits, labels):
          total += max(z, 0) - y * z + math.log1p(math.exp(-abs(z)))
      return total / len(logits)
numpy_solution: |
  import numpy as np

  def binary_cross_entropy(logits, labels):
      signs = 1 - 2 * np.asarray(labels)
      return np.logaddexp(0, signs * np.asarray(logits)).mean()
examples:
  - name: No opinion
    args: {logits: [0, 0], labels: [1, 0]}
    expected: 0.69314718056
    explanation: A logit of 0 is a probability of one half, so either label costs $\log 2$.
  - name: Sure of both, right about one
    args: {logits: [1000, 1000], labels: [1, 0]}
    expected: 500.0
    explanation: The first row costs next to nothing, and the second costs 1000.
tests:
  - {name: one row, args: {logits: [-1.5], labels: [1]}}
  - {name: very negative logits, args: {logits: [-10000, -800, -2], labels: [1, 0, 0]}}
  - {name: where the probability rounds to 1, args: {logits: [40, 0.5], labels: [0, 1]}}
  - {name: confident and right, args: {logits: [9, -8, 12], labels: [1, 0, 1]}}
  - {name: only negatives, args: {logits: [0.3, -0.7, 2.2], labels: [0, 0, 0]}}
generate: |
  def generate(rng, size):
      return {"logits": [rng.randint(-8, 8) / 2 for _ in range(size)], "labels": [rng.randint(0, 1) for _ in range(size)]}
mistakes:
  - says: You summed the losses of the rows. Take their mean.
    replace: [" / len(logits)", ""]
  - says: "`exp` overflows on a large logit. Use the form in which the exponent is `-abs(z)`."
    replace: ["max(z, 0) - y * z + math.log1p(math.exp(-abs(z)))", "math.log1p(math.exp(z)) - y * z"]
  - says: You scored each row against the opposite label. A large logit means that the label is probably 1.
    replace: ["y * z", "(1 - y) * z"]
  - says: Your loss is in bits. Use the natural logarithm.
    replace: ["total / len(logits)", "total / len(logits) / math.log(2)"]
