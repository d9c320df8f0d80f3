title: Covariance matrix
difficulty: medium
topic: Probability and statistics
minutes: 10-15
statement: |
  Variance says how much one feature moves. Covariance says whether two move together: it is positive if they tend to
  be above their means at the same time, and negative if one is up when the other is down. The table of all pairs is
  the starting point of PCA and of every Gaussian model.

  Each **row** of `X` is one of $n$ samples, and each **column** is one of $d$ features, with mean $\mu_j$. Then

  $$C_{jk} = \frac{1}{n - \mathrm{ddof}} \sum_{i=1}^{n} (X_{ij} - \mu_j)(X_{ik} - \mu_k)$$

  `ddof` is 1 when it is left out, which makes up for having estimated the means from the same data. With `ddof=0` you
  get the population covariance.

  Return the $d \times d$ matrix, as a list of rows even when $d = 1$. Raise `ValueError` if $n - \mathrm{ddof}$ is not
  positive.
constraints:
  - "`X` has at least one row and one column, and `ddof` is 0 or 1."
  - A feature may be as large as $10^9$ while varying by only a few units.
hints:
  - "`zip(*X)` gives the features. Subtract its mean from each, and every entry is a dot product of two of them."
  - Centre first. The shortcut $E[xy] - E[x]E[y]$ loses every digit when the means are large.
starter: |
  def covariance_matrix(X: list[list[float]], ddof: int = 1) -> list[list[float]]:
      """Return the covariance of every pair of columns of X."""
      ...
solution: |
  def covariance_matrix(X, ddof=1):
      divisor = len(X) - ddof
      if divisor <= 0:
          raise ValueError("too few rows")
      centred = []
      for feature in zip(*X):
          mean = sum(feature) / len(X)
          centred.append([x - mean for x in feature])
      return [[sum(a * b for a, b in zip(u, v)) / divisor for v in centred] for u in centred]
numpy_solution: |
  import numpy as np

  def covariance_matrix(X, ddof=1):
      if len(X) <= ddof:
          raise ValueError("too few rows")
      Z = np.array(X) - np.mean(X, axis=0)
      return Z.T @ Z / (len(Z) - ddof)
examples:
  - name: One rises as the other falls
    args: {X: [[1, 8], [2, 4], [3, 0]]}
    expected: [[1.0, -4.0], [-4.0, 16.0]]
    explanation: The centred features are (-1, 0, 1) and (4, 0, -4). Their dot products are 2, -8 and 32, each divided by 2.
  - name: Population variance of one feature
    args: {X: [[1], [5]], ddof: 0}
    expected: [[4.0]]
    explanation: Both values are 2 away from the mean, and the sum of squares is divided by $n = 2$.
  - name: Far from zero
    args: {X: [[1000000001.0], [1000000002.0], [1000000003.0]]}
    expected: [[1.0]]
    explanation: Centred, the values are -1, 0 and 1. Squaring them before centring would round those differences away.
tests:
  - {name: one row, args: {X: [[1, 2]]}, raises: ValueError}
  - {name: one row as a population, args: {X: [[1, 2]], ddof: 0}, expected: [[0.0, 0.0], [0.0, 0.0]]}
  - {name: two rows, args: {X: [[0, 3], [1, 7]]}}
  - {name: more features than rows, args: {X: [[1, 4, -2, 0.5], [3, 1, 2, 1.5]]}}
  - {name: square, args: {X: [[1, 2, 0], [4, -1, 3], [2, 6, 7]]}}
  - {name: a constant feature, args: {X: [[5, 1], [5, 2], [5, 6]]}}
  - {name: uncorrelated, args: {X: [[1, 1], [1, -1], [-1, 1], [-1, -1]], ddof: 0}}
  - {name: identical features, args: {X: [[0.5, 0.5], [1.5, 1.5], [4, 4]], ddof: 1}}
  - {name: large means, args: {X: [[1000000001.0, 3.0], [1000000003.0, 1.0], [1000000008.0, 8.0]]}}
  - {name: different scales, args: {X: [[1200, 0.01], [3400, 0.05], [800, 0.02], [2100, 0.07], [1500, 0.03]], ddof: 0}}
generate: |
  def generate(rng, size):
      width = rng.randint(1, min(size + 1, 4))
      X = [[rng.randint(-5, 8) for _ in range(width)] for _ in range(size + 1)]
      return {"X": X, **rng.choice([{}, {"ddof": 0}, {"ddof": 1}])}
mistakes:
  - says: You always divide by `n`. The divisor is `n - ddof`.
    replace: ["/ divisor", "/ len(X)"]
  - says: The features are not centred. Subtract each one's mean before you multiply.
    replace: ["x - mean", "x"]
  - says: You treated each row as a feature, as `np.cov` does by default. Here the features are the columns.
    replace: ["zip(*X):\n        mean = sum(feature) / len(X)", "X:\n        mean = sum(feature) / len(feature)"]
  - says: "`ddof` has got into your means. A mean always divides by `n`."
    replace: ["sum(feature) / len(X)", "sum(feature) / divisor"]
