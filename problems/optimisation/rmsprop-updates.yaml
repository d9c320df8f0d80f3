title: RMSProp
difficulty: medium
topic: Optimisation
minutes: 10-15
lesson: gradient-descent
statement: |
  No single learning rate suits both a parameter whose gradients are in the hundreds and one whose gradients are in the
  thousandths. RMSProp divides each gradient by the recent root mean square of that parameter's gradients, so all the
  parameters move at a similar pace.

  Each row of `gradients` is one step. The mean square $s$ has one entry for each parameter, and starts at zero. With
  $\rho$ = `decay` and $\eta$ = `lr`, a step does the following, entry by entry and in this order:

  $$s \leftarrow \rho s + (1 - \rho) g^2$$

  $$\theta \leftarrow \theta - \eta \, \frac{g}{\sqrt{s} + \epsilon}$$

  Libraries disagree about where $\epsilon$ goes. Here it is **outside** the square root. There is no bias correction.

  Return `(params, mean_square)`, the values of $\theta$ and $s$ after the last step.
constraints:
  - Each row of `gradients` is as long as `params`. There may be no rows.
  - $0 \le \rho < 1$, and `lr` and `eps` are positive.
hints:
  - Keep a list of mean squares beside the list of parameters.
  - Update `s` first. The move uses the value that already includes this step's gradient.
starter: |
  def rmsprop(
      params: list[float], gradients: list[list[float]], lr: float, decay: float = 0.9, eps: float = 1e-8
  ) -> tuple[list[float], list[float]]:
      """Return the parameters and the running mean squares after one step for each row of `gradients`."""
      ...
solution: |
  import math

  def rmsprop(params, gradients, lr, decay=0.9, eps=1e-8):
      mean_square = [0.0] * len(params)
      for gradient in gradients:
          mean_square = [decay * s + (1 - decay) * g * g for s, g in zip(mean_square, gradient)]
          params = [p - lr * g / (math.sqrt(s) + eps) for p, g, s in zip(params, gradient, mean_square)]
      return params, mean_square
numpy_solution: |
  import numpy as np

  def rmsprop(params, gradients, lr, decay=0.9, eps=1e-8):
      theta = np.array(params, dtype=float)
      s = np.zeros_like(theta)
      for g in np.asarray(gradients, dtype=float):
          s += (1 - decay) * (g**2 - s)
          theta -= lr * g / (np.sqrt(s) + eps)
      return theta, s
examples:
  - name: Different scales, equal steps
    args: {params: [1.0, 1.0], gradients: [[2.0, -200.0]], lr: 0.1, decay: 0.75}
    expected: [[0.8, 1.2], [1.0, 10000.0]]
    explanation: The roots of the mean squares are 1 and 100, so both gradients shrink to a size of 2, and both parameters move by 0.2.
  - name: A large epsilon, then a rest
    args: {params: [0.0], gradients: [[4.0], [0.0]], lr: 0.3, decay: 0.75, eps: 1.0}
    expected: [[-0.4], [3.0]]
    explanation: The first step has $s = 4$ and moves by $0.3 \cdot 4 / (2 + 1)$. The second does not move, but $s$ decays to 3.
  - name: No steps
    args: {params: [3.0, 4.0], gradients: [], lr: 0.1}
    expected: [[3.0, 4.0], [0.0, 0.0]]
    explanation: Nothing moves, and the mean square still has a zero for each parameter.
tests:
  - {name: no steps, args: {params: [1.0, 2.0], gradients: [], lr: 0.1}}
  - {name: zero gradient, args: {params: [3.0], gradients: [[0.0], [0.0]], lr: 0.1}}
  - {name: gradients as small as epsilon, args: {params: [0.0, 0.0], gradients: [[1e-8, -3e-8], [2e-8, 1e-7]], lr: 0.5}}
  - {name: no memory, args: {params: [0.0, 1.0], gradients: [[5.0, -0.1], [-2.0, -7.0]], lr: 0.25, decay: 0.0, eps: 0.01}}
  - {name: a steady gradient, args: {params: [1.0], gradients: [[3.0], [3.0], [3.0], [3.0], [3.0], [3.0]], lr: 0.01}}
  - {name: a spike is remembered, args: {params: [0.0], gradients: [[100.0], [1.0], [1.0], [1.0]], lr: 0.1, decay: 0.99}}
  - {name: alternating signs, args: {params: [0.5, -0.5], gradients: [[1.0, -2.0], [-1.0, 2.0], [1.0, -2.0]], lr: 0.2, decay: 0.5}}
  - {name: huge gradients, args: {params: [2.0, 2.0], gradients: [[1000000000.0, -40000000.0], [300000000.0, 1000000000.0]], lr: 0.05}}
  - {name: epsilon dominates, args: {params: [1.0, 0.0, -1.0], gradients: [[0.01, 0.02, -0.03], [0.02, 0.0, 0.01]], lr: 1.0, eps: 0.5}}
  - {name: a late starter, args: {params: [1.0, 1.0], gradients: [[2.0, 0.0], [1.0, 0.0], [0.5, 6.0]], lr: 0.1, decay: 0.8, eps: 0.001}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 4))
      return {
          "params": [float(rng.randint(-3, 3)) for _ in range(d)],
          "gradients": [[float(rng.randint(-4, 4)) for _ in range(d)] for _ in range(size)],
          "lr": rng.choice([0.1, 0.25, 0.5]),
          **rng.choice([{}, {"decay": 0.5}, {"decay": 0.75}]),
          **rng.choice([{}, {"eps": 0.1}, {"eps": 1.0}]),
      }
mistakes:
  - says: Your `eps` is under the square root. Add it after taking the root.
    replace: ["(math.sqrt(s) + eps)", "math.sqrt(s + eps)"]
  - says: The two weights are swapped. `decay` is the share of the old mean square that survives.
    replace: ["decay * s + (1 - decay) * g", "(1 - decay) * s + decay * g"]
  - says: You add up the squares without forgetting any, which is AdaGrad. Keep a moving average.
    replace: ["decay * s + (1 - decay) * g", "s + g"]
  - says: You divided by the mean square itself. Divide by its root.
    replace: ["math.sqrt(s)", "s"]
