title: Log-sum-exp
difficulty: easy
topic: Probability and statistics
minutes: 5-10
statement: |
  Probabilities of whole sentences or images are too small for a float, so we store their logarithms. Multiplying them
  is then easy. Adding them takes

  $$\mathrm{LSE}(x) = \log \sum_i e^{x_i}$$

  and done literally, that fails: $e^{1000}$ overflows, and $e^{-1000}$ becomes 0. For any $m$, though,

  $$\mathrm{LSE}(x) = m + \log \sum_i e^{x_i - m}$$

  and with $m = \max_i x_i$ the largest term is exactly 1, so the sum can neither overflow nor vanish.

  Return $\mathrm{LSE}(x)$, using natural logarithms. An entry may be `-inf`, the logarithm of a probability of zero,
  which adds nothing to the sum. If every entry is `-inf`, return `-inf`.
constraints:
  - "`x` has at least one entry. None is `+inf` or NaN."
hints:
  - "`math.exp(-math.inf)` is `0.0`, so the odd `-inf` needs no special care."
  - When the maximum itself is `-inf`, the subtraction gives NaN. Return before you reach it.
starter: |
  def log_sum_exp(x: list[float]) -> float:
      """Return log(sum(exp(x))) without overflow or underflow."""
      ...
solution: |
  import math

  def log_sum_exp(x):
      top = max(x)
      if top == -math.inf:
          return top
      return top + math.log(sum(math.exp(value - top) for value in x))
numpy_solution: |
  import numpy as np

  def log_sum_exp(x):
      return float(np.logaddexp.reduce(np.array(x, dtype=float)))
examples:
  - name: Two large values
    args: {x: [1000.0, 1000.0]}
    expected: 1000.6931471805599
    explanation: After subtracting 1000 both terms are 1, so the result is $1000 + \log 2$.
  - name: A probability of zero
    args: {x: [-.inf, -3.0]}
    expected: -3.0
    explanation: The sum is $0 + e^{-3}$.
tests:
  - {name: one value, args: {x: [2.5]}, expected: 2.5}
  - {name: ordinary values, args: {x: [1.0, 2.0, 3.0]}}
  - {name: zeros, args: {x: [0.0, 0.0, 0.0, 0.0]}}
  - {name: very negative, args: {x: [-1000.0, -1001.0, -1002.5]}}
  - {name: far apart, args: {x: [-800.0, 900.0, 0.0]}, expected: 900.0}
  - {name: all impossible, args: {x: [-.inf, -.inf]}, expected: -.inf}
  - {name: one impossible value, args: {x: [-.inf]}, expected: -.inf}
  - {name: impossible among others, args: {x: [0.5, -.inf, -0.5, -.inf]}}
  - {name: just past overflow, args: {x: [709.0, 710.0, 711.0]}}
  - {name: near the largest float, args: {x: [1e308, 1e307]}}
generate: |
  def generate(rng, size):
      offset = rng.choice([0, 0, -900, 900]) if size > 3 else 0
      return {"x": [offset + rng.randint(-8, 8) / 2 for _ in range(size + 1)]}
mistakes:
  - says: You subtracted the maximum but never added it back.
    replace: ["top + math.log", "math.log"]
  - says: You take the exponential of the raw values, which overflows or underflows. Subtract the maximum first.
    replace: ["top + math.log(sum(math.exp(value - top)", "math.log(sum(math.exp(value)"]
  - says: When every entry is `-inf`, subtracting the maximum gives NaN. Return `-inf` for that case.
    replace: ["top == -math.inf", "False"]
  - says: You took the logarithm of the mean. It is the logarithm of the sum.
    replace: ["for value in x))", "for value in x) / len(x))"]
