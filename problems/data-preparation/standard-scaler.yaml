title: A scaler that does not leak
difficulty: medium
topic: Data preparation
minutes: 10-20
statement: |
  Standardising gives each column a mean of 0 and a standard deviation of 1. The catch is *whose* mean: if test rows help
  to set it, the model has had a look at its exam. So a scaler learns its statistics once, from the training rows, and
  applies those same numbers to whatever comes later.

  $$z = \frac{x - \mu}{\sigma} \qquad \sigma = \sqrt{\frac{1}{n} \sum_{i=1}^{n} (x_i - \mu)^2}$$

  Write a class with three methods:

  - `fit(X)` learns $\mu$ and $\sigma$ for each column, forgets any earlier fit, and returns the scaler itself.
    $\sigma$ is the **population** standard deviation. For a constant column, use $\sigma = 1$.
  - `transform(X)` returns the standardised rows.
  - `inverse_transform(Z)` turns standardised rows back into the original units.

  Two scalers must not share what they have learnt.
constraints:
  - "`fit` is called before the other methods. Every matrix has at least one row, and as many columns as the fitted one."
  - A column is constant when all its values are equal. Any other column is scaled, however small its spread.
hints:
  - Keep two lists on `self`, with one entry for each column.
  - "`transform` computes no statistics of its own. It has to work on a single row."
  - Solve the formula for $x$ to get the inverse.
starter: |
  class StandardScaler:
      """Standardises columns with the statistics of the training rows."""

      def fit(self, X: list[list[float]]) -> "StandardScaler":
          ...

      def transform(self, X: list[list[float]]) -> list[list[float]]:
          ...

      def inverse_transform(self, Z: list[list[float]]) -> list[list[float]]:
          ...
solution: |
  import math

  class StandardScaler:
      def fit(self, X):
          self.stats = []
          for column in zip(*X):
              mean = sum(column) / len(column)
              variance = sum((x - mean) ** 2 for x in column) / len(X)
              constant = min(column) == max(column)
              self.stats.append((mean, 1.0 if constant else math.sqrt(variance)))
          return self

      def transform(self, X):
          return [[(x - mean) / scale for x, (mean, scale) in zip(row, self.stats)] for row in X]

      def inverse_transform(self, Z):
          return [[z * scale + mean for z, (mean, scale) in zip(row, self.stats)] for row in Z]
numpy_solution: |
  import numpy as np

  class StandardScaler:
      def fit(self, X):
          self.centre = np.mean(X, axis=0)
          self.spread = np.where(np.ptp(X, axis=0) > 0, np.std(X, axis=0), 1.0)
          return self

      def transform(self, X):
          return (np.asarray(X) - self.centre) / self.spread

      def inverse_transform(self, Z):
          return np.asarray(Z) * self.spread + self.centre
examples:
  - name: New rows, old statistics
    script: |
      scaler = StandardScaler().fit([[1.0, 10.0], [5.0, 30.0]])
      scaler.transform([[3.0, 40.0], [7.0, 15.0]])
    expected: [[0.0, 2.0], [2.0, -0.5]]
    explanation: The training means are 3 and 20, and the deviations are 2 and 10.
  - name: Back again, with a constant column
    script: |
      scaler = StandardScaler().fit([[0.0, 4.0], [6.0, 4.0]])
      scaler.inverse_transform([[2.0, 0.5]])
    expected: [[9.0, 4.5]]
    explanation: The first column gives 2 × 3 + 3. The second was constant, so its deviation is taken as 1, giving 0.5 × 1 + 4.
  - name: Constant, and nearly constant
    script: |
      scaler = StandardScaler().fit([[0.1, 0.0], [0.1, 2e-9]] * 3)
      scaler.transform([[0.6, 4e-9]])
    expected: [[0.5, 3.0]]
    explanation: Rounding can leave the first column a deviation of about $10^{-17}$, so find a constant column by comparing its values. The second has a real deviation of $10^{-9}$.
tests:
  - {name: the training rows, script: "X = [[1.0], [2.0], [6.0]]\nStandardScaler().fit(X).transform(X)"}
  - {name: fitted on one row, script: "StandardScaler().fit([[2.0, -1.0]]).transform([[5.0, -1.0]])"}
  - {name: constant only in training, script: "StandardScaler().fit([[3.0], [3.0], [3.0]]).transform([[1.0], [8.0]])"}
  - {name: one new row, script: "StandardScaler().fit([[1.0, 2.0, 3.0], [4.0, 0.0, -5.0]]).transform([[2.0, 2.0, 2.0]])"}
  - {name: fitted twice, script: "s = StandardScaler()\ns.fit([[0.0], [100.0]])\ns.fit([[1.0], [4.0]])\ns.transform([[2.0]])"}
  - {name: two scalers, script: "a = StandardScaler().fit([[0.0], [4.0]])\nb = StandardScaler().fit([[10.0], [30.0]])\n[a.transform([[5.0]]), b.transform([[5.0]])]"}
  - {name: round trip, script: "s = StandardScaler().fit([[1.5, -2.0], [0.5, 7.0], [4.0, 1.0]])\ns.inverse_transform(s.transform([[9.0, -3.0]]))"}
  - {name: transform learns nothing, script: "s = StandardScaler().fit([[2.0], [8.0]])\ns.transform([[50.0], [90.0]])\ns.transform([[4.0]])"}
  - {name: a constant that floats round, script: "StandardScaler().fit([[0.7], [0.7], [0.7]]).transform([[0.7], [2.7]])", expected: [[0.0], [2.0]]}
  - {name: tiny spread, script: "StandardScaler().fit([[1e-7], [3e-7], [8e-7]]).transform([[2e-7]])"}
  - {name: far from zero, script: "StandardScaler().fit([[10001.0], [10003.0], [10008.0]]).transform([[10000.0]])"}
generate: |
  def generate(rng, size):
      columns = rng.randint(1, min(size, 3))

      def rows(count):
          return [[float(rng.randint(-4, 8)) for _ in range(columns)] for _ in range(count)]

      method = rng.choice(["transform", "transform", "inverse_transform"])
      return f"scaler = StandardScaler().fit({rows(size + 1)})\nscaler.{method}({rows(rng.randint(1, 2))})"
mistakes:
  - says: Rounding can give a constant column a deviation just above 0. Test whether its values are all equal instead.
    replace: ["min(column) == max(column)", "variance == 0"]
  - says: You used the sample deviation. Divide by `n`, not by `n - 1`.
    replace: ["/ len(X)", "/ max(len(X) - 1, 1)"]
  - says: You scaled by the variance. Take its square root.
    replace: ["math.sqrt(variance)", "variance"]
  - says: "`transform` is using the statistics of the rows that it is given. It should use those that `fit` stored."
    replace: ["def transform(self, X):", "def transform(self, X):\n        self = StandardScaler().fit(X)"]
  - says: The inverse undoes the steps in reverse order. Multiply first, then add the mean.
    replace: ["z * scale + mean", "(z + mean) * scale"]
