title: Project onto the simplex
difficulty: medium
topic: Optimisation
minutes: 20-25
statement: |
  Mixture weights must be non-negative and add up to 1, and a gradient step respects neither rule. Projected gradient
  descent takes the step anyway, and then moves to the nearest point that is allowed.

  Given a vector $v$ and a `total` $z$, return the vector $w$ that solves

  $$\min_w \sum_i (w_i - v_i)^2 \quad \text{subject to} \quad w_i \ge 0, \quad \sum_i w_i = z$$

  Clipping and rescaling gives an allowed point, but not the nearest. The optimality conditions show that the nearest
  one lowers every entry by the **same amount** $\tau$, which may be negative, and stops each at zero:

  $$w_i = \max(v_i - \tau, 0)$$

  Your job is to find the one $\tau$ that makes the sum come to $z$. Return $w$ in the order of $v$.
constraints:
  - "`v` has at least one entry, and `total` is positive."
hints:
  - The entries that stay positive are the largest `k`, for some `k`. Sort a copy in descending order.
  - If exactly the largest `k` survive, then $\tau$ is their sum minus `total`, divided by `k`.
  - The right `k` is the largest for which the `k`-th entry is still above that $\tau$.
starter: |
  def project_onto_simplex(v: list[float], total: float = 1.0) -> list[float]:
      """Return the nearest vector to `v` that is non-negative and sums to `total`."""
      ...
solution: |
  def project_onto_simplex(v, total=1.0):
      running = 0.0
      for count, value in enumerate(sorted(v, reverse=True), start=1):
          running += value
          candidate = (running - total) / count
          if value > candidate:
              tau = candidate
      return [max(x - tau, 0.0) for x in v]
numpy_solution: |
  import numpy as np

  def project_onto_simplex(v, total=1.0):
      v = np.asarray(v, dtype=float)
      thresholds = (np.cumsum(np.sort(v)[::-1]) - total) / np.arange(1, v.size + 1)
      return np.maximum(v - thresholds.max(), 0)
examples:
  - name: One entry drops out
    args: {v: [0.6, -0.3, 1.0]}
    expected: [0.3, 0.0, 0.7]
    explanation: Lowering by $\tau = 0.3$ leaves 0.3 and 0.7, and the middle entry stops at zero.
  - name: Too little to begin with
    args: {v: [1.0, 0.0], total: 3.0}
    expected: [2.0, 1.0]
    explanation: The sum is 2 short, so $\tau = -1$ and both entries rise.
tests:
  - {name: one entry, args: {v: [-4.0]}}
  - {name: already allowed, args: {v: [0.25, 0.5, 0.25]}}
  - {name: all equal, args: {v: [7.0, 7.0, 7.0, 7.0]}}
  - {name: all zero, args: {v: [0.0, 0.0, 0.0], total: 6.0}}
  - {name: all negative, args: {v: [-3.0, -2.5, -9.0]}}
  - {name: one entry takes all, args: {v: [0.1, 50.0, 0.3]}}
  - {name: lands exactly on zero, args: {v: [2.0, 1.0, 0.5]}}
  - {name: entries drop out in turn, args: {v: [0.1, 3.0, 0.9, 2.4, -5.0, 1.5], total: 2.0}}
  - {name: tied at the top, args: {v: [4.0, 1.0, 4.0, 3.9], total: 0.5}}
  - {name: sums to one with a negative entry, args: {v: [0.9, 0.6, -0.5]}}
  - {name: far from the origin, args: {v: [1000.2, 1000.5, 999.0]}}
generate: |
  def generate(rng, size):
      return {"v": [rng.randint(-4, 8) / 4 for _ in range(size + 1)], **rng.choice([{}, {"total": 2.0}, {"total": 5.0}])}
mistakes:
  - says: You clipped and rescaled. That point is allowed, but the nearest one subtracts the same amount from each entry.
    code: |
      def project_onto_simplex(v, total=1.0):
          kept = [max(x, 0.0) for x in v]
          return [total * x / sum(kept) if sum(kept) else total / len(v) for x in kept]
  - says: You shared the excess among all the entries, including those that stop at zero. Share it among the survivors.
    replace: ["if value > candidate:", "if True:"]
  - says: Your answer is sorted. Sort only to find the threshold, and keep the order of `v`.
    replace: ["for x in v]", "for x in sorted(v, reverse=True)]"]
  - says: Your entries always sum to 1. They should sum to `total`.
    replace: ["running - total", "running - 1"]
