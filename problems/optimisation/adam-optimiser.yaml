title: Adam
difficulty: medium
topic: Optimisation
minutes: 15-20
lesson: gradient-descent
statement: |
  Adam joins momentum to RMSProp. For every parameter it keeps a moving average $m$ of the gradient and another, $v$, of
  the squared gradient. Both start at zero, so in the first steps both are too small, and Adam corrects for exactly that.

  Write the class `Adam`. Its method `step(params, gradient)` returns the new parameters, and remembers what the next call
  needs. On the $t$-th call, counting from 1, it works entry by entry:

  $$m \leftarrow \beta_1 m + (1 - \beta_1) g, \qquad v \leftarrow \beta_2 v + (1 - \beta_2) g^2$$

  $$\hat m = \frac{m}{1 - \beta_1^t}, \qquad \hat v = \frac{v}{1 - \beta_2^t}$$

  $$\theta_{\text{new}} = \theta - \eta \, \frac{\hat m}{\sqrt{\hat v} + \epsilon}$$

  Here $\eta$ is `lr`. The corrected values serve this step only; it is $m$ and $v$ that are stored. Return a new list or
  array each time, and leave `params` unchanged. Two optimisers must not share any state.
constraints:
  - On every call to one optimiser, `params` and `gradient` have the same length, at least 1.
  - "`params` may be a list, or whatever your previous call returned."
  - $0 \le \beta_1, \beta_2 < 1$, and `lr` and `eps` are positive.
hints:
  - The constructor does not know how many parameters there are. Create `m` and `v` on the first call to `step`.
  - Add 1 to the step count before you use it, or the correction divides by zero.
  - As a check, the first step should move each parameter by almost exactly `lr`, whatever the size of its gradient.
starter: |
  class Adam:
      def __init__(self, lr: float = 0.001, beta1: float = 0.9, beta2: float = 0.999, eps: float = 1e-8) -> None:
          ...

      def step(self, params: list[float], gradient: list[float]) -> list[float]:
          """Return the parameters after one more step of Adam."""
          ...
solution: |
  import math

  class Adam:
      def __init__(self, lr=0.001, beta1=0.9, beta2=0.999, eps=1e-8):
          self.lr, self.beta1, self.beta2, self.eps = lr, beta1, beta2, eps
          self.t = 0

      def step(self, params, gradient):
          if self.t == 0:
              self.m = [0.0] * len(params)
              self.v = [0.0] * len(params)
          self.t += 1
          updated = []
          for i, g in enumerate(gradient):
              self.m[i] = self.beta1 * self.m[i] + (1 - self.beta1) * g
              self.v[i] = self.beta2 * self.v[i] + (1 - self.beta2) * g * g
              m_hat = self.m[i] / (1 - self.beta1**self.t)
              v_hat = self.v[i] / (1 - self.beta2**self.t)
              updated.append(params[i] - self.lr * m_hat / (math.sqrt(v_hat) + self.eps))
          return updated
numpy_solution: |
  import numpy as np

  class Adam:
      def __init__(self, lr=0.001, beta1=0.9, beta2=0.999, eps=1e-8):
          self.lr, self.eps = lr, eps
          self.betas = np.array([[beta1], [beta2]])
          self.moments, self.t = 0.0, 0

      def step(self, params, gradient):
          g = np.asarray(gradient, dtype=float)
          self.t += 1
          self.moments = self.betas * self.moments + (1 - self.betas) * np.stack([g, g**2])
          m, v = self.moments / (1 - self.betas**self.t)
          return np.asarray(params) - self.lr * m / (np.sqrt(v) + self.eps)
examples:
  - name: The first step
    script: Adam(lr=0.1).step([1.0, 1.0], [50.0, -2.0])
    expected: [0.9, 1.1]
    explanation: After the correction, $\hat m = g$ and $\hat v = g^2$, so each parameter moves by `lr` against the sign of its gradient.
  - name: A change of direction
    script: |
      adam = Adam(lr=0.3, beta1=0.5, beta2=0.5)
      first = adam.step([1.0], [2.0])
      [first, adam.step(first, [-2.0])]
    expected: [[0.7], [0.8]]
    explanation: On the second call $m = -0.5$ and $v = 3$. Dividing by 0.75 gives $-2/3$ and 4, so the parameter rises by $0.3 \cdot (2/3) / 2$.
tests:
  - {name: all defaults, script: "a = Adam()\na.step(a.step([0.0, 0.0], [1.0, -3.0]), [5.0, 0.5])"}
  - {name: zero gradient, script: "Adam(lr=0.5).step([2.0], [0.0])", expected: [2.0]}
  - {name: gradient as small as epsilon, script: "Adam(lr=1.0).step([0.0, 0.0], [1e-8, -3e-8])"}
  - {name: large epsilon, script: "a = Adam(lr=0.2, eps=0.5)\na.step(a.step([1.0], [0.3]), [0.7])"}
  - {name: no memory, script: "a = Adam(0.1, 0.0, 0.0)\na.step(a.step([1.0, 2.0], [4.0, 1.0]), [-0.5, 9.0])"}
  - {name: coasting, script: "a = Adam(lr=0.1)\n[a.step([0.0], [g]) for g in (3.0, 0.0, 0.0, 0.0)]"}
  - {name: two optimisers, script: "a, b = Adam(lr=0.1), Adam(lr=0.2)\na.step([0.0], [5.0])\n[b.step([0.0], [-1.0]), a.step([1.0], [2.0])]"}
  - {name: params are left alone, script: "p = [1.0, 2.0]\nq = Adam(lr=0.1).step(p, [1.0, -1.0])\n[p, q]"}
  - {name: huge gradients, script: "a = Adam(lr=0.1, beta2=0.9)\na.step(a.step([0.0, 1.0, 2.0], [1e9, 1.0, -1e6]), [1e7, 2.0, 1e8])"}
  - name: down a bowl
    script: |
      adam, p = Adam(lr=0.05, beta1=0.8, beta2=0.99), [3.0, -2.0]
      for _ in range(30):
          p = adam.step(p, [2 * p[0], 20 * p[1]])
      p
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 3))
      options = rng.choice(["", ", beta1=0.5", ", beta1=0.8, beta2=0.5"]) + rng.choice(["", ", eps=0.5"])
      lines = [f"adam = Adam(lr={rng.choice([0.1, 0.5])}{options})", f"p = {[float(rng.randint(-3, 3)) for _ in range(d)]}"]
      lines += [f"p = adam.step(p, {[float(rng.randint(-4, 4)) for _ in range(d)]})" for _ in range(size)]
      return "\n".join([*lines, "p"])
mistakes:
  - says: The correction is stuck at its first value. Raise each beta to the power of the step count.
    replace: ["self.t += 1", "self.t = 1"]
  - says: Your `eps` is under the square root. Add it after taking the root.
    replace: ["(math.sqrt(v_hat) + self.eps)", "math.sqrt(v_hat + self.eps)"]
  - says: You stored the corrected average, so it gets corrected again on the next step. Keep the raw one.
    replace: ["m_hat = self.m[i] /", "m_hat = self.m[i] = self.m[i] /"]
  - says: You left out the bias correction. Divide each average by `1 - beta**t` before you use it.
    replace: ["m_hat / (math.sqrt(v_hat)", "self.m[i] / (math.sqrt(self.v[i])"]
