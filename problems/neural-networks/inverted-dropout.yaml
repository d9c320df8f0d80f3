title: Dropout, forward and backward
difficulty: easy
topic: Neural networks
minutes: 10-15
statement: |
  Dropout silences a random share of a layer's units at each training step, so that no unit can rely on another being
  there. The survivors are scaled up to keep the expected output the same, and so nothing needs to be done at test time.

  Write the class `Dropout`, built with the `rate` $p$ at which units are **dropped**.

  - `forward(x, draws)` is a training pass. `draws` holds one random number in $[0, 1)$ for each unit. Unit $i$ is dropped,
    giving 0, if `draws[i]` is **less than** $p$. Otherwise it gives $x_i / (1 - p)$.
  - `forward(x)`, with no draws, is a test pass, and returns the values of `x` as they are.
  - `backward(upstream)` takes the gradient of the loss with respect to the output of the **latest** `forward`, of either
    kind, and returns the gradient with respect to its input.

  A rate of 1 drops every unit in training.
constraints:
  - $0 \le p \le 1$. The lists of one pass are flat, and have the same length, at least 1.
  - "`backward` is called only after a `forward`."
hints:
  - Every pass multiplies each unit by a factor, which is 0, 1 or $1 / (1 - p)$. Store those factors.
  - The derivative of a constant times $x$ is that constant, so `backward` multiplies by the same factors.
starter: |
  class Dropout:
      def __init__(self, rate: float) -> None:
          ...

      def forward(self, x: list[float], draws: list[float] | None = None) -> list[float]:
          """Return the layer's output: in training if there are draws, and at test time if not."""
          ...

      def backward(self, upstream: list[float]) -> list[float]:
          """Return the gradient with respect to the input of the latest forward pass."""
          ...
solution: |
  class Dropout:
      def __init__(self, rate):
          self.rate = rate

      def forward(self, x, draws=None):
          if draws is None:
              self.factors = [1.0] * len(x)
          else:
              self.factors = [0.0 if u < self.rate else 1 / (1 - self.rate) for u in draws]
          return [v * factor for v, factor in zip(x, self.factors)]

      def backward(self, upstream):
          return [g * factor for g, factor in zip(upstream, self.factors)]
numpy_solution: |
  import numpy as np

  class Dropout:
      def __init__(self, rate):
          self.rate = rate
          self.boost = 1 / (1 - rate) if rate < 1 else 0.0

      def forward(self, x, draws=None):
          self.mask = 1.0 if draws is None else self.boost * (np.asarray(draws) >= self.rate)
          return self.mask * np.asarray(x)

      def backward(self, upstream):
          return self.mask * np.asarray(upstream)
examples:
  - name: A training step
    script: |
      layer = Dropout(0.2)
      [layer.forward([4.0, 6.0, -8.0], [0.9, 0.1, 0.5]), layer.backward([1.0, 1.0, 2.0])]
    expected: [[5.0, 0.0, -10.0], [1.25, 0.0, 2.5]]
    explanation: Only 0.1 is below the rate, so the middle unit is dropped. The others are divided by 0.8, in both directions.
  - name: At test time
    script: Dropout(0.5).forward([4.0, 6.0])
    expected: [4.0, 6.0]
    explanation: With no draws, nothing is dropped and nothing is scaled.
  - name: Everything is dropped
    script: |
      layer = Dropout(1.0)
      [layer.forward([4.0, 6.0], [0.9, 0.1]), layer.backward([1.0, 2.0])]
    expected: [[0.0, 0.0], [0.0, 0.0]]
    explanation: No unit survives, so nothing is divided by $1 - p$, which is 0.
tests:
  - {name: a draw equal to the rate, script: "Dropout(0.25).forward([3.0, 3.0], [0.25, 0.125])", expected: [4.0, 0.0]}
  - {name: rate of zero, script: "Dropout(0.0).forward([1.0, -2.0], [0.0, 0.7])", expected: [1.0, -2.0]}
  - {name: rate of one, script: "d = Dropout(1.0)\n[d.forward([1.0, 2.0], [0.0, 0.99]), d.backward([3.0, 4.0])]", expected: [[0.0, 0.0], [0.0, 0.0]]}
  - {name: a kept unit that is zero, script: "d = Dropout(0.5)\nd.forward([0.0, 1.0], [0.8, 0.2])\nd.backward([3.0, 3.0])", expected: [6.0, 0.0]}
  - {name: a test pass forgets the mask, script: "d = Dropout(0.5)\nd.forward([1.0, 1.0], [0.1, 0.9])\nd.forward([2.0, 3.0])\nd.backward([5.0, 7.0])", expected: [5.0, 7.0]}
  - {name: two layers, script: "a, b = Dropout(0.5), Dropout(0.75)\na.forward([1.0, 1.0], [0.1, 0.9])\nb.forward([1.0, 1.0], [0.9, 0.1])\n[a.backward([1.0, 1.0]), b.backward([1.0, 1.0])]"}
  - {name: a new mask each step, script: "d = Dropout(0.6)\nd.forward([1.0], [0.1])\n[d.forward([2.0, 4.0], [0.7, 0.3]), d.backward([1.0, -1.0])]"}
generate: |
  def generate(rng, size):
      x, upstream = ([float(rng.randint(-3, 4)) for _ in range(size)] for _ in range(2))
      draws = [rng.randrange(8) / 8 for _ in range(size)]
      return f"layer = Dropout({rng.choice([0.25, 0.5, 0.75])})\n[layer.forward({x}, {draws}), layer.backward({upstream})]"
mistakes:
  - says: The survivors are not scaled. Divide them by `1 - rate`, so that the expected output is unchanged.
    replace: ["1 / (1 - self.rate)", "1.0"]
  - says: You treated `rate` as the chance of keeping a unit. It is the chance of dropping one.
    replace: ["0.0 if u < self.rate else 1 / (1 - self.rate)", "1 / self.rate if u < self.rate else 0.0"]
  - says: Your backward pass masks the gradient but does not scale it. It needs the same factor as the forward pass.
    replace: ["g * factor", "g * (factor > 0)"]
  - says: A draw equal to the rate keeps its unit. Drop only those that are strictly below it.
    replace: ["u < self.rate", "u <= self.rate"]
