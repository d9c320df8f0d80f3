title: Multivariate Gaussian log-density
difficulty: hard
topic: Probability and statistics
minutes: 30-40
statement: |
  Fit a Gaussian to normal traffic, and the points of lowest density are your anomalies. The same calculation sits
  inside mixture models and Kalman filters. In $d$ dimensions, with mean $\mu$ and covariance $\Sigma$,

  $$\log p(x) = -\frac{1}{2} \left( d \log 2\pi + \log \det \Sigma + (x - \mu)^T \Sigma^{-1} (x - \mu) \right)$$

  The last term is the squared **Mahalanobis distance**, which counts a step as long if the data rarely vary in that
  direction.

  You need neither an inverse nor a determinant. Factor $\Sigma = L L^T$ with $L$ lower triangular (the Cholesky
  decomposition), and solve $L z = x - \mu$. The squared distance is then $z \cdot z$, and
  $\log \det \Sigma = 2 \sum_j \log L_{jj}$.

  Return a list with the natural logarithm of the density at each of the `points`. Work in logarithms throughout,
  since the density of a distant point underflows to zero.
constraints:
  - There is at least one point, and $d$ is between 1 and 5.
  - "`covariance` is symmetric and positive definite."
hints:
  - Factor once, before the loop over the points. With $s = \Sigma_{ij} - \sum_{k<j} L_{ik} L_{jk}$, the entry $L_{ij}$ is $\sqrt{s}$ on the diagonal and $s / L_{jj}$ below it.
  - Solve from the top row down, with $z_i = (x_i - \mu_i - \sum_{k<i} L_{ik} z_k) / L_{ii}$.
starter: |
  def gaussian_log_density(points: list[list[float]], mean: list[float], covariance: list[list[float]]) -> list[float]:
      """Return the log-density of each point under the Gaussian."""
      ...
solution: |
  import math

  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def forward(L, b):
      z = []
      for row, value in zip(L, b):
          z.append((value - dot(row, z)) / row[-1])
      return z

  def gaussian_log_density(points, mean, covariance):
      L = []  # each row stops at the diagonal
      for i, row in enumerate(covariance):
          left = forward(L, row)
          L.append([*left, math.sqrt(row[i] - dot(left, left))])
      log_det = 2 * sum(math.log(row[-1]) for row in L)
      constant = len(mean) * math.log(2 * math.pi) + log_det
      result = []
      for point in points:
          z = forward(L, [x - m for x, m in zip(point, mean)])
          result.append(-0.5 * (constant + dot(z, z)))
      return result
numpy_solution: |
  import numpy as np

  def gaussian_log_density(points, mean, covariance):
      D = np.array(points) - mean
      distances = np.sum(D * np.linalg.solve(covariance, D.T).T, axis=1)
      return -0.5 * (np.linalg.slogdet(2 * np.pi * np.array(covariance)).logabsdet + distances)
examples:
  - name: The standard normal
    args: {points: [[0.0], [2.0]], mean: [0.0], covariance: [[1.0]]}
    expected: [-0.9189385332046727, -2.9189385332046727]
    explanation: At the mean only $-\frac{1}{2} \log 2\pi$ is left. Two standard deviations away costs a further $2^2 / 2$.
  - name: With the correlation and against it
    args: {points: [[1.0, 1.0], [1.0, -1.0]], mean: [0.0, 0.0], covariance: [[1.0, 1.0], [1.0, 2.0]]}
    expected: [-2.3378770664093453, -4.337877066409345]
    explanation: $L$ has rows (1, 0) and (1, 1), so $\log \det \Sigma = 0$. The points give $z = (1, 0)$ and $z = (1, -2)$, at squared distances 1 and 5.
tests:
  - {name: a variance of four, args: {points: [[5.0]], mean: [3.0], covariance: [[4.0]]}}
  - {name: at the mean, args: {points: [[1.0, -2.0]], mean: [1.0, -2.0], covariance: [[3.0, 1.0], [1.0, 2.0]]}}
  - {name: independent features, args: {points: [[1.0, 2.0, 3.0]], mean: [0.5, 0.0, -1.0], covariance: [[0.25, 0.0, 0.0], [0.0, 9.0, 0.0], [0.0, 0.0, 2.0]]}}
  - {name: negative correlation, args: {points: [[1.0, 1.0], [1.0, -1.0], [0.0, 3.0]], mean: [0.2, 0.1], covariance: [[1.0, -0.9], [-0.9, 1.0]]}}
  - {name: a distant point, args: {points: [[300.0, -200.0]], mean: [0.0, 0.0], covariance: [[2.0, 0.5], [0.5, 1.0]]}}
  - {name: a density above one, args: {points: [[0.001]], mean: [0.0], covariance: [[0.0001]]}}
  - {name: three dimensions, args: {points: [[1.0, 0.0, 2.0], [-1.0, 3.0, 0.5]], mean: [0.0, 1.0, 1.0], covariance: [[4.0, -2.0, 1.0], [-2.0, 10.0, 3.0], [1.0, 3.0, 5.0]]}}
  - {name: four dimensions, args: {points: [[1.0, 2.0, -1.0, 0.0]], mean: [0.0, 0.5, 0.5, 2.0], covariance: [[5.0, 1.0, -2.0, 0.5], [1.0, 4.0, 1.5, 1.0], [-2.0, 1.5, 6.0, -1.0], [0.5, 1.0, -1.0, 3.0]]}}
  - {name: mixed scales, args: {points: [[1100.0, 0.02]], mean: [1000.0, 0.01], covariance: [[1e4, 0.5], [0.5, 1e-4]]}}
  - {name: a tiny determinant, args: {points: [[0.0001, 0.0, -0.0002]], mean: [0.0, 0.0, 0.0], covariance: [[2e-8, 1e-8, 0.0], [1e-8, 2e-8, 0.0], [0.0, 0.0, 1e-8]]}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size + 1, 4))
      L = [[rng.randint(-2, 2) for _ in range(i)] + [rng.randint(1, 3)] for i in range(d)]
      return {
          "points": [[float(rng.randint(-3, 3)) for _ in range(d)] for _ in range(1 + size // 3)],
          "mean": [float(rng.randint(-2, 2)) for _ in range(d)],
          "covariance": [[float(sum(a * b for a, b in zip(u, v))) for v in L] for u in L],
      }
mistakes:
  - says: The sum of the logarithms of the diagonal of `L` is only **half** of the log-determinant.
    replace: ["2 * sum(math.log", "sum(math.log"]
  - says: The constant `log(2π)` is counted once for each dimension. Multiply it by `d`.
    replace: ["len(mean) * ", ""]
  - says: You used only the variances on the diagonal. The covariances between features matter too.
    replace: ["forward(L, row)", "[0.0] * i"]
  - says: You used the Mahalanobis distance itself. The formula needs its square.
    replace: ["dot(z, z)", "math.hypot(*z)"]
  - says: The density of a distant point underflows to zero before you take its logarithm. Add up the three terms, with no `exp`.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["-0.5 * (constant + dot(z, z))", "np.log(np.exp(-0.5 * (constant + dot(z, z))))"]
