title: Power iteration
difficulty: medium
topic: Linear algebra
minutes: 10-20
statement: |
  Multiply a vector by a matrix again and again, and it swings towards the eigenvector whose eigenvalue is largest in
  magnitude, because that component grows fastest. Spectral normalisation uses a step of this on every batch to keep a
  layer from stretching its inputs.

  First scale `start` to Euclidean length 1, and call it $v$. Then repeat exactly `steps` times:

  $$v \leftarrow \frac{A v}{\|A v\|}$$

  Estimate the eigenvalue from the **final** $v$ with the Rayleigh quotient, which keeps the sign that a length would lose:

  $$\lambda = v \cdot (A v)$$

  Return the pair `(eigenvalue, v)`, whether or not the iteration has converged. Leave the sign of $v$ as the steps
  produce it.
constraints:
  - "`A` is square and symmetric, and `steps` is between 0 and 400."
  - Neither `start` nor any product $A v$ is the zero vector.
hints:
  - Two helpers make it short, one for a matrix times a vector and one that scales a vector to length 1.
  - Scale at every step, or the entries will overflow. After the loop you need one more product, for the eigenvalue.
compare: {atol: 1e-7}
starter: |
  def power_iteration(A: list[list[float]], start: list[float], steps: int) -> tuple[float, list[float]]:
      """Return the estimated eigenvalue and the unit vector reached after the given number of steps."""
      ...
solution: |
  import math

  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def unit(v):
      length = math.sqrt(dot(v, v))
      return [a / length for a in v]

  def power_iteration(A, start, steps):
      v = unit(start)
      for _ in range(steps):
          v = unit([dot(row, v) for row in A])
      image = [dot(row, v) for row in A]
      return dot(v, image), v
numpy_solution: |
  import numpy as np

  def power_iteration(A, start, steps):
      A, v = np.array(A), np.array(start) / np.linalg.norm(start)
      for _ in range(steps):
          v = A @ v
          v /= np.linalg.norm(v)
      return float(v @ A @ v), v
examples:
  - name: One step
    args: {A: [[3.0, 0.0], [0.0, 4.0]], start: [1.0, 1.0], steps: 1}
    expected: [3.64, [0.6, 0.8]]
    explanation: The product points along (3, 4), so $v = (0.6, 0.8)$ and $\lambda = 3 \cdot 0.36 + 4 \cdot 0.64$.
  - name: A negative eigenvalue
    args: {A: [[-5.0, 0.0], [0.0, 1.0]], start: [2.0, 0.0], steps: 3}
    expected: [-5.0, [-1.0, 0.0]]
    explanation: The start is already an eigenvector. Each of the three steps reverses it.
tests:
  - {name: no steps, args: {A: [[2.0, 1.0], [1.0, 3.0]], start: [3.0, -4.0], steps: 0}}
  - {name: one entry, args: {A: [[-2.0]], start: [0.5], steps: 2}, expected: [-2.0, [1.0]]}
  - {name: two steps, args: {A: [[2.0, 1.0], [1.0, 3.0]], start: [1.0, 0.0], steps: 2}}
  - {name: converged, args: {A: [[4.0, 1.0, 0.5], [1.0, 3.0, -1.0], [0.5, -1.0, 1.0]], start: [1.0, 1.0, 1.0], steps: 80}}
  - {name: would overflow, args: {A: [[900.0, 200.0], [200.0, 100.0]], start: [1.0, 2.0], steps: 400}}
  - {name: would underflow, args: {A: [[0.03, 0.01], [0.01, 0.02]], start: [-1.0, 0.2], steps: 400}}
  - {name: never settles, args: {A: [[0.0, 1.0], [1.0, 0.0]], start: [1.0, 2.0], steps: 7}}
  - {name: stuck on the smaller eigenvector, args: {A: [[9.0, 0.0], [0.0, 2.0]], start: [0.0, 1.0], steps: 10}}
  - {name: dominant and negative, args: {A: [[-6.0, 2.0], [2.0, 1.0]], start: [1.0, 1.0], steps: 25}}
  - {name: rank one, args: {A: [[1.0, 2.0], [2.0, 4.0]], start: [1.0, 0.0], steps: 1}}
generate: |
  def generate(rng, size):
      n = 2 + size // 5
      A = [[0.0] * n for _ in range(n)]
      for i in range(n):
          for j in range(i):
              A[i][j] = A[j][i] = float(rng.randint(-2, 2))
      for i, row in enumerate(A):
          row[i] = rng.choice([-1, 1, 1]) * (rng.randint(1, 3) + sum(map(abs, row)))
      return {"A": A, "start": [rng.choice([-2.0, -1.0, 1.0, 3.0]) for _ in A], "steps": rng.randint(0, min(size, 5))}
mistakes:
  - says: You returned the length of `A v` as the eigenvalue. Use `v · (A v)`, which can be negative.
    replace: ["dot(v, image)", "math.hypot(*image)"]
  - says: You take one step too many. The product for the eigenvalue must not move `v`.
    replace: ["range(steps)", "range(steps + 1)"]
  - says: Scale `start` to length 1 before the loop. It matters when `steps` is 0.
    replace: ["unit(start)", "start"]
  - says: You scaled by the largest entry. The Rayleigh quotient here needs a Euclidean length of 1.
    replace: ["math.sqrt(dot(v, v))", "max(map(abs, v))"]
