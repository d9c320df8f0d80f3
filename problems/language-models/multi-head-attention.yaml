title: Multi-head attention
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  One softmax can look in only one place at a time. Several **heads**, each with a slice of the features, can follow a verb's
  subject and a pronoun's noun at once, for the same cost.

  `X` has a row of $D$ features for each token, and all four weight matrices are $D \times D$. There are no biases.

  1. Project: $Q = X W_Q$, $K = X W_K$ and $V = X W_V$.
  2. Cut the columns of each into `heads` **consecutive** blocks of width $d = D / \text{heads}$. Head 0 has the first $d$.
  3. In each head, find $\text{softmax}(Q_h K_h^T / \sqrt{d}) \, V_h$, with the softmax along each row.
  4. Put the heads' outputs side by side, in order, and multiply by $W_O$ on the right.

  This is an encoder's attention, so tokens see both ways. But a token whose `mask` entry is 0 is padding, and **no query
  may attend to it**: its key is left out of every softmax. Its own row of output is still worked out like any other.

  Return the result, in the shape of `X`.
constraints:
  - There is at least one token, and `heads` divides $D$.
  - "`mask` has a 0 or a 1 for each token, and at least one 1."
  - Scores can be in the thousands.
hints:
  - Write a matrix product and a single head first. A head's queries are `[row[start:start + d] for row in Q]`.
  - In NumPy, reshape to `(tokens, heads, d)` and then swap the first two axes. Reshaping straight to `(heads, tokens, d)` mixes the tokens up.
starter: |
  Matrix = list[list[float]]

  def multi_head_attention(X: Matrix, Wq: Matrix, Wk: Matrix, Wv: Matrix, Wo: Matrix, heads: int, mask: list[int]) -> Matrix:
      """Return multi-head self-attention over the tokens that are not padding."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def product(A, B):
      return [[dot(row, column) for column in zip(*B)] for row in A]

  def multi_head_attention(X, Wq, Wk, Wv, Wo, heads, mask):
      real = [row for row, keep in zip(X, mask) if keep]
      Q, K, V = product(X, Wq), product(real, Wk), product(real, Wv)
      d = len(Wq) // heads
      joined = []
      for query in Q:
          row = []
          for head in range(heads):
              part = slice(head * d, (head + 1) * d)
              scores = [dot(query[part], key[part]) / math.sqrt(d) for key in K]
              powers = [math.exp(score - max(scores)) for score in scores]
              row += [dot(powers, column) / sum(powers) for column in zip(*(value[part] for value in V))]
          joined.append(row)
      return product(joined, Wo)
numpy_solution: |
  import numpy as np

  def multi_head_attention(X, Wq, Wk, Wv, Wo, heads, mask):
      X = np.asarray(X, dtype=float)
      Q, K, V = ((X @ W).reshape(len(X), heads, -1).swapaxes(0, 1) for W in (Wq, Wk, Wv))
      S = np.where(mask, Q @ K.swapaxes(1, 2) / np.sqrt(Q.shape[2]), -np.inf)
      A = np.exp(S - np.logaddexp.reduce(S, axis=2, keepdims=True))
      return (A @ V).swapaxes(0, 1).reshape(X.shape) @ Wo
examples:
  - name: Two heads look at different tokens
    args: {X: [[1, 0], [0, 1]], Wq: [[1, 1], [1, 1]], Wk: [[1, 0], [0, 1]], Wv: [[1, 0], [0, 1]], Wo: [[1, 0], [0, 10]], heads: 2, mask: [1, 1]}
    expected: [[0.73105858, 7.3105858], [0.73105858, 7.3105858]]
    explanation: Every query is $(1, 1)$. Head 0 gives the first token a weight of $e / (e + 1)$, and head 1 gives that to the second. $W_O$ then scales the second column by 10.
  - name: Padding is not attended to
    args: {X: [[1, 2], [9, 9]], Wq: [[1, 0], [0, 1]], Wk: [[1, 0], [0, 1]], Wv: [[1, 1], [0, 1]], Wo: [[1, 0], [0, 1]], heads: 1, mask: [1, 0]}
    expected: [[1.0, 3.0], [1.0, 3.0]]
    explanation: Both queries see only the first token, whose value is $(1, 2) W_V = (1, 3)$.
  - name: Huge scores
    args: {X: [[10], [40], [90]], Wq: [[1]], Wk: [[1]], Wv: [[1]], Wo: [[1]], heads: 1, mask: [1, 1, 0]}
    expected: [[40.0], [40.0], [40.0]]
    explanation: The second key wins each row, with scores of 400, 1600 and 3600. To stay within floats, mask first, and then subtract each row's own largest score.
tests:
  - {name: one token and one feature, args: {X: [[2]], Wq: [[1]], Wk: [[-1]], Wv: [[3]], Wo: [[0.5]], heads: 1, mask: [1]}, expected: [[3.0]]}
  - {name: large scores, args: {X: [[40], [40.02]], Wq: [[1]], Wk: [[1]], Wv: [[1]], Wo: [[1]], heads: 1, mask: [1, 1]}}
  - {name: padding first with a huge score, args: {X: [[3000, 0], [1, 2], [2, -1]], Wq: [[1, 0], [0.5, 1]], Wk: [[1, 0.5], [0, 1]], Wv: [[0, 1], [2, 0]], Wo: [[1, 2], [3, 4]], heads: 2, mask: [0, 1, 1]}}
  - name: two heads of two
    args:
      X: [[1, 0, 2, -1], [0, 1, -1, 1], [1, 1, 0, 0.5]]
      Wq: [[1, 0, 0, 1], [0, 1, 1, 0], [0.5, 0, 1, 0], [0, 0, 0, 1]]
      Wk: [[0, 1, 0, 0], [1, 0, 0, 0.5], [0, 0, 1, 0], [0, -1, 0, 1]]
      Wv: [[1, 2, 0, 0], [0, 1, 0, 3], [0, 0, 1, 0], [1, 0, 0, 1]]
      Wo: [[1, 0, 0, 0], [1, 1, 0, 0], [0, 0, 2, 0], [0, 1, 0, -1]]
      heads: 2
      mask: [1, 1, 1]
generate: |
  def generate(rng, size):
      heads, d = rng.choice([(1, 2), (2, 1)] if size < 3 else [(2, 2), (3, 1), (1, 3), (2, 3), (3, 2)])
      mask = [1, 1] + [rng.randint(0, 1) for _ in range((size + 2) // 4)]
      rng.shuffle(mask)

      def matrix(rows):
          return [[rng.randint(-2, 2) / 2 for _ in range(heads * d)] for _ in range(rows)]

      return {"X": matrix(len(mask)), **{name: matrix(heads * d) for name in ("Wq", "Wk", "Wv", "Wo")}, "heads": heads, "mask": mask}
mistakes:
  - says: You scaled the scores by the model's whole width. Use the width of one head.
    replace: ["math.sqrt(d)", "math.sqrt(d * heads)"]
  - says: Your queries attend to padding. Leave out each key whose mask is 0.
    replace: [" if keep]", "]"]
  - says: You stopped after joining the heads. Multiply the result by `Wo`.
    replace: ["product(joined, Wo)", "joined"]
  - says: Your weight matrices are transposed. Here a projection is `X @ W`.
    replace: ["for column in zip(*B)", "for column in B"]
