title: Welch's t statistic
difficulty: medium
topic: Probability and statistics
minutes: 10-20
statement: |
  Model A beat model B by half a point, averaged over a few seeds. Is that more than luck? The $t$ statistic measures
  the gap between two means in units of its own noise. Welch's version does not assume that the two groups are equally
  noisy, or equally large.

  For each group, take the **sample** variance $s^2$, which divides by $n - 1$, and from it the variance of the
  group's mean, $v = s^2 / n$. Then

  $$t = \frac{\bar{a} - \bar{b}}{\sqrt{v_a + v_b}}, \qquad \nu = \frac{(v_a + v_b)^2}{\frac{v_a^2}{n_a - 1} + \frac{v_b^2}{n_b - 1}}$$

  The degrees of freedom $\nu$ say which $t$ distribution to compare it with, and need not be a whole number.

  Return the pair `(t, degrees_of_freedom)`. Raise `ValueError` if either group has fewer than two values, or if both
  variances are zero.
constraints:
  - Each group has at most 100 values.
hints:
  - Write a helper that returns a group's mean and its $v$.
  - There are two divisions on the way to $v$, first by $n - 1$ and then by $n$.
starter: |
  def welch_t(a: list[float], b: list[float]) -> tuple[float, float]:
      """Return Welch's t statistic for the mean of a minus the mean of b, and its degrees of freedom."""
      ...
solution: |
  import math

  def summarise(group):
      n = len(group)
      if n < 2:
          raise ValueError("a group needs two values")
      mean = sum(group) / n
      variance = sum((x - mean) ** 2 for x in group) / (n - 1)
      return mean, variance / n

  def welch_t(a, b):
      (mean_a, v_a), (mean_b, v_b) = summarise(a), summarise(b)
      noise = v_a + v_b
      if min(a) == max(a) and min(b) == max(b):  # rounding in a mean can leave `noise` just above zero
          raise ValueError("neither group varies")
      freedom = noise**2 / (v_a**2 / (len(a) - 1) + v_b**2 / (len(b) - 1))
      return (mean_a - mean_b) / math.sqrt(noise), freedom
numpy_solution: |
  import numpy as np

  def welch_t(a, b):
      n = np.array([len(a), len(b)])
      if n.min() < 2 or np.ptp(a) == np.ptp(b) == 0:
          raise ValueError("no estimate of the noise")
      v = np.array([np.var(a, ddof=1), np.var(b, ddof=1)]) / n
      return (np.mean(a) - np.mean(b)) / np.sqrt(v.sum()), 1 / np.sum((v / v.sum()) ** 2 / (n - 1))
examples:
  - name: Two seeds each
    args: {a: [12, 18], b: [1, 9]}
    expected: [2.0, 1.85459940652819]
    explanation: The means are 15 and 5, with $v_a = 9$ and $v_b = 16$. So $t = 10 / 5$ and $\nu = 625 / (81 + 256)$.
  - name: One group does not vary
    args: {a: [1, 1, 1], b: [2, 6]}
    expected: [-1.5, 1.0]
    explanation: All the noise comes from `b`, where $v_b = 4$. The sign is negative because `a` has the lower mean.
tests:
  - {name: equal means, args: {a: [1, 2, 3], b: [0, 4]}}
  - {name: identical groups, args: {a: [1, 4, 7], b: [1, 4, 7]}, expected: [0.0, 4.0]}
  - {name: accuracies, args: {a: [0.912, 0.907, 0.915, 0.909], b: [0.901, 0.911, 0.893, 0.905, 0.898]}}
  - {name: the small group is noisy, args: {a: [-20, 35], b: [1, 2, 1, 3, 2, 1, 2]}}
  - {name: the second group is constant, args: {a: [3, 5, 10], b: [4, 4]}}
  - {name: negative values, args: {a: [-5.5, -3, -8], b: [-1, -2.5, 0, -1]}}
  - {name: far from zero, args: {a: [1000001.0, 1000003.0, 1000008.0], b: [1000000.0, 1000002.0]}}
  - {name: one value in a, args: {a: [1], b: [1, 2, 3]}, raises: ValueError}
  - {name: empty b, args: {a: [1, 2], b: []}, raises: ValueError}
  - {name: neither varies, args: {a: [2, 2], b: [5, 5, 5]}, raises: ValueError}
generate: |
  def generate(rng, size):
      def group():
          return rng.sample(range(10), 2) + [rng.randrange(10) for _ in range(rng.randint(0, size))]

      return {"a": group(), "b": group()}
mistakes:
  - says: You used population variances. The sample variance divides by `n - 1`.
    replace: ["/ (n - 1)", "/ n"]
  - says: You used the variance of the values. The variance of their **mean** is that divided by `n`.
    replace: ["variance / n", "variance"]
  - says: Your degrees of freedom are `n_a + n_b - 2`, which assumes equal variances. Use Welch's formula.
    replace: ["noise**2 / (v_a**2 / (len(a) - 1) + v_b**2 / (len(b) - 1))", "len(a) + len(b) - 2"]
  - says: Keep the sign of `t`. It is negative when `a` has the lower mean.
    replace: ["(mean_a - mean_b)", "abs(mean_a - mean_b)"]
