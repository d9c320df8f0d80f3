title: RMS normalisation
difficulty: easy
topic: Language models
minutes: 5-10
statement: |
  Each layer of a transformer adds to a token's vector, which would grow without limit if nothing rescaled it. Layer
  normalisation centres the vector and then scales it. Most recent language models keep only the scaling, which is cheaper
  and works as well. For a vector $x$ of $d$ features,

  $$y_j = g_j \cdot \frac{x_j}{\sqrt{\frac{1}{d} \sum_k x_k^2 + \varepsilon}}$$

  where $g$ is a learnt `gain`. No mean is subtracted and no bias is added, and $\varepsilon$ sits **inside** the root.

  Each row of `X` is one token. Normalise every row on its own, and return a matrix of the same shape.
constraints:
  - "`X` has at least one row, and every row is as long as `gain`, which is not empty."
  - "`eps` is positive, and is `1e-6` when it is left out."
hints:
  - The divisor is one number for each row. Work it out before you touch the entries.
  - In NumPy, take the mean with `axis=1, keepdims=True`, so that it broadcasts along each row.
starter: |
  def rms_norm(X: list[list[float]], gain: list[float], eps: float = 1e-6) -> list[list[float]]:
      """Return each row divided by its root mean square, times the gain."""
      ...
solution: |
  import math

  def rms_norm(X, gain, eps=1e-6):
      normalised = []
      for row in X:
          mean_square = sum(x * x for x in row) / len(row)
          root = math.sqrt(mean_square + eps)
          normalised.append([g * x / root for g, x in zip(gain, row)])
      return normalised
numpy_solution: |
  import numpy as np

  def rms_norm(X, gain, eps=1e-6):
      X = np.asarray(X, dtype=float)
      return X * (np.square(X).mean(axis=1, keepdims=True) + eps) ** -0.5 * gain
examples:
  - name: Rows of different sizes
    args: {X: [[1.0, 7.0], [-10.0, 70.0]], gain: [1.0, 2.0]}
    expected: [[0.2, 2.8], [-0.2, 2.8]]
    explanation: The mean squares are 25 and 2500, so the rows are divided by 5 and by 50. The gain doubles the second column.
  - name: Where epsilon sits
    args: {X: [[1.0, 1.0, 1.0]], gain: [1.0, 1.0, 4.0], eps: 3.0}
    expected: [[0.5, 0.5, 2.0]]
    explanation: The divisor is $\sqrt{1 + 3}$. A constant row does not become zero, since nothing is centred.
tests:
  - {name: a row of zeros, args: {X: [[0.0, 0.0], [3.0, -4.0]], gain: [1.5, 0.5]}}
  - {name: one feature, args: {X: [[-9.0], [2.0]], gain: [3.0]}}
  - {name: as small as epsilon, args: {X: [[0.001, -0.002, 0.0005]], gain: [1.0, 1.0, 1.0]}}
  - {name: large values, args: {X: [[1e12, -3e12]], gain: [1.0, -1.0]}}
  - {name: a gain of zero, args: {X: [[5.0, 1.0, 2.0]], gain: [0.0, 1.0, 2.0], eps: 0.01}}
generate: |
  def generate(rng, size):
      gain = [rng.choice([-1.0, 0.5, 1.0, 2.0]) for _ in range(rng.randint(2, 2 + size // 3))]
      X = [[float(rng.randint(-5, 5)) for _ in gain] for _ in range(1 + size // 3)]
      return {"X": X, "gain": gain, **rng.choice([{}, {"eps": 0.5}, {"eps": 0.01}])}
mistakes:
  - says: You subtracted the mean, which is layer normalisation. RMS normalisation only scales.
    replace: ["for row in X:", "for row in X:\n        row = [x - sum(row) / len(row) for x in row]"]
  - says: You added `eps` after the square root. It goes inside.
    replace: ["mean_square + eps)", "mean_square) + eps"]
  - says: You divided by the row's length as a vector. Take the mean of the squares, not their sum.
    replace: [" / len(row)", ""]
