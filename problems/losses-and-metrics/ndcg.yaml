title: NDCG of a ranking
difficulty: medium
topic: Losses and metrics
minutes: 15-25
statement: |
  People read search results from the top and soon give up, so a great result in first place is worth more than the same
  result in tenth. Normalised discounted cumulative gain (NDCG) measures a ranking in that spirit.

  Each document has a true `relevance` $r$, which gives it a **gain** of $2^r - 1$, and a score from the model. Rank the
  documents by falling score. With $g_i$ the gain in place $i$, counted from 1,

  $$\text{DCG} = \sum_{i=1}^{k} \frac{g_i}{\log_2(i + 1)}$$

  If there are fewer than $k$ documents, the sum stops at the last.

  Documents with equal scores could come in any order. To be fair to all orders, give each of them the **mean gain** of
  its tied group, even if part of the group falls beyond place $k$.

  Return the DCG divided by the ideal DCG, which is that of ranking **all** the documents by their true relevance, with
  the same $k$. If the ideal DCG is zero, return `0.0`.
constraints:
  - "`relevance` and `scores` have the same length, from 1 to 100, and `k` is at least 1."
  - Each relevance is a whole number from 0 to 5.
hints:
  - Write a helper that takes gains in ranked order and returns their DCG. You need it twice.
  - Collect the gains in a dict keyed by score. Go through the scores from the highest, repeating each group's mean once for each member.
starter: |
  def ndcg(relevance: list[int], scores: list[float], k: int) -> float:
      """Return the NDCG of the first k places."""
      ...
solution: |
  import math

  def ndcg(relevance, scores, k):
      def dcg(ranked):
          return sum(gain / math.log2(place + 1) for place, gain in enumerate(ranked[:k], start=1))

      gains = [2**r - 1 for r in relevance]
      tied = {}
      for score, gain in zip(scores, gains):
          tied.setdefault(score, []).append(gain)
      ranked = []
      for score in sorted(tied, reverse=True):
          group = tied[score]
          ranked += [sum(group) / len(group)] * len(group)
      ideal = dcg(sorted(gains, reverse=True))
      return dcg(ranked) / ideal if ideal else 0.0
numpy_solution: |
  import numpy as np

  def ndcg(relevance, scores, k):
      gains = np.exp2(relevance) - 1
      places = np.arange(1, len(gains) + 1)
      discounts = (places <= k) / np.log2(places + 1)
      _, group, sizes = np.unique(np.negative(scores), return_inverse=True, return_counts=True)
      shared = np.repeat(np.bincount(group, gains) / sizes, sizes)
      return shared @ discounts / (np.sort(gains)[::-1] @ discounts) if gains.any() else 0.0
examples:
  - name: The only good result comes third
    args: {relevance: [2, 0, 0], scores: [0.1, 0.9, 0.5], k: 3}
    expected: 0.5
    explanation: Its gain of 3 is divided by $\log_2 4 = 2$. In first place it would have counted in full.
  - name: A tie for the only place
    args: {relevance: [1, 2, 3], scores: [4, 4, 1], k: 1}
    expected: 0.28571428571
    explanation: The tied documents have gains of 1 and 3, so first place holds their mean, 2. The best possible gain is 7.
tests:
  - {name: nothing is relevant, args: {relevance: [0, 0], scores: [1, 2], k: 2}, expected: 0.0}
  - {name: ideal order, args: {relevance: [1, 3, 0, 2], scores: [-2, 7, -5, 0], k: 3}, expected: 1.0}
  - {name: k beyond the list, args: {relevance: [3, 1, 2], scores: [0.2, 0.8, 0.5], k: 10}}
  - {name: every score equal, args: {relevance: [5, 0, 1, 0], scores: [1, 1, 1, 1], k: 2}}
  - {name: the best is cut off, args: {relevance: [1, 1, 4], scores: [3, 2, 1], k: 2}}
  - {name: one document, args: {relevance: [1], scores: [0], k: 1}, expected: 1.0}
generate: |
  def generate(rng, size):
      n = size + 1
      return {
          "relevance": [rng.randint(0, 3) for _ in range(n)],
          "scores": [rng.randint(1, 8) / 10 for _ in range(n)],
          "k": rng.randint(1, n + 1),
      }
mistakes:
  - says: You used the relevance itself as the gain. Here the gain is `2 ** r - 1`.
    replace: ["2**r - 1", "r"]
  - says: Tied documents keep their input order in your ranking. Give each the mean gain of its group.
    replace: ["[sum(group) / len(group)] * len(group)", "group"]
  - says: Your ideal ranking only reorders the model's top `k`. It should pick the best `k` of all the documents.
    replace: ["sorted(gains, reverse=True)", "sorted(ranked[:k], reverse=True)"]
  - says: The discount is off by one place. First place is divided by `log2(2)`, which is 1.
    replace: ["place + 1", "place + 2"]
