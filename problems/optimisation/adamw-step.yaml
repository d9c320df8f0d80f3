title: AdamW and decoupled weight decay
difficulty: medium
topic: Optimisation
minutes: 15-20
lesson: gradient-descent
statement: |
  With plain gradient descent, adding $\lambda \theta$ to the gradient and shrinking the weights are the same thing. With
  Adam they are not: a penalty added to the gradient is divided by $\sqrt{\hat v}$, so the weights with the largest
  gradients are hardly regularised. AdamW keeps the decay out of the moving averages and applies it directly.

  You are resuming from a checkpoint. `m` and `v` are the saved averages and `t` is the number of the step to take now,
  counted from 1. For each parameter $\theta$ with gradient $g$:

  $$m' = \beta_1 m + (1 - \beta_1) g, \qquad v' = \beta_2 v + (1 - \beta_2) g^2$$

  $$\theta' = \theta - \eta \lambda \theta - \eta \, \frac{m' / (1 - \beta_1^t)}{\sqrt{v' / (1 - \beta_2^t)} + \epsilon}$$

  where $\eta$ is `lr` and $\lambda$ is `weight_decay`. The decay acts on the **old** $\theta$. Biases and normalisation
  gains are usually spared it: where `decayed[i]` is false, use $\lambda = 0$ for that parameter.

  Return `(params, m, v)`, holding $\theta'$, $m'$ and $v'$.
constraints:
  - The five lists have the same length, at least 1, and no entry of `v` is negative.
  - $t \ge 1$, $0 \le \beta_1, \beta_2 < 1$, $\lambda \ge 0$, and `lr` and `eps` are positive.
hints:
  - Nothing about `m` or `v` depends on the decay or on the parameters.
  - Shrink the parameter by the factor `1 - lr * weight_decay`, and then subtract the usual Adam step.
starter: |
  def adamw_step(
      params: list[float], gradient: list[float], m: list[float], v: list[float], decayed: list[bool], t: int,
      lr: float, weight_decay: float, beta1: float = 0.9, beta2: float = 0.999, eps: float = 1e-8,
  ) -> tuple[list[float], list[float], list[float]]:
      """Return the parameters and both moving averages after step number `t`."""
      ...
solution: |
  import math

  def adamw_step(params, gradient, m, v, decayed, t, lr, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
      m = [beta1 * old + (1 - beta1) * g for old, g in zip(m, gradient)]
      v = [beta2 * old + (1 - beta2) * g * g for old, g in zip(v, gradient)]
      updated = []
      for p, mean, square, decays in zip(params, m, v, decayed):
          move = lr * mean / (1 - beta1**t) / (math.sqrt(square / (1 - beta2**t)) + eps)
          shrink = lr * weight_decay if decays else 0.0
          updated.append(p * (1 - shrink) - move)
      return updated, m, v
numpy_solution: |
  import numpy as np

  def adamw_step(params, gradient, m, v, decayed, t, lr, weight_decay, beta1=0.9, beta2=0.999, eps=1e-8):
      theta, g, m, v = np.array([params, gradient, m, v], dtype=float)
      m += (1 - beta1) * (g - m)
      v += (1 - beta2) * (g**2 - v)
      direction = m / (1 - beta1**t) / (np.sqrt(v / (1 - beta2**t)) + eps)
      return theta - lr * (direction + weight_decay * theta * decayed), m, v
examples:
  - name: A weight and a bias
    args: {params: [2.0, 2.0], gradient: [1.0, 1.0], m: [0.0, 0.0], v: [0.0, 0.0], decayed: [true, false], t: 1, lr: 0.1, weight_decay: 0.5}
    expected: [[1.8, 1.9], [0.1, 0.1], [0.001, 0.001]]
    explanation: Adam moves both by 0.1. The first also decays by $0.1 \cdot 0.5 \cdot 2 = 0.1$.
  - name: Decay with no gradient
    args: {params: [10.0], gradient: [0.0], m: [0.0], v: [0.0], decayed: [true], t: 7, lr: 0.1, weight_decay: 0.2}
    expected: [[9.8], [0.0], [0.0]]
    explanation: The weight loses 2% of its size, and the averages know nothing of it.
tests:
  - {name: no decay, args: {params: [1.0, -2.0], gradient: [0.5, 3.0], m: [0.1, -0.2], v: [0.3, 0.4], decayed: [true, true], t: 3, lr: 0.01, weight_decay: 0.0}}
  - {name: nothing is decayed, args: {params: [4.0, -4.0], gradient: [1.0, 2.0], m: [0.5, 0.5], v: [1.0, 2.0], decayed: [false, false], t: 2, lr: 0.1, weight_decay: 0.9}}
  - {name: negative weights shrink towards zero, args: {params: [-5.0, -0.1], gradient: [0.2, -0.2], m: [0.0, 0.0], v: [0.0, 0.0], decayed: [true, true], t: 1, lr: 0.2, weight_decay: 0.3}}
  - {name: late in training, args: {params: [0.7], gradient: [-0.3], m: [0.05], v: [0.02], decayed: [true], t: 100000, lr: 0.001, weight_decay: 0.1}}
  - {name: tiny gradient, args: {params: [0.0], gradient: [2e-8], m: [0.0], v: [0.0], decayed: [true], t: 1, lr: 0.5, weight_decay: 0.1}}
  - {name: large epsilon, args: {params: [1.0, 3.0], gradient: [0.1, -0.4], m: [0.2, 0.1], v: [0.01, 0.09], decayed: [false, true], t: 4, lr: 0.3, weight_decay: 0.2, eps: 0.5}}
  - {name: other betas, args: {params: [1.0, 2.0, 3.0], gradient: [-1.0, 0.0, 2.0], m: [0.3, -0.6, 0.9], v: [0.5, 1.0, 1.5], decayed: [true, false, true], t: 5, lr: 0.05, weight_decay: 0.1, beta1: 0.8, beta2: 0.95}}
  - {name: no memory, args: {params: [2.0], gradient: [-3.0], m: [9.0], v: [9.0], decayed: [true], t: 2, lr: 0.1, weight_decay: 1.0, beta1: 0.0, beta2: 0.0}}
  - {name: decay wipes the weight, args: {params: [6.0], gradient: [2.0], m: [1.0], v: [4.0], decayed: [true], t: 2, lr: 0.5, weight_decay: 2.0}}
  - {name: huge gradient, args: {params: [100.0], gradient: [10000000.0], m: [100000.0], v: [1000000000000.0], decayed: [true], t: 20, lr: 0.01, weight_decay: 0.1}}
generate: |
  def generate(rng, size):
      d = min(size, 6)
      def vector(low):
          return [rng.randint(low, 6) / 2 for _ in range(d)]
      return {
          "params": vector(-6), "gradient": vector(-6), "m": vector(-6), "v": vector(1),
          "decayed": [rng.random() < 0.7 for _ in range(d)],
          "t": rng.randint(1, size + 1),
          "lr": rng.choice([0.1, 0.5]),
          "weight_decay": rng.choice([0.1, 0.5]),
          **rng.choice([{}, {"beta1": 0.5, "beta2": 0.75}, {"eps": 0.5}]),
      }
mistakes:
  - says: The decay has to be multiplied by `lr` too.
    replace: ["lr * weight_decay", "weight_decay"]
  - says: You decay every parameter. Spare those whose `decayed` flag is false.
    replace: [" if decays else 0.0", ""]
  - says: You decayed the parameter after moving it. The decay acts on the old value.
    replace: ["p * (1 - shrink) - move", "(p - move) * (1 - shrink)"]
  - says: You added the decay to the gradient, which is Adam with an L2 penalty. Keep it out of `m` and `v`.
    replace: ["    m = [beta1", "    gradient = [g + weight_decay * p * d for g, p, d in zip(gradient, params, decayed)]\n    weight_decay = 0\n    m = [beta1"]
