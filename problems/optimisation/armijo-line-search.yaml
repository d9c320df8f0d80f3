title: Backtracking line search
difficulty: medium
topic: Optimisation
minutes: 15-20
lesson: gradient-descent
statement: |
  A line search chooses the step size afresh at every step. It tries a bold one, and backs off until the loss falls by
  enough. Merely falling will not do, because a run of ever smaller gains can stall short of the minimum.

  At the point $x$ you have the function `f`, its `gradient` $g$ and a `direction` $d$. The slope along that direction is
  $g \cdot d$. A step $\alpha$ meets the **Armijo condition** if it wins at least a share $c$ of what the slope promises:

  $$f(x + \alpha d) \le f(x) + c \, \alpha \, (g \cdot d)$$

  Try $\alpha$ = `initial`, then `initial * shrink`, then `initial * shrink**2`, and so on. Return the first step that
  meets the condition; equality counts. A trial at which `f` gives infinity or NaN does not meet it.

  If $g \cdot d \ge 0$ the direction does not lead downhill: raise `ValueError`.
constraints:
  - "`x`, `gradient` and `direction` have the same length. `f` accepts a list or a NumPy array, and is finite at `x`."
  - "`initial` is positive, and `shrink` and `c` are strictly between 0 and 1."
  - For a downhill direction, one of the first 60 trials succeeds.
hints:
  - Neither `f(x)` nor the slope changes during the search, so work them out once.
  - Every comparison with NaN is false. Ask whether a step is good enough, rather than whether it is too bad.
starter: |
  from collections.abc import Callable

  def line_search(
      f: Callable[[list[float]], float], x: list[float], gradient: list[float], direction: list[float],
      initial: float = 1.0, shrink: float = 0.5, c: float = 1e-4,
  ) -> float:
      """Return the first step size that meets the Armijo condition."""
      ...
solution: |
  def line_search(f, x, gradient, direction, initial=1.0, shrink=0.5, c=1e-4):
      slope = sum(g * d for g, d in zip(gradient, direction))
      if slope >= 0:
          raise ValueError("the direction does not lead downhill")
      here = f(x)
      step = initial
      while True:
          trial = f([v + step * d for v, d in zip(x, direction)])
          if trial <= here + c * step * slope:
              return step
          step *= shrink
numpy_solution: |
  import itertools

  import numpy as np

  def line_search(f, x, gradient, direction, initial=1.0, shrink=0.5, c=1e-4):
      x, d = np.asarray(x), np.asarray(direction)
      slope = d @ gradient
      if not slope < 0:
          raise ValueError("not a descent direction")
      steps = (initial * shrink**k for k in itertools.count())
      return next(a for a in steps if f(x + a * d) <= f(x) + c * a * slope)
examples:
  - name: The full step overshoots
    script: "line_search(lambda p: p[0] ** 2, [1.0], [2.0], [-2.0])"
    expected: 0.5
    explanation: A step of 1 lands at -1, no lower than the start. Half of it lands at the minimum.
  - name: A demanding search
    script: "line_search(lambda p: p[0] ** 2, [1.0], [2.0], [-2.0], c=0.7)"
    expected: 0.25
    explanation: The slope is -4. A step of 0.5 would have to reach $1 - 1.4$, and reaches 0. A step of 0.25 has to reach 0.3, and reaches 0.25.
  - name: Not downhill
    script: |
      line_search(lambda p: p[0] ** 2, [1.0, 0.0], [2.0, 0.0], [0.0, 1.0])
    raises: ValueError
    explanation: The slope along this direction is 0, and only a negative slope will do.
tests:
  - {name: first trial succeeds, script: "line_search(lambda p: p[0] ** 2, [4.0], [8.0], [-1.0])", expected: 1.0}
  - {name: equality counts, script: "line_search(lambda p: p[0] ** 2, [1.0], [2.0], [-2.0], c=0.5)", expected: 0.5}
  - {name: uphill, script: "line_search(lambda p: p[0] ** 2, [1.0], [2.0], [1.0])", raises: ValueError}
  - {name: along a contour, script: "line_search(lambda p: p[0] + p[1], [0.0, 0.0], [1.0, 1.0], [1.0, -1.0])", raises: ValueError}
  - {name: steep walls, script: "line_search(lambda p: 5000 * p[0] ** 2 + p[1] ** 2, [1.0, 1.0], [10000.0, 2.0], [-10000.0, -2.0])"}
  - {name: gentle shrinking, script: "line_search(lambda p: p[0] ** 4, [2.0], [32.0], [-32.0], shrink=0.9, c=0.1)"}
  - {name: bold start, script: "line_search(lambda p: (p[0] - 3) ** 2, [0.0], [-6.0], [1.0], initial=100.0, shrink=0.3)"}
  - {name: not the steepest direction, script: "line_search(lambda p: p[0] ** 2 + 3 * p[1] ** 2, [2.0, 1.0], [4.0, 6.0], [1.0, -3.0], c=0.4)"}
  - {name: NaN outside the domain, script: "import math\nline_search(lambda p: p[0] - math.log(p[0]) if p[0] > 0 else math.nan, [2.0], [0.5], [-9.0])"}
  - {name: an infinite wall, script: "import math\nline_search(lambda p: -p[0] if p[0] < 0.3 else math.inf, [0.0], [-1.0], [1.0])"}
  - {name: a shallow slope, script: "line_search(lambda p: p[0] ** 2, [0.125], [0.25], [-0.25], initial=4.0)"}
  - {name: a gain too small to count, script: "line_search(lambda p: p[0] ** 2, [1.0], [2.0], [-1.9999])"}
generate: |
  def generate(rng, size):
      d = min(size, 3)
      scales = [rng.randint(1, size + 2) for _ in range(d)]
      x = [float(rng.choice([-2, -1, 1, 2])) for _ in range(d)]
      gradient = [2 * a * v for a, v in zip(scales, x)]
      direction = [-v * rng.randint(1, 6) for v in x]
      f = " + ".join(f"{a} * p[{i}] ** 2" for i, a in enumerate(scales))
      options = rng.choice(["", ", initial=4.0"]) + rng.choice(["", ", shrink=0.75"]) + rng.choice(["", ", c=0.5", ", c=0.75"])
      return f"line_search(lambda p: {f}, {x}, {gradient}, {direction}{options})"
mistakes:
  - says: You accept any fall in `f`. It has to fall by at least `c * step` times the size of the slope.
    replace: ["trial <= here + c * step * slope", "trial < here"]
  - says: The slope is already negative, so add `c * step * slope`. Subtracting it lets the loss rise.
    replace: ["here + c", "here - c"]
  - says: A step that meets the bound exactly is good enough. Compare with `<=`.
    replace: ["trial <= here", "trial < here"]
  - says: A trial that gives NaN slips through your test, because NaN is not greater than anything.
    replace: ["trial <= here", "not trial > here"]
  - says: You always halve the step. Multiply it by `shrink`.
    replace: ["step *= shrink", "step /= 2"]
