title: Tabular Q-learning
difficulty: medium
topic: Reinforcement learning
minutes: 10-20
statement: |
  Q-learning learns how good each action is from single steps of experience, with no model of the world and no need to
  wait for an episode to end. After each step it moves one entry of a table a little towards a better guess, the reward
  just seen plus the best that the table promises from the next state:

  $$Q(s,a) \leftarrow Q(s,a) + \alpha \left( r + \gamma \max_{a'} Q(s',a') - Q(s,a) \right)$$

  Because of that maximum, it learns the best policy even from the steps of an agent that is fooling about.

  `Q[s][a]` is the starting table. Each transition is `[state, action, reward, next_state, done]`. Apply them in order,
  so that each update sees the ones before it, and return the final table. When `done` is true the episode has ended and
  there is no future: the target is $r$ alone, whatever the table says about `next_state`.
constraints:
  - "`Q` has at least one state and one action. There may be no transitions."
  - "`alpha` and `gamma` are between 0 and 1, inclusive."
hints:
  - Work out the target first, and then move the entry a fraction `alpha` of the way to it.
  - The maximum runs over the whole row of the next state, not just the action that was taken.
starter: |
  def q_learning(Q: list[list[float]], transitions: list[list], alpha: float, gamma: float) -> list[list[float]]:
      """Return the table after one Q-learning update for each transition."""
      ...
solution: |
  def q_learning(Q, transitions, alpha, gamma):
      table = [list(row) for row in Q]
      for state, action, reward, next_state, done in transitions:
          future = 0.0 if done else max(table[next_state])
          table[state][action] += alpha * (reward + gamma * future - table[state][action])
      return table
numpy_solution: |
  import numpy as np

  def q_learning(Q, transitions, alpha, gamma):
      Q = np.array(Q, dtype=float)
      for s, a, r, following, done in transitions:
          Q[s, a] = (1 - alpha) * Q[s, a] + alpha * (r + gamma * (not done) * Q[following].max())
      return Q
examples:
  - name: One update
    args: {Q: [[1.0, 0.0], [2.0, 6.0]], transitions: [[0, 0, 2.0, 1, false]], alpha: 0.5, gamma: 0.5}
    expected: [[3.0, 0.0], [2.0, 6.0]]
    explanation: The target is $2 + 0.5 \cdot 6 = 5$, and the entry moves half-way there from 1.
  - name: A reward travels back
    args: {Q: [[0.0], [0.0]], transitions: [[1, 0, 8.0, 1, true], [0, 0, 0.0, 1, false]], alpha: 0.5, gamma: 0.9}
    expected: [[1.8], [4.0]]
    explanation: The first update raises state 1 to 4. The second already sees that, so its target is $0.9 \cdot 4$.
tests:
  - {name: no experience, args: {Q: [[1.0, 2.0]], transitions: [], alpha: 0.5, gamma: 0.9}, expected: [[1.0, 2.0]]}
  - {name: the end hides a rich state, args: {Q: [[0.0], [100.0]], transitions: [[0, 0, 1.0, 1, true]], alpha: 0.5, gamma: 0.9}, expected: [[0.5], [100.0]]}
  - {name: a loop, args: {Q: [[1.0, 0.5]], transitions: [[0, 0, 1.0, 0, false], [0, 0, 1.0, 0, false], [0, 1, 0.0, 0, false]], alpha: 0.1, gamma: 0.9}}
  - {name: every next action is bad, args: {Q: [[0.0, 0.0], [-5.0, -2.0]], transitions: [[0, 0, -1.0, 1, false]], alpha: 0.25, gamma: 1.0}}
  - {name: no learning, args: {Q: [[3.0], [4.0]], transitions: [[0, 0, 9.0, 1, false]], alpha: 0.0, gamma: 0.9}}
  - {name: full steps, args: {Q: [[7.0, 1.0], [2.0, 3.0]], transitions: [[0, 0, 1.0, 1, false], [1, 1, 2.0, 0, false]], alpha: 1.0, gamma: 0.5}}
  - {name: no patience, args: {Q: [[0.0, 2.0], [9.0, 9.0]], transitions: [[0, 1, 4.0, 1, false]], alpha: 0.3, gamma: 0.0}}
  - {name: a second episode, args: {Q: [[0.0, 0.0], [0.0, 0.0], [1.0, 1.0]], transitions: [[0, 1, 0.0, 1, false], [1, 0, 5.0, 2, true], [0, 1, 0.0, 1, false], [1, 1, -3.0, 2, true]], alpha: 0.6, gamma: 0.8}}
  - {name: the best action changes, args: {Q: [[0.0, 0.0, 0.0], [4.0, 3.0, 1.0]], transitions: [[1, 0, -10.0, 0, true], [0, 2, 0.5, 1, false]], alpha: 0.5, gamma: 0.99}}
  - {name: a repeated step, args: {Q: [[0.0]], transitions: [[0, 0, 8.0, 0, true], [0, 0, 8.0, 0, true], [0, 0, 8.0, 0, true]], alpha: 0.5, gamma: 0.9}, expected: [[7.0]]}
generate: |
  def generate(rng, size):
      states, actions = rng.randint(2, 2 + size // 4), rng.randint(2, 2 + size // 6)
      return {
          "Q": [[float(rng.randint(-3, 5)) for _ in range(actions)] for _ in range(states)],
          "transitions": [
              [rng.randrange(states), rng.randrange(actions), float(rng.randint(-3, 5)), rng.randrange(states), rng.random() < 0.3]
              for _ in range(size)
          ],
          "alpha": rng.choice([0.1, 0.25, 0.5]),
          "gamma": rng.choice([0.5, 0.9, 1.0]),
      }
mistakes:
  - says: You look past the end of an episode. When `done` is true, the target is just the reward.
    replace: ["0.0 if done else ", ""]
  - says: You used the same action in the next state. The target takes the best action there.
    replace: ["max(table[next_state])", "table[next_state][action]"]
  - says: Your targets come from the starting table. Each update must see the earlier ones.
    replace: ["max(table[next_state])", "max(Q[next_state])"]
  - says: You added `alpha` times the target. Add `alpha` times the gap between the target and the present entry.
    replace: [" - table[state][action])", ")"]
