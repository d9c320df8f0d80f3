title: Momentum, plain and Nesterov
difficulty: easy
topic: Optimisation
minutes: 10-15
lesson: gradient-descent
statement: |
  In a narrow valley, gradient descent zigzags between the walls and creeps along the floor. Momentum keeps a running
  **velocity**, in which the zigzags cancel and the steady part builds up.

  You are given the parameters $\theta$ and a recording of the gradients that a training run saw, one row for each step.
  The velocity starts at zero. For each gradient $g$ in turn, with $\mu$ = `momentum` and $\eta$ = `lr`, first update

  $$v \leftarrow \mu v + g$$

  and then move. Plain momentum moves by the new velocity, $\theta \leftarrow \theta - \eta v$. With `nesterov` set, it
  looks one step further ahead, again with the new velocity:

  $$\theta \leftarrow \theta - \eta \, (g + \mu v)$$

  Return the parameters after the last step. Note that $g$ enters the velocity whole, with no factor of $1 - \mu$.
constraints:
  - Each row of `gradients` is as long as `params`. There may be no rows.
  - $0 \le \mu < 1$ and $\eta > 0$.
hints:
  - Each parameter has a velocity of its own, and never interacts with the others.
  - The two variants store the same velocity. They differ only in the direction used for the move.
starter: |
  def momentum_descent(
      params: list[float], gradients: list[list[float]], lr: float, momentum: float = 0.9, nesterov: bool = False
  ) -> list[float]:
      """Return the parameters after one momentum step for each row of `gradients`."""
      ...
solution: |
  def momentum_descent(params, gradients, lr, momentum=0.9, nesterov=False):
      velocity = [0.0] * len(params)
      for gradient in gradients:
          velocity = [momentum * v + g for v, g in zip(velocity, gradient)]
          direction = velocity
          if nesterov:
              direction = [g + momentum * v for v, g in zip(velocity, gradient)]
          params = [p - lr * d for p, d in zip(params, direction)]
      return params
numpy_solution: |
  import numpy as np

  def momentum_descent(params, gradients, lr, momentum=0.9, nesterov=False):
      theta = np.array(params, dtype=float)
      v = np.zeros_like(theta)
      for g in np.asarray(gradients, dtype=float):
          v = momentum * v + g
          theta -= lr * (g + momentum * v if nesterov else v)
      return theta
examples:
  - name: A steady push and a zigzag
    args: {params: [0.0, 0.0], gradients: [[2.0, 2.0], [2.0, -2.0]], lr: 0.1, momentum: 0.5}
    expected: [-0.5, -0.1]
    explanation: The first parameter's velocity goes 2, 3, and the second's goes 2, -1. They move by a tenth of the totals, 5 and 1.
  - name: Looking ahead
    args: {params: [1.0], gradients: [[2.0], [2.0]], lr: 0.1, momentum: 0.5, nesterov: true}
    expected: [0.35]
    explanation: The velocities are still 2 and 3, but the directions are $2 + 1 = 3$ and $2 + 1.5 = 3.5$.
  - name: No steps
    args: {params: [3.0], gradients: [], lr: 0.1}
    expected: [3.0]
    explanation: With no gradients, the parameters stay where they are.
tests:
  - {name: no steps, args: {params: [1.0, -2.0], gradients: [], lr: 0.1}}
  - {name: first step is plain descent, args: {params: [1.0, 2.0, 3.0], gradients: [[0.5, -1.0, 4.0]], lr: 0.2}}
  - {name: first Nesterov step, args: {params: [1.0, 2.0], gradients: [[0.5, -1.0]], lr: 0.2, nesterov: true}}
  - {name: no momentum, args: {params: [4.0], gradients: [[1.0], [-3.0], [5.0]], lr: 0.5, momentum: 0.0}}
  - {name: no momentum to look ahead with, args: {params: [4.0], gradients: [[1.0], [-3.0], [5.0]], lr: 0.5, momentum: 0.0, nesterov: true}}
  - {name: coasting, args: {params: [0.0], gradients: [[1.0], [0.0], [0.0], [0.0], [0.0]], lr: 1.0}}
  - {name: overshoots a reversal, args: {params: [2.0, -1.0], gradients: [[3.0, 1.0], [3.0, 1.0], [-1.0, -4.0], [-1.0, 2.0]], lr: 0.05, momentum: 0.99}}
  - {name: long Nesterov run, args: {params: [0.3, 0.7], gradients: [[1.0, -2.0], [0.5, 1.0], [-0.2, 3.0], [4.0, 0.0], [-1.0, -1.0]], lr: 0.01, momentum: 0.8, nesterov: true}}
  - {name: zero gradients, args: {params: [5.0, -5.0], gradients: [[0.0, 0.0], [0.0, 0.0]], lr: 0.3, momentum: 0.7}}
  - {name: mixed scales, args: {params: [100.0, 0.001], gradients: [[10000.0, 0.0001], [-3000.0, 0.0002]], lr: 0.001, momentum: 0.6, nesterov: false}}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 4))
      return {
          "params": [float(rng.randint(-3, 3)) for _ in range(d)],
          "gradients": [[float(rng.randint(-4, 4)) for _ in range(d)] for _ in range(size)],
          "lr": rng.choice([0.1, 0.25, 0.5]),
          **rng.choice([{}, {"momentum": 0.5}, {"momentum": 0.75}]),
          **rng.choice([{}, {"nesterov": True}]),
      }
mistakes:
  - says: You scaled the gradient by `1 - momentum`. Here it enters the velocity whole.
    replace: ["momentum * v + g for", "momentum * v + (1 - momentum) * g for"]
  - says: Your result does not change with `nesterov`. When it is set, move along `g + momentum * v`.
    replace: ["if nesterov:", "if False:"]
  - says: The velocity is forgotten between steps. Create it once, before the loop.
    replace: ["momentum * v + g for", "g for"]
  - says: You stored the look-ahead direction as the velocity. Use it for the move only.
    replace: ["direction = [g +", "direction = velocity = [g +"]
