title: The REINFORCE gradient
difficulty: medium
topic: Reinforcement learning
minutes: 20-30
statement: |
  You cannot differentiate through the world, but you can make the actions that turned out well more likely. That is
  REINFORCE, the ancestor of every policy-gradient method.

  The policy is a table of logits: in state $s$ it picks action $a$ with probability $\pi(a \mid s)$, the softmax of the
  row `logits[s]`. An `episode` is a list of `[state, action, reward]` steps, and the return from step $t$ is
  $G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \cdots$. Treating the returns as constants, the objective is

  $$J = \sum_t (G_t - b) \ln \pi(a_t \mid s_t)$$

  The **baseline** $b$ leaves the expected gradient alone, but a good one makes it much less noisy.

  Return the gradient of $J$ with respect to `logits`, in the same shape. It is the direction to climb, so there is no
  minus sign. It is a sum over the steps, not a mean, and step $t$ gets no extra factor of $\gamma^t$. States that the
  episode never visits have a row of zeros.
constraints:
  - The episode may be empty, and may visit a state more than once.
  - Logits can be as large as 1000 in size.
  - "`baseline` is 0 when it is left out."
hints:
  - The derivative of $\ln \pi(a \mid s)$ with respect to logit $j$ of that state is $1 - \pi(j \mid s)$ when $j = a$, and $-\pi(j \mid s)$ otherwise.
  - Walk the episode backwards, so that you have $G_t$ to hand, and add each step's share to its state's row.
  - Subtract a row's largest logit before you exponentiate.
starter: |
  def reinforce_gradient(logits: list[list[float]], episode: list[list], gamma: float, baseline: float = 0.0) -> list[list[float]]:
      """Return the gradient of the REINFORCE objective with respect to the logits."""
      ...
solution: |
  import math

  def reinforce_gradient(logits, episode, gamma, baseline=0.0):
      gradient = [[0.0] * len(row) for row in logits]
      future = 0.0
      for state, action, reward in reversed(episode):
          future = reward + gamma * future
          peak = max(logits[state])
          weights = [math.exp(z - peak) for z in logits[state]]
          total = sum(weights)
          for j, weight in enumerate(weights):
              gradient[state][j] += (future - baseline) * ((j == action) - weight / total)
      return gradient
numpy_solution: |
  import numpy as np

  def reinforce_gradient(logits, episode, gamma, baseline=0.0):
      z = np.asarray(logits, dtype=float)
      policy = np.exp(z - np.logaddexp.reduce(z, axis=1, keepdims=True))
      rewards = np.array([step[2] for step in episode])
      credit = np.zeros_like(z)
      for t, (state, action, _) in enumerate(episode):
          credit[state, action] += rewards[t:] @ gamma ** np.arange(len(rewards) - t) - baseline
      return credit - policy * credit.sum(axis=1, keepdims=True)
examples:
  - name: One rewarded step
    args: {logits: [[0.0, 0.0]], episode: [[0, 1, 4.0]], gamma: 0.9}
    expected: [[-2.0, 2.0]]
    explanation: Both actions have a probability of 0.5. The one taken gets $4 (1 - 0.5)$, and the other $4 (0 - 0.5)$.
  - name: Below the baseline
    args: {logits: [[0.0, 0.0], [1.0, 1.0]], episode: [[0, 0, 0.0], [1, 0, 4.0]], gamma: 0.5, baseline: 3.0}
    expected: [[-0.5, 0.5], [0.5, -0.5]]
    explanation: The returns are 2 and 4. The first falls 1 short of the baseline, so its action is made less likely; the second beats it by 1.
  - name: Huge logits
    args: {logits: [[1000.0, 1000.0], [-1000.0, -1000.0]], episode: [[0, 1, 0.0], [1, 0, 4.0]], gamma: 0.5}
    expected: [[-1.0, 1.0], [2.0, -2.0]]
    explanation: The returns are 2 and 4, and every probability is a half. Subtract each row's own largest logit before you exponentiate.
  - name: An empty episode
    args: {logits: [[1.0, 3.0]], episode: [], gamma: 0.5}
    expected: [[0.0, 0.0]]
    explanation: No state is visited, so every row is zero.
tests:
  - {name: empty episode, args: {logits: [[1.0, 2.0]], episode: [], gamma: 0.9}, expected: [[0.0, 0.0]]}
  - {name: only one action, args: {logits: [[3.0]], episode: [[0, 0, 5.0]], gamma: 0.9}, expected: [[0.0]]}
  - {name: an unvisited state, args: {logits: [[0.5, -0.5], [2.0, 1.0]], episode: [[1, 1, 2.0]], gamma: 1.0}}
  - {name: a state seen three times, args: {logits: [[0.2, -1.0, 0.7]], episode: [[0, 0, 1.0], [0, 2, -2.0], [0, 0, 3.0]], gamma: 0.9}}
  - {name: large logits, args: {logits: [[1000.0, 999.0], [-1000.0, -998.0]], episode: [[0, 1, 1.0], [1, 0, 2.0]], gamma: 0.5}}
  - {name: a very unlikely action, args: {logits: [[900.0, -900.0]], episode: [[0, 1, 3.0]], gamma: 0.5}, expected: [[-3.0, 3.0]]}
  - {name: the baseline matches, args: {logits: [[1.0, 0.0]], episode: [[0, 0, 2.0]], gamma: 0.9, baseline: 2.0}}
  - {name: no patience, args: {logits: [[0.0, 1.0], [1.0, 0.0]], episode: [[0, 0, 1.0], [1, 0, 10.0]], gamma: 0.0}}
  - {name: costs and a negative baseline, args: {logits: [[0.1, 0.2, 0.3], [-1.0, 0.0, 1.0]], episode: [[1, 2, -1.0], [0, 1, -1.0], [1, 0, -1.0]], gamma: 1.0, baseline: -1.5}}
  - {name: a late prize, args: {logits: [[0.0, 0.3], [0.6, 0.0], [0.0, -0.9]], episode: [[0, 1, 0.0], [1, 1, 0.0], [0, 0, 0.0], [2, 1, 10.0]], gamma: 0.8, baseline: 1.0}}
generate: |
  def generate(rng, size):
      states, actions = rng.randint(1, 1 + size // 3), rng.randint(2, 2 + size // 4)
      return {
          "logits": [[rng.randint(-4, 4) / 2 for _ in range(actions)] for _ in range(states)],
          "episode": [[rng.randrange(states), rng.randrange(actions), float(rng.randint(-3, 5))] for _ in range(size)],
          "gamma": rng.choice([0.5, 0.9, 1.0]),
          **rng.choice([{}, {"baseline": 1.0}, {"baseline": -0.5}]),
      }
mistakes:
  - says: Your gradient has the wrong sign. $J$ is an objective to climb, not a loss.
    replace: ["+= (future", "-= (future"]
  - says: You weighted each step by its own reward. Use the return, which includes the discounted rewards that follow.
    replace: ["reward + gamma * future", "reward"]
  - says: Only the chosen action's logit moves in your gradient. Every logit in the row is part of the softmax, so the others get $-\pi$ times the weight.
    replace: ["((j == action) - weight / total)", "(j == action) * (1 - weight / total)"]
  - says: A second visit to a state overwrites the first. Add the steps' shares together.
    replace: ["+= (future", "= (future"]
  - says: You left out the baseline. Subtract it from each return.
    replace: ["(future - baseline)", "future"]
