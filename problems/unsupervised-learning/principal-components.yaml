title: Principal component analysis
difficulty: hard
topic: Unsupervised learning
minutes: 25-40
statement: |
  Data with many columns often varies along only a few directions. PCA finds them: the first **principal component** is
  the direction along which the rows are most spread out, the second is the best direction at right angles to the first,
  and so on.

  Subtract each column's mean from `X` to get $\tilde X$, and do not rescale the columns. The components are the
  eigenvectors of the covariance matrix

  $$C = \frac{1}{n - 1} \tilde X^\top \tilde X$$

  and each eigenvalue is the variance along its eigenvector.

  Return the first `k` components as the **rows** of a matrix, largest variance first, each of length 1. A direction and its
  opposite are the same component, so either sign is accepted for each row. Entries must be right to about $10^{-5}$.
constraints:
  - "`X` has at least 2 rows and 1 to 4 columns, and `k` is from 1 to the number of columns."
  - Each of the first `k` eigenvalues is positive, and the next one after it is at most 0.8 times as large.
hints:
  - With NumPy, `np.linalg.eigh` gives the eigenvalues in rising order, and the eigenvectors as columns.
  - In plain Python, multiply a vector by $C$ and normalise it, a couple of hundred times. Start from an irregular vector, since one at right angles to the answer never finds it.
  - Having found $v$ with eigenvalue $\lambda$, subtract $\lambda v v^\top$ from $C$. The next component is then the strongest one left.
compare: {up_to: sign, atol: 1e-5}
starter: |
  def principal_components(X: list[list[float]], k: int) -> list[list[float]]:
      """Return the k directions of greatest variance, one unit vector in each row."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def principal_components(X, k):
      columns = [[x - sum(column) / len(X) for x in column] for column in zip(*X)]
      # Dividing by n - 1 would scale the eigenvalues and leave the directions as they are.
      scatter = [[dot(a, b) for b in columns] for a in columns]
      components = []
      for _ in range(k):
          v = [math.cos(j) for j in range(len(columns))]
          for _ in range(150):
              v = [dot(row, v) for row in scatter]
              strength = math.hypot(*v)
              v = [x / strength for x in v]
          components.append(v)
          scatter = [[c - strength * a * b for c, b in zip(row, v)] for row, a in zip(scatter, v)]
      return components
numpy_solution: |
  import numpy as np

  def principal_components(X, k):
      X = np.asarray(X, dtype=float)
      return np.linalg.svd(X - X.mean(axis=0))[2][:k]
examples:
  - name: Points on a line
    args: {X: [[1.0, 1.0], [4.0, 5.0], [7.0, 9.0]], k: 1}
    expected: [[0.6, 0.8]]
    explanation: Each row is a step of (3, 4) from the last, so all the variance lies along that direction, whose length is 5.
  - name: A tall cross
    args: {X: [[9.0, 0.0], [11.0, 0.0], [10.0, 3.0], [10.0, -3.0]], k: 2}
    expected: [[0.0, 1.0], [1.0, 0.0]]
    explanation: Once centred, the second column has a variance of 6 and the first of 2/3. The first column's large mean does not count.
tests:
  - {name: one column, args: {X: [[2.0], [5.0], [3.0]], k: 1}, expected: [[1.0]]}
  - {name: two rows, args: {X: [[1.0, 2.0, 3.0], [3.0, 1.0, 5.0]], k: 1}}
  - {name: a falling line, args: {X: [[1.0, -1.0], [2.0, -2.0], [4.0, -4.0]], k: 1}}
  - {name: a constant column, args: {X: [[7.0, 1.0, 2.0], [7.0, 3.0, 1.0], [7.0, 8.0, 4.0], [7.0, 2.0, 5.0]], k: 2}}
  - {name: far from the origin, args: {X: [[1001.0, -500.0], [1003.0, -499.0], [1002.0, -497.0], [1008.0, -496.0]], k: 2}}
  - {name: unequal scales, args: {X: [[10.0, 0.1], [30.0, 0.9], [20.0, 0.2], [50.0, 0.7]], k: 1}}
  - {name: tiny values, args: {X: [[0.001, 0.002], [0.004, 0.001], [0.009, 0.006], [0.002, 0.003]], k: 2}}
  - {name: all three components, args: {X: [[2.0, 0.0, 1.0], [-1.0, 3.0, 0.0], [4.0, -2.0, 2.0], [0.0, 1.0, -3.0], [6.0, 1.0, 1.0]], k: 3}}
  - {name: repeated rows, args: {X: [[0.0, 0.0], [0.0, 0.0], [0.0, 0.0], [4.0, 1.0], [1.0, 2.0]], k: 2}}
  - {name: more columns than rows, args: {X: [[1.0, 0.0, 2.0, -1.0], [5.0, 3.0, 0.0, 2.0], [2.0, -1.0, 1.0, 0.0]], k: 2}}
generate: |
  import numpy as np

  def generate(rng, size):
      columns = rng.randint(2, min(4, 2 + size // 3))
      k = rng.randint(1, columns)
      while True:
          X = [[float(rng.randint(-4, 8)) for _ in range(columns)] for _ in range(max(size, columns + 1))]
          variances = [*np.linalg.eigvalsh(np.cov(X, rowvar=False))[::-1], 0.0]
          if all(variances[i] > 0.1 and variances[i + 1] < 0.7 * variances[i] for i in range(k)):
              return {"X": X, "k": k}
mistakes:
  - says: You did not centre the data, so your first component points towards the mean. Subtract each column's mean first.
    replace: ["x - sum(column) / len(X)", "x"]
  - says: Your components are in columns. Return one component in each row.
    replace: ["return components", "return [list(row) for row in zip(*components)]"]
  - says: Your components come smallest variance first. Put the largest first.
    replace: ["return components", "return components[::-1]"]
  - says: You found the first component again and again. Remove each one from the covariance matrix before you look for the next.
    replace: ["c - strength * a * b", "c"]
