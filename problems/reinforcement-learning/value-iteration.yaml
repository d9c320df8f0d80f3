title: Value iteration
difficulty: medium
topic: Reinforcement learning
minutes: 15-25
statement: |
  When the rules of a world are known, an agent can plan without ever acting. In a Markov decision process, taking
  action $a$ in state $s$ earns `R[s][a]` and leads to state $s'$ with probability `P[s][a][s']`. The best possible values
  satisfy Bellman's equation, and value iteration finds them by applying it over and over:

  $$V_{k+1}(s) = \max_a \left( R_{s,a} + \gamma \sum_{s'} P_{s,a,s'} \, V_k(s') \right)$$

  $V_k(s)$ is the most that can be expected from $s$ with $k$ steps left, so news of a distant reward travels one step in
  each sweep.

  Start from $V_0 = 0$ everywhere, make exactly `sweeps` sweeps, and return the values. Sweeps are **synchronous**: every
  new value is worked out from the previous sweep's values, never from one that has just changed.
constraints:
  - There is at least one state, and every state has the same number of actions, at least one.
  - Each `P[s][a]` sums to 1. Rewards may be negative.
  - "`gamma` is between 0 and 1, inclusive, and `sweeps` is 0 or more."
hints:
  - Write a small function for the bracket, which is the value of one action in one state.
  - Build a fresh list in each sweep, and replace the old one only when the sweep is over.
starter: |
  def value_iteration(P: list[list[list[float]]], R: list[list[float]], gamma: float, sweeps: int) -> list[float]:
      """Return the value of each state after the given number of synchronous sweeps."""
      ...
solution: |
  def value_iteration(P, R, gamma, sweeps):
      values = [0.0] * len(P)
      for _ in range(sweeps):
          updated = list(values)
          for s in range(len(P)):
              options = [
                  reward + gamma * sum(p * v for p, v in zip(chances, values))
                  for reward, chances in zip(R[s], P[s])
              ]
              updated[s] = max(options)
          values = updated
      return values
numpy_solution: |
  import numpy as np

  def value_iteration(P, R, gamma, sweeps):
      P, R = np.asarray(P), np.asarray(R)
      V = np.zeros(len(R))
      for _ in range(sweeps):
          V = (R + gamma * P @ V).max(axis=1)
      return V
examples:
  - name: Worth the move
    args: {P: [[[1.0, 0.0], [0.0, 1.0]], [[0.0, 1.0], [0.0, 1.0]]], R: [[1.0, 0.0], [4.0, 4.0]], gamma: 0.5, sweeps: 2}
    expected: [2.0, 6.0]
    explanation: One sweep gives `[1, 4]`. In the second, staying in state 0 is worth $1 + 0.5 \cdot 1$, and moving on is worth $0 + 0.5 \cdot 4$.
  - name: One step at a time
    args: {P: [[[1.0, 0.0]], [[1.0, 0.0]]], R: [[2.0], [0.0]], gamma: 0.9, sweeps: 1}
    expected: [2.0, 0.0]
    explanation: State 1 leads to state 0, but in this sweep it still sees the old value there, which is 0.
tests:
  - {name: no sweeps, args: {P: [[[0.5, 0.5]], [[1.0, 0.0]]], R: [[3.0], [1.0]], gamma: 0.9, sweeps: 0}, expected: [0.0, 0.0]}
  - {name: one state, args: {P: [[[1.0], [1.0]]], R: [[1.0, 2.0]], gamma: 0.5, sweeps: 3}, expected: [3.5]}
  - {name: only costs, args: {P: [[[0.5, 0.5], [0.0, 1.0]], [[1.0, 0.0], [0.2, 0.8]]], R: [[-1.0, -3.0], [-2.0, -0.5]], gamma: 0.9, sweeps: 4}}
  - {name: no patience, args: {P: [[[0.0, 1.0], [1.0, 0.0]], [[0.0, 1.0], [1.0, 0.0]]], R: [[1.0, 2.0], [9.0, 3.0]], gamma: 0.0, sweeps: 5}, expected: [2.0, 9.0]}
  - {name: a corridor, args: {P: [[[1.0, 0.0, 0.0]], [[1.0, 0.0, 0.0]], [[0.0, 1.0, 0.0]]], R: [[0.0], [-1.0], [-1.0]], gamma: 1.0, sweeps: 2}}
  - {name: a gamble, args: {P: [[[0.0, 0.3, 0.7], [1.0, 0.0, 0.0]], [[0.0, 1.0, 0.0], [0.0, 1.0, 0.0]], [[0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]], R: [[0.0, 1.0], [10.0, 0.0], [-1.0, -2.0]], gamma: 0.8, sweeps: 6}}
  - {name: more actions than states, args: {P: [[[1.0, 0.0], [0.6, 0.4], [0.0, 1.0]], [[0.1, 0.9], [0.5, 0.5], [1.0, 0.0]]], R: [[0.5, 0.2, -1.0], [2.0, 2.2, 3.0]], gamma: 0.7, sweeps: 3}}
  - {name: equal actions, args: {P: [[[0.5, 0.5], [0.5, 0.5]], [[0.25, 0.75], [0.25, 0.75]]], R: [[1.0, 1.0], [3.0, 3.0]], gamma: 0.5, sweeps: 2}}
  - {name: near convergence, args: {P: [[[0.9, 0.1], [0.2, 0.8]], [[0.4, 0.6], [0.7, 0.3]]], R: [[1.0, -1.0], [5.0, 6.0]], gamma: 0.9, sweeps: 100}}
  - {name: no rewards, args: {P: [[[0.0, 1.0]], [[1.0, 0.0]]], R: [[0.0], [0.0]], gamma: 1.0, sweeps: 3}}
generate: |
  def generate(rng, size):
      states, actions = rng.randint(2, 2 + size // 3), rng.randint(1, 2 + size // 5)

      def chances():
          landings = [rng.randrange(states) for _ in range(4)]
          return [landings.count(s) / 4 for s in range(states)]

      return {
          "P": [[chances() for _ in range(actions)] for _ in range(states)],
          "R": [[float(rng.randint(-4, 5)) for _ in range(actions)] for _ in range(states)],
          "gamma": rng.choice([0.25, 0.5, 0.9]),
          "sweeps": rng.randint(1, size + 1),
      }
mistakes:
  - says: You update the values in place, so later states see this sweep's changes. Work from a copy of the previous sweep.
    replace: ["list(values)", "values"]
  - says: You averaged over the actions, which values a random policy. Take the best action.
    replace: ["max(options)", "sum(options) / len(options)"]
  - says: Your search for the best action starts from 0, so a value can never be negative. Start from the first action instead.
    replace: ["max(options)", "max(0.0, *options)"]
  - says: You discounted the immediate reward too. `gamma` multiplies only the value of the next state.
    replace: ["reward + gamma", "gamma * reward + gamma"]
