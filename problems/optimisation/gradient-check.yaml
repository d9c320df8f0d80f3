title: Check a gradient numerically
difficulty: medium
topic: Optimisation
minutes: 10-15
lesson: gradient-descent
statement: |
  A network with a wrong backward pass often still trains, only worse, so the bug can live for months. The cure is to
  compare the gradient that you derived with one measured by nudging the inputs.

  `f` is a function that takes a point and returns a number. Estimate each partial derivative at `x` by a **central
  difference**, in which $e_i$ has a 1 in place $i$ and zeros elsewhere:

  $$n_i = \frac{f(x + h e_i) - f(x - h e_i)}{2h}$$

  Then score the `claimed` gradient $c$ by its relative error, using Euclidean norms:

  $$E = \frac{\| n - c \|}{\| n \| + \| c \|}$$

  $E$ is near 0 for a right gradient, and never exceeds 1. If both norms are zero, $E$ is 0. Return `(numerical, error)`,
  the list $n$ and the number $E$. Use the `h` that you are given, even if it is coarse.
constraints:
  - "`x` and `claimed` have the same length, at least 1, and `h` is positive."
  - "`f` accepts a list or a NumPy array, and does not change it."
hints:
  - Nudge a copy of `x`, so that one coordinate's nudge cannot leak into the next.
  - The two points are `2 * h` apart.
starter: |
  from collections.abc import Callable

  def gradient_check(
      f: Callable[[list[float]], float], x: list[float], claimed: list[float], h: float = 1e-5
  ) -> tuple[list[float], float]:
      """Return the central-difference gradient of `f` at `x`, and the relative error of `claimed`."""
      ...
compare: {rtol: 1e-6, atol: 1e-7}
solution: |
  import math

  def gradient_check(f, x, claimed, h=1e-5):
      numerical = []
      for i in range(len(x)):
          above, below = list(x), list(x)
          above[i] += h
          below[i] -= h
          numerical.append((f(above) - f(below)) / (2 * h))
      scale = math.hypot(*numerical) + math.hypot(*claimed)
      return numerical, math.dist(numerical, claimed) / scale if scale else 0.0
numpy_solution: |
  import numpy as np

  def gradient_check(f, x, claimed, h=1e-5):
      x = np.asarray(x, dtype=float)
      n = np.array([f(x + nudge) - f(x - nudge) for nudge in h * np.eye(x.size)]) / (2 * h)
      total = np.linalg.norm(n) + np.linalg.norm(claimed)
      return n, np.linalg.norm(n - claimed) / total if total > 0 else 0.0
examples:
  - name: A right gradient
    script: "gradient_check(lambda p: p[0] * p[1], [2.0, 3.0], [3.0, 2.0])"
    expected: [[3.0, 2.0], 0.0]
    explanation: The slope along each input is the other input, as claimed.
  - name: A coarse step
    script: "gradient_check(lambda p: p[0] ** 3, [1.0], [1.0], h=1.0)"
    expected: [[4.0], 0.6]
    explanation: The estimate is $(8 - 0) / 2 = 4$, though the true slope is 3. The error of the claim is $3 / (4 + 1)$.
  - name: A flat function
    script: |
      gradient_check(lambda p: 7.0, [1.0], [0.0])
    expected: [[0.0], 0.0]
    explanation: Both norms are zero, so the error is 0, and not 0 divided by 0.
tests:
  - {name: flat, script: "gradient_check(lambda p: 7.0, [1.0, 2.0], [0.0, 0.0])", expected: [[0.0, 0.0], 0.0]}
  - {name: flat but claimed to slope, script: "gradient_check(lambda p: 7.0, [1.0], [0.5])", expected: [[0.0], 1.0]}
  - {name: wrong sign, script: "gradient_check(lambda p: p[0] ** 2, [3.0], [-6.0])"}
  - {name: missing factor of two, script: "gradient_check(lambda p: sum(v * v for v in p), [1.0, -2.0, 0.5], [1.0, -2.0, 0.5])"}
  - {name: on a kink, script: "gradient_check(lambda p: max(0.0, p[0]), [0.0], [1.0], h=0.25)"}
  - {name: coupled inputs, script: "gradient_check(lambda p: p[0] * p[1] * p[2] ** 3, [1.0, 2.0, 3.0], [54.0, 27.0, 54.0], h=0.5)"}
  - {name: unused input, script: "gradient_check(lambda p: 3 * p[1], [5.0, 1.0], [1.0, 3.0])"}
  - {name: swapped entries, script: "import math\ngradient_check(lambda p: math.sin(p[0]) + math.exp(p[1]), [0.0, 1.0], [2.718, 1.0])"}
  - {name: small gradients, script: "gradient_check(lambda p: 1e-6 * p[0], [1.0], [3e-6], h=0.5)"}
  - {name: a fast wave, script: "import math\ngradient_check(lambda p: math.sin(20000 * p[0]), [0.0], [20000.0])"}
generate: |
  def generate(rng, size):
      d = min(size, 4)
      terms = [f"{rng.randint(1, 3)} * p[{i}] ** {rng.randint(1, 3)}" for i in range(d)]
      x = [float(rng.choice([-2, -1, 1, 2])) for _ in range(d)]
      claimed = [float(rng.choice([-4, -2, 1, 3, 6])) for _ in range(d)]
      h = rng.choice(["", ", h=0.5", ", h=0.25"])
      return f"gradient_check(lambda p: {' + '.join(terms)} - p[0] * p[{d - 1}], {x}, {claimed}{h})"
mistakes:
  - says: Your estimates are twice too large. The two points are `2 * h` apart.
    replace: ["(2 * h)", "h"]
  - says: You took a one-sided difference, which is far less accurate. Step to both sides of `x`.
    replace: ["(f(above) - f(below)) / (2 * h)", "(f(above) - f(x)) / h"]
  - says: You returned the absolute error. Divide it by the sum of the two norms.
    replace: [" / scale if", " if"]
  - says: A nudge is left behind in `x` and spoils the later coordinates. Restore it, or work on copies.
    replace: ["below[i] -= h", "below[i] -= h\n        x = below"]
