title: Backward through a softmax
difficulty: medium
topic: Neural networks
minutes: 15-20
statement: |
  When a softmax feeds a cross-entropy loss, the two gradients merge into something simple. In the middle of a network,
  as a gate or a set of mixing weights, it has to be differentiated on its own. That is harder than for ReLU, because
  raising one logit lowers every other probability.

  The forward pass divided a row of logits $z$ by a `temperature` $T$ and gave $p = \operatorname{softmax}(z / T)$. So

  $$\frac{\partial p_i}{\partial z_i} = \frac{p_i (1 - p_i)}{T}, \qquad \frac{\partial p_i}{\partial z_j} = -\frac{p_i p_j}{T} \quad (i \ne j)$$

  You get the saved `probabilities`, one row for each example, and `upstream`, which holds $\partial L / \partial p$ in
  the same shape. Return $\partial L / \partial z$, in that shape too. Rows do not affect each other.

  For $k$ classes there are $k^2$ partial derivatives, but you can do a row in time proportional to $k$.
constraints:
  - There is at least one row and one class. Each row of `probabilities` sums to 1, and entries may be 0.
  - "`temperature` is positive."
hints:
  - Write $g$ for a row of `upstream`. The gradient of $z_j$ is the sum over $i$ of $g_i \, \partial p_i / \partial z_j$.
  - Take $p_j / T$ out of that sum. What remains is $g_j$ minus a number that is the same for every $j$.
  - Shifting all the logits changes nothing, so each row of your answer should sum to 0.
starter: |
  def softmax_backward(
      probabilities: list[list[float]], upstream: list[list[float]], temperature: float = 1.0
  ) -> list[list[float]]:
      """Return the gradient of the loss with respect to the logits."""
      ...
solution: |
  def softmax_backward(probabilities, upstream, temperature=1.0):
      gradients = []
      for ps, gs in zip(probabilities, upstream):
          average = sum(p * g for p, g in zip(ps, gs))
          gradients.append([p * (g - average) / temperature for p, g in zip(ps, gs)])
      return gradients
numpy_solution: |
  import numpy as np

  def softmax_backward(probabilities, upstream, temperature=1.0):
      P = np.asarray(probabilities)
      weighted = P * upstream
      return (weighted - P * weighted.sum(axis=1, keepdims=True)) / temperature
examples:
  - name: One probability matters
    args: {probabilities: [[0.5, 0.25, 0.25]], upstream: [[1.0, 0.0, 0.0]]}
    expected: [[0.25, -0.125, -0.125]]
    explanation: The loss rises with $p_0$ alone, so these are its derivatives, $0.5 \cdot 0.5$ and twice $-0.5 \cdot 0.25$.
  - name: A warm softmax
    args: {probabilities: [[0.75, 0.25], [0.5, 0.5]], upstream: [[2.0, 2.0], [0.0, 4.0]], temperature: 2.0}
    expected: [[0.0, 0.0], [-0.5, 0.5]]
    explanation: The first row's loss depends only on the sum of the probabilities, which is fixed. In the second, $4 \cdot 0.25$ is halved by the temperature.
tests:
  - {name: one class, args: {probabilities: [[1.0]], upstream: [[3.0]]}, expected: [[0.0]]}
  - {name: saturated, args: {probabilities: [[0.0, 1.0, 0.0]], upstream: [[5.0, -2.0, 9.0]]}, expected: [[0.0, 0.0, 0.0]]}
  - {name: under a cross-entropy, args: {probabilities: [[0.2, 0.5, 0.3]], upstream: [[0.0, -2.0, 0.0]]}, expected: [[0.2, -0.5, 0.3]]}
  - {name: very cold, args: {probabilities: [[0.999, 0.001]], upstream: [[1.0, -3.0]], temperature: 0.01}}
  - {name: a square batch, args: {probabilities: [[0.1, 0.9], [0.6, 0.4]], upstream: [[1.0, 2.0], [-3.0, 0.5]]}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, min(size + 1, 5))
      rows = range(min(size, 3))
      cuts = [[0, *sorted(rng.sample(range(1, 10), classes - 1)), 10] for _ in rows]
      return {
          "probabilities": [[(b - a) / 10 for a, b in zip(row, row[1:])] for row in cuts],
          "upstream": [[float(rng.randint(-4, 4)) for _ in range(classes)] for _ in rows],
          **rng.choice([{}, {"temperature": 0.5}, {"temperature": 2.0}]),
      }
mistakes:
  - says: You used only $p (1 - p)$, as for a sigmoid. Each logit also moves all the other probabilities in its row.
    replace: ["p * (g - average)", "p * (1 - p) * g"]
  - says: You left out the temperature. The logits were divided by it, so their gradient is too.
    replace: [" / temperature", ""]
  - says: You subtracted the plain mean of `upstream`. Weigh it by the probabilities.
    replace: ["sum(p * g for p, g in zip(ps, gs))", "sum(gs) / len(gs)"]
