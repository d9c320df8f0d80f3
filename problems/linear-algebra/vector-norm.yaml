title: The p-norm of a vector
difficulty: easy
topic: Linear algebra
minutes: 5-10
statement: |
  "How big is this vector?" has a family of answers. Lasso penalises the 1-norm of its weights, gradient clipping
  watches the 2-norm, and an adversarial perturbation is often bounded in the infinity norm. One formula gives them all:

  $$\|x\|_p = \left( \sum_i |x_i|^p \right)^{1/p}$$

  As $p$ grows, the entry of greatest magnitude drowns out the rest, so $\|x\|_\infty$ is defined as $\max_i |x_i|$.

  Return the norm as a float. `p` is 2 when it is left out, and may be `float("inf")`. Below $p = 1$ the formula breaks
  the triangle inequality and is no longer a norm: raise `ValueError` for such a `p`.
constraints:
  - "`x` has at least one entry, and no entry exceeds $10^6$ in magnitude."
  - A finite `p` is at most 10, and need not be a whole number.
hints:
  - Take absolute values first. An odd power keeps a minus sign, and a fractional power of a negative number is complex.
  - Infinity cannot go through the formula. Test for it with `math.isinf(p)`.
starter: |
  def vector_norm(x: list[float], p: float = 2) -> float:
      """Return the p-norm of x, or raise ValueError if p is below 1."""
      ...
solution: |
  import math

  def vector_norm(x, p=2):
      if p < 1:
          raise ValueError("p must be at least 1")
      sizes = [abs(value) for value in x]
      if math.isinf(p):
          return float(max(sizes))
      return sum(size**p for size in sizes) ** (1 / p)
numpy_solution: |
  import numpy as np

  def vector_norm(x, p=2):
      if p < 1:
          raise ValueError("not a norm")
      return float(np.linalg.norm(x, ord=p))
examples:
  - name: Euclidean length
    args: {x: [3, -4]}
    expected: 5.0
    explanation: With the default $p = 2$, the norm is $\sqrt{9 + 16}$.
  - name: Largest magnitude
    args: {x: [2, -7, 5], p: .inf}
    expected: 7.0
    explanation: The magnitudes are 2, 7 and 5.
tests:
  - {name: one-norm, args: {x: [1, -2, 3], p: 1}, expected: 6.0}
  - {name: odd power, args: {x: [-1, 2, -2], p: 3}}
  - {name: fractional power, args: {x: [-4, 9, 0.25], p: 1.5}}
  - {name: zeros, args: {x: [0, 0, 0]}}
  - {name: zeros at infinity, args: {x: [0, 0], p: .inf}}
  - {name: one entry, args: {x: [-2.5], p: 7}}
  - {name: small entries at infinity, args: {x: [0.1, -0.3, 0.3], p: .inf}}
  - {name: large entries, args: {x: [1e6, -9e5, 3.0], p: 10}}
  - {name: small entries, args: {x: [0.0005, -0.0012]}}
  - {name: p of a half, args: {x: [1, 4], p: 0.5}, raises: ValueError}
  - {name: p of zero, args: {x: [1, 4], p: 0}, raises: ValueError}
  - {name: negative p, args: {x: [1, 4], p: -2}, raises: ValueError}
generate: |
  def generate(rng, size):
      order = rng.choice([{}, {"p": 1}, {"p": 3}, {"p": 2.5}, {"p": float("inf")}])
      return {"x": [rng.randint(-9, 9) for _ in range(size + 1)], **order}
mistakes:
  - says: You stopped at the sum of powers. Raise it to `1 / p` to finish.
    replace: [" ** (1 / p)", ""]
  - says: You always take a square root. The outer power is `1 / p`, whatever `p` is.
    replace: ["(1 / p)", "0.5"]
  - says: For an infinite `p` you returned the largest entry. It is the largest **absolute** value.
    replace: ["max(sizes)", "max(x)"]
