title: Gradient descent in a bowl
difficulty: easy
topic: Optimisation
minutes: 10-15
lesson: gradient-descent
statement: |
  Close to a minimum, nearly every smooth loss looks like a bowl, so a bowl is the place to learn how an optimiser
  behaves. For a symmetric matrix $A$, take

  $$f(x) = \frac{1}{2} x^\top A x - b^\top x, \qquad \nabla f(x) = A x - b$$

  Gradient descent walks against the gradient, by an amount set by the learning rate $\eta$ (`lr`):

  $$x \leftarrow x - \eta \, \nabla f(x)$$

  Begin at `start`, take exactly `steps` steps and return the final point. Within a step, every coordinate of the
  gradient is measured at the same point, before any coordinate moves.

  Do not stop early, even if the walk runs away. It will when $\eta$ exceeds 2 divided by the largest eigenvalue of $A$,
  which is worth seeing once.
constraints:
  - "`A` is a symmetric $d \\times d$ matrix, with $d \\ge 1$. `b` and `start` have length $d$."
  - "`lr` is positive. `steps` may be 0."
hints:
  - Entry `i` of the gradient is the dot product of `A[i]` with `x`, minus `b[i]`.
  - Build the whole gradient as a list first, and only then build the new `x`.
starter: |
  def gradient_descent(A: list[list[float]], b: list[float], start: list[float], lr: float, steps: int) -> list[float]:
      """Return the point reached after `steps` steps of gradient descent on x·Ax/2 - b·x."""
      ...
solution: |
  def gradient_descent(A, b, start, lr, steps):
      x = list(start)
      for _ in range(steps):
          gradient = [sum(a * v for a, v in zip(row, x)) - offset for row, offset in zip(A, b)]
          x = [v - lr * g for v, g in zip(x, gradient)]
      return x
numpy_solution: |
  import numpy as np

  def gradient_descent(A, b, start, lr, steps):
      A, x = np.asarray(A), np.array(start, dtype=float)
      for _ in range(steps):
          x -= lr * (A @ x - b)
      return x
examples:
  - name: Halfway there each time
    args: {A: [[2.0]], b: [8.0], start: [0.0], lr: 0.25, steps: 2}
    expected: [3.0]
    explanation: The gradient at 0 is -8, which moves the point to 2. There it is -4, which moves it to 3. The minimum is at 4.
  - name: Coupled coordinates
    args: {A: [[2.0, 1.0], [1.0, 3.0]], b: [1.0, 0.0], start: [1.0, 1.0], lr: 0.1, steps: 1}
    expected: [0.8, 0.6]
    explanation: The gradient at the start is $(3 - 1, 4 - 0) = (2, 4)$, and a tenth of it is subtracted.
tests:
  - {name: no steps, args: {A: [[2.0, 0.0], [0.0, 1.0]], b: [1.0, 1.0], start: [3.0, -4.0], lr: 0.1, steps: 0}}
  - {name: already at the minimum, args: {A: [[2.0, 1.0], [1.0, 2.0]], b: [4.0, 5.0], start: [1.0, 2.0], lr: 0.25, steps: 6}}
  - {name: lands in one step, args: {A: [[4.0]], b: [2.0], start: [9.0], lr: 0.25, steps: 1}}
  - {name: bounces for ever, args: {A: [[2.0]], b: [0.0], start: [3.0], lr: 1.0, steps: 7}}
  - {name: runs away, args: {A: [[3.0]], b: [1.0], start: [1.0], lr: 1.0, steps: 12}}
  - {name: narrow valley, args: {A: [[20.0, 0.0], [0.0, 0.5]], b: [1.0, 1.0], start: [2.0, 2.0], lr: 0.09, steps: 25}}
  - {name: converges, args: {A: [[3.0, -1.0], [-1.0, 2.0]], b: [1.0, 4.0], start: [0.0, 0.0], lr: 0.2, steps: 200}}
  - {name: a slope with no curvature, args: {A: [[0.0, 0.0], [0.0, 0.0]], b: [1.0, -2.0], start: [0.5, 0.5], lr: 0.3, steps: 4}}
  - {name: three coordinates, args: {A: [[4.0, 1.0, -2.0], [1.0, 3.0, 0.5], [-2.0, 0.5, 5.0]], b: [1.0, -2.0, 3.0], start: [-1.0, 2.0, 0.5], lr: 0.05, steps: 5}}
  - {name: tiny steps add up, args: {A: [[1.0]], b: [0.001], start: [0.0], lr: 0.0001, steps: 300}}
generate: |
  def generate(rng, size):
      d = min(size, 4)
      A = [[0.0] * d for _ in range(d)]
      for i in range(d):
          A[i][i] = float(rng.randint(3, 5))
          for j in range(i):
              A[i][j] = A[j][i] = float(rng.randint(-1, 1))
      b, start = ([float(rng.randint(-4, 4)) for _ in range(d)] for _ in range(2))
      return {"A": A, "b": b, "start": start, "lr": rng.choice([0.05, 0.1, 0.25]), "steps": rng.randint(1, size + 1)}
mistakes:
  - says: You are climbing. The gradient points uphill, so subtract it.
    replace: ["v - lr * g", "v + lr * g"]
  - says: The sign of `b` is wrong. The gradient is `Ax - b`.
    replace: ["- offset", "+ offset"]
  - says: You keep using the gradient at the start. Measure it again after every step.
    replace: ["zip(row, x)", "zip(row, start)"]
  - says: Later coordinates see the ones that you have already moved. Work out the whole gradient before you change `x`.
    code: |
      def gradient_descent(A, b, start, lr, steps):
          x = list(start)
          for _ in range(steps):
              for i, row in enumerate(A):
                  x[i] -= lr * (sum(a * v for a, v in zip(row, x)) - b[i])
          return x
