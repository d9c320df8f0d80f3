title: Causal attention
difficulty: medium
topic: Language models
minutes: 15-25
statement: |
  Attention lets each token gather information from the others. A token's **query** is compared with every token's **key**,
  and the better they match, the more of that token's **value** it takes. A model that predicts the next token must not
  read ahead, so position $i$ may look only at positions $j \leq i$, itself included.

  Row $i$ of `Q`, `K` and `V` belongs to position $i$. With $d$ for the length of a **key**,

  $$s_{ij} = \frac{q_i \cdot k_j}{\sqrt{d}} \qquad a_{ij} = \frac{e^{s_{ij}}}{\sum_{m \leq i} e^{s_{im}}} \qquad o_i = \sum_{j \leq i} a_{ij} v_j$$

  Dividing by $\sqrt{d}$ keeps the scores from growing with the width, which would make the softmax too sharp to learn.

  Return the pair `(output, weights)`. The output has the shape of `V`. The weights are the square matrix of $a_{ij}$, with
  0 wherever $j > i$.
constraints:
  - The three matrices have the same number of rows, at least 1. Values need not be as long as keys.
  - Scores can be in the thousands, of either sign.
hints:
  - Mask before the softmax, so that each row's visible weights add up to 1. A masked score is minus infinity, not 0.
  - Subtract the largest **visible** score of a row before you exponentiate.
starter: |
  def causal_attention(
      Q: list[list[float]], K: list[list[float]], V: list[list[float]]
  ) -> tuple[list[list[float]], list[list[float]]]:
      """Return the output and the weights of causal scaled dot-product attention."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def causal_attention(Q, K, V):
      weights = []
      for i, query in enumerate(Q):
          scores = [dot(query, key) / math.sqrt(len(key)) if j <= i else -math.inf for j, key in enumerate(K)]
          peak = max(scores)
          powers = [math.exp(score - peak) for score in scores]
          total = sum(powers)
          weights.append([power / total for power in powers])
      return [[dot(row, column) for column in zip(*V)] for row in weights], weights
numpy_solution: |
  import numpy as np

  def causal_attention(Q, K, V):
      Q, K = np.asarray(Q, dtype=float), np.asarray(K, dtype=float)
      S = np.where(np.tri(len(Q), dtype=bool), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
      A = np.exp(S - np.logaddexp.reduce(S, axis=1, keepdims=True))
      return A @ V, A
examples:
  - name: Equal scores give a running mean
    args: {Q: [[0.0], [0.0]], K: [[1.0], [5.0]], V: [[2.0, 0.0], [4.0, 6.0]]}
    expected: [[[2.0, 0.0], [3.0, 3.0]], [[1.0, 0.0], [0.5, 0.5]]]
    explanation: The first position sees only itself. The second scores both keys 0, and takes half of each value.
  - name: A query finds its key
    args: {Q: [[0.0, 9.0, 0.0, 0.0], [2.0, 0.0, 0.0, 0.0]], K: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0]], V: [[10.0], [0.0]]}
    expected: [[[10.0], [7.3105858]], [[1.0, 0.0], [0.73105858, 0.26894142]]]
    explanation: The first query matches the second key, but may not see it. The second has scores of $2 / \sqrt{4}$ and 0, so its first weight is $e / (e + 1)$.
  - name: Huge scores
    args: {Q: [[1.0], [1.0]], K: [[-1000.0], [1000.0]], V: [[2.0], [6.0]]}
    expected: [[[2.0], [6.0]], [[1.0, 0.0], [0.0, 1.0]]]
    explanation: The first token sees only itself, however low its score. In floats $e^{-1000}$ is 0 and $e^{1000}$ overflows, so mask first, and then subtract each row's own largest score.
tests:
  - {name: one position, args: {Q: [[3.0, 1.0]], K: [[-2.0, 4.0]], V: [[7.0, -1.0, 2.0]]}, expected: [[[7.0, -1.0, 2.0]], [[1.0]]]}
  - {name: large scores, args: {Q: [[50.0], [50.0]], K: [[40.0], [40.02]], V: [[1.0], [3.0]]}}
  - {name: a huge score in the future, args: {Q: [[1.0], [1.0], [1.0]], K: [[0.0], [1.0], [5000.0]], V: [[1.0], [2.0], [3.0]]}}
  - {name: every visible score is very low, args: {Q: [[-60.0], [-60.0], [0.0]], K: [[50.0], [50.01], [0.0]], V: [[4.0], [-4.0], [9.0]]}}
generate: |
  def generate(rng, size):
      length, width = 2 + size // 3, rng.randint(1, min(size + 1, 4))

      def matrix(columns):
          return [[rng.randint(-4, 4) / 2 for _ in range(columns)] for _ in range(length)]

      return {"Q": matrix(width), "K": matrix(width), "V": matrix(rng.randint(1, min(size, 3)))}
mistakes:
  - says: You masked the future with a score of 0, which still gets a weight of $e^0$. Use minus infinity, or leave those keys out.
    replace: ["-math.inf", "0.0"]
  - says: Your positions can see the future. Position `i` attends only to `j <= i`.
    replace: ["j <= i", "True"]
  - says: Your scores are not scaled. Divide them by the square root of a key's length.
    replace: [" / math.sqrt(len(key))", ""]
  - says: You scaled by the length of a value. $d$ is the length of a key.
    replace: ["len(key)", "len(V[0])"]
