title: Gaussian process regression
difficulty: hard
topic: Supervised learning
minutes: 35-50
statement: |
  A Gaussian process predicts a value and also says how unsure it is, which is how Bayesian optimisation decides what to
  try next. It assumes that the unknown function has a mean of zero, and that its values at nearby points move together:

  $$k(a, b) = \exp\left( -\frac{\|a - b\|^2}{2 \ell^2} \right)$$

  Here $\ell$ is `length_scale`. Each target is the function's value plus noise, whose **variance** is `noise`. Let $K$ be
  the matrix of $k$ between all pairs of the $n$ training rows, with `noise` added to its diagonal. For a query $q$, let
  $k_q$ be the vector of $k(q, x_i)$ over the training rows. Then

  $$\text{mean} = k_q^T K^{-1} y, \qquad \text{variance} = 1 - k_q^T K^{-1} k_q$$

  This is the variance of the function itself, so the noise is not added to it. The **log evidence** says how well the
  settings explain the training data, and is what you would maximise to choose them:

  $$-\frac{1}{2} y^T K^{-1} y - \frac{1}{2} \log \det K - \frac{n}{2} \log 2\pi$$

  Return the triple `(means, variances, log_evidence)`, where the first two have one entry for each query. Use natural
  logarithms, do not centre `y`, and add nothing else to the diagonal.
constraints:
  - "`X` has 1 to 10 rows, which may repeat, and there is at least one query."
  - "`length_scale` is positive, and `noise` is at least 0.001."
hints:
  - Factor $K = L L^T$ once, with $L$ lower triangular (the Cholesky decomposition). Then $\log \det K = 2 \sum_i \log L_{ii}$.
  - Solve $L u = y$ and $L v = k_q$ by forward substitution. The three products are then $v \cdot u$, $v \cdot v$ and $u \cdot u$.
starter: |
  def gaussian_process(
      X: list[list[float]], y: list[float], queries: list[list[float]], length_scale: float, noise: float
  ) -> tuple[list[float], list[float], float]:
      """Return the mean and the variance at each query, and the log evidence."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def forward(L, b):
      """Solve L x = b, where each row of L stops at the diagonal."""
      x = []
      for row, value in zip(L, b):
          x.append((value - dot(row, x)) / row[-1])
      return x

  def gaussian_process(X, y, queries, length_scale, noise):
      def similarities(point):
          return [math.exp(-math.dist(point, row) ** 2 / (2 * length_scale**2)) for row in X]

      L = []
      for point in X:
          row = forward(L, similarities(point))
          L.append([*row, math.sqrt(1 + noise - dot(row, row))])
      u = forward(L, y)
      solved = [forward(L, similarities(query)) for query in queries]
      log_det = 2 * sum(math.log(row[-1]) for row in L)
      evidence = -(dot(u, u) + log_det + len(X) * math.log(2 * math.pi)) / 2
      return [dot(v, u) for v in solved], [1 - dot(v, v) for v in solved], evidence
numpy_solution: |
  import numpy as np

  def gaussian_process(X, y, queries, length_scale, noise):
      def kernel(A):
          return np.exp(-0.5 * np.square((np.asarray(A)[:, None] - X) / length_scale).sum(axis=2))

      K, cross = kernel(X) + noise * np.eye(len(X)), kernel(queries)
      coefficients = np.linalg.solve(K, y)
      variances = 1 - np.einsum("qi,iq->q", cross, np.linalg.solve(K, cross.T))
      return cross @ coefficients, variances, -(coefficients @ y + np.linalg.slogdet(2 * np.pi * K)[1]) / 2
examples:
  - name: At the data and far from it
    args: {X: [[0]], y: [2], queries: [[0], [100]], length_scale: 1, noise: 1}
    expected: [[1.0, 0.0], [0.5, 1.0], -2.26551212348]
    explanation: $K$ is the single number 2. At the data $k_q = 1$, so the mean is 2/2 and the variance is 1 - 1/2. Far away $k_q = 0$, and the prior is back. The evidence is $-1 - \frac{1}{2} \log 4\pi$.
  - name: Two readings of one point
    args: {X: [[3], [3]], y: [1, 4], queries: [[3]], length_scale: 2, noise: 0.5}
    expected: [[2.0], [0.2], -8.94944884207]
    explanation: $K$ has 1.5 on its diagonal and 1 off it, so $K^{-1} k_q = (0.4, 0.4)$. For the evidence, $y^T K^{-1} y = 14$ and $\det K = 1.25$.
tests:
  - {name: almost no noise, args: {X: [[0], [1], [2.5]], y: [1, -1, 2], queries: [[1], [1.75]], length_scale: 1, noise: 0.001}}
  - {name: a short length scale, args: {X: [[0], [1]], y: [3, 5], queries: [[0.05], [0.5]], length_scale: 0.1, noise: 0.25}}
  - {name: a long length scale, args: {X: [[-2], [0], [1], [4]], y: [10, 11, 9, 12], queries: [[2], [30]], length_scale: 25, noise: 0.1}}
  - {name: zero targets, args: {X: [[0, 0, 1], [1, 2, 0]], y: [0, 0], queries: [[1, 1, 1]], length_scale: 1.5, noise: 3}}
generate: |
  def generate(rng, size):
      width = 1 + size // 5

      def points(count):
          return [[rng.randint(-4, 4) / 2 for _ in range(width)] for _ in range(count)]

      X = points(1 + (size + 1) // 2)
      return {
          "X": X,
          "y": [rng.randint(-3, 4) for _ in X],
          "queries": points(1 + size // 4),
          "length_scale": rng.choice([0.5, 1.5, 2.0]),
          "noise": rng.choice([0.1, 0.25, 0.5]),
      }
mistakes:
  - says: "`noise` is already a variance. Add it to the diagonal without squaring it."
    replace: ["1 + noise", "1 + noise**2"]
  - says: Your variances include the noise. Return the variance of the function itself.
    replace: ["1 - dot(v, v)", "1 + noise - dot(v, v)"]
  - says: The kernel divides by twice the **square** of the length scale.
    replace: ["length_scale**2", "length_scale"]
  - says: Your log determinant is that of `L`. Since `K` is `L` times its transpose, it needs doubling.
    replace: ["log_det = 2 * sum", "log_det = sum"]
