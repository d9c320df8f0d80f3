title: PPO's clipped loss and its gradient
difficulty: medium
topic: Reinforcement learning
minutes: 20-30
statement: |
  Experience is costly, so PPO takes several gradient steps on each batch. The danger is that the policy drifts far from
  the one that gathered it. PPO's cure is to stop rewarding a change once it is big enough.

  For sample $i$ you have the log-probability of its action under the new and the old policy, and its advantage $A_i$.
  With the ratio $\rho_i = \exp(\text{new}_i - \text{old}_i)$,

  $$L = -\frac{1}{n} \sum_i \min\left( \rho_i A_i, \; \text{clip}(\rho_i, 1 - \varepsilon, 1 + \varepsilon) \, A_i \right)$$

  The minimum makes the clipping one-sided. A sample that has moved far in the helpful direction goes flat, and gives no
  gradient. One that has moved far in the harmful direction is still pulled back.

  Return the pair `(loss, gradient)`, where the gradient is the list of $\partial L / \partial \text{new}_i$. Use the
  advantages as they are, without normalising them.
constraints:
  - The three lists have the same length, at least 1.
  - "`epsilon` is between 0 and 1, exclusive, and is 0.2 when it is left out."
  - No ratio is exactly on the edge of the clipping range.
hints:
  - Compute both products for a sample, and see which one the minimum picks.
  - The derivative of $\rho$ with respect to the new log-probability is $\rho$ itself. A clipped ratio is a constant.
  - Inside the range the two products are equal, and the gradient does flow.
starter: |
  def ppo_loss(new_log_probs: list[float], old_log_probs: list[float], advantages: list[float], epsilon: float = 0.2) -> tuple[float, list[float]]:
      """Return the clipped loss, and its gradient with respect to the new log-probabilities."""
      ...
solution: |
  import math

  def ppo_loss(new_log_probs, old_log_probs, advantages, epsilon=0.2):
      n = len(advantages)
      loss, gradient = 0.0, []
      for new, old, advantage in zip(new_log_probs, old_log_probs, advantages):
          ratio = math.exp(new - old)
          free = ratio * advantage
          clipped = min(max(ratio, 1 - epsilon), 1 + epsilon) * advantage
          loss -= min(free, clipped) / n
          gradient.append(-free / n if free <= clipped else 0.0)
      return loss, gradient
numpy_solution: |
  import numpy as np

  def ppo_loss(new_log_probs, old_log_probs, advantages, epsilon=0.2):
      A = np.asarray(advantages)
      ratio = np.exp(np.subtract(new_log_probs, old_log_probs))
      limited = np.where(A > 0, np.minimum(ratio, 1 + epsilon), np.maximum(ratio, 1 - epsilon))
      return -np.mean(limited * A), -(limited == ratio).astype(float) * ratio * A / A.size
examples:
  - name: Before any update
    args: {new_log_probs: [-1.0, -2.0], old_log_probs: [-1.0, -2.0], advantages: [3.0, -1.0]}
    expected: [-1.0, [-1.5, 0.5]]
    explanation: Both ratios are 1, so the loss is minus the mean advantage, and each gradient is $-A_i / 2$.
  - name: The same move, helpful and harmful
    args: {new_log_probs: [-1.0, -1.0], old_log_probs: [-2.0, -2.0], advantages: [1.0, -1.0], epsilon: 0.2}
    expected: [0.7591409, [0.0, 1.3591409]]
    explanation: Both ratios are $e$. The good action is capped at 1.2 and goes flat. The bad one counts in full, so the loss is $(e - 1.2) / 2$.
tests:
  - {name: a good action far up, args: {new_log_probs: [-0.1], old_log_probs: [-1.1], advantages: [2.0]}, expected: [-2.4, [0.0]]}
  - {name: a good action far down, args: {new_log_probs: [-2.0], old_log_probs: [-1.0], advantages: [2.0]}}
  - {name: a bad action far down, args: {new_log_probs: [-2.0], old_log_probs: [-1.0], advantages: [-2.0]}, expected: [1.6, [0.0]]}
  - {name: a bad action far up, args: {new_log_probs: [-0.5], old_log_probs: [-2.0], advantages: [-0.5]}}
  - {name: inside the range, args: {new_log_probs: [-0.9, -1.1, -0.95], old_log_probs: [-1.0, -1.0, -1.0], advantages: [1.0, -2.0, -0.5]}}
  - {name: no advantage, args: {new_log_probs: [-0.2, -3.0], old_log_probs: [-1.0, -1.0], advantages: [0.0, 0.0]}}
  - {name: a wide range, args: {new_log_probs: [-0.7, -1.5, -0.2], old_log_probs: [-1.0, -1.0, -1.0], advantages: [1.0, -1.0, 2.0], epsilon: 0.5}}
  - {name: a narrow range, args: {new_log_probs: [-0.9, -1.1], old_log_probs: [-1.0, -1.0], advantages: [1.0, -3.0], epsilon: 0.05}}
  - {name: tiny probabilities, args: {new_log_probs: [-900.0, -800.5], old_log_probs: [-900.1, -800.0], advantages: [1.5, 0.5]}}
  - {name: a mixed batch, args: {new_log_probs: [-0.3, -2.2, -1.0, -4.0, -0.6], old_log_probs: [-0.8, -1.5, -1.05, -3.0, -1.6], advantages: [0.7, -1.3, 2.1, 0.4, -0.9], epsilon: 0.1}}
generate: |
  def generate(rng, size):
      old = [-rng.randint(8, 24) / 8 for _ in range(size)]
      return {
          "new_log_probs": [p + rng.randint(-6, 6) / 8 for p in old],
          "old_log_probs": old,
          "advantages": [float(rng.choice([-3, -2, -1, 1, 2, 4])) for _ in range(size)],
          **rng.choice([{}, {"epsilon": 0.1}, {"epsilon": 0.5}]),
      }
mistakes:
  - says: You always use the clipped ratio in the loss. Take the minimum of the clipped and the unclipped product.
    replace: ["min(free, clipped)", "clipped"]
  - says: You cut the gradient whenever the ratio leaves the range. A sample that moved in the harmful direction keeps its gradient.
    replace: ["free <= clipped", "free == clipped"]
  - says: Your gradient lacks the ratio. The derivative of $e^x$ is $e^x$, so a live sample gives $-\rho A / n$.
    replace: ["-free / n", "-advantage / n"]
  - says: You returned the objective. The loss is its negative.
    replace: ["return loss, gradient", "return -loss, [-g for g in gradient]"]
