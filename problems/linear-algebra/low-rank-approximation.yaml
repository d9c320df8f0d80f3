title: Best low-rank approximation
difficulty: hard
topic: Linear algebra
minutes: 35-50
statement: |
  A table of ratings, or a layer's weights, is often close to a matrix of much lower rank, which is cheaper to store and
  less noisy. The singular value decomposition writes any matrix as a sum of rank-one layers,

  $$A = \sum_i \sigma_i u_i v_i^T, \qquad \sigma_1 \geq \sigma_2 \geq \dots \geq 0$$

  where the $u_i$ are orthonormal, and so are the $v_i$. Keeping the first $k$ layers gives the matrix of rank at most
  $k$ that is closest to $A$ in the sum of squared differences.

  You can find the layers without a library. The $v_i$ are the eigenvectors of $A^T A$, with eigenvalues $\sigma_i^2$,
  and $\sigma_i u_i = A v_i$, so

  $$A_k = \sum_{i=1}^{k} (A v_i)\, v_i^T$$

  Return $A_k$, with the same shape as `A`, by any method that gets each entry right to within $10^{-6}$. Do not centre
  the columns. If `k` is 0 the answer is all zeros, and if `k` is at least the rank of `A`, the answer is `A` itself.
constraints:
  - "`A` has 1 to 5 rows and 1 to 5 columns. `k` is between 0 and the smaller of the two."
  - Each non-zero singular value is between 0.1 and 1000, and at most 0.9 times the one before, so the answer is unique.
hints:
  - Power iteration on $A^T A$ finds $v_1$, and 200 steps are plenty. Subtract that layer from $A$, and repeat on what is left.
  - A tidy start, such as all ones, may be exactly perpendicular to $v_1$ and never find it. Start from random numbers.
  - When the rank is below `k`, what is left becomes zero. Stop before you divide by its length.
compare: {atol: 1e-6}
starter: |
  def low_rank_approximation(A: list[list[float]], k: int) -> list[list[float]]:
      """Return the matrix of rank at most k that is closest to A."""
      ...
solution: |
  import math
  import random

  def times(M, v):
      return [sum(a * b for a, b in zip(row, v)) for row in M]

  def top_direction(M, rng):
      transposed = list(zip(*M))
      gram = [times(transposed, column) for column in transposed]
      v = [rng.random() for _ in gram]
      for _ in range(150):
          v = times(gram, v)
          length = math.hypot(*v)
          v = [a / length for a in v]
      return v

  def low_rank_approximation(A, k):
      rng = random.Random(0)
      rest = A
      for _ in range(k):
          if max(abs(a) for row in rest for a in row) < 1e-9:
              break
          v = top_direction(rest, rng)
          rest = [[a - along * b for a, b in zip(row, v)] for row, along in zip(rest, times(rest, v))]
      return [[a - left for a, left in zip(row, rest_row)] for row, rest_row in zip(A, rest)]
numpy_solution: |
  import numpy as np

  def low_rank_approximation(A, k):
      A = np.array(A, dtype=float)
      V = np.linalg.eigh(A.T @ A).eigenvectors[:, ::-1][:, :k]
      return A @ V @ V.T
examples:
  - name: Keep the stronger axis
    args: {A: [[2.0, 0.0], [0.0, -5.0]], k: 1}
    expected: [[0.0, 0.0], [0.0, -5.0]]
    explanation: The singular values are 5 and 2. The layer with 5 is kept, whatever its sign or place.
  - name: A shared pattern
    args: {A: [[3.0, 1.0], [1.0, 3.0]], k: 1}
    expected: [[2.0, 2.0], [2.0, 2.0]]
    explanation: Here $\sigma_1 = 4$ and $u_1 = v_1 = (1, 1) / \sqrt{2}$. The dropped layer has $\sigma_2 = 2$.
tests:
  - {name: rank zero, args: {A: [[1.0, 2.0], [3.0, 4.0]], k: 0}, expected: [[0.0, 0.0], [0.0, 0.0]]}
  - {name: full rank, args: {A: [[1.0, 2.0], [3.0, 4.0]], k: 2}, expected: [[1.0, 2.0], [3.0, 4.0]]}
  - {name: perpendicular to all ones, args: {A: [[3.0, -1.0], [-1.0, 3.0]], k: 1}, expected: [[2.0, -2.0], [-2.0, 2.0]]}
  - {name: rank below k, args: {A: [[1.0, 2.0, 2.0], [2.0, 4.0, 4.0]], k: 2}}
  - {name: zero matrix, args: {A: [[0.0, 0.0], [0.0, 0.0]], k: 1}}
  - {name: one row, args: {A: [[3.0, -4.0, 1.0]], k: 1}}
  - {name: one column, args: {A: [[-0.3], [-0.4]], k: 1}}
  - {name: tall, args: {A: [[5.0, 4.0, 1.0], [4.0, 5.0, 0.0], [1.0, 0.0, 5.0], [0.0, 2.0, 4.0]], k: 2}}
  - {name: wide, args: {A: [[1.0, -2.0, 0.5, 3.0], [4.0, 0.0, 1.0, 2.0]], k: 1}}
  - {name: close singular values, args: {A: [[6.0, 8.0], [-7.0, 5.25]], k: 1}}
  - {name: no eigenvectors to speak of, args: {A: [[0.0, 3.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 0.0]], k: 1}}
generate: |
  def generate(rng, size):
      m, n = (rng.randint(2, 2 + size // 4) for _ in range(2))
      values = sorted(rng.sample([1, 2, 3, 5, 8, 12], min(m, n)), reverse=True)
      A = [[float(values[i]) if i == j else 0.0 for j in range(n)] for i in range(m)]
      for _ in range(2):  # turning pairs of rows, then of columns, keeps the singular values
          for _ in range(1 + size // 3):
              i, j = rng.sample(range(len(A)), 2)
              c, s = rng.choice([(0.6, 0.8), (0.8, -0.6)])
              pairs = list(zip(A[i], A[j]))
              A[i], A[j] = [c * a + s * b for a, b in pairs], [c * b - s * a for a, b in pairs]
          A = [[round(a, 3) + 0.0 for a in column] for column in zip(*A)]
      return {"A": A, "k": rng.randint(1, min(m, n) - 1)}
mistakes:
  - says: You returned what is left after removing the layers. Return the sum of the layers themselves.
    replace: ["a - left for", "left for"]
  - says: You keep only the first layer, whatever `k` is. Subtract each layer and search again in what is left.
    replace: ["range(k)", "range(min(k, 1))"]
  - says: Your iteration starts from all ones, which can be perpendicular to the direction that you want. Start from random numbers.
    replace: ["rng.random()", "1.0"]
  - says: You kept the layers with the **smallest** singular values. `eigh` sorts its eigenvalues in ascending order.
    code: |
      import numpy as np

      def low_rank_approximation(A, k):
          A = np.array(A)
          V = np.linalg.eigh(A.T @ A).eigenvectors[:, :k]
          return A @ V @ V.T
