title: Adjusted mutual information
difficulty: hard
topic: Losses and metrics
minutes: 30-45
statement: |
  To compare a clustering with the true classes you cannot count matches, since the clusters' names mean nothing. Mutual
  information ignores names, but it rewards any clustering for merely having many clusters. The cure is to subtract what
  a shuffled clustering would score.

  Two labellings split the same $n$ items into groups. Group $i$ of the first has $a_i$ items, group $j$ of the second has
  $b_j$, and $n_{ij}$ items are in both. An overlap of $m$ items contributes

  $$t_{ij}(m) = \frac{m}{n} \log \frac{n \, m}{a_i b_j}$$

  with $t_{ij}(0) = 0$. The mutual information is $I = \sum_{i,j} t_{ij}(n_{ij})$.

  If one labelling is shuffled, each overlap follows the hypergeometric distribution, so the expected value of $I$ is

  $$E = \sum_{i,j} \sum_{m=1}^{\min(a_i, b_j)} t_{ij}(m) \, \frac{C(a_i, m) \, C(n - a_i, b_j - m)}{C(n, b_j)}$$

  where $C(n, k)$ is the number of ways to choose $k$ things from $n$, and is 0 if $k > n$. The outer sum covers **every**
  pair of groups, overlapping or not. With the entropy $H_a = -\sum_i \frac{a_i}{n} \log \frac{a_i}{n}$, and $H_b$ likewise, return

  $$\text{AMI} = \frac{I - E}{\frac{1}{2}(H_a + H_b) - E}$$

  It may be negative. The fraction is $0/0$ in two cases: when both labellings have a single group, and when both put every
  item in a group of its own. Return `1.0` for those.
constraints:
  - "`first` and `second` have the same length, from 1 to 200. Labels are any whole numbers."
hints:
  - Three counters hold all that you need, one for each labelling and one for `zip(first, second)`.
  - "`math.comb` is exact for numbers of any size, and returns 0 where a choice is impossible."
  - Recognise the two special cases by counting groups. Rounding can leave the denominator slightly off zero.
starter: |
  def adjusted_mutual_information(first: list[int], second: list[int]) -> float:
      """Return the mutual information of two labellings, corrected for chance."""
      ...
solution: |
  from collections import Counter
  from math import comb, log

  def adjusted_mutual_information(first, second):
      n = len(first)
      A, B = Counter(first), Counter(second)
      if len(A) == len(B) and len(A) in (1, n):
          return 1.0

      def term(m, a, b):
          return m / n * log(n * m / (a * b))

      def entropy(sizes):
          return -sum(size / n * log(size / n) for size in sizes.values())

      overlaps = Counter(zip(first, second))
      information = sum(term(m, A[i], B[j]) for (i, j), m in overlaps.items())
      pairs = [(A[i], B[j]) for i in A for j in B]
      expected = 0.0
      for a, b in pairs:
          for m in range(1, min(a, b) + 1):
              expected += term(m, a, b) * (comb(a, m) * comb(n - a, b - m) / comb(n, b))
      return (information - expected) / ((entropy(A) + entropy(B)) / 2 - expected)
numpy_solution: |
  import numpy as np

  def adjusted_mutual_information(first, second):
      n = len(first)
      U, V = (np.equal.outer(labels, np.unique(labels)).astype(int) for labels in (first, second))
      table = U.T @ V
      if table.shape in ((1, 1), (n, n)):
          return 1.0
      a, b, m = np.meshgrid(U.sum(axis=0), V.sum(axis=0), np.arange(1, n + 1), indexing="ij")
      possible = (m <= a) & (m <= b) & (a + b - m <= n)
      observed = (m == table[..., None])[possible]
      a, b, m = a[possible], b[possible], m[possible]
      f = np.concatenate([[0], np.log(np.arange(1, n + 1)).cumsum()])  # log factorials
      chance = np.exp(f[a] + f[b] + f[n - a] + f[n - b] - f[n] - f[m] - f[a - m] - f[b - m] - f[n - a - b + m])
      terms = m / n * np.log(n * m / (a * b))
      shares = np.concatenate([U.mean(axis=0), V.mean(axis=0)])
      return terms @ (observed - chance) / (-shares @ np.log(shares) / 2 - terms @ chance)
examples:
  - name: The same groups under other names
    args: {first: [0, 0, 1, 1], second: [7, 7, 3, 3]}
    expected: 1.0
    explanation: $I$ and both entropies are $\log 2$, so the top and the bottom of the fraction are equal.
  - name: Groups that cut across each other
    args: {first: [0, 0, 1, 1], second: [0, 1, 0, 1]}
    expected: -0.5
    explanation: Every overlap is 1, so $I = 0$. One shuffle in three would match perfectly, so $E = \frac{1}{3} \log 2$, and the score is $-\frac{1}{3}$ over $\frac{2}{3}$.
tests:
  - {name: one item, args: {first: [4], second: [9]}, expected: 1.0}
  - {name: one group each, args: {first: [1, 1, 1], second: [0, 0, 0]}, expected: 1.0}
  - {name: all alone in both, args: {first: [0, 1, 2, 3, 4], second: [4, 2, 0, 1, 3]}, expected: 1.0}
  - {name: a cluster for every item, args: {first: [0, 0, 1, 1, 1], second: [0, 1, 2, 3, 4]}, expected: 0.0}
  - {name: one cluster for everything, args: {first: [2, 2, 2, 2], second: [0, 1, 1, 5]}, expected: 0.0}
  - {name: large groups must overlap, args: {first: [0, 0, 0, 0, 0, -1], second: [8, 8, 8, 8, 3, 3]}}
  - {name: a class split in two, args: {first: [0, 0, 0, 0, 1, 1, 1], second: [0, 0, 1, 1, 2, 2, 2]}}
  - name: factorials too large for a float
    script: adjusted_mutual_information([i // 50 for i in range(200)], [i // 70 for i in range(200)])
generate: |
  def generate(rng, size):
      first = [0, 0, 1] + [rng.randrange(3) for _ in range(size)]
      rng.shuffle(first)
      return {"first": first, "second": [2 - label if rng.random() < 0.5 else rng.randrange(4) for label in first]}
mistakes:
  - says: That is the normalised mutual information. Subtract the expected value from both the top and the bottom.
    replace: ["(information - expected) / ((entropy(A) + entropy(B)) / 2 - expected)", "information / ((entropy(A) + entropy(B)) / 2)"]
  - says: Your expected value covers only the groups that overlap now. After a shuffle, any pair of groups may overlap.
    replace: ["for i in A for j in B", "for i, j in overlaps"]
  - says: Your sum over `m` stops one short. The overlap can be as large as the smaller of the two groups.
    replace: ["min(a, b) + 1", "min(a, b)"]
  - says: You normalised by the larger entropy. Use the mean of the two.
    replace: ["(entropy(A) + entropy(B)) / 2", "max(entropy(A), entropy(B))"]
