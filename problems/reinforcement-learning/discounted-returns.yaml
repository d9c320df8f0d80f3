title: Discounted returns
difficulty: easy
topic: Reinforcement learning
minutes: 5-10
statement: |
  A good move may pay off only much later, so an agent judges each step by everything that followed it. The **return**
  from step $t$ adds up the rewards from there to the end of the episode, and shrinks each by a factor $\gamma$ for
  every step of waiting:

  $$G_t = r_t + \gamma r_{t+1} + \gamma^2 r_{t+2} + \cdots$$

  With $\gamma = 0$ the agent cares only for the next reward. With $\gamma = 1$ it is endlessly patient.

  Given the `rewards` of one whole episode, return the list of $G_t$ for every step, in the same order as the rewards.
  A step's own reward is never discounted, and nothing comes after the last step. An empty episode gives an empty list.
constraints:
  - "`gamma` is between 0 and 1, inclusive."
hints:
  - Write out $G_t$ and $G_{t+1}$ one above the other. What do they share?
  - Since $G_t = r_t + \gamma G_{t+1}$, one pass from the last step to the first is enough.
starter: |
  def discounted_returns(rewards: list[float], gamma: float) -> list[float]:
      """Return the discounted return from each step of the episode."""
      ...
solution: |
  def discounted_returns(rewards, gamma):
      returns = []
      future = 0.0
      for reward in reversed(rewards):
          future = reward + gamma * future
          returns.append(future)
      return returns[::-1]
numpy_solution: |
  import numpy as np

  def discounted_returns(rewards, gamma):
      steps = np.arange(len(rewards))
      wait = np.abs(steps[None, :] - steps[:, None])
      return np.triu(float(gamma) ** wait) @ np.asarray(rewards, dtype=float)
examples:
  - name: A prize at the end
    args: {rewards: [0.0, 0.0, 8.0], gamma: 0.5}
    expected: [2.0, 4.0, 8.0]
    explanation: The prize is worth 8 on the step that wins it, and half as much for each step of waiting.
  - name: A cost and then a gain
    args: {rewards: [-1.0, 2.0, 10.0], gamma: 0.9}
    expected: [8.9, 11.0, 10.0]
    explanation: From the end, the returns are 10, then $2 + 0.9 \cdot 10 = 11$, then $-1 + 0.9 \cdot 11 = 8.9$.
  - name: No patience
    args: {rewards: [3.0, 5.0], gamma: 0.0}
    expected: [3.0, 5.0]
    explanation: Each return is just its own reward. A method that divides by powers of $\gamma$ fails here.
  - name: An empty episode
    args: {rewards: [], gamma: 0.5}
    expected: []
    explanation: There is no last reward to start from.
tests:
  - {name: empty episode, args: {rewards: [], gamma: 0.9}, expected: []}
  - {name: one step, args: {rewards: [3.5], gamma: 0.2}, expected: [3.5]}
  - {name: no patience, args: {rewards: [1.0, -2.0, 3.0], gamma: 0.0}, expected: [1.0, -2.0, 3.0]}
  - {name: no discount, args: {rewards: [1.0, 2.0, 3.0, 4.0], gamma: 1.0}, expected: [10.0, 9.0, 7.0, 4.0]}
  - {name: only the first step pays, args: {rewards: [5.0, 0.0, 0.0], gamma: 0.9}}
  - {name: all costs, args: {rewards: [-1.0, -1.0, -1.0, -1.0, -1.0], gamma: 0.99}}
  - {name: nothing happens, args: {rewards: [0.0, 0.0], gamma: 0.7}}
  - {name: rewards cancel, args: {rewards: [-2.0, 4.0, -1.0, 2.0], gamma: 0.5}}
  - {name: large rewards, args: {rewards: [1e6, -3e5, 2e7], gamma: 0.1}}
  - {name: a longer episode, args: {rewards: [0.1, 0.0, -0.4, 1.2, 0.0, 0.0, 2.5, -1.0, 0.3, 0.0, 0.0, 7.0, -0.2], gamma: 0.95}}
generate: |
  def generate(rng, size):
      return {"rewards": [float(rng.randint(-5, 9)) for _ in range(size)], "gamma": rng.choice([0.25, 0.5, 0.9, 1.0])}
mistakes:
  - says: Your returns come out last step first. Reverse them after the backward pass.
    replace: ["returns[::-1]", "returns"]
  - says: You discounted the step's own reward. Only later rewards are multiplied by `gamma`.
    replace: ["reward + gamma * future", "gamma * (reward + future)"]
  - says: Your returns ignore `gamma`. Each step of waiting multiplies a reward by it.
    replace: ["gamma * future", "future"]
  - says: You discounted from the start of the episode. For $G_t$ the clock starts again at step $t$.
    code: |
      def discounted_returns(rewards, gamma):
          return [sum(gamma**k * rewards[k] for k in range(t, len(rewards))) for t in range(len(rewards))]
