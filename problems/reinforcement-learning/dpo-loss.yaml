title: Direct preference optimisation
difficulty: easy
topic: Reinforcement learning
minutes: 10-15
statement: |
  People find it easier to say which of two answers is better than to score either. DPO trains a language model straight
  from such pairs, with no reward model and no sampling. It treats the amount by which the model has raised an answer's
  log-probability, compared with a frozen reference model, as that answer's reward.

  Row $i$ of `policy` is `[chosen, rejected]`, the log-probabilities $c_i$ and $r_i$ that the model gives to the two
  answers. `reference` holds the same for the frozen model, $\bar c_i$ and $\bar r_i$. Then

  $$z_i = \beta \left( (c_i - \bar c_i) - (r_i - \bar r_i) \right)$$

  $$L = -\frac{1}{n} \sum_i \ln \sigma(z_i), \qquad \sigma(z) = \frac{1}{1 + e^{-z}}$$

  Return $L$. The log-probability of a long answer is a large negative number, so $z$ can be in the thousands, of either
  sign. Your loss must stay finite and accurate there.
constraints:
  - Both lists have the same number of pairs, at least 1.
  - "`beta` is positive, and is 0.1 when it is left out."
hints:
  - Simplify first. $-\ln \sigma(z) = \ln(1 + e^{-z})$.
  - That equals $\max(-z, 0) + \ln(1 + e^{-|z|})$, in which the exponent is never positive.
starter: |
  def dpo_loss(policy: list[list[float]], reference: list[list[float]], beta: float = 0.1) -> float:
      """Return the mean DPO loss over the [chosen, rejected] pairs."""
      ...
solution: |
  import math

  def dpo_loss(policy, reference, beta=0.1):
      total = 0.0
      for (chosen, rejected), (chosen_before, rejected_before) in zip(policy, reference):
          z = beta * ((chosen - chosen_before) - (rejected - rejected_before))
          total += max(-z, 0.0) + math.log1p(math.exp(-abs(z)))
      return total / len(policy)
numpy_solution: |
  import numpy as np

  def dpo_loss(policy, reference, beta=0.1):
      rewards = beta * np.subtract(policy, reference)
      return np.logaddexp(0, rewards[:, 1] - rewards[:, 0]).mean()
examples:
  - name: Before training
    args: {policy: [[-5.0, -9.0]], reference: [[-5.0, -9.0]]}
    expected: 0.69314718
    explanation: The model still equals the reference, so $z = 0$ and the loss is $\ln 2$, although it already prefers the chosen answer.
  - name: Moving the right way
    args: {policy: [[-4.0, -8.0]], reference: [[-5.0, -5.0]], beta: 0.5}
    expected: 0.12692801
    explanation: The chosen answer rose by 1 and the rejected one fell by 3, so $z = 0.5 \cdot 4 = 2$ and the loss is $\ln(1 + e^{-2})$.
  - name: Huge margins
    args: {policy: [[-2001.0, -1.0], [-1.0, -2001.0]], reference: [[-5.0, -5.0], [-5.0, -5.0]], beta: 0.5}
    expected: 500.0
    explanation: The margins are -1000 and 1000, which cost 1000 and 0. In floats $\sigma(-1000)$ is 0, so find its logarithm without forming it.
tests:
  - {name: default beta, args: {policy: [[-10.0, -30.0], [-8.0, -7.0]], reference: [[-12.0, -20.0], [-6.0, -9.0]]}}
  - {name: moving the wrong way, args: {policy: [[-8.0, -4.0]], reference: [[-5.0, -5.0]], beta: 0.5}}
  - {name: both fall equally, args: {policy: [[-13.0, -17.0]], reference: [[-3.0, -7.0]], beta: 2.0}}
  - {name: hugely wrong, args: {policy: [[-3000.0, -100.0]], reference: [[-500.0, -600.0]], beta: 1.0}, expected: 3000.0}
  - {name: hugely right, args: {policy: [[-100.0, -3000.0]], reference: [[-600.0, -500.0]], beta: 1.0}, expected: 0.0}
  - {name: both extremes, args: {policy: [[-2000.0, -10.0], [-10.0, -2000.0], [-3.0, -3.0]], reference: [[-10.0, -10.0], [-10.0, -10.0], [-2.0, -4.0]], beta: 0.5}}
  - {name: long answers with a small gap, args: {policy: [[-1500.0, -1502.0]], reference: [[-1501.0, -1500.5]], beta: 0.3}}
  - {name: tiny beta, args: {policy: [[-1.0, -20.0]], reference: [[-9.0, -2.0]], beta: 0.001}}
  - {name: opposite pairs, args: {policy: [[-1.0, -4.0], [-4.0, -1.0]], reference: [[-2.0, -2.0], [-2.0, -2.0]], beta: 1.0}}
  - {name: four pairs, args: {policy: [[-2.5, -3.1], [-0.4, -6.0], [-7.7, -7.0], [-1.2, -1.9]], reference: [[-2.9, -2.2], [-1.0, -4.5], [-6.1, -8.3], [-1.2, -0.6]], beta: 0.25}}
generate: |
  def generate(rng, size):
      def pairs():
          return [[-float(rng.randint(1, 12)) for _ in range(2)] for _ in range(size)]

      return {"policy": pairs(), "reference": pairs(), **rng.choice([{}, {"beta": 0.5}, {"beta": 2.0}])}
mistakes:
  - says: You left out the reference model. What counts is how far each log-probability has moved from it.
    replace: ["((chosen - chosen_before) - (rejected - rejected_before))", "(chosen - rejected)"]
  - says: Your loss favours the rejected answer. It is $\ln(1 + e^{-z})$, which falls as the chosen answer gains.
    replace: ["max(-z, 0.0)", "max(z, 0.0)"]
  - says: You summed over the pairs. Take their mean.
    replace: [" / len(policy)", ""]
  - says: Your exponential overflows when $z$ is very negative. Use $\max(-z, 0) + \ln(1 + e^{-|z|})$.
    replace: ["max(-z, 0.0) + math.log1p(math.exp(-abs(z)))", "math.log1p(math.exp(-z))"]
