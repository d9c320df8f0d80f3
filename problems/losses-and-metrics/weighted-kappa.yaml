title: Quadratic weighted kappa
difficulty: medium
topic: Losses and metrics
minutes: 15-20
statement: |
  When a model marks essays from 0 to 5, giving a 4 in place of a 5 is a slip, and giving a 0 is a disaster. And if
  most essays earn a 3, two markers will often agree by luck. Cohen's kappa with quadratic weights allows for both.

  Two markers grade the same $n$ items. Let $O_{ij}$ count the items that the first graded $i$ and the second graded $j$.
  If each kept their habits but paid no attention to the items, you would expect

  $$E_{ij} = \frac{A_i B_j}{n}$$

  where $A_i$ is how often the first gave grade $i$, and $B_j$ how often the second gave grade $j$. Kappa compares the
  disagreement that was seen with the disagreement that luck would bring:

  $$\kappa = 1 - \frac{\sum_{i,j} (i - j)^2 \, O_{ij}}{\sum_{i,j} (i - j)^2 \, E_{ij}}$$

  Here $i$ and $j$ are the **grades themselves**, so 1 and 4 are three apart even if nobody gave a 2 or a 3.

  Return $\kappa$, which may be negative. The denominator is zero only if both markers gave one and the same grade to
  everything: return `1.0` then.
constraints:
  - "`first` and `second` have the same length, at least 1. Grades are whole numbers from 0 to 10."
hints:
  - The numerator needs no table. It is the sum of the squared differences of the paired grades.
  - For the denominator, count each marker's grades with `collections.Counter`, and loop over every pair of grades.
starter: |
  def weighted_kappa(first: list[int], second: list[int]) -> float:
      """Return Cohen's kappa with quadratic weights."""
      ...
solution: |
  from collections import Counter

  def weighted_kappa(first, second):
      def cost(i, j):
          return (i - j) ** 2

      seen = sum(cost(i, j) for i, j in zip(first, second))
      A, B = Counter(first), Counter(second)
      by_luck = sum(cost(i, j) * A[i] * B[j] for i in A for j in B) / len(first)
      return 1 - seen / by_luck if by_luck else 1.0
numpy_solution: |
  import numpy as np

  def weighted_kappa(first, second):
      costs = np.subtract.outer(first, second) ** 2
      return 1 - costs.diagonal().mean() / costs.mean() if costs.any() else 1.0
examples:
  - name: One slip
    args: {first: [0, 1, 2], second: [0, 2, 2]}
    expected: 0.8
    explanation: The disagreement seen is 1. Luck would bring $(8 + 3 + 4) / 3 = 5$, taking the first marker's grades 0, 1 and 2 in turn.
  - name: A marker who always gives 3
    args: {first: [3, 3, 3, 1], second: [3, 3, 3, 3]}
    expected: 0.0
    explanation: They agree on three items out of four, but luck would do just as well. Both sums are 4.
tests:
  - {name: full agreement, args: {first: [0, 4, 2, 2], second: [0, 4, 2, 2]}, expected: 1.0}
  - {name: opposite, args: {first: [0, 1, 2], second: [2, 1, 0]}, expected: -1.0}
  - {name: one grade throughout, args: {first: [5, 5], second: [5, 5]}, expected: 1.0}
  - {name: one item, args: {first: [2], second: [7]}, expected: 0.0}
  - {name: unused grades, args: {first: [0, 1, 10, 10, 1], second: [1, 0, 10, 1, 1]}}
  - {name: a harsher marker, args: {first: [3, 4, 5, 6], second: [1, 2, 3, 4]}}
generate: |
  def generate(rng, size):
      first = rng.sample(range(6), 2) + [rng.randrange(6) for _ in range(size)]
      return {"first": first, "second": [max(0, grade + rng.randint(-2, 2)) for grade in first]}
mistakes:
  - says: You weighted each disagreement by its size. Quadratic weights use its square.
    replace: ["(i - j) ** 2", "abs(i - j)"]
  - says: That is the unweighted kappa, in which all disagreements cost the same. Weight each by `(i - j) ** 2`.
    replace: ["(i - j) ** 2", "i != j"]
  - says: Your expected counts add up to `n * n`. Divide them by `n`, so that they are on the scale of the observed ones.
    replace: [" / len(first)", ""]
  - says: You measured distance by position among the grades that occur. Use the grades themselves, gaps and all.
    replace: ["return (i - j) ** 2", "return (sorted({*first, *second}).index(i) - sorted({*first, *second}).index(j)) ** 2"]
