title: The L-BFGS direction
difficulty: hard
topic: Optimisation
minutes: 30-40
statement: |
  Newton's method needs a Hessian, which for a million parameters cannot even be stored. L-BFGS infers the curvature from
  the last few steps. Each remembered pair holds a move $s$ and the change in gradient $y$ that came with it.

  `moves` and `changes` list those pairs, **oldest first**. Prepare them in this order:

  1. Drop every pair with $s \cdot y \le 0$. It shows no upward curvature, and could turn the direction uphill.
  2. Of the rest, keep the newest `memory`.

  The estimate $H$ of the inverse Hessian starts as $\gamma I$, where $\gamma = (s \cdot y) / (y \cdot y)$ for the newest
  kept pair, or 1 if none is kept. Each kept pair, from oldest to newest, then refines it, with $\rho = 1 / (s \cdot y)$:

  $$H \leftarrow (I - \rho \, s y^\top) \, H \, (I - \rho \, y s^\top) + \rho \, s s^\top$$

  Return the search direction $-H g$, where $g$ is `gradient`. Aim to do it without building $H$: applying the formula
  to a vector takes only dot products, in two passes over the pairs.
constraints:
  - "`moves` and `changes` have the same number of rows, possibly none. Each row is as long as `gradient`."
  - "`memory` is at least 1."
hints:
  - Read the formula from the right. The newest pair's factor is the first to touch $g$, and the last to touch the result.
  - Start with $q = g$. From newest to oldest, save $\alpha = \rho \, (s \cdot q)$ and subtract $\alpha y$ from $q$. Then multiply $q$ by $\gamma$.
  - From oldest to newest, take $\beta = \rho \, (y \cdot q)$ and add $(\alpha - \beta) s$ to $q$, with that pair's own $\alpha$.
starter: |
  def lbfgs_direction(
      gradient: list[float], moves: list[list[float]], changes: list[list[float]], memory: int
  ) -> list[float]:
      """Return minus the estimated inverse Hessian times the gradient."""
      ...
solution: |
  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def lbfgs_direction(gradient, moves, changes, memory):
      pairs = [(s, y) for s, y in zip(moves, changes) if dot(s, y) > 0][-memory:]
      q, alphas = gradient, []
      for s, y in reversed(pairs):
          alpha = dot(s, q) / dot(s, y)
          q = [a - alpha * b for a, b in zip(q, y)]
          alphas.append(alpha)
      if pairs:
          s, y = pairs[-1]
          gamma = dot(s, y) / dot(y, y)
          q = [gamma * a for a in q]
      for (s, y), alpha in zip(pairs, reversed(alphas)):
          beta = dot(y, q) / dot(s, y)
          q = [a + (alpha - beta) * b for a, b in zip(q, s)]
      return [-a for a in q]
numpy_solution: |
  import numpy as np

  def lbfgs_direction(gradient, moves, changes, memory):
      g = np.asarray(gradient, dtype=float)
      S, Y = np.reshape(moves, (-1, g.size)), np.reshape(changes, (-1, g.size))
      kept = np.flatnonzero((S * Y).sum(axis=1) > 0)[-memory:]
      if kept.size == 0:
          return -g
      S, Y = S[kept], Y[kept]
      # The compact form: all the updates at once, through one small triangular matrix.
      R = np.triu(S @ Y.T)
      gamma = R[-1, -1] / (Y[-1] @ Y[-1])
      a = np.linalg.solve(R, S @ g)
      q = gamma * (g - Y.T @ a)
      return -(q + S.T @ np.linalg.solve(R.T, np.diag(R) * a - Y @ q))
examples:
  - name: One dimension
    args: {gradient: [6.0], moves: [[1.0]], changes: [[2.0]], memory: 5}
    expected: [-3.0]
    explanation: A move of 1 changed the gradient by 2, so the curvature is 2 and $H = 1/2$. This is Newton's step.
  - name: A curvature for each axis
    args: {gradient: [4.0, 4.0], moves: [[1.0, 0.0], [0.0, 1.0]], changes: [[2.0, 0.0], [0.0, 8.0]], memory: 2}
    expected: [-2.0, -0.5]
    explanation: The pairs show curvatures of 2 and 8 along the two axes, so the gradient is divided by 2 and by 8.
  - name: No curvature
    args: {gradient: [6.0], moves: [[1.0]], changes: [[0.0]], memory: 5}
    expected: [-6.0]
    explanation: The only pair has $s \cdot y = 0$, so it is dropped, and $H$ is the identity.
tests:
  - {name: no history, args: {gradient: [1.0, -2.0, 3.0], moves: [], changes: [], memory: 3}}
  - {name: the older pair is forgotten, args: {gradient: [4.0, 4.0], moves: [[1.0, 0.0], [0.0, 1.0]], changes: [[2.0, 0.0], [0.0, 8.0]], memory: 1}}
  - {name: only negative curvature, args: {gradient: [1.0, 2.0], moves: [[1.0, 1.0]], changes: [[-2.0, 1.0]], memory: 2}}
  - {name: zero curvature, args: {gradient: [3.0, 1.0], moves: [[1.0, 2.0], [1.0, 0.0]], changes: [[2.0, 1.0], [0.0, 5.0]], memory: 4}}
  - {name: a bad pair uses no memory, args: {gradient: [1.0, -1.0], moves: [[1.0, 0.5], [0.0, 1.0], [1.0, 1.0]], changes: [[3.0, 1.0], [1.0, 2.0], [-1.0, -1.0]], memory: 2}}
  - {name: zero gradient, args: {gradient: [0.0, 0.0], moves: [[1.0, 2.0]], changes: [[3.0, 1.0]], memory: 1}}
  - {name: order matters, args: {gradient: [1.0, 2.0, 3.0], moves: [[1.0, 0.0, 1.0], [0.0, 2.0, -1.0], [1.0, 1.0, 0.0]], changes: [[2.0, 1.0, 3.0], [-1.0, 4.0, -1.0], [3.0, 2.0, 1.0]], memory: 10}}
  - {name: small steps, args: {gradient: [0.5, -0.2], moves: [[0.01, 0.02], [-0.03, 0.01]], changes: [[0.04, 0.03], [-0.1, 0.02]], memory: 2}}
  - {name: the secant condition, args: {gradient: [3.0, 1.0, -1.0], moves: [[1.0, 1.0, 1.0], [2.0, 0.0, -1.0]], changes: [[1.0, 2.0, 4.0], [3.0, 1.0, -1.0]], memory: 2}}
  - {name: unexplored directions, args: {gradient: [1.0, 1.0, 1.0, 1.0], moves: [[1.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0]], changes: [[10.0, 1.0, 0.0, 0.0], [11.0, 3.0, 0.0, 0.0]], memory: 3}}
generate: |
  def generate(rng, size):
      d = min(size + 1, 4)
      moves = [[float(rng.randint(-2, 2)) for _ in range(d)] for _ in range(min(size, 6))]
      changes = []
      for s in moves:
          curvature = rng.choice([-1, 2, 3, 4])
          changes.append([curvature * v + rng.randint(-1, 1) for v in s])
      gradient = [float(rng.randint(-4, 4)) for _ in range(d)]
      return {"gradient": gradient, "moves": moves, "changes": changes, "memory": rng.randint(1, 4)}
mistakes:
  - says: You returned `Hg`, which points uphill. Negate it.
    replace: ["[-a for a in q]", "q"]
  - says: Your estimate starts from the identity. Scale it by `gamma`, from the newest kept pair.
    replace: ["gamma * a", "a"]
  - says: In the second pass the saved alphas meet the wrong pairs. They were saved newest first.
    replace: ["reversed(alphas)", "alphas"]
  - says: You kept the oldest pairs. The newest are at the end of the lists.
    replace: ["[-memory:]", "[:memory]"]
  - says: You cut the history to `memory` before dropping the bad pairs. Drop them first.
    replace: ["zip(moves, changes) if dot(s, y) > 0][-memory:]", "zip(moves[-memory:], changes[-memory:]) if dot(s, y) > 0]"]
