title: Conjugate gradient
difficulty: hard
topic: Linear algebra
minutes: 25-35
statement: |
  When $A$ is symmetric and positive definite, solving $A x = b$ is the same as finding the bottom of the bowl
  $\frac{1}{2} x^T A x - b^T x$. Steepest descent zigzags down it. The conjugate gradient method picks each direction so
  that it undoes none of the earlier progress, and reaches the bottom in at most $n$ steps. It needs only products with
  $A$, which is why trust-region policy optimisation can use it on matrices too large to store.

  Start at $x$ = `start`, with the residual $r = b - A x$ and the direction $p = r$. One step is

  $$\alpha = \frac{r \cdot r}{p \cdot A p}, \qquad x \leftarrow x + \alpha p, \qquad r' = r - \alpha A p$$

  $$\beta = \frac{r' \cdot r'}{r \cdot r}, \qquad p \leftarrow r' + \beta p, \qquad r \leftarrow r'$$

  Return $x$ after `steps` steps, even if it is not yet the solution. Before each step, the first included, stop if
  $r \cdot r < 10^{-20}$: the system is solved, and going on would divide zero by zero.
constraints:
  - "`A` is symmetric and positive definite, with 1 to 6 rows."
  - "`steps` is between 0 and 50, and may exceed the number of rows."
hints:
  - Compute $A p$ once in each step and use it twice.
  - Keep $r \cdot r$ in a variable before you update $r$, since $\beta$ needs both the old value and the new.
  - In NumPy, `p = r` makes two names for one array, and `r -= ...` then changes both.
compare: {atol: 1e-7}
starter: |
  def conjugate_gradient(A: list[list[float]], b: list[float], start: list[float], steps: int) -> list[float]:
      """Return the estimate of the solution of A x = b after at most the given number of steps."""
      ...
solution: |
  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def conjugate_gradient(A, b, start, steps):
      x = list(start)
      r = [target - dot(row, x) for row, target in zip(A, b)]
      p = r
      for _ in range(steps):
          before = dot(r, r)
          if before < 1e-20:
              break
          Ap = [dot(row, p) for row in A]
          alpha = before / dot(p, Ap)
          x = [value + alpha * d for value, d in zip(x, p)]
          r = [value - alpha * d for value, d in zip(r, Ap)]
          beta = dot(r, r) / before
          p = [value + beta * d for value, d in zip(r, p)]
      return x
numpy_solution: |
  import numpy as np

  def conjugate_gradient(A, b, start, steps):
      A, x = np.array(A), np.array(start, dtype=float)
      p, previous = np.zeros_like(x), 1.0
      for _ in range(steps):
          r = b - A @ x
          if r @ r < 1e-20:
              break
          p = r + (r @ r / previous) * p
          previous = r @ r
          x += previous / (p @ A @ p) * p
      return x
examples:
  - name: One step
    args: {A: [[1.0, 0.0], [0.0, 3.0]], b: [3.0, 3.0], start: [0.0, 0.0], steps: 1}
    expected: [1.5, 1.5]
    explanation: Here $r = p = (3, 3)$ and $A p = (3, 9)$, so $\alpha = 18 / 36$.
  - name: Two steps solve two equations
    args: {A: [[1.0, 0.0], [0.0, 3.0]], b: [3.0, 3.0], start: [0.0, 0.0], steps: 2}
    expected: [3.0, 1.0]
    explanation: After the first step $r = (1.5, -1.5)$ and $\beta = 0.25$, so $p = (2.25, -0.75)$. Then $\alpha = 2/3$.
tests:
  - {name: no steps, args: {A: [[2.0, 1.0], [1.0, 2.0]], b: [1.0, 5.0], start: [4.0, -1.0], steps: 0}, expected: [4.0, -1.0]}
  - {name: starts at the solution, args: {A: [[2.0, 1.0], [1.0, 2.0]], b: [4.0, 5.0], start: [1.0, 2.0], steps: 3}}
  - {name: one equation, args: {A: [[4.0]], b: [2.0], start: [3.0], steps: 5}, expected: [0.5]}
  - {name: a round bowl, args: {A: [[2.0, 0.0], [0.0, 2.0]], b: [6.0, -2.0], start: [1.0, 1.0], steps: 2}}
  - {name: one step from elsewhere, args: {A: [[4.0, -1.0], [-1.0, 2.0]], b: [1.0, 3.0], start: [2.0, -1.0], steps: 1}}
  - {name: two steps of three, args: {A: [[5.0, 1.0, 2.0], [1.0, 3.0, -1.0], [2.0, -1.0, 7.0]], b: [1.0, -2.0, 4.0], start: [1.0, 1.0, 0.0], steps: 2}}
  - {name: three steps of four, args: {A: [[2.0, -1.0, 0.0, 0.0], [-1.0, 2.0, -1.0, 0.0], [0.0, -1.0, 2.0, -1.0], [0.0, 0.0, -1.0, 2.0]], b: [1.0, 0.0, 2.0, 5.0], start: [0.0, 0.0, 0.0, 0.0], steps: 3}}
  - {name: far more steps than needed, args: {A: [[5.0, 1.0, 2.0], [1.0, 3.0, -1.0], [2.0, -1.0, 7.0]], b: [3.0, 1.0, -4.0], start: [0.0, 0.0, 0.0], steps: 50}}
  - {name: a narrow valley, args: {A: [[100.0, 1.0], [1.0, 0.5]], b: [1.0, 1.0], start: [0.5, 0.5], steps: 2}}
  - {name: a small residual, args: {A: [[0.02, 0.01], [0.01, 0.03]], b: [0.0001, -0.0002], start: [0.0, 0.0], steps: 2}}
generate: |
  def generate(rng, size):
      n = 2 + size // 3
      M = [[rng.randint(-1, 2) for _ in range(n)] for _ in range(n)]
      A = [[float(sum(a * b for a, b in zip(M[i], M[j])) + (i == j)) for j in range(n)] for i in range(n)]
      return {
          "A": A,
          "b": [float(rng.randint(-5, 5)) for _ in A],
          "start": [float(rng.randint(-1, 1)) for _ in A],
          "steps": rng.randint(1, n),
      }
mistakes:
  - says: You step along the residual every time, which is steepest descent. The new direction is `r + beta * p`.
    replace: ["beta = dot(r, r) / before", "beta = 0.0"]
  - says: Your `beta` is upside down. The **new** squared residual goes on top.
    replace: ["dot(r, r) / before", "before / (dot(r, r) or 1.0)"]
  - says: Your first residual is `b`, which is right only when the start is zero. Use `b - A x`.
    replace: ["target - dot(row, x)", "target"]
  - says: You moved `x` along the residual. Move it along the direction `p`.
    replace: ["zip(x, p)", "zip(x, r)"]
