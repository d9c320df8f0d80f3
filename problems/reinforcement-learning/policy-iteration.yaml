title: Policy iteration
difficulty: hard
topic: Reinforcement learning
minutes: 30-45
statement: |
  Value iteration only creeps towards the answer, and slowly when $\gamma$ is close to 1. Policy iteration lands on it,
  usually in a handful of rounds. Action $a$ in state $s$ earns `R[s][a]` and leads to $s'$ with probability
  `P[s][a][s']`. A **policy** $\pi$ names one action for each state. Begin with any policy, and alternate two steps.

  **Evaluate.** The policy's values solve a linear system, with one equation for each state:

  $$V(s) = R_{s,\pi(s)} + \gamma \sum_{s'} P_{s,\pi(s),s'} \, V(s')$$

  **Improve.** In each state, switch to the action with the highest
  $Q(s,a) = R_{s,a} + \gamma \sum_{s'} P_{s,a,s'} V(s')$, if it beats the present one by more than $10^{-9}$. Without
  that margin, rounding can make two equally good actions take turns for ever.

  When no state switches, the policy is optimal. Return the pair `(policy, values)`. Where several actions are equally
  good, any of them is accepted. The values must be right to about six significant figures, even for a `gamma` of 0.9999.
constraints:
  - There are 1 to 6 states, each with the same number of actions. Each `P[s][a]` sums to 1.
  - "`gamma` is at least 0 and below 1, so the system always has one solution."
hints:
  - Move the unknowns to the left, to get $(I - \gamma P_\pi) V = R_\pi$. Row $s$ of $P_\pi$ is `P[s][policy[s]]`.
  - The diagonal of that matrix outweighs the rest of its row, so Gaussian elimination needs no row swaps.
compare:
  checker: |
    def check(args, actual, expected):
        P, R, gamma = args["P"], args["R"], args["gamma"]
        best = expected[1]
        if not isinstance(actual, (list, tuple)) or len(actual) != 2:
            return "Return a pair: the policy, then the values."
        if any(not isinstance(part, (list, tuple)) or len(part) != len(P) for part in actual):
            return "The policy and the values each need one entry for each state."
        for s, (action, value) in enumerate(zip(*actual)):
            if action not in range(len(R[s])):
                return f"The policy's entry for state {s} is not the index of an action."
            slack = 1e-6 * (1 + abs(best[s]))
            if not isinstance(value, (int, float)) or not abs(value - best[s]) <= slack:
                return f"The value of state {s} is not the optimal one."
            worth = R[s][int(action)] + gamma * sum(p * v for p, v in zip(P[s][int(action)], best))
            if worth < best[s] - slack:
                return f"State {s} has a better action than {action}."
        return True
starter: |
  def policy_iteration(P: list[list[list[float]]], R: list[list[float]], gamma: float) -> tuple[list[int], list[float]]:
      """Return an optimal action for each state, and each state's optimal value."""
      ...
solution: |
  def evaluate(P, R, gamma, policy):
      n = len(P)
      rows = [[(s == t) - gamma * P[s][a][t] for t in range(n)] + [R[s][a]] for s, a in enumerate(policy)]
      for i in range(n):
          rows[i] = [x / rows[i][i] for x in rows[i]]
          for j in range(n):
              if j != i:
                  rows[j] = [x - rows[j][i] * y for x, y in zip(rows[j], rows[i])]
      return [row[n] for row in rows]

  def policy_iteration(P, R, gamma):
      policy = [0] * len(P)
      while True:
          values = evaluate(P, R, gamma, policy)
          improved = []
          for s, action in enumerate(policy):
              q = [r + gamma * sum(p * v for p, v in zip(chances, values)) for r, chances in zip(R[s], P[s])]
              improved.append(q.index(max(q)) if max(q) > q[action] + 1e-9 else action)
          if improved == policy:
              return policy, values
          policy = improved
numpy_solution: |
  import numpy as np

  def policy_iteration(P, R, gamma):
      P, R = np.asarray(P), np.asarray(R)
      states = np.arange(len(R))
      policy = R.argmax(axis=1)
      while True:
          V = np.linalg.solve(np.eye(len(R)) - gamma * P[states, policy], R[states, policy])
          Q = R + gamma * P @ V
          if np.all(Q.max(axis=1) - Q[states, policy] < 1e-9):
              return policy, V
          policy = Q.argmax(axis=1)
examples:
  - name: Give up a small reward
    args: {P: [[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]], R: [[1.0, 0.0], [4.0, 0.0]], gamma: 0.5}
    expected: [[1, 0], [4.0, 8.0]]
    explanation: Staying put everywhere has values of 2 and 8. Moving from state 0 is worth $0.5 \cdot 8 = 4$, which beats 2, and after that switch nothing improves.
  - name: Too impatient to move
    args: {P: [[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [1.0, 0.0]]], R: [[1.0, 0.0], [4.0, 0.0]], gamma: 0.2}
    expected: [[0, 0], [1.25, 5.0]]
    explanation: In the same world with a lower `gamma`, moving is worth only $0.2 \cdot 5 = 1$, against $1 / 0.8$ for staying.
tests:
  - {name: one state, args: {P: [[[1.0], [1.0], [1.0]]], R: [[1.0, 3.0, 2.0]], gamma: 0.75}, expected: [[1], [12.0]]}
  - {name: one action, args: {P: [[[0.3, 0.7]], [[0.6, 0.4]]], R: [[1.0], [-2.0]], gamma: 0.9}}
  - {name: no patience, args: {P: [[[0.0, 1.0], [1.0, 0.0]], [[0.0, 1.0], [1.0, 0.0]]], R: [[1.0, 2.0], [9.0, 3.0]], gamma: 0.0}}
  - {name: equal actions, args: {P: [[[0.5, 0.5], [1.0, 0.0]], [[0.0, 1.0], [0.25, 0.75]]], R: [[1.0, 1.0], [1.0, 1.0]], gamma: 0.5}}
  - {name: very patient, args: {P: [[[0.9, 0.1], [0.2, 0.8]], [[0.4, 0.6], [0.7, 0.3]]], R: [[1.0, -1.0], [5.0, 6.0]], gamma: 0.9999}}
  - {name: only costs, args: {P: [[[0.5, 0.5], [0.0, 1.0]], [[1.0, 0.0], [0.2, 0.8]]], R: [[-1.0, -1.25], [-2.0, -0.5]], gamma: 0.9}}
  - name: improvement spreads one state at a time
    args:
      P: [[[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]], [[0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]], [[0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 0.0, 1.0]], [[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]]]
      R: [[1.0, 0.0], [1.0, 0.0], [1.0, 0.0], [5.0, 0.0]]
      gamma: 0.9
  - {name: a bad gamble, args: {P: [[[0.0, 0.1, 0.9], [1.0, 0.0, 0.0]], [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0]], [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]], R: [[3.0, 1.0], [0.0, 10.0], [-1.0, -2.0]], gamma: 0.8}}
  - {name: a small gain, args: {P: [[[1.0], [1.0]]], R: [[1.0, 1.01]], gamma: 0.5}}
  - {name: three actions, args: {P: [[[1.0, 0.0], [0.6, 0.4], [0.0, 1.0]], [[0.1, 0.9], [0.5, 0.5], [1.0, 0.0]]], R: [[0.5, 0.2, -0.1], [2.0, 2.2, 3.0]], gamma: 0.7}}
generate: |
  def generate(rng, size):
      states, actions = rng.randint(2, 2 + size // 3), rng.randint(2, 2 + size // 5)

      def chances():
          landings = [rng.randrange(states) for _ in range(rng.choice([1, 2, 4]))]
          return [landings.count(s) / len(landings) for s in range(states)]

      return {
          "P": [[chances() for _ in range(actions)] for _ in range(states)],
          "R": [[float(rng.randint(-4, 5)) for _ in range(actions)] for _ in range(states)],
          "gamma": rng.choice([0.5, 0.75, 0.9]),
      }
mistakes:
  - says: You improved the policy only once. Evaluate and improve again until no state switches.
    replace: ["policy = improved", "return improved, evaluate(P, R, gamma, improved)"]
  - says: You chose each action by its immediate reward. Compare the full $Q(s,a)$, with the discounted value of where it leads.
    replace: ["r + gamma * sum(p * v for p, v in zip(chances, values))", "r"]
  - says: You returned the values first. The pair is `(policy, values)`.
    replace: ["return policy, values", "return values, policy"]
