title: Bootstrap error of a median
difficulty: medium
topic: Probability and statistics
minutes: 15-20
statement: |
  How far would your median move if you collected the data again? There is no simple formula, and you cannot afford to
  find out. The **bootstrap** lets the sample stand in for the world: draw new samples from it, with replacement, and
  watch how much their medians vary.

  The draws have been made for you. Each of the $B$ lists in `resamples` holds indices into `data`, counted from 0,
  and an index may repeat. Let $m_b$ be the median of the values that list $b$ picks, $\bar{m}$ the mean of those
  medians, and $m$ the median of `data` itself. Then

  $$\text{bias} = \bar{m} - m, \qquad \text{error} = \sqrt{\frac{1}{B - 1} \sum_{b=1}^{B} (m_b - \bar{m})^2}$$

  The median of an even number of values is the mean of the middle two.

  Return a dict with the keys `"median"` (that is, $m$), `"bias"` and `"error"`.
constraints:
  - "`data` has at least one value, in no particular order."
  - There are at least two resamples, each as long as `data`.
hints:
  - The indices refer to `data` as it was given, so do not sort it in place.
  - The error is simply the sample standard deviation of the medians. It is not divided by $\sqrt{B}$, because more resamples bring no more data.
starter: |
  def bootstrap_median(data: list[float], resamples: list[list[int]]) -> dict[str, float]:
      """Return {"median": ..., "bias": ..., "error": ...}."""
      ...
solution: |
  import math

  def median(values):
      ordered = sorted(values)
      n = len(ordered)
      return (ordered[(n - 1) // 2] + ordered[n // 2]) / 2

  def bootstrap_median(data, resamples):
      estimate = median(data)
      medians = [median([data[i] for i in indices]) for indices in resamples]
      mean = sum(medians) / len(medians)
      variance = sum((m - mean) ** 2 for m in medians) / (len(medians) - 1)
      return {"median": estimate, "bias": mean - estimate, "error": math.sqrt(variance)}
numpy_solution: |
  import numpy as np

  def bootstrap_median(data, resamples):
      medians = np.median(np.take(data, resamples), axis=1)
      return {"median": np.median(data), "bias": medians.mean() - np.median(data), "error": medians.std(ddof=1)}
examples:
  - name: Three resamples
    args: {data: [9, 1, 2], resamples: [[0, 0, 1], [1, 2, 1], [2, 0, 1]]}
    expected: {median: 2.0, bias: 2.0, error: 4.358898943540674}
    explanation: The medians are 9, 1 and 2, with a mean of 4. The squared deviations add up to 38, and the error is $\sqrt{38 / 2}$.
  - name: An even number of values
    args: {data: [2, 6], resamples: [[0, 0], [0, 1], [1, 1]]}
    expected: {median: 4.0, bias: 0.0, error: 2.0}
    explanation: The medians are 2, 4 and 6, which centre on the original median.
tests:
  - {name: one value, args: {data: [3.5], resamples: [[0], [0]]}, expected: {median: 3.5, bias: 0.0, error: 0.0}}
  - {name: constant data, args: {data: [2, 2, 2], resamples: [[0, 1, 1], [2, 2, 0]]}}
  - {name: only reorderings, args: {data: [5, 1, 8, 3], resamples: [[3, 2, 1, 0], [1, 0, 3, 2]]}}
  - {name: identical resamples, args: {data: [5, 1, 8], resamples: [[1, 1, 0], [1, 1, 0], [1, 1, 0]]}}
  - {name: negative bias, args: {data: [10, 9, -20], resamples: [[2, 2, 0], [0, 1, 2]]}}
  - {name: an outlier, args: {data: [3, 1000, 4, 2, 6], resamples: [[1, 1, 0, 2, 3], [4, 4, 1, 0, 0], [3, 3, 0, 2, 1], [2, 4, 4, 4, 0]]}}
  - {name: four values, args: {data: [0.7, 0.1, 0.4, 0.9], resamples: [[0, 0, 1, 2], [3, 3, 3, 1], [1, 2, 2, 1]]}}
  - {name: negative values, args: {data: [-1, -7, -4], resamples: [[0, 0, 0], [1, 1, 2], [2, 0, 2], [1, 0, 2], [0, 0, 1]]}}
  - {name: repeated values, args: {data: [1, 1, 5, 5, 5, 9], resamples: [[0, 1, 0, 2, 5, 5], [5, 5, 5, 4, 3, 0], [0, 0, 1, 1, 2, 3]]}}
  - {name: two resamples, args: {data: [100, 0], resamples: [[1, 1], [0, 1]]}}
generate: |
  def generate(rng, size):
      n = size + 1
      return {
          "data": [rng.randint(-5, 15) for _ in range(n)],
          "resamples": [[rng.randrange(n) for _ in range(n)] for _ in range(rng.randint(2, 2 + size))],
      }
mistakes:
  - says: You divided the squared deviations by `B`. Divide by `B - 1`.
    replace: ["(len(medians) - 1)", "len(medians)"]
  - says: You divided by the square root of `B`. The spread of the medians is already the standard error.
    replace: ["math.sqrt(variance)", "math.sqrt(variance / len(medians))"]
  - says: You sorted `data` before using the indices. They refer to the order in which it was given.
    replace: ["data[i]", "sorted(data)[i]"]
  - says: With an even number of values, the median is the mean of the middle two, not the upper one.
    replace: ["ordered[(n - 1) // 2]", "ordered[n // 2]"]
