title: Line of best fit
difficulty: easy
topic: Supervised learning
minutes: 5-10
statement: |
  The simplest model that learns anything is a straight line, $\hat{y} = a x + b$. Choose the slope $a$ and the intercept
  $b$ that make the sum of the squared errors as small as possible, and calculus gives the answer in one step. With
  $\bar{x}$ and $\bar{y}$ the means,

  $$a = \frac{\sum_i (x_i - \bar{x})(y_i - \bar{y})}{\sum_i (x_i - \bar{x})^2}, \qquad b = \bar{y} - a \bar{x}$$

  The second formula says that the line passes through the centre of the data.

  Return the pair `(slope, intercept)`. If all the $x$ values are equal, no slope is better than any other: raise
  `ValueError`.
constraints:
  - "`x` and `y` have the same length, at least 1."
  - The $x$ values may be as large as $10^9$ while differing by only a few units, as timestamps do.
hints:
  - Find both means first, and subtract them before you multiply anything.
  - Check the denominator before you divide. NumPy would give `nan` instead of raising an error.
starter: |
  def fit_line(x: list[float], y: list[float]) -> tuple[float, float]:
      """Return the slope and the intercept of the least-squares line."""
      ...
solution: |
  def fit_line(x, y):
      if min(x) == max(x):
          raise ValueError("x does not vary")
      x_mean, y_mean = sum(x) / len(x), sum(y) / len(y)
      together = sum((a - x_mean) * (b - y_mean) for a, b in zip(x, y))
      spread = sum((a - x_mean) ** 2 for a in x)
      slope = together / spread
      return slope, y_mean - slope * x_mean
numpy_solution: |
  import numpy as np

  def fit_line(x, y):
      (variance, covariance), _ = np.cov(x, y, bias=True)
      if variance == 0:
          raise ValueError("x does not vary")
      slope = covariance / variance
      return slope, np.mean(y) - slope * np.mean(x)
examples:
  - name: Points on a line
    args: {x: [0, 1, 2], y: [1, 3, 5]}
    expected: [2.0, 1.0]
    explanation: The line $2x + 1$ passes through all three points.
  - name: Points off any line
    args: {x: [1, 2, 3], y: [2, 1, 3]}
    expected: [0.5, 1.0]
    explanation: Both means are 2. The products add up to 1 and the squares to 2, so the slope is 0.5 and the intercept is $2 - 0.5 \cdot 2$.
  - name: Timestamps
    args: {x: [999999997.0, 999999998.0, 999999999.0], y: [5, 7, 9]}
    expected: [2.0, -1999999989.0]
    explanation: Centred, the $x$ values are -1, 0 and 1, and the slope is 4 / 2. Squaring them before centring would round those differences away.
tests:
  - {name: flat, args: {x: [4, -1, 3], y: [7, 7, 7]}, expected: [0.0, 7.0]}
  - {name: vertical, args: {x: [2, 2, 2], y: [1, 5, 3]}, raises: ValueError}
  - {name: one point, args: {x: [1], y: [1]}, raises: ValueError}
  - {name: repeated x, args: {x: [0, 0, 4, 4], y: [5, 3, 1, -1]}, expected: [-1.0, 4.0]}
  - {name: timestamps, args: {x: [999999990.0, 999999992.0, 999999997.0], y: [3, 4, 8]}}
generate: |
  def generate(rng, size):
      x = rng.sample(range(-4, 9), 2) + [rng.randint(-4, 8) for _ in range(size)]
      slope = rng.randint(-2, 3)
      return {"x": x, "y": [slope * value + rng.randint(-2, 5) for value in x]}
mistakes:
  - says: You returned the intercept first. The order is `(slope, intercept)`.
    replace: ["return slope, y_mean - slope * x_mean", "return y_mean - slope * x_mean, slope"]
  - says: Your intercept is the mean of `y`, which is the line's height at the mean of `x`. Subtract `slope * mean(x)`.
    replace: ["y_mean - slope * x_mean", "y_mean"]
  - says: The denominator is the sum of the squared distances of `x` **from its mean**, and you squared `x` itself.
    replace: ["(a - x_mean) ** 2", "a ** 2"]
