title: Focal loss
difficulty: medium
topic: Losses and metrics
minutes: 20-25
statement: |
  An object detector sees thousands of patches of empty background for each object. Each costs very little, but together
  they drown out the few hard cases. The focal loss turns down the rows that the model already gets right.

  A logit $z$ gives the label 1 a probability of $\sigma(z) = 1 / (1 + e^{-z})$. Let $p$ be the probability of the
  row's **true** label, and $a$ the weight of that label:

  - For a label of 1, $p = \sigma(z)$ and $a = \alpha$.
  - For a label of 0, $p = \sigma(-z)$ and $a = 1 - \alpha$.

  The row costs

  $$\ell = -a \, (1 - p)^\gamma \log p$$

  With $\gamma = 0$ the middle factor is 1, whatever $p$ is, and this is weighted cross-entropy.

  Return the pair `(loss, gradient)`: the **mean** of $\ell$, and a list with the derivative of that mean with respect to
  each logit. The factor $(1 - p)^\gamma$ depends on the logit too. Use natural logarithms, with no clipping or epsilon.
constraints:
  - "`logits` and `labels` have the same length, at least 1. Each label is `0` or `1`."
  - "`alpha` is between 0 and 1, and `gamma` is between 0 and 5. Left out, they are 0.25 and 2."
  - Logits may be as large as 1000 in magnitude.
hints:
  - Let $u = z$ for a label of 1, and $u = -z$ for a label of 0. Then $p = \sigma(u)$ and $1 - p = \sigma(-u)$.
  - Work from $\log \sigma(u) = \min(u, 0) - \log(1 + e^{-|u|})$, which never overflows.
  - Since $dp/du = p (1 - p)$, the product rule gives $d\ell/du = a (1 - p)^\gamma (\gamma p \log p - (1 - p))$.
starter: |
  def focal_loss(
      logits: list[float], labels: list[int], alpha: float = 0.25, gamma: float = 2.0
  ) -> tuple[float, list[float]]:
      """Return the mean focal loss, and its gradient with respect to the logits."""
      ...
solution: |
  import math

  def focal_loss(logits, labels, alpha=0.25, gamma=2.0):
      total, slopes = 0.0, []
      for z, label in zip(logits, labels):
          sign, weight = (1, alpha) if label else (-1, 1 - alpha)
          log_p = min(sign * z, 0) - math.log1p(math.exp(-abs(z)))
          p, miss = math.exp(log_p), -math.expm1(log_p)
          focus = weight * miss**gamma
          total -= focus * log_p
          slopes.append(sign * focus * (gamma * p * log_p - miss))
      return total / len(logits), [slope / len(logits) for slope in slopes]
numpy_solution: |
  import numpy as np

  def focal_loss(logits, labels, alpha=0.25, gamma=2.0):
      signs = 2 * np.asarray(labels) - 1
      u = signs * np.asarray(logits, dtype=float)
      entropy, opposite = np.logaddexp(0, -u), np.logaddexp(0, u)
      scale = np.where(signs > 0, alpha, 1 - alpha) * np.exp(-gamma * opposite) / u.size
      return scale @ entropy, -signs * scale * (gamma * np.exp(-entropy) * entropy + np.exp(-opposite))
examples:
  - name: An undecided positive
    args: {logits: [0], labels: [1], alpha: 0.5, gamma: 1}
    expected: [0.17328679514, [-0.21164339757]]
    explanation: With $p = 0.5$ the loss is $0.5 \cdot 0.5 \cdot \log 2$, and the slope is $0.25 \cdot (0.5 \log 0.5 - 0.5)$.
  - name: Easy background and a bad false alarm
    args: {logits: [-100, 100], labels: [0, 0]}
    expected: [37.5, [0.0, 0.375]]
    explanation: The first row costs nothing. The second has $p$ near 0, so it costs $0.75 \cdot 100$ with a slope of 0.75. The mean halves both.
tests:
  - {name: no focusing, args: {logits: [1, -2, 0.5], labels: [1, 1, 0], alpha: 0.5, gamma: 0}}
  - {name: extreme logits, args: {logits: [1000, -1000, 1000, -1000], labels: [1, 1, 0, 0]}}
  - {name: fractional gamma on a certain row, args: {logits: [800, -1], labels: [1, 1], gamma: 0.5}}
  - {name: negatives carry no weight, args: {logits: [2, 2], labels: [0, 1], alpha: 1}}
  - {name: mostly background, args: {logits: [-3, -4, -2.5, -5, -0.5], labels: [0, 0, 0, 0, 1], gamma: 5}}
generate: |
  def generate(rng, size):
      return {
          "logits": [rng.randint(-6, 6) / 2 for _ in range(size)],
          "labels": [rng.randint(0, 1) for _ in range(size)],
          **rng.choice([{}, {"gamma": 1.0}, {"alpha": 0.75, "gamma": 3.0}, {"alpha": 0.4, "gamma": 0.0}]),
      }
mistakes:
  - says: Your gradient treats `(1 - p) ** gamma` as a constant. It depends on the logit, so the product rule adds a term.
    replace: ["(gamma * p * log_p - miss)", "(-miss)"]
  - says: You weighted every row by `alpha`. Rows with the label 0 get `1 - alpha`.
    replace: ["(-1, 1 - alpha)", "(-1, alpha)"]
  - says: For the label 0, raising the logit raises the loss. Your gradient has the wrong sign on those rows.
    replace: ["sign * focus", "focus"]
  - says: The loss is a mean, so its gradient is divided by the number of rows as well.
    replace: ["slope / len(logits)", "slope"]
  - says: When `p` rounds to 1 and `gamma` is below 1, your `(1 - p) ** (gamma - 1)` divides by zero. Combine it with the factor `1 - p` from the slope of the sigmoid.
    replace: ["sign * focus * (gamma * p * log_p - miss)", "sign * (weight * gamma * miss ** (gamma - 1) * miss * p * log_p - focus * miss)"]
  - says: When `p` rounds to 1 and `gamma` is below 1, your `(1 - p) ** (gamma - 1)` is infinite, and the gradient is NaN. Combine it with the factor `1 - p` from the slope of the sigmoid.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["sign * focus * (gamma * p * log_p - miss)", "sign * (weight * gamma * np.power(miss, gamma - 1.0) * miss * p * log_p - focus * miss)"]
  - says: On a confident mistake `p` rounds to 0, and its logarithm is infinite. Find `log p` straight from the logit.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["min(sign * z, 0) - math.log1p(math.exp(-abs(z)))", "np.log(1 / (1 + np.exp(-sign * z)))"]
