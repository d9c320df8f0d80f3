title: Kernel matrices
difficulty: easy
topic: Support vector machines
minutes: 10-15
statement: |
  An SVM can be written so that it meets its rows only through dot products. Swap the dot product for a **kernel**, which
  is the dot product in some larger space of features, and the same algorithm draws curved boundaries without ever
  building those features.

  | `kernel` | $k(a, b)$ |
  |---|---|
  | `"linear"` | $a \cdot b$ |
  | `"poly"` | $(\gamma \, a \cdot b + 1)^d$, where $d$ is `degree` |
  | `"rbf"` | $\exp\left(-\gamma \sum_j (a_j - b_j)^2\right)$ |

  Return the matrix whose entry `[i][j]` is the kernel of `A[i]` and `B[j]`. It has a row for each row of `A`, and a
  column for each row of `B`. A kernel ignores the settings that its formula does not use.
constraints:
  - "`A` and `B` each have at least one row, and all their rows have the same length."
  - "`kernel` is one of the three names. `gamma` is positive and `degree` is a positive integer; left out, they are 1 and 3."
hints:
  - Write the kernel of one pair of rows first. The matrix is then a nested comprehension.
  - The RBF kernel uses the squared distance, so there is no square root to take.
starter: |
  def kernel_matrix(
      A: list[list[float]], B: list[list[float]], kernel: str, gamma: float = 1.0, degree: int = 3
  ) -> list[list[float]]:
      """Return the kernel of every row of A with every row of B."""
      ...
solution: |
  import math

  def kernel_matrix(A, B, kernel, gamma=1.0, degree=3):
      def k(a, b):
          if kernel == "rbf":
              return math.exp(-gamma * sum((p - q) ** 2 for p, q in zip(a, b)))
          dot = sum(p * q for p, q in zip(a, b))
          return (gamma * dot + 1) ** degree if kernel == "poly" else dot

      return [[k(a, b) for b in B] for a in A]
numpy_solution: |
  import numpy as np

  def kernel_matrix(A, B, kernel, gamma=1.0, degree=3):
      A, B = np.asarray(A, dtype=float), np.asarray(B, dtype=float)
      if kernel == "linear":
          return A @ B.T
      if kernel == "poly":
          return np.power(1 + gamma * A @ B.T, degree)
      return np.exp(-gamma * np.square(A[:, None] - B).sum(axis=2))
examples:
  - name: A quadratic kernel
    args: {A: [[1.0, 2.0]], B: [[2.0, 1.0], [0.0, -1.0]], kernel: poly, gamma: 0.5, degree: 2}
    expected: [[9.0, 0.0]]
    explanation: The dot products are 4 and -2, which give $(2 + 1)^2$ and $(-1 + 1)^2$.
  - name: Likeness fades with distance
    args: {A: [[0.0, 0.0], [1.0, 1.0]], B: [[0.0, 0.0]], kernel: rbf}
    expected: [[1.0], [0.13533528]]
    explanation: A row's RBF kernel with itself is 1. The second row is at a squared distance of 2, which gives $e^{-2}$.
tests:
  - {name: linear ignores its settings, args: {A: [[1.0, -2.0], [3.0, 0.5]], B: [[4.0, 1.0], [0.0, 2.0], [-1.0, -1.0]], kernel: linear, gamma: 5.0, degree: 2}}
  - {name: default settings, args: {A: [[1.0], [-3.0]], B: [[1.0]], kernel: poly}, expected: [[8.0], [-8.0]]}
  - {name: degree 1, args: {A: [[0.0, 0.0], [2.0, 1.0]], B: [[3.0, 4.0]], kernel: poly, gamma: 0.1, degree: 1}}
  - {name: far apart, args: {A: [[0.0]], B: [[1000.0], [0.5]], kernel: rbf, gamma: 2.0}}
  - {name: close together but far from zero, args: {A: [[1000.0, 1001.0]], B: [[1000.5, 999.0]], kernel: rbf, gamma: 0.25}}
generate: |
  def generate(rng, size):
      features = rng.randint(1, min(size + 1, 4))

      def rows():
          return [[rng.randint(-4, 4) / 2 for _ in range(features)] for _ in range(rng.randint(1, 1 + size // 2))]

      settings = rng.choice([{}, {"gamma": 0.5}, {"gamma": 0.25, "degree": 2}])
      return {"A": rows(), "B": rows(), "kernel": rng.choice(["linear", "poly", "poly", "rbf", "rbf"]), **settings}
mistakes:
  - says: Your RBF kernel uses the distance. It needs the squared distance.
    replace: ["sum((p - q) ** 2 for p, q in zip(a, b))", "math.dist(a, b)"]
  - says: In the polynomial kernel, `gamma` scales the dot product alone. Add the 1 afterwards.
    replace: ["(gamma * dot + 1)", "(gamma * (dot + 1))"]
  - says: Your matrix is transposed. It has a row for each row of `A`.
    replace: ["for b in B] for a in A]", "for a in A] for b in B]"]
