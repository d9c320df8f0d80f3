title: Group relative policy optimisation
difficulty: hard
topic: Reinforcement learning
minutes: 25-40
statement: |
  PPO needs a critic as large as the model itself. GRPO does without: it samples a **group** of $G$ answers to one
  prompt, and judges each against the others. Answer $i$, with reward $r_i$, has the advantage

  $$A_i = \frac{r_i - \text{mean}(r)}{\text{std}(r) + 10^{-4}}$$

  where std is the **population** standard deviation, which divides by $G$. All the answer's tokens share it.

  `new[i][t]`, `old[i][t]` and `reference[i][t]` are the log-probabilities of token $t$ of answer $i$ under the model being
  trained, the model that sampled it, and a frozen model. For each token, let $\rho = \exp(\text{new} - \text{old})$ and
  $d = \text{reference} - \text{new}$. Its loss is

  $$\ell = -\min\left( \rho A_i, \; \text{clip}(\rho, 1 - \varepsilon, 1 + \varepsilon) \, A_i \right) + \beta \left( e^{d} - d - 1 \right)$$

  The last bracket estimates the KL divergence from the frozen model, and is never negative.

  Answers differ in length. Average $\ell$ over the tokens of **each answer first**, and return the mean of those $G$
  averages, so that a long answer counts no more than a short one.
constraints:
  - There is at least one answer, and each has at least one token. The three nested lists have the same shape.
  - When they are left out, `epsilon` is 0.2 and `beta` is 0.04.
hints:
  - Work in three layers. Find the advantages, then one token's loss, then the two averages.
  - The rows have different lengths, so they will not go into one NumPy array. Take an answer at a time.
  - If all the rewards are equal, every advantage is 0 and only the KL term is left.
starter: |
  def grpo_loss(
      rewards: list[float],
      new: list[list[float]],
      old: list[list[float]],
      reference: list[list[float]],
      epsilon: float = 0.2,
      beta: float = 0.04,
  ) -> float:
      """Return the GRPO loss of one group of answers."""
      ...
solution: |
  import math

  def grpo_loss(rewards, new, old, reference, epsilon=0.2, beta=0.04):
      mean = sum(rewards) / len(rewards)
      spread = math.sqrt(sum((r - mean) ** 2 for r in rewards) / len(rewards))
      answers = []
      for i, reward in enumerate(rewards):
          advantage = (reward - mean) / (spread + 1e-4)
          losses = []
          for now, before, frozen in zip(new[i], old[i], reference[i]):
              ratio = math.exp(now - before)
              clipped = min(max(ratio, 1 - epsilon), 1 + epsilon)
              d = frozen - now
              losses.append(beta * (math.exp(d) - d - 1) - min(ratio * advantage, clipped * advantage))
          answers.append(losses)
      return sum(sum(losses) / len(losses) for losses in answers) / len(answers)
numpy_solution: |
  import numpy as np

  def grpo_loss(rewards, new, old, reference, epsilon=0.2, beta=0.04):
      lengths = np.array([len(answer) for answer in new])
      new, old, reference = map(np.concatenate, (new, old, reference))
      A = np.repeat((rewards - np.mean(rewards)) / (np.std(rewards) + 1e-4), lengths)
      ratio = np.exp(new - old)
      gain = np.minimum(ratio * A, ratio.clip(1 - epsilon, 1 + epsilon) * A)
      kl = np.expm1(reference - new) - (reference - new)
      return np.average(beta * kl - gain, weights=np.repeat(1 / lengths, lengths))
examples:
  - name: Nothing to choose between them
    args: {rewards: [1.0, 1.0], new: [[-2.0], [-1.0, -1.0]], old: [[-2.0], [-1.0, -1.0]], reference: [[-1.0], [-1.0, -1.0]], beta: 1.0}
    expected: 0.35914091
    explanation: Both advantages are 0. The first answer has $d = 1$ and so a loss of $e - 2$, and the second has none. Their mean is $(e - 2) / 2$.
  - name: The better answer is clipped
    args: {rewards: [2.0, 0.0], new: [[-1.0], [-1.0]], old: [[-2.0], [-1.0]], reference: [[-1.0], [-1.0]]}
    expected: -0.099990001
    explanation: The advantages are $\pm 1 / 1.0001$. The first ratio, $e$, is capped at 1.2 and the second is 1, so the loss is $(-1.2 + 1) / 2 / 1.0001$.
tests:
  - {name: a group of one, args: {rewards: [5.0], new: [[-1.0, -2.0]], old: [[-1.5, -1.0]], reference: [[-0.5, -3.0]]}}
  - {name: before any update, args: {rewards: [1.0, 0.0], new: [[-1.0], [-2.0, -3.0]], old: [[-1.0], [-2.0, -3.0]], reference: [[-1.0], [-2.0, -3.0]]}, expected: 0.0}
  - {name: a bad answer far down, args: {rewards: [0.0, 1.0], new: [[-3.0], [-1.0]], old: [[-1.0], [-1.0]], reference: [[-2.0], [-1.5]]}}
  - {name: harmful moves are not clipped, args: {rewards: [0.0, 1.0], new: [[-0.5], [-2.5]], old: [[-1.5], [-1.0]], reference: [[-1.0], [-1.0]], beta: 0.0}}
  - {name: very different lengths, args: {rewards: [3.0, -1.0], new: [[-0.9], [-1.0, -0.4, -2.0, -1.1, -0.7]], old: [[-1.0], [-1.1, -0.9, -1.2, -1.0, -0.7]], reference: [[-1.2], [-0.8, -0.4, -1.5, -1.9, -0.6]]}}
  - {name: nearly equal rewards, args: {rewards: [0.0, 0.0002], new: [[-1.1], [-0.9]], old: [[-1.0], [-1.0]], reference: [[-1.0], [-1.0]]}}
  - {name: large rewards, args: {rewards: [1000.0, 4000.0, -2000.0], new: [[-1.0], [-0.5], [-2.0]], old: [[-1.2], [-0.6], [-1.9]], reference: [[-1.0], [-1.0], [-1.0]]}}
  - {name: a wide range, args: {rewards: [1.0, 0.0, 0.0], new: [[-0.7, -0.1], [-1.5], [-2.0]], old: [[-1.0, -1.0], [-1.0], [-1.0]], reference: [[-0.7, -0.3], [-1.5], [-2.2]], epsilon: 0.5, beta: 0.1}}
  - {name: tiny probabilities, args: {rewards: [1.0, 2.0], new: [[-800.0], [-900.0]], old: [[-800.1], [-900.1]], reference: [[-801.0], [-899.5]], beta: 0.5}}
  - {name: one right of four, args: {rewards: [0.0, 0.0, 1.0, 0.0], new: [[-0.3, -1.2], [-2.0], [-0.6, -0.2, -1.4], [-0.9]], old: [[-0.4, -1.0], [-1.7], [-0.9, -0.25, -1.3], [-1.0]], reference: [[-0.5, -1.0], [-1.0], [-1.1, -0.3, -1.0], [-0.9]], epsilon: 0.1}}
generate: |
  def generate(rng, size):
      new = [[-rng.randint(4, 12) / 4 for _ in range(rng.randint(1, 2 + size // 3))] for _ in range(2 + size // 3)]

      def nearby():
          return [[p + rng.randint(-3, 3) / 4 for p in answer] for answer in new]

      return {
          "rewards": [float(rng.randint(0, 4)) for _ in new],
          "new": new,
          "old": nearby(),
          "reference": nearby(),
          **rng.choice([{}, {"epsilon": 0.1}, {"beta": 0.5}, {"epsilon": 0.5, "beta": 1.0}]),
      }
mistakes:
  - says: You averaged over all the tokens at once, which lets long answers count for more. Average within each answer first.
    replace: ["sum(sum(losses) / len(losses) for losses in answers) / len(answers)", "sum(map(sum, answers)) / sum(map(len, answers))"]
  - says: You used the sample standard deviation. Divide by the size of the group, not by one fewer.
    replace: ["for r in rewards) / len(rewards)", "for r in rewards) / max(len(rewards) - 1, 1)"]
  - says: Your KL term is the wrong way round. Here $d$ is `reference - new`.
    replace: ["frozen - now", "now - frozen"]
  - says: You took the smaller ratio and then multiplied by the advantage. For a negative advantage that picks the wrong one, so multiply first.
    replace: ["min(ratio * advantage, clipped * advantage)", "min(ratio, clipped) * advantage"]
