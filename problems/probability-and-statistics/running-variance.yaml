title: Running mean and variance
difficulty: medium
topic: Probability and statistics
minutes: 15-20
statement: |
  Rewards, sensor readings and training losses arrive one at a time, and there may be too many to keep. The obvious
  way to track their variance, from the sums of $x$ and $x^2$, fails when the values are large and close together: it
  subtracts two huge, nearly equal numbers, and only rounding error is left.

  **Welford's method** keeps the count $n$, the mean $m$ and the sum of squared deviations $S$, all starting at 0. When
  $x$ arrives, add 1 to $n$, then update:

  $$m_{\text{new}} = m + \frac{x - m}{n}, \qquad S_{\text{new}} = S + (x - m)(x - m_{\text{new}})$$

  Write the class `RunningVariance`:

  - `add(x)` takes in one value.
  - `mean()` returns the mean of the values so far. It raises `ValueError` if there are none.
  - `variance()` returns their **sample** variance, $S / (n - 1)$. It raises `ValueError` if there are fewer than two.

  The methods may be called in any order, and two objects must not share their state.
constraints:
  - Values may be as large as $10^9$ while differing by only a few units.
hints:
  - Set the three numbers on `self` in `__init__`. You need no list.
  - Save `x - mean` before you move the mean. The update of $S$ uses one deviation from before the move and one from after.
starter: |
  class RunningVariance:
      """The mean and sample variance of a stream of numbers."""

      def __init__(self) -> None:
          ...

      def add(self, x: float) -> None:
          """Take in one value."""
          ...

      def mean(self) -> float:
          """Return the mean so far, or raise ValueError if there are no values."""
          ...

      def variance(self) -> float:
          """Return the sample variance so far, or raise ValueError if there are fewer than two values."""
          ...
solution: |
  class RunningVariance:
      def __init__(self):
          self.count = 0
          self.centre = 0.0
          self.squares = 0.0

      def add(self, x):
          self.count += 1
          before = x - self.centre
          self.centre += before / self.count
          self.squares += before * (x - self.centre)

      def mean(self):
          if self.count == 0:
              raise ValueError("the mean needs a value")
          return self.centre

      def variance(self):
          if self.count < 2:
              raise ValueError("the sample variance needs two values")
          return self.squares / (self.count - 1)
examples:
  - name: Three values
    script: |
      stats = RunningVariance()
      for x in [2, 4, 9]:
          stats.add(x)
      [stats.mean(), stats.variance()]
    expected: [5.0, 13.0]
    explanation: The deviations from 5 are -3, -1 and 4. Their squares add up to 26, which is divided by $3 - 1$.
  - name: Large and close together
    script: |
      stats = RunningVariance()
      for x in [1e9 + 1, 1e9 + 3, 1e9 + 5]:
          stats.add(x)
      stats.variance()
    expected: 4.0
    explanation: Shifting every value changes nothing, so this is the variance of 1, 3 and 5.
  - name: Too few values
    script: |
      stats = RunningVariance()
      stats.add(7)
      stats.variance()
    raises: ValueError
    explanation: One value says nothing about spread.
tests:
  - {name: mean of nothing, script: "RunningVariance().mean()", raises: ValueError}
  - {name: variance of nothing, script: "RunningVariance().variance()", raises: ValueError}
  - {name: mean of one, script: "s = RunningVariance()\ns.add(-2.5)\ns.mean()", expected: -2.5}
  - {name: mean of a zero, script: "s = RunningVariance()\ns.add(0.0)\ns.mean()", expected: 0.0}
  - {name: two values, script: "s = RunningVariance()\ns.add(1)\ns.add(2)\n[s.mean(), s.variance()]", expected: [1.5, 0.5]}
  - {name: constant, script: "s = RunningVariance()\nfor _ in range(6):\n    s.add(3.25)\n[s.mean(), s.variance()]"}
  - name: read between additions
    script: |
      s = RunningVariance()
      s.add(10)
      seen = []
      for x in [-4, 0.5, 7, 7]:
          s.add(x)
          seen.append([s.variance(), s.mean(), s.variance()])
      seen
  - name: two objects
    script: |
      a, b = RunningVariance(), RunningVariance()
      for x in [1, 5, 6]:
          a.add(x)
          b.add(-10 * x)
      [a.mean(), b.mean(), a.variance(), b.variance()]
  - {name: large and negative, script: "s = RunningVariance()\nfor x in [2, 6, 13, 19]:\n    s.add(x - 1e9)\ns.variance()"}
  - {name: long stream, script: "s = RunningVariance()\nfor i in range(2000):\n    s.add(i * 37 % 101 / 4)\n[s.mean(), s.variance()]"}
generate: |
  def generate(rng, size):
      values = [rng.randint(-9, 9) for _ in range(size + 1)]
      return f"stats = RunningVariance()\nfor x in {values}:\n    stats.add(x)\n[stats.mean(), stats.variance()]"
mistakes:
  - says: You divided by `n`, which gives the population variance. The sample variance divides by `n - 1`.
    replace: ["(self.count - 1)", "self.count"]
  - says: You squared the deviation from the old mean. Multiply it by the deviation from the new mean instead.
    replace: ["before * (x - self.centre)", "before * before"]
  - says: Both of your deviations are from the new mean. Save `x - mean` before you move the mean.
    replace: ["before * (x - self.centre)", "(x - self.centre) ** 2"]
  - says: Sums of `x` and `x * x` lose the variance to rounding when the values are large. Track deviations from the mean.
    code: |
      class RunningVariance:
          def __init__(self):
              self.n, self.total, self.squares = 0, 0.0, 0.0

          def add(self, x):
              self.n += 1
              self.total += x
              self.squares += x * x

          def mean(self):
              if self.n == 0:
                  raise ValueError
              return self.total / self.n

          def variance(self):
              if self.n < 2:
                  raise ValueError
              return (self.squares - self.total**2 / self.n) / (self.n - 1)
