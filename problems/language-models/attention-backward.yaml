title: The backward pass of attention
difficulty: hard
topic: Language models
minutes: 30-45
statement: |
  A fast attention kernel cannot lean on autograd: it keeps only its inputs, works the weights out again, and has its
  gradients written by hand. The forward pass, with keys of length $d$, is

  $$S = \frac{Q K^T}{\sqrt{d}} \qquad A = \text{softmax}(S) \qquad O = A V$$

  where the softmax runs along each row. When `causal` is true, query $i$ sees only the keys $j \leq i$: the other scores
  are minus infinity, so their weights are 0.

  You are given `dO`, the gradient of some loss with respect to $O$. Return `(dQ, dK, dV)`, the gradients of that loss with
  respect to the three inputs, each in its input's shape. Put another way, differentiate $\sum_{ij} dO_{ij} \, O_{ij}$ with `dO`
  held constant.

  The one awkward step is the softmax, where each score moves every weight in its row:

  $$\frac{\partial A_{ij}}{\partial S_{ik}} = A_{ij} (\delta_{jk} - A_{ik})$$

  Here $\delta_{jk}$ is 1 if $j = k$, and 0 otherwise.
constraints:
  - "`Q` is $n \\times d$, `K` is $m \\times d$, `V` is $m \\times e$ and `dO` is $n \\times e$. Every size is at least 1."
  - When `causal` is true, $n = m$. It is false when left out.
  - Scores can be in the thousands.
hints:
  - Go backwards through the three steps. From $O = A V$ you get $dV = A^T dO$ and $dA = dO \, V^T$.
  - Through the softmax, $dS_{ij} = A_{ij} (dA_{ij} - \sum_k A_{ik} \, dA_{ik})$. A masked entry has $A_{ij} = 0$, so it needs no special care.
  - Both $dQ$ and $dK$ carry the factor $1 / \sqrt{d}$. Their shapes tell you where the transpose goes.
starter: |
  Matrix = list[list[float]]

  def attention_backward(Q: Matrix, K: Matrix, V: Matrix, dO: Matrix, causal: bool = False) -> tuple[Matrix, Matrix, Matrix]:
      """Return the gradients with respect to the queries, the keys and the values."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def product(A, B):
      return [[dot(row, column) for column in zip(*B)] for row in A]

  def attention_backward(Q, K, V, dO, causal=False):
      scale = 1 / math.sqrt(len(K[0]))
      A, dS = [], []
      for i, query in enumerate(Q):
          scores = [-math.inf if causal and j > i else scale * dot(query, key) for j, key in enumerate(K)]
          powers = [math.exp(score - max(scores)) for score in scores]
          weights = [power / sum(powers) for power in powers]
          dweights = [dot(dO[i], value) for value in V]
          shared = dot(weights, dweights)
          A.append(weights)
          dS.append([scale * a * (da - shared) for a, da in zip(weights, dweights)])
      return product(dS, K), product(zip(*dS), Q), product(zip(*A), dO)
numpy_solution: |
  import numpy as np

  def attention_backward(Q, K, V, dO, causal=False):
      Q, K, V, dO = (np.asarray(M, dtype=float) for M in (Q, K, V, dO))
      root = np.sqrt(Q.shape[1])
      S = Q @ K.T / root
      if causal:
          S[np.triu_indices(len(S), 1)] = -np.inf
      A = np.exp(S - S.max(axis=1, keepdims=True))
      A /= A.sum(axis=1, keepdims=True)
      dS = A * (dO @ V.T - (dO * (A @ V)).sum(axis=1, keepdims=True))
      return dS @ K / root, dS.T @ Q / root, A.T @ dO
examples:
  - name: One query and two keys
    args: {Q: [[0.0]], K: [[1.0], [3.0]], V: [[0.0], [4.0]], dO: [[1.0]]}
    expected: [[[2.0]], [[0.0], [0.0]], [[0.5], [0.5]]]
    explanation: Both weights are 0.5, so the gradients of the scores are -1 and 1, and $dQ = -1 + 3$. The query is 0, so the keys have no effect.
  - name: With a causal mask
    args: {Q: [[5.0], [2.0]], K: [[1.0], [1.0]], V: [[6.0], [2.0]], dO: [[3.0], [1.0]], causal: true}
    expected: [[[0.0], [0.0]], [[2.0], [-2.0]], [[3.5], [0.5]]]
    explanation: The first query has one weight, fixed at 1, so it passes its 3 to the first value alone. The second has weights of 0.5, and score gradients of 1 and -1.
  - name: Huge scores
    args: {Q: [[1000.0], [-1000.0]], K: [[1.0], [1.0]], V: [[0.0], [4.0]], dO: [[1.0], [2.0]]}
    expected: [[[0.0], [0.0]], [[1000.0], [-1000.0]], [[1.5], [1.5]]]
    explanation: The scores are 1000 in one row and -1000 in the other, and every weight is a half. Subtract each row's own largest score before you exponentiate.
tests:
  - {name: one key, args: {Q: [[1.0, 2.0], [0.5, -1.0]], K: [[3.0, 1.0]], V: [[2.0]], dO: [[4.0], [-1.0]]}}
  - {name: no gradient arrives, args: {Q: [[1.0]], K: [[1.0], [2.0]], V: [[1.0, 2.0], [3.0, 4.0]], dO: [[0.0, 0.0]]}}
  - {name: large scores, args: {Q: [[40.0]], K: [[30.0], [30.025]], V: [[1.0], [-2.0]], dO: [[0.5]]}}
  - {name: a huge masked score, args: {Q: [[1.0], [1.0], [-1.0]], K: [[0.0], [1.0], [2000.0]], V: [[1.0], [2.0], [3.0]], dO: [[1.0], [2.0], [-1.0]], causal: true}}
  - {name: square but not causal, args: {Q: [[1.0, 0.5], [-1.0, 2.0]], K: [[0.0, 1.0], [1.5, -0.5]], V: [[1.0, 3.0], [2.0, -1.0]], dO: [[1.0, -2.0], [0.5, 1.0]]}}
generate: |
  def generate(rng, size):
      def matrix(rows, columns):
          return [[rng.randint(-4, 4) / 2 for _ in range(columns)] for _ in range(rows)]

      keys, d, e = 2 + size // 4, rng.randint(1, min(size + 1, 4)), rng.randint(1, min(size, 3))
      settings = rng.choice([{}, {"causal": True}])
      queries = keys if settings else rng.randint(1, keys + 1)
      return {"Q": matrix(queries, d), "K": matrix(keys, d), "V": matrix(keys, e), "dO": matrix(queries, e), **settings}
mistakes:
  - says: You used only the diagonal of the softmax's Jacobian, $a (1 - a)$. A score also moves the other weights in its row.
    replace: ["(da - shared)", "(1 - a) * da"]
  - says: The factor $1 / \sqrt{d}$ is in your forward pass, but missing from `dQ` and `dK`.
    replace: ["scale * a *", "a *"]
  - says: You worked the weights out again without the causal mask.
    replace: ["causal and j > i", "False"]
