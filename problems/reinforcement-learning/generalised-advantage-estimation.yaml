title: Generalised advantage estimation
difficulty: medium
topic: Reinforcement learning
minutes: 15-25
statement: |
  An **advantage** says how much better a step turned out than the critic expected. Judging by one step leans on the
  critic's bias; judging by the whole return is noisy. GAE blends every horizon between the two, with a dial $\lambda$.

  A rollout has $T$ steps and may run across several episodes: `dones[t]` is true when step $t$ ended one. `values` has
  $T + 1$ entries, the critic's value before each step and then one for the state where the rollout stopped. With
  $m_t = 0$ when `dones[t]` is true and $m_t = 1$ otherwise,

  $$\delta_t = r_t + \gamma \, m_t V_{t+1} - V_t$$

  $$A_t = \delta_t + \gamma \lambda \, m_t A_{t+1}$$

  where $A_T = 0$. The mask appears twice, because neither a value nor an advantage may leak from one episode into the
  one before it.

  Return the pair `(advantages, targets)`, each of length $T$. The targets, $A_t + V_t$, are what the critic is trained
  on. Do not normalise anything.
constraints:
  - "`rewards` and `dones` have the same length, at least 1."
  - "`gamma` and `lam` are between 0 and 1, inclusive."
hints:
  - Each advantage needs the next one, so go from the last step to the first.
  - To check yourself, note that `lam = 0` gives the plain errors $\delta_t$, and that with `lam = 1` the targets are discounted returns.
starter: |
  def gae(rewards: list[float], values: list[float], dones: list[bool], gamma: float, lam: float) -> tuple[list[float], list[float]]:
      """Return the advantage and the critic's target for each step."""
      ...
solution: |
  def gae(rewards, values, dones, gamma, lam):
      advantages = []
      following = 0.0
      for t in reversed(range(len(rewards))):
          alive = 0.0 if dones[t] else 1.0
          delta = rewards[t] + gamma * alive * values[t + 1] - values[t]
          following = delta + gamma * lam * alive * following
          advantages.append(following)
      advantages.reverse()
      return advantages, [a + v for a, v in zip(advantages, values)]
numpy_solution: |
  import numpy as np

  def gae(rewards, values, dones, gamma, lam):
      V = np.asarray(values, dtype=float)
      discount = gamma * ~np.asarray(dones, dtype=bool)
      deltas = rewards + discount * V[1:] - V[:-1]
      recurrence = np.eye(len(deltas)) - np.diag(lam * discount[:-1], k=1)
      advantages = np.linalg.solve(recurrence, deltas)
      return advantages, advantages + V[:-1]
examples:
  - name: One unfinished episode
    args: {rewards: [1.0, 2.0], values: [1.0, 2.0, 8.0], dones: [false, false], gamma: 0.5, lam: 0.5}
    expected: [[2.0, 4.0], [3.0, 6.0]]
    explanation: The errors are $1 + 1 - 1 = 1$ and $2 + 4 - 2 = 4$. The first advantage adds a quarter of the second.
  - name: An episode ends on the first step
    args: {rewards: [1.0, 2.0], values: [1.0, 2.0, 8.0], dones: [true, false], gamma: 0.5, lam: 0.5}
    expected: [[0.0, 4.0], [1.0, 6.0]]
    explanation: Now step 0 sees nothing of what follows. It earned 1, just as the critic expected.
tests:
  - {name: one step, args: {rewards: [1.0], values: [0.5, 3.0], dones: [false], gamma: 0.9, lam: 0.95}}
  - {name: one final step, args: {rewards: [1.0], values: [0.25, 30.0], dones: [true], gamma: 0.9, lam: 0.95}, expected: [[0.75], [1.0]]}
  - {name: lambda of zero, args: {rewards: [1.0, 0.0, 2.0], values: [0.5, 1.5, -1.0, 2.0], dones: [false, false, false], gamma: 0.9, lam: 0.0}}
  - {name: lambda of one, args: {rewards: [1.0, 0.0, 2.0], values: [0.5, 1.5, -1.0, 2.0], dones: [false, false, true], gamma: 0.9, lam: 1.0}}
  - {name: gamma of zero, args: {rewards: [3.0, -1.0], values: [1.0, 1.0, 5.0], dones: [false, false], gamma: 0.0, lam: 0.8}}
  - {name: every step ends an episode, args: {rewards: [1.0, 2.0, 3.0], values: [3.0, 1.0, 2.0, 9.0], dones: [true, true, true], gamma: 0.99, lam: 0.95}}
  - {name: a perfect critic, args: {rewards: [0.0, 0.0, 8.0], values: [2.0, 4.0, 8.0, 1.0], dones: [false, false, true], gamma: 0.5, lam: 0.75}}
  - {name: no critic, args: {rewards: [1.0, 1.0, 1.0, 1.0], values: [0.0, 0.0, 0.0, 0.0, 0.0], dones: [false, false, false, false], gamma: 1.0, lam: 0.5}}
  - {name: three episodes, args: {rewards: [0.1, 1.0, -0.5, 0.0, 2.0, 0.3], values: [0.7, 0.9, 0.2, 1.1, 1.6, 0.4, 0.8], dones: [false, true, false, false, true, false], gamma: 0.99, lam: 0.95}}
  - {name: large costs, args: {rewards: [-100.0, -250.0, -50.0], values: [-300.0, -280.0, -90.0, -400.0], dones: [false, true, false], gamma: 0.97, lam: 0.6}}
generate: |
  def generate(rng, size):
      return {
          "rewards": [float(rng.randint(-3, 5)) for _ in range(size)],
          "values": [float(rng.randint(-3, 5)) for _ in range(size + 1)],
          "dones": [rng.random() < 0.3 for _ in range(size)],
          "gamma": rng.choice([0.5, 0.9, 1.0]),
          "lam": rng.choice([0.25, 0.5, 0.8, 1.0]),
      }
mistakes:
  - says: An advantage leaks back across the end of an episode. Mask $A_{t+1}$ as well as $V_{t+1}$.
    replace: ["lam * alive", "lam"]
  - says: Your error uses the next value even when the episode has ended. That value belongs to a new episode, so mask it.
    replace: ["gamma * alive * values", "gamma * values"]
  - says: The next advantage is scaled by `gamma * lam`, and you used `lam` alone.
    replace: ["gamma * lam", "lam"]
  - says: Your targets add the next state's value. Each target is $A_t + V_t$.
    replace: ["zip(advantages, values)", "zip(advantages, values[1:])"]
