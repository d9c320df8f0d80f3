title: Linear discriminant analysis
difficulty: hard
topic: Supervised learning
minutes: 30-45
statement: |
  Instead of looking for a boundary, you can model how each class produces its points, and let Bayes' rule draw the
  boundary. Linear discriminant analysis (LDA) takes every class to be a Gaussian cloud with its own centre, but all of
  the **same shape**.

  For class $k$, let $\pi_k$ be its share of the $n$ rows and $\mu_k$ the mean of its rows. The shared covariance measures
  each row from the mean of **its own class**, and divides by $n$:

  $$\Sigma = \frac{1}{n} \sum_i (x_i - \mu_{y_i})(x_i - \mu_{y_i})^T$$

  Because the shape is shared, the terms in $x^2$ are the same for every class and cancel. What is left is a linear score:

  $$\delta_k(x) = x^T \Sigma^{-1} \mu_k - \frac{1}{2} \mu_k^T \Sigma^{-1} \mu_k + \log \pi_k$$

  The probabilities of the classes are the softmax of these scores, $e^{\delta_k} / \sum_c e^{\delta_c}$.

  Return a matrix of probabilities, with a row for each query and a column for each distinct label, in **rising order of
  label**.
constraints:
  - "`X` has 1 to 4 columns. There are at least two classes, whose labels are any whole numbers, and at least one query."
  - A class may have a single row, but $\Sigma$ is always invertible. Add nothing to its diagonal.
  - A query may be far from every class, with scores in the thousands.
hints:
  - You do not need the inverse. For each class, solve $\Sigma w_k = \mu_k$. The score is then $w_k \cdot (x - \mu_k / 2) + \log \pi_k$.
  - $\Sigma$ is positive definite, so Gaussian elimination needs no row swaps.
  - Subtract the largest score before calling `exp`.
starter: |
  def lda_probabilities(X: list[list[float]], y: list[int], queries: list[list[float]]) -> list[list[float]]:
      """Return each query's probability of belonging to each class."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def solve(A, b):
      rows = [[*row, value] for row, value in zip(A, b)]
      for k in range(len(rows)):
          pivot = [value / rows[k][k] for value in rows[k]]
          rows = [[a - row[k] * p for a, p in zip(row, pivot)] for row in rows]
          rows[k] = pivot
      return [row[-1] for row in rows]

  def softmax(scores):
      top = max(scores)
      powers = [math.exp(score - top) for score in scores]
      return [power / sum(powers) for power in powers]

  def lda_probabilities(X, y, queries):
      groups = {k: [row for row, label in zip(X, y) if label == k] for k in sorted(set(y))}
      means = {k: [sum(column) / len(rows) for column in zip(*rows)] for k, rows in groups.items()}
      centred = [[x - m for x, m in zip(row, means[label])] for row, label in zip(X, y)]
      covariance = [[dot(u, v) / len(X) for v in zip(*centred)] for u in zip(*centred)]
      lines = []
      for k, mean in means.items():
          weights = solve(covariance, mean)
          lines.append((weights, math.log(len(groups[k])) - dot(weights, mean) / 2))
      return [softmax([dot(weights, query) + bias for weights, bias in lines]) for query in queries]
numpy_solution: |
  import numpy as np

  def lda_probabilities(X, y, queries):
      X = np.asarray(X, dtype=float)
      _, index, sizes = np.unique(y, return_inverse=True, return_counts=True)
      means = np.eye(len(sizes))[index].T @ X / sizes[:, None]
      within = X - means[index]
      precision = np.linalg.inv(within.T @ within / len(X))
      offsets = np.asarray(queries)[:, None] - means
      joint = np.log(sizes) - np.einsum("qki,ij,qkj->qk", offsets, precision, offsets) / 2
      return np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
examples:
  - name: Two clouds on a line
    args: {X: [[-1], [1], [1], [3]], y: [0, 0, 1, 1], queries: [[1], [2]]}
    expected: [[0.5, 0.5], [0.11920292202, 0.88079707798]]
    explanation: The means are 0 and 2, and $\Sigma = 1$. The second score exceeds the first by $2x - 2$, which is 0 at the midpoint and 2 at $x = 2$.
  - name: The prior settles a draw
    args: {X: [[0], [1], [2], [5]], y: [9, 9, 9, 4], queries: [[3]]}
    expected: [[0.25, 0.75]]
    explanation: The query is halfway between the means, 1 and 5, so only the shares of the rows matter. The label 4 takes the first column.
tests:
  - {name: far from everything, args: {X: [[0], [2], [3], [5]], y: [0, 0, 1, 1], queries: [[900], [-900]]}, expected: [[0.0, 1.0], [1.0, 0.0]]}
  - {name: the same centre, args: {X: [[-1, 0], [1, 0], [0, 2], [0, -2], [0, 0]], y: [1, 1, 2, 2, 2], queries: [[3, 1]]}, expected: [[0.4, 0.6]]}
  - {name: correlated features, args: {X: [[0, 0], [2, 3], [4, 4], [1, 0], [3, 1], [5, 5]], y: [0, 0, 0, 1, 1, 1], queries: [[0, -0.5], [5, 4.5]]}}
  - {name: three classes out of order, args: {X: [[1, 2], [0, 0], [3, 1], [2, 4], [1, -1], [-1, 2]], y: [10, -3, 2, 10, -3, -3], queries: [[1, 1], [2, 2]]}}
  - {name: a small scale, args: {X: [[0.001], [0.003], [0.002], [0.006]], y: [0, 0, 1, 1], queries: [[0.0045]]}}
generate: |
  def generate(rng, size):
      width = 1 + size // 4

      def point():
          return [rng.randint(-2, 3) for _ in range(width)]

      first, second, third = rng.sample(range(5), 3)
      corner = point()  # with one step from it along each axis, which makes the covariance invertible
      X = [corner] + [[x + 2 * (i == j) for j, x in enumerate(corner)] for i in range(width)]
      y = [first] * len(X) + [second] + rng.choices([first, second, third], k=size - 1)
      return {"X": X + [point() for _ in range(size)], "y": y, "queries": [point() for _ in range(1 + size // 4)]}
mistakes:
  - says: Your covariance measures the rows from the overall mean. Measure each from the mean of its own class.
    replace: ["zip(row, means[label])", "zip(row, [sum(column) / len(X) for column in zip(*X)])"]
  - says: You divided the covariance by `n` minus the number of classes. This problem divides by `n`.
    replace: ["dot(u, v) / len(X)", "dot(u, v) / (len(X) - len(groups))"]
  - says: You left out the log of the prior, so small classes count for as much as large ones.
    replace: ["math.log(len(groups[k])) ", ""]
  - says: Your columns follow the order in which the labels first appear. Sort the labels.
    replace: ["sorted(set(y))", "y"]
  - says: "`exp` overflows for a query far from every class. Subtract its largest score first."
    replace: ["score - top", "score"]
  - says: For a query far from every class, `np.exp` gives infinity or zero, which makes your softmax NaN. Subtract its largest score first.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["math.exp(score - top)", "np.exp(score)"]
