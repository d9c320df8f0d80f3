title: Backward through batch normalisation
difficulty: hard
topic: Neural networks
minutes: 35-45
statement: |
  In a convolutional network, batch normalisation keeps one mean and one variance for each **channel**, pooled over all
  the examples and all the positions. That ties the examples together: nudge one value, and the channel's outputs move in
  every example of the batch. The backward pass has to account for it.

  `X[n][c][t]` is the value of example $n$ in channel $c$ at position $t$. Let $\mu_c$ and $v_c$ be the mean and the
  **population** variance of all $N \cdot T$ values in channel $c$. The forward pass, in training mode, is

  $$Y_{nct} = \gamma_c \, \frac{X_{nct} - \mu_c}{\sqrt{v_c + \epsilon}} + \beta_c$$

  `upstream` holds $\partial L / \partial Y$, in the shape of `X`. Nothing was saved from the forward pass.

  Derive the gradients of $L$, and return `(dX, dgamma, dbeta)`. `dX` has the shape of `X`, and the others have one entry
  for each channel. Remember that $\mu_c$ and $v_c$ are functions of `X`.
constraints:
  - "`X` and `upstream` are $N \\times C \\times T$, and `gamma` has length $C$. Each size is at least 1."
  - "`eps` is positive. A gain may be 0, and a channel may be constant."
hints:
  - Channels do not interact. Flatten one channel into a list of $M = N T$ values, and solve that.
  - For one of those values, $\partial \mu / \partial x_k = 1 / M$ and $\partial v / \partial x_k = 2 (x_k - \mu) / M$.
  - With $\hat x$ for the standardised values, `dbeta` is $\sum g$ and `dgamma` is $\sum g \hat x$. Both sums turn up again in `dX`, divided by $M$.
starter: |
  Batch = list[list[list[float]]]

  def batch_norm_backward(
      X: Batch, gamma: list[float], upstream: Batch, eps: float = 1e-5
  ) -> tuple[Batch, list[float], list[float]]:
      """Return the gradients of the loss with respect to X, the gains and the shifts."""
      ...
solution: |
  import math

  def batch_norm_backward(X, gamma, upstream, eps=1e-5):
      dX, dgamma, dbeta = [[] for _ in X], [], []
      for c, gain in enumerate(gamma):
          xs = [x for example in X for x in example[c]]
          gs = [g for example in upstream for g in example[c]]
          count = len(xs)
          mean = sum(xs) / count
          spread = math.sqrt(sum((x - mean) ** 2 for x in xs) / count + eps)
          dbeta.append(sum(gs))
          dgamma.append(sum(g * (x - mean) / spread for g, x in zip(gs, xs)))
          for n, example in enumerate(X):
              shared = [(dbeta[c] + dgamma[c] * (x - mean) / spread) / count for x in example[c]]
              dX[n].append([gain / spread * (g - s) for g, s in zip(upstream[n][c], shared)])
      return dX, dgamma, dbeta
numpy_solution: |
  import numpy as np

  def batch_norm_backward(X, gamma, upstream, eps=1e-5):
      X, G = np.asarray(X, dtype=float), np.asarray(upstream, dtype=float)
      pooled = {"axis": (0, 2), "keepdims": True}
      centred = X - X.mean(**pooled)
      r = (X.var(**pooled) + eps) ** -0.5
      dnormal = G * np.asarray(gamma)[:, None]
      dcentred = dnormal * r - centred * r**3 * (dnormal * centred).mean(**pooled)
      return dcentred - dcentred.mean(**pooled), (G * centred * r).sum(axis=(0, 2)), G.sum(axis=(0, 2))
examples:
  - name: One example moves another
    args: {X: [[[0.0]], [[2.0]]], gamma: [1.0], upstream: [[[0.0]], [[8.0]]], eps: 3.0}
    expected: [[[[-1.5]], [[1.5]]], [4.0], [8.0]]
    explanation: The divisor is 2, so $\hat x = \pm 0.5$. The second value gets 4 directly, -2 through the mean and -0.5 through the variance. The first gets -2 and 0.5 by the last two routes.
  - name: An even push
    args: {X: [[[1.0, 5.0, 6.0]]], gamma: [2.0], upstream: [[[1.0, 1.0, 1.0]]]}
    expected: [[[[0.0, 0.0, 0.0]]], [0.0], [3.0]]
    explanation: This loss is the sum of the outputs, which is $3 \beta$ whatever the inputs and the gain are.
tests:
  - {name: a single value, args: {X: [[[4.0], [-1.0]]], gamma: [2.0, 3.0], upstream: [[[5.0], [6.0]]]}, expected: [[[[0.0], [0.0]]], [0.0, 0.0], [5.0, 6.0]]}
  - {name: a constant channel, args: {X: [[[2.0, 2.0]], [[2.0, 2.0]]], gamma: [0.5], upstream: [[[1.0, 0.0]], [[-2.0, 4.0]]]}}
  - {name: a gain of zero, args: {X: [[[1.0, 4.0]], [[0.0, -3.0]]], gamma: [0.0], upstream: [[[1.0, 2.0]], [[3.0, -1.0]]]}}
  - {name: all sizes equal, args: {X: [[[1.0, 2.0], [30.0, -10.0]], [[4.0, 0.0], [20.0, 70.0]]], gamma: [1.5, -2.0], upstream: [[[1.0, -1.0], [0.5, 2.0]], [[3.0, 0.0], [-2.0, 1.0]]]}}
  - {name: variance near epsilon, args: {X: [[[0.001]], [[0.004]], [[-0.003]]], gamma: [1.0], upstream: [[[1.0]], [[-2.0]], [[0.5]]]}}
generate: |
  def generate(rng, size):
      N, C, T = rng.randint(2, 2 + size // 4), rng.randint(1, min(size, 3)), rng.randint(1, min(size + 1, 3))

      def batch():
          return [[[float(rng.randint(-3, 4)) for _ in range(T)] for _ in range(C)] for _ in range(N)]

      gamma = [rng.choice([-1.0, 0.5, 2.0]) for _ in range(C)]
      return {"X": batch(), "gamma": gamma, "upstream": batch(), **rng.choice([{}, {"eps": 0.5}, {"eps": 1.0}])}
mistakes:
  - says: You treated the mean and the variance as constants, which is right only at test time. In training they depend on `X`.
    replace: ["(g - s)", "g"]
  - says: You followed the route through the mean, but not the one through the variance.
    replace: [" + dgamma[c] * (x - mean) / spread", ""]
  - says: In `dX` you divided the sums by the number of examples. The statistics pool the positions too, so divide by $N T$.
    replace: ["spread) / count", "spread) / len(X)"]
  - says: Your `dX` lacks the factor `gamma`.
    replace: ["gain / spread", "1 / spread"]
