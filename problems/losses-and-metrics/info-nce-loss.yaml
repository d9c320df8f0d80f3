title: InfoNCE and its gradient
difficulty: hard
topic: Losses and metrics
minutes: 30-40
statement: |
  Contrastive learning needs no labels, only pairs: a photo and its caption, or a question and its answer. Query $i$
  belongs with key $i$, and every other key in the batch serves as a wrong answer. That makes a batch of $n$ pairs into
  $n$ multiple-choice questions.

  Each query scores each key by their cosine, sharpened by a temperature $\tau$:

  $$s_{ij} = \frac{1}{\tau} \cdot \frac{q_i \cdot k_j}{\|q_i\| \, \|k_j\|}$$

  The loss is the mean cross-entropy of picking the right key, in natural logarithms. The sum over $j$ includes $j = i$:

  $$L = \frac{1}{n} \sum_i \left( \log \sum_j e^{s_{ij}} - s_{ii} \right)$$

  Only queries pick keys. There is no second term in which keys pick queries.

  Return the pair `(loss, gradient)`, where the gradient is that of $L$ with respect to `queries` **as they were given**,
  before normalising, and has the same shape. Add no epsilon to the lengths.
constraints:
  - "`queries` and `keys` have the same shape, with at least one row. No row is all zeros."
  - "`temperature` is at least 0.001, so a score may reach 1000."
hints:
  - With $p_{ij}$ the softmax of row $i$ of the scores, $\partial L / \partial s_{ij}$ is $p_{ij} / n$, less $1 / n$ when $j = i$.
  - Let $u_i$ be the normalised query. The gradient $g_i$ with respect to $u_i$ is a weighted sum of the normalised keys, divided by $\tau$.
  - Stretching a query changes nothing, so its gradient has no part along it. The answer is $(g_i - (g_i \cdot u_i) u_i) / \|q_i\|$.
starter: |
  def info_nce(queries: list[list[float]], keys: list[list[float]], temperature: float) -> tuple[float, list[list[float]]]:
      """Return the InfoNCE loss, and its gradient with respect to the queries."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def unit(vector):
      length = math.hypot(*vector)
      return [x / length for x in vector]

  def info_nce(queries, keys, temperature):
      n = len(queries)
      keys = [unit(key) for key in keys]
      loss, gradient = 0.0, []
      for i, query in enumerate(queries):
          u = unit(query)
          scores = [dot(u, key) / temperature for key in keys]
          top = max(scores)
          log_total = top + math.log(sum(math.exp(s - top) for s in scores))
          loss += (log_total - scores[i]) / n
          pulls = [math.exp(s - log_total) - (j == i) for j, s in enumerate(scores)]
          g = [dot(pulls, column) / (n * temperature) for column in zip(*keys)]
          along = dot(g, u)
          gradient.append([(a - along * b) / math.hypot(*query) for a, b in zip(g, u)])
      return loss, gradient
numpy_solution: |
  import numpy as np

  def info_nce(queries, keys, temperature):
      lengths = np.linalg.norm(queries, axis=1, keepdims=True)
      U, K = queries / lengths, keys / np.linalg.norm(keys, axis=1, keepdims=True)
      scores = U @ K.T / temperature
      log_p = scores - np.logaddexp.reduce(scores, axis=1, keepdims=True)
      d_scores = (np.exp(log_p) - np.eye(len(U))) / len(U)
      radial = (d_scores * scores).sum(axis=1, keepdims=True)
      return -log_p.diagonal().mean(), (d_scores @ K / temperature - radial * U) / lengths
examples:
  - name: Queries that cannot choose
    args: {queries: [[0, 1], [0, 2]], keys: [[3, 0], [-1, 0]], temperature: 0.5}
    expected: [0.69314718056, [[-1.0, 0.0], [0.5, 0.0]]]
    explanation: Every cosine is 0, so each query costs $\log 2$. Going against the gradient turns each towards its own key. The second is twice as long, so the same nudge turns it half as far.
  - name: A batch of one
    args: {queries: [[1, 2]], keys: [[-3, 1]], temperature: 0.1}
    expected: [0.0, [[0.0, 0.0]]]
    explanation: With no wrong answers to pick, the only key has probability 1 wherever the query points.
  - name: Confidently wrong
    args: {queries: [[1, 0], [0, 1]], keys: [[0, 1], [1, 0]], temperature: 0.001}
    expected: [1000.0, [[0.0, -500.0], [-500.0, 0.0]]]
    explanation: Each query scores 0 with its own key and 1000 with the other, so it costs 1000, although $e^{1000}$ is too large for a float.
tests:
  - {name: already aligned, args: {queries: [[2, 0], [0, 3]], keys: [[1, 0], [0, 5]], temperature: 1}}
  - {name: very cold and mismatched, args: {queries: [[4, 1], [1, 3]], keys: [[0, 1], [1, 0]], temperature: 0.001}}
  - {name: duplicate keys, args: {queries: [[1, 2, 0], [0, 1, 1], [2, -1, 1]], keys: [[1, 1, 0], [1, 1, 0], [0, -2, 1]], temperature: 0.2}}
  - {name: very different lengths, args: {queries: [[0.003, 0.004], [-500, 1200]], keys: [[100, 1], [0.01, 0.02]], temperature: 0.5}}
  - {name: one dimension, args: {queries: [[2], [3]], keys: [[-1], [4]], temperature: 2}}
generate: |
  def generate(rng, size):
      n, width = 2 + size // 3, 2 + size // 5

      def vector():
          values = [rng.randint(-3, 3) for _ in range(width)]
          return values if any(values) else vector()

      pairs = {name: [vector() for _ in range(n)] for name in ("queries", "keys")}
      return {**pairs, "temperature": rng.choice([0.25, 0.5, 1.0, 2.0])}
mistakes:
  - says: Your gradient passes through the normalisation as if the length were a constant. Remove its part along the query.
    replace: ["along = dot(g, u)", "along = 0"]
  - says: You projected the gradient, but did not divide it by the length of the query.
    replace: [" / math.hypot(*query)", ""]
  - says: The scores are divided by the temperature, so the chain rule divides the gradient by it too.
    replace: ["(n * temperature)", "n"]
  - says: "`exp` overflows at a low temperature. Subtract each row's largest score first."
    replace: ["top = max(scores)", "top = 0"]
  - says: "`np.exp` overflows to infinity at a low temperature. Subtract each row's largest score first."
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["top + math.log(sum(math.exp(s - top) for s in scores))", "np.log(np.exp(scores).sum())"]
      - ["math.exp(s - log_total)", "np.exp(s) / np.exp(scores).sum()"]
