title: Weighted least squares
difficulty: medium
topic: Linear algebra
minutes: 20-30
statement: |
  With more equations than unknowns, $A x = b$ usually has no solution, so we settle for the $x$ that misses by least.
  Some measurements deserve more trust than others, and each equation gets a weight $w_i$:

  $$E(x) = \sum_i w_i (a_i \cdot x - b_i)^2$$

  Here $a_i$ is row $i$ of $A$. Setting the gradient to zero gives a small square system, the **normal equations**, in
  which $W$ is the diagonal matrix of the weights:

  $$A^T W A \, x = A^T W b$$

  Return the pair `(x, error)`: the best $x$ as a list, and the value of $E$ there. When `weights` is left out, every
  weight is 1. Use `A` as it is, with no added column of ones.
constraints:
  - "`A` has 1 to 4 columns, and at least as many rows as columns."
  - Weights are zero or positive. The rows with a positive weight determine $x$ uniquely.
hints:
  - Entry $(j, k)$ of $A^T W A$ is $\sum_i w_i A_{ij} A_{ik}$. You never need $W$ as a matrix.
  - That matrix is positive definite, so elimination works on it without swapping rows.
  - If you would rather scale the rows and call an unweighted solver, scale each by the **square root** of its weight.
starter: |
  def least_squares(
      A: list[list[float]], b: list[float], weights: list[float] | None = None
  ) -> tuple[list[float], float]:
      """Return the x with the least weighted sum of squared errors, and that sum."""
      ...
solution: |
  def least_squares(A, b, weights=None):
      if weights is None:
          weights = [1.0] * len(A)
      n = len(A[0])
      wide = [[*row, target] for row, target in zip(A, b)]
      system = [[sum(w * row[j] * row[k] for w, row in zip(weights, wide)) for k in range(n + 1)] for j in range(n)]
      for k in range(n):
          system[k] = [a / system[k][k] for a in system[k]]
          for j in range(n):
              if j != k:
                  system[j] = [a - system[j][k] * p for a, p in zip(system[j], system[k])]
      x = [row[n] for row in system]
      misses = [sum(a * value for a, value in zip(row, x)) - target for row, target in zip(A, b)]
      error = sum(w * miss**2 for w, miss in zip(weights, misses))
      return x, error
numpy_solution: |
  import numpy as np

  def least_squares(A, b, weights=None):
      root = np.ones(len(b)) if weights is None else np.sqrt(weights)
      A, b = root[:, None] * A, root * b
      Q, R = np.linalg.qr(A)
      x = np.linalg.solve(R, Q.T @ b)
      return x, float(np.sum((A @ x - b) ** 2))
examples:
  - name: Two readings of one quantity
    args: {A: [[1.0], [1.0]], b: [2.0, 6.0], weights: [3.0, 1.0]}
    expected: [[3.0], 12.0]
    explanation: The normal equation is $4x = 12$, which gives the weighted mean. The error is $3 \cdot 1^2 + 1 \cdot 3^2$.
  - name: A line through three points
    args: {A: [[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]], b: [0.0, 3.0, 3.0]}
    expected: [[0.5, 1.5], 1.5]
    explanation: The line $0.5 + 1.5t$ misses by 0.5, -1 and 0.5.
tests:
  - {name: one equation, args: {A: [[4.0]], b: [2.0]}, expected: [[0.5], 0.0]}
  - {name: square, args: {A: [[0.0, 2.0], [3.0, 1.0]], b: [4.0, 5.0], weights: [0.5, 7.0]}}
  - {name: exact fit, args: {A: [[1.0, 1.0], [1.0, 2.0], [1.0, 4.0]], b: [1.0, 3.0, 7.0]}}
  - {name: an ignored outlier, args: {A: [[1.0, 0.0], [1.0, 1.0], [1.0, 2.0], [1.0, 3.0]], b: [1.0, 2.5, 90.0, 4.0], weights: [1.0, 1.0, 0.0, 1.0]}}
  - {name: through the origin, args: {A: [[1.0], [2.0], [-3.0]], b: [2.0, 3.0, -7.0]}}
  - {name: equal weights, args: {A: [[1.0], [2.0], [-3.0]], b: [2.0, 3.0, -7.0], weights: [5.0, 5.0, 5.0]}}
  - {name: parabola, args: {A: [[1.0, -2.0, 4.0], [1.0, -1.0, 1.0], [1.0, 0.0, 0.0], [1.0, 1.0, 1.0], [1.0, 3.0, 9.0]], b: [5.0, 1.5, 0.5, 2.0, 8.0], weights: [1.0, 2.0, 4.0, 2.0, 0.5]}}
  - {name: nothing can be explained, args: {A: [[1.0], [1.0]], b: [3.0, -3.0]}, expected: [[0.0], 18.0]}
  - {name: zero targets, args: {A: [[1.0, 2.0], [3.0, -1.0], [0.5, 0.5]], b: [0.0, 0.0, 0.0]}}
  - {name: one dominant weight, args: {A: [[1.0, 2.0], [2.0, -1.0], [1.0, 1.0]], b: [1.0, 4.0, -2.0], weights: [100.0, 0.1, 1.0]}}
generate: |
  def generate(rng, size):
      n = rng.randint(1, 1 + size // 4)
      A = [[float(rng.randint(1, 3) * (i == j)) for j in range(n)] for i in range(n)]  # fixes the rank
      A += [[float(rng.randint(-3, 3)) for _ in range(n)] for _ in range(size)]
      rng.shuffle(A)
      args = {"A": A, "b": [float(rng.randint(-5, 5)) for _ in A]}
      if rng.random() < 0.75:
          args["weights"] = [rng.choice([0.5, 1.0, 2.0, 3.0]) for _ in A]
      return args
mistakes:
  - says: The weights play no part in your `x`. They belong on both sides of the normal equations.
    replace: ["w * row[j] * row[k]", "row[j] * row[k]"]
  - says: Your weights are squared. Scaling a row by `w` scales its squared error by `w * w`, so scale by the square root.
    replace: ["w * row[j] * row[k]", "w * w * row[j] * row[k]"]
  - says: Your `x` is right, but the error that you return leaves out the weights.
    replace: ["w * miss**2", "miss**2"]
  - says: The error is the weighted **sum** of squares, not their mean.
    replace: ["return x, error", "return x, error / len(A)"]
