title: Stationary distribution of a Markov chain
difficulty: hard
topic: Probability and statistics
minutes: 25-35
statement: |
  A Markov chain hops between states, going from $i$ to $j$ with probability $P_{ij}$. The share of time that it spends
  in each state in the long run is its **stationary distribution** $\pi$, the one that a further step leaves unchanged:

  $$\pi_j = \sum_i \pi_i P_{ij}, \qquad \sum_j \pi_j = 1$$

  It is what an MCMC sampler draws from, and what weighs the states in a policy's average reward.

  Return $\pi$ as a list. Stepping the chain until it settles will not be enough. Some chains here are **periodic**, and
  swing back and forth for ever, while others change state once in a million steps. Solve the equations instead.

  A state that the chain eventually leaves for good has a share of 0.
constraints:
  - "`P` is square, with 1 to 6 rows. Each **row** holds probabilities that add up to 1."
  - The chain has exactly one stationary distribution.
hints:
  - Move everything to one side. Equation $j$ has the coefficients $P_{ij}$ for each $i$, with 1 subtracted where $i = j$, so it is built from a **column** of `P`.
  - Those $n$ equations add up to $0 = 0$, so any one of them is redundant. Replace the last with $\sum_j \pi_j = 1$.
  - The system now has one solution. Gaussian elimination finds it, as long as you swap rows to avoid zero pivots.
compare: {atol: 1e-8}
starter: |
  def stationary_distribution(P: list[list[float]]) -> list[float]:
      """Return the distribution over states that one step of the chain leaves unchanged."""
      ...
solution: |
  def stationary_distribution(P):
      n = len(P)
      rows = [[P[i][j] - (i == j) for i in range(n)] + [0.0] for j in range(n - 1)]
      rows.append([1.0] * (n + 1))
      for k in range(n):
          best = max(range(k, n), key=lambda i: abs(rows[i][k]))
          rows[k], rows[best] = rows[best], rows[k]
          rows[k] = [a / rows[k][k] for a in rows[k]]
          for i in range(n):
              if i != k:
                  rows[i] = [a - rows[i][k] * p for a, p in zip(rows[i], rows[k])]
      return [row[n] for row in rows]
numpy_solution: |
  import numpy as np

  def stationary_distribution(P):
      values, vectors = np.linalg.eig(np.transpose(P))
      pi = vectors[:, np.abs(values - 1).argmin()].real
      return pi / pi.sum()
examples:
  - name: Sun and rain
    args: {P: [[0.9, 0.1], [0.4, 0.6]]}
    expected: [0.8, 0.2]
    explanation: The flows between the two states must balance, so $0.1 \pi_0 = 0.4 \pi_1$.
  - name: A periodic chain
    args: {P: [[0.0, 1.0, 0.0], [0.5, 0.0, 0.5], [0.0, 1.0, 0.0]]}
    expected: [0.25, 0.5, 0.25]
    explanation: Every second step is spent in the middle state, and the two ends share the rest.
  - name: Rarely moves
    args: {P: [[0.999996, 0.000004], [0.000001, 0.999999]]}
    expected: [0.2, 0.8]
    explanation: The flows balance when $4 \pi_0 = \pi_1$. A thousand steps from an even start would barely have moved.
tests:
  - {name: one state, args: {P: [[1.0]]}, expected: [1.0]}
  - {name: a cycle, args: {P: [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]]}}
  - {name: absorbed in the first state, args: {P: [[1.0, 0.0], [0.3, 0.7]]}, expected: [1.0, 0.0]}
  - {name: absorbed in the last state, args: {P: [[0.5, 0.5, 0.0], [0.2, 0.3, 0.5], [0.0, 0.0, 1.0]]}, expected: [0.0, 0.0, 1.0]}
  - {name: a state left for good, args: {P: [[0.6, 0.4, 0.0], [0.1, 0.9, 0.0], [0.3, 0.3, 0.4]]}}
  - {name: very slow, args: {P: [[0.999999, 0.000001], [0.000003, 0.999997]]}, expected: [0.75, 0.25]}
  - {name: no memory, args: {P: [[0.2, 0.3, 0.5], [0.2, 0.3, 0.5], [0.2, 0.3, 0.5]]}, expected: [0.2, 0.3, 0.5]}
  - {name: not reversible, args: {P: [[0.1, 0.8, 0.1], [0.0, 0.4, 0.6], [0.7, 0.1, 0.2]]}}
  - {name: a walk between walls, args: {P: [[0.0, 1.0, 0.0, 0.0], [0.25, 0.0, 0.75, 0.0], [0.0, 0.25, 0.0, 0.75], [0.0, 0.0, 1.0, 0.0]]}}
  - {name: a streak that resets, args: {P: [[0.5, 0.5, 0.0, 0.0, 0.0], [0.4, 0.0, 0.6, 0.0, 0.0], [0.3, 0.0, 0.0, 0.7, 0.0], [0.2, 0.0, 0.0, 0.0, 0.8], [1.0, 0.0, 0.0, 0.0, 0.0]]}}
generate: |
  def generate(rng, size):
      n = 2 + size // 3
      P = []
      for i in range(n):
          tenths = [0] * n
          tenths[(i + 1) % n] = 1  # a ring through every state makes the answer unique
          for share in (2, 3, 4):
              tenths[rng.randrange(n)] += share
          P.append([t / 10 for t in tenths])
      return {"P": P}
mistakes:
  - says: You solved `P x = x`, whose answer is always uniform. The distribution multiplies `P` from the **left**, so use its columns.
    replace: ["P[i][j]", "P[j][i]"]
  - says: You stepped the chain and hoped that it would settle. A periodic or very slow chain does not, so solve the equations.
    code: |
      def stationary_distribution(P):
          pi = [1 / len(P)] * len(P)
          for _ in range(300):
              pi = [sum(a * b for a, b in zip(pi, column)) for column in zip(*P)]
          return pi
  - says: Your vector has a Euclidean length of 1, as eigenvectors usually do. Scale it so that its entries **add up** to 1.
    replace: ["[row[n] for row in rows]", "[row[n] / sum(r[n] ** 2 for r in rows) ** 0.5 for row in rows]"]
