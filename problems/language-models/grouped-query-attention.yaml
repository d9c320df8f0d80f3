title: Grouped-query attention
difficulty: medium
topic: Language models
minutes: 15-25
statement: |
  While a model writes, most of its time goes on reading the stored keys and values of earlier tokens. Grouped-query
  attention shrinks that store: it keeps all $H$ query heads, but only $G$ heads of keys and values, each shared by a
  group of $H / G$ **neighbouring** query heads. With 4 and 2, query heads 0 and 1 use the first, and 2 and 3 use the second.

  `Q[h][i]` is the query of head $h$ for new token $i$. `K[g][j]` and `V[g][j]` belong to group $g$ and position $j$. There
  are $m$ positions in all, and the $n$ new tokens are the **last** $n$ of them. Attention is causal, so new token $i$ sees the
  positions

  $$j \leq m - n + i$$

  Over those positions, take the softmax of $q \cdot k_j / \sqrt{d}$, where $d$ is the length of a key, and use it to average the
  values. Return the outputs, indexed `[head][new token][feature]`.

  Raise `ValueError` if $G$ does not divide $H$.
constraints:
  - Every size is at least 1, and $n \leq m$. Values need not be as long as keys.
  - Scores can be in the thousands.
hints:
  - Query head `h` uses group `h // (H // G)`. In NumPy that is `repeat`, not `tile`.
  - The last new token sees every position. Check your mask against that.
starter: |
  Heads = list[list[list[float]]]

  def grouped_query_attention(Q: Heads, K: Heads, V: Heads) -> Heads:
      """Return each query head's causal attention over its group's keys and values."""
      ...
solution: |
  import math

  def attend(query, keys, values):
      scores = [sum(q * k for q, k in zip(query, key)) / math.sqrt(len(key)) for key in keys]
      powers = [math.exp(score - max(scores)) for score in scores]
      return [sum(p * v for p, v in zip(powers, column)) / sum(powers) for column in zip(*values)]

  def grouped_query_attention(Q, K, V):
      group_size, spare = divmod(len(Q), len(K))
      if spare:
          raise ValueError("the query heads do not divide into equal groups")
      output = []
      for head, queries in enumerate(Q):
          group = head // group_size
          earlier = len(K[group]) - len(queries)
          seen = range(earlier + 1, earlier + 1 + len(queries))
          output.append([attend(query, K[group][:end], V[group][:end]) for query, end in zip(queries, seen)])
      return output
numpy_solution: |
  import numpy as np

  def grouped_query_attention(Q, K, V):
      (H, n, d), (G, m, _) = np.shape(Q), np.shape(K)
      if H % G:
          raise ValueError("uneven groups")
      S = np.einsum("grid,gjd->grij", np.reshape(Q, (G, -1, n, d)), K) / np.sqrt(d)
      S = np.where(np.tri(n, m, m - n, dtype=bool), S, -np.inf)
      A = np.exp(S - np.logaddexp.reduce(S, axis=-1, keepdims=True))
      return np.einsum("grij,gje->grie", A, V).reshape(H, n, -1)
examples:
  - name: Four heads in two groups
    args: {Q: [[[1.0]], [[2.0]], [[3.0]], [[4.0]]], K: [[[1.0]], [[1.0]]], V: [[[10.0]], [[20.0]]]}
    expected: [[[10.0]], [[10.0]], [[20.0]], [[20.0]]]
    explanation: With one position, each head returns its group's only value.
  - name: Two new tokens after an old one
    args: {Q: [[[0.0], [0.0]]], K: [[[1.0], [2.0], [3.0]]], V: [[[2.0], [4.0], [9.0]]]}
    expected: [[[3.0], [5.0]]]
    explanation: All the scores are 0. The first new token is at position 1 and averages two values; the second averages all three.
  - name: Huge scores
    args: {Q: [[[1.0], [1.0]]], K: [[[-1000.0], [1000.0]]], V: [[[2.0], [6.0]]]}
    expected: [[[2.0], [6.0]]]
    explanation: The first token sees only the score of -1000, and the second prefers 1000. Mask first, and then subtract each row's own largest score.
  - name: More groups than heads
    args: {Q: [[[1.0]]], K: [[[1.0]], [[2.0]]], V: [[[5.0]], [[6.0]]]}
    raises: ValueError
    explanation: One query head cannot be shared out between two groups.
tests:
  - {name: one group for all, args: {Q: [[[1.0, 0.0]], [[0.0, 1.0]], [[-1.0, 1.0]]], K: [[[2.0, 0.0], [0.0, 1.0]]], V: [[[1.0], [5.0]]]}}
  - {name: a group for each, args: {Q: [[[1.0], [2.0]], [[-1.0], [0.5]]], K: [[[1.0], [0.0]], [[2.0], [-1.0]]], V: [[[1.0, 2.0], [3.0, 4.0]], [[5.0, 6.0], [7.0, 9.0]]]}}
  - {name: large scores and a larger one ahead, args: {Q: [[[50.0], [-50.0]]], K: [[[40.0], [40.02], [90.0]]], V: [[[1.0], [2.0], [7.0]]]}}
  - {name: three heads and two groups, args: {Q: [[[1.0]], [[1.0]], [[1.0]]], K: [[[1.0]], [[1.0]]], V: [[[1.0]], [[2.0]]]}, raises: ValueError}
  - {name: more groups than heads, args: {Q: [[[1.0]]], K: [[[1.0]], [[1.0]]], V: [[[1.0]], [[2.0]]]}, raises: ValueError}
generate: |
  def generate(rng, size):
      groups, n = rng.randint(1, 2 + size // 8), rng.randint(1, 1 + size // 4)
      m, d, e = n + rng.randint(0, 2), rng.randint(1, min(size, 3)), rng.randint(1, min(size, 2))

      def block(heads, rows, columns):
          return [[[rng.randint(-4, 4) / 2 for _ in range(columns)] for _ in range(rows)] for _ in range(heads)]

      return {"Q": block(groups * rng.choice([1, 2, 2]), n, d), "K": block(groups, m, d), "V": block(groups, m, e)}
mistakes:
  - says: You dealt the heads out to the groups in turn. Neighbouring heads share a group.
    replace: ["head // group_size", "head % len(K)"]
  - says: Your mask puts the new tokens at the start. They are the last positions, so each sees all the earlier ones too.
    replace: ["len(K[group]) - len(queries)", "0"]
  - says: Every new token sees every position in your version. Each must stop at its own.
    replace: ["K[group][:end], V[group][:end]", "K[group], V[group]"]
