title: Cross-entropy with label smoothing
difficulty: medium
topic: Losses and metrics
minutes: 15-20
statement: |
  Plain cross-entropy is never satisfied: the right logit can always be pushed further above the rest, and the model
  grows overconfident. **Label smoothing** takes a share $\varepsilon$ of the target away from the right class and spreads
  it evenly over all $K$ classes, **the right one included**.

  So the target is $q_k = \varepsilon / K$ for a wrong class, and $q_k = 1 - \varepsilon + \varepsilon / K$ for the right
  one. A row of logits $z$ costs

  $$\ell = -\sum_k q_k \log p_k, \qquad \log p_k = z_k - \log \sum_j e^{z_j}$$

  `labels[i]` is the index of the right class for row `i`, or `-1` if the row is padding. Padding is ignored altogether.

  Return the mean of $\ell$ over the rows that are **not** padding, or `0.0` if there are none. Use natural logarithms,
  and do not clip the probabilities.
constraints:
  - There is at least one row, and every row has the same number of logits, at least 2.
  - "`smoothing` is $\\varepsilon$, from 0 to 1. It is 0 when it is left out."
  - Logits may be as large as $10^4$ in magnitude.
hints:
  - Subtract a row's largest logit from the whole row. The probabilities stay the same, and `exp` cannot overflow.
  - Never form $p_k$ and then take its logarithm, as it may have underflowed to 0. Use the formula for $\log p_k$.
  - The cost is $1 - \varepsilon$ times the usual cross-entropy, plus $\varepsilon$ times the mean of $-\log p_k$.
starter: |
  def cross_entropy(logits: list[list[float]], labels: list[int], smoothing: float = 0.0) -> float:
      """Return the mean smoothed cross-entropy of the rows whose label is not -1."""
      ...
solution: |
  import math

  def cross_entropy(logits, labels, smoothing=0.0):
      losses = []
      for row, label in zip(logits, labels):
          if label == -1:
              continue
          top = max(row)
          log_total = top + math.log(sum(math.exp(z - top) for z in row))
          surprises = [log_total - z for z in row]
          spread = sum(surprises) / len(row)
          losses.append((1 - smoothing) * surprises[label] + smoothing * spread)
      return sum(losses) / len(losses) if losses else 0.0
numpy_solution: |
  import numpy as np

  def cross_entropy(logits, labels, smoothing=0.0):
      labels = np.asarray(labels)
      z = np.asarray(logits, dtype=float)[labels >= 0]
      classes = z.shape[1]
      targets = np.eye(classes)[labels[labels >= 0]] * (1 - smoothing) + smoothing / classes
      log_p = z - np.logaddexp.reduce(z, axis=1, keepdims=True)
      return -(targets * log_p).sum() / max(len(z), 1)
examples:
  - name: One real row and one of padding
    args: {logits: [[2, 2, 2, 2], [9, 0, 0, 0]], labels: [1, -1]}
    expected: 1.38629436112
    explanation: The first row gives each class a quarter, and costs $\log 4$. The second is not counted.
  - name: Overconfidence has a price
    args: {logits: [[1000, 0]], labels: [0], smoothing: 0.1}
    expected: 50.0
    explanation: The targets are 0.95 and 0.05, and the log-probabilities are 0 and -1000. The cost is $0.05 \cdot 1000$.
tests:
  - {name: only padding, args: {logits: [[1, 2], [3, 0]], labels: [-1, -1], smoothing: 0.2}, expected: 0.0}
  - {name: rows on different scales, args: {logits: [[10000, 9999, 9990], [-5000, -5001, -4998]], labels: [1, 2], smoothing: 0.1}}
  - {name: confidently wrong, args: {logits: [[-900, 900, 0]], labels: [0]}, expected: 1800.0}
  - {name: full smoothing, args: {logits: [[1, 2, 4], [0, -1, 3]], labels: [0, 2], smoothing: 1}}
  - {name: padding first, args: {logits: [[5, 1], [0.5, 1.5], [2, 2], [3, -1]], labels: [-1, 1, -1, 0], smoothing: 0.25}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, 2 + size // 3)
      return {
          "logits": [[rng.randint(-3, 3) for _ in range(classes)] for _ in range(size)],
          "labels": [rng.randrange(classes)] + [rng.randrange(-1, classes) for _ in range(size - 1)],
          **rng.choice([{}, {"smoothing": 0.1}, {"smoothing": 0.2}, {"smoothing": 0.5}]),
      }
mistakes:
  - says: You spread the smoothing over the wrong classes only. Here all `K` classes get `smoothing / K`, the right one too.
    replace: ["sum(surprises) / len(row)", "(sum(surprises) - surprises[label]) / (len(row) - 1)"]
  - says: Padding rows are counted in your mean. Divide by the number of real rows.
    replace: ["/ len(losses)", "/ len(logits)"]
  - says: A label of `-1` marks padding, but Python reads it as the last class. Skip those rows.
    replace: ["if label == -1:", "if False:"]
  - says: "`exp` overflows on large logits. Subtract the row's maximum first, and add it back outside the logarithm."
    replace: ["top = max(row)", "top = 0"]
