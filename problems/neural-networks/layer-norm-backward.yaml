title: Backward through layer normalisation
difficulty: medium
topic: Neural networks
minutes: 20-30
statement: |
  A training framework does not differentiate layer normalisation step by step. It saves two things from the forward pass
  and applies one fused formula. For a row $x$ with mean $\mu$ and population variance $\sigma^2$, the forward pass was

  $$r = \frac{1}{\sqrt{\sigma^2 + \epsilon}}, \qquad \hat x_j = r \, (x_j - \mu), \qquad y_j = \gamma_j \hat x_j + \beta_j$$

  You get the rows $\hat x$ as `normalised`, each row's $r$ in `inverse_std`, the gains `gamma`, and `upstream`, which holds
  $\partial L / \partial y$. An input reaches the outputs by three routes: directly, through $\mu$, and through $\sigma^2$.
  With $d$ features, and $\delta_{jk}$ equal to 1 if $j = k$ and 0 otherwise, they add up to

  $$\frac{\partial \hat x_j}{\partial x_k} = r \left( \delta_{jk} - \frac{1}{d} - \frac{\hat x_j \hat x_k}{d} \right)$$

  Return `(dX, dgamma, dbeta)`. `dX` has the shape of `normalised`. All rows share $\gamma$ and $\beta$, so their gradients
  are lists of length $d$, **summed** over the rows.
constraints:
  - "`normalised` and `upstream` are $n \\times d$, `inverse_std` has length $n$ and `gamma` has length $d$, with $n, d \\ge 1$."
hints:
  - First step back through the gain. The gradient of $\hat x_j$ is $h_j$, the upstream gradient times $\gamma_j$.
  - Multiply the formula by $h_j$ and sum over $j$. Two means over the row appear, one of $h$ and one of $h \hat x$.
  - The gain differs from feature to feature, so it cannot be taken outside those means.
starter: |
  Matrix = list[list[float]]

  def layer_norm_backward(
      normalised: Matrix, inverse_std: list[float], gamma: list[float], upstream: Matrix
  ) -> tuple[Matrix, list[float], list[float]]:
      """Return the gradients of the loss with respect to the input, the gains and the shifts."""
      ...
solution: |
  def dot(u, v):
      return sum(a * b for a, b in zip(u, v))

  def layer_norm_backward(normalised, inverse_std, gamma, upstream):
      dX = []
      for row, r, gs in zip(normalised, inverse_std, upstream):
          hs = [g * gain for g, gain in zip(gs, gamma)]
          via_mean = sum(hs) / len(row)
          via_variance = dot(hs, row) / len(row)
          dX.append([r * (h - via_mean - x * via_variance) for h, x in zip(hs, row)])
      dgamma = [dot(gs, xs) for gs, xs in zip(zip(*upstream), zip(*normalised))]
      dbeta = [sum(gs) for gs in zip(*upstream)]
      return dX, dgamma, dbeta
numpy_solution: |
  import numpy as np

  def layer_norm_backward(normalised, inverse_std, gamma, upstream):
      Z, G = np.asarray(normalised), np.asarray(upstream)
      d = Z.shape[1]
      jacobians = np.eye(d) - (1 + Z[:, :, None] * Z[:, None, :]) / d
      return np.einsum("n,nj,njk->nk", inverse_std, G * gamma, jacobians), (G * Z).sum(axis=0), G.sum(axis=0)
examples:
  - name: Three routes
    args: {normalised: [[-1.0, 0.0, 1.0]], inverse_std: [0.5], gamma: [2.0, 1.0, 1.0], upstream: [[3.0, 0.0, 0.0]]}
    expected: [[[1.0, -1.0, 0.0]], [-3.0, 0.0, 0.0], [3.0, 0.0, 0.0]]
    explanation: Only $\hat x_0$ matters, with a gradient of 6. Its derivatives are 0.5 times (1/3, -1/3, 0).
  - name: Constant rows
    args: {normalised: [[0.0, 0.0], [0.0, 0.0]], inverse_std: [2.0, 2.0], gamma: [1.0, 1.0], upstream: [[1.0, 3.0], [5.0, 5.0]]}
    expected: [[[-2.0, 2.0], [0.0, 0.0]], [0.0, 0.0], [6.0, 8.0]]
    explanation: With $\hat x = 0$ the route through the variance is closed. Each row's gradient loses its mean and is doubled.
tests:
  - {name: one feature, args: {normalised: [[0.0], [0.0]], inverse_std: [10.0, 10.0], gamma: [3.0], upstream: [[1.0], [2.0]]}, expected: [[[0.0], [0.0]], [0.0], [3.0]]}
  - {name: gains of zero, args: {normalised: [[-0.8, 0.8]], inverse_std: [0.2], gamma: [0.0, 0.0], upstream: [[1.0, 2.0]]}}
  - {name: an even gradient meets uneven gains, args: {normalised: [[-0.5, -0.5, 1.0]], inverse_std: [0.25], gamma: [1.0, -2.0, 4.0], upstream: [[1.0, 1.0, 1.0]]}}
  - {name: a square batch, args: {normalised: [[0.6, -0.6], [-0.8, 0.8]], inverse_std: [0.8, 0.6], gamma: [2.0, 0.5], upstream: [[1.0, -3.0], [2.0, 7.0]]}}
  - {name: a tiny variance, args: {normalised: [[0.3, -0.1, -0.4, 0.2]], inverse_std: [300.0], gamma: [1.0, 1.5, 0.5, 1.0], upstream: [[0.2, -0.1, 0.4, 0.0]]}}
generate: |
  def generate(rng, size):
      n, d = min(size, 4), rng.randint(2, min(size + 2, 5))
      rows = []
      while len(rows) < n:
          row = [rng.randint(-3, 3) / 2 for _ in range(d)]
          # What a forward pass can give: a mean of 0 and, thanks to epsilon, a variance below 1.
          if sum(row) == 0 and 0 < sum(v * v for v in row) < d:
              rows.append(row)
      return {
          "normalised": rows,
          "inverse_std": [rng.choice([0.25, 0.5, 2.0]) for _ in rows],
          "gamma": [rng.choice([-1.0, 0.5, 1.0, 2.0]) for _ in range(d)],
          "upstream": [[float(rng.randint(-3, 3)) for _ in range(d)] for _ in rows],
      }
mistakes:
  - says: You treated the mean and the variance as constants. Both depend on every input of the row.
    replace: [" - via_mean - x * via_variance", ""]
  - says: The route through the variance is missing. Subtract $\hat x_k$ times the row's mean of $h \hat x$.
    replace: [" - x * via_variance", ""]
  - says: Your `dX` ignores `gamma`. Multiply the upstream gradient by it before anything else.
    replace: ["g * gain for", "g for"]
  - says: You divided by `inverse_std`. It is already one over the standard deviation, so multiply.
    replace: ["r * (h", "1 / r * (h"]
