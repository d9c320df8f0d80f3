title: Layer normalisation
difficulty: easy
topic: Neural networks
minutes: 10-15
statement: |
  As a signal passes through many layers, its scale drifts, and training becomes unstable. Layer normalisation resets the
  scale of **each example on its own**, so it works the same for any batch size, in training and afterwards.

  For a row $x$ with $d$ features, take the mean and the population variance of that row:

  $$\mu = \frac{1}{d} \sum_j x_j, \qquad \sigma^2 = \frac{1}{d} \sum_j (x_j - \mu)^2$$

  Then standardise it, and let a learned gain and shift for each feature choose a new scale:

  $$y_j = \gamma_j \, \frac{x_j - \mu}{\sqrt{\sigma^2 + \epsilon}} + \beta_j$$

  Note that $\epsilon$ is **inside** the square root. Return the rows $y$, in the shape of `X`.
constraints:
  - "`X` has at least one row. Each row is as long as `gamma` and `beta`, and has at least one feature."
  - "`eps` is positive. A row's mean may be a hundred million times its spread."
hints:
  - No row needs to know anything about another.
  - Subtract the mean before you square. The short cut $E[x^2] - \mu^2$ loses all its digits when the mean is large.
starter: |
  def layer_norm(X: list[list[float]], gamma: list[float], beta: list[float], eps: float = 1e-5) -> list[list[float]]:
      """Return each row standardised over its own features, then scaled and shifted."""
      ...
solution: |
  import math

  def layer_norm(X, gamma, beta, eps=1e-5):
      result = []
      for row in X:
          mean = sum(row) / len(row)
          variance = sum((x - mean) ** 2 for x in row) / len(row)
          spread = math.sqrt(variance + eps)
          result.append([g * (x - mean) / spread + b for x, g, b in zip(row, gamma, beta)])
      return result
numpy_solution: |
  import numpy as np

  def layer_norm(X, gamma, beta, eps=1e-5):
      X = np.asarray(X, dtype=float)
      return (X - X.mean(axis=-1, keepdims=True)) / np.sqrt(X.var(axis=-1, keepdims=True) + eps) * gamma + beta
examples:
  - name: Two rows, two scales
    args: {X: [[1.0, 3.0], [500.0, 100.0]], gamma: [1.0, 1.0], beta: [0.0, 0.0]}
    expected: [[-0.999995, 0.999995], [1.0, -1.0]]
    explanation: Each entry is one standard deviation from its row's mean. Epsilon shows only in the first row, whose variance is 1.
  - name: Gain, shift and a large epsilon
    args: {X: [[0.0, 8.0]], gamma: [5.0, 10.0], beta: [1.0, 2.0], eps: 9.0}
    expected: [[-3.0, 10.0]]
    explanation: The mean is 4 and the variance 16, so the divisor is 5. The standardised row is (-0.8, 0.8).
tests:
  - {name: a constant row, args: {X: [[7.0, 7.0, 7.0]], gamma: [1.0, 2.0, 3.0], beta: [0.5, -1.0, 0.0]}, expected: [[0.5, -1.0, 0.0]]}
  - {name: one feature, args: {X: [[3.0], [-9.0]], gamma: [2.0], beta: [4.0]}, expected: [[4.0], [4.0]]}
  - {name: variance below epsilon, args: {X: [[0.001, 0.002, -0.003]], gamma: [1.0, 1.0, 1.0], beta: [0.0, 0.0, 0.0]}}
  - {name: a huge mean, args: {X: [[100000001.0, 100000002.0, 100000004.0, 100000005.0]], gamma: [1.0, 1.0, 1.0, 1.0], beta: [0.0, 0.0, 0.0, 0.0]}}
  - {name: a square batch, args: {X: [[1.0, 2.0, 6.0], [0.0, -4.0, 1.0], [3.0, 3.0, 9.0]], gamma: [0.0, -1.0, 2.0], beta: [1.0, 2.0, 3.0]}}
generate: |
  def generate(rng, size):
      d = min(size + 1, 5)
      return {
          "X": [[float(v) for v in rng.sample(range(-5, 8), d)] for _ in range(rng.randint(1, min(size, 4)))],
          "gamma": [rng.choice([-1.0, 0.5, 1.0, 2.0]) for _ in range(d)],
          "beta": [float(rng.randint(-2, 2)) for _ in range(d)],
          **rng.choice([{}, {"eps": 0.5}]),
      }
mistakes:
  - says: You used the sample variance. Divide by the number of features, not by one fewer.
    replace: ["for x in row) / len(row)", "for x in row) / max(1, len(row) - 1)"]
  - says: Your `eps` is outside the square root. Add it to the variance.
    replace: ["math.sqrt(variance + eps)", "math.sqrt(variance) + eps"]
  - says: You added `beta` before multiplying by `gamma`. Scale first, then shift.
    replace: ["g * (x - mean) / spread + b", "g * ((x - mean) / spread + b)"]
  - says: The mean of the squares minus the squared mean cancels badly when the mean is large. Centre the row, then square.
    replace: ["sum((x - mean) ** 2 for x in row) / len(row)", "sum(x * x for x in row) / len(row) - mean * mean"]
