title: Quantiles with interpolation
difficulty: easy
topic: Probability and statistics
minutes: 10-15
statement: |
  One slow request can drag the mean response time anywhere, while the median and the 95th percentile stay put. The
  **quantile** at level $q$ is the value a fraction $q$ of the way through the sorted data.

  That spot usually falls between two values, and there are many rules for what to do then. Use the most common one.
  Sort the $n$ values into $s_0, \dots, s_{n-1}$ and find the position

  $$h = q\,(n - 1)$$

  With $i$ the whole part of $h$, go along the straight line from $s_i$ to the next value:

  $$Q(q) = s_i + (h - i)(s_{i+1} - s_i)$$

  Level 0 is the minimum, and level 1 is the maximum. Return one quantile for each of the `levels`, in the order given.
constraints:
  - "`values` and `levels` each hold at least one number. Neither need be sorted."
  - Each level is between 0 and 1, inclusive.
hints:
  - Sort once, before the loop over the levels.
  - At level 1 there is no next value. Cap the upper index at `n - 1`.
starter: |
  def quantiles(values: list[float], levels: list[float]) -> list[float]:
      """Return the linearly interpolated quantile of the values at each level."""
      ...
solution: |
  import math

  def quantiles(values, levels):
      ordered = sorted(values)
      result = []
      for level in levels:
          position = level * (len(ordered) - 1)
          below, above = ordered[math.floor(position)], ordered[math.ceil(position)]
          result.append(float(below + position % 1 * (above - below)))
      return result
numpy_solution: |
  import numpy as np

  def quantiles(values, levels):
      return np.interp(levels, np.linspace(0, 1, len(values)), np.sort(values))
examples:
  - name: Median and lower quartile
    args: {values: [40, 10, 30, 20], levels: [0.5, 0.25]}
    expected: [25.0, 17.5]
    explanation: The positions are 1.5 and 0.75, which are halfway from 20 to 30 and three quarters of the way from 10 to 20.
  - name: An outlier
    args: {values: [3, 1000, 1], levels: [0.0, 0.5, 1.0]}
    expected: [1.0, 3.0, 1000.0]
    explanation: The positions 0, 1 and 2 land exactly on the sorted values.
tests:
  - {name: one value, args: {values: [7.5], levels: [0.0, 0.3, 1.0]}, expected: [7.5, 7.5, 7.5]}
  - {name: two values, args: {values: [10, 0], levels: [0.1, 0.99]}}
  - {name: all equal, args: {values: [2, 2, 2, 2], levels: [0.4]}}
  - {name: repeated values, args: {values: [1, 5, 1, 1, 9, 5], levels: [0.25, 0.5, 0.75]}}
  - {name: negative values, args: {values: [-3.5, -10, 2, -1, -7], levels: [0.1, 0.6]}}
  - {name: descending levels, args: {values: [4, 8, 15, 16, 23, 42], levels: [0.9, 0.5, 0.05]}}
  - {name: a repeated level, args: {values: [1, 2, 4], levels: [0.75, 0.75]}}
  - {name: maximum only, args: {values: [0.3, 0.9, 0.1, 0.2], levels: [1.0]}}
  - {name: a long tail, args: {values: [12, 15, 11, 14, 980, 13, 12, 16, 45, 13], levels: [0.5, 0.95, 0.999]}}
  - {name: descending values, args: {values: [9, 7, 4, 2, 1], levels: [0.25, 0.3]}}
generate: |
  def generate(rng, size):
      return {
          "values": [rng.randint(-10, 20) for _ in range(size + 1)],
          "levels": [rng.choice([0.0, 0.1, 0.25, 0.4, 0.5, 0.75, 0.9, 1.0]) for _ in range(1 + size // 3)],
      }
mistakes:
  - says: The values are not sorted when they arrive. Sort them first.
    replace: ["sorted(values)", "values"]
  - says: You returned the value just below the position. Interpolate towards the next one.
    replace: [" + position % 1 * (above - below)", ""]
  - says: You took the midpoint of the two neighbours. Weigh them by the fractional part of the position.
    replace: ["position % 1", "0.5"]
  - says: Your position is `q * n`. Indices run from 0 to `n - 1`, so it is `q * (n - 1)`.
    replace: ["level * (len(ordered) - 1)", "min(level * len(ordered), len(ordered) - 1)"]
