title: A transformer block
difficulty: hard
topic: Language models
minutes: 35-50
statement: |
  A large language model is one block repeated dozens of times. The block has two halves: attention moves information
  between tokens, and a feed-forward network works on each token alone. Each half reads a normalised copy of its input, and
  **adds** its result to the input itself, which leaves the gradient a clear path through the whole stack.

  `X` has a row of $D$ features for each token, and `params` is a dict of weights. Matrices multiply on the right, and there
  are no biases, position encodings or dropout.

  $$H = X + \text{attention}(\text{norm}(X, g_1)) \qquad Y = H + \text{ffn}(\text{norm}(H, g_2))$$

  **norm** turns each row $x$ into $g_j \, x_j / \sqrt{\text{mean}(x^2) + \varepsilon}$. The gains are `gain1` and `gain2`.

  **attention** projects its input with `Wq`, `Wk` and `Wv`, and cuts the columns into `heads` consecutive blocks of width
  $d = D / \text{heads}$. In each head, token $i$ averages the values of the tokens $j \leq i$, weighted by the softmax of
  $q_i \cdot k_j / \sqrt{d}$. The heads are put side by side again and multiplied by `Wo`.

  **ffn** is SwiGLU, where $\odot$ multiplies entry by entry and $\text{silu}(z) = z / (1 + e^{-z})$:

  $$\text{ffn}(N) = \left( \text{silu}(N \, W_{\text{gate}}) \odot (N \, W_{\text{up}}) \right) W_{\text{down}}$$

  Return $Y$.
constraints:
  - There is at least one token, and `heads` divides $D$. `eps` is positive, and is `1e-6` when it is left out.
  - The gains have $D$ entries, and the four attention matrices are $D \times D$. `Wgate` and `Wup` are $D \times F$, and `Wdown` is $F \times D$.
  - Attention scores can be in the thousands. The inputs of silu are below 100 in size.
hints:
  - Write `norm`, `attention` and `ffn` as three functions. The block itself is then two lines.
  - The first example switches the feed-forward half off and the second switches attention off, so you can debug them apart.
  - The second half starts from $H$, both in what it normalises and in what it adds to.
starter: |
  def transformer_block(X: list[list[float]], params: dict[str, list], heads: int, eps: float = 1e-6) -> list[list[float]]:
      """Return the output of one pre-norm decoder block."""
      ...
solution: |
  import math

  def dot(a, b):
      return sum(x * y for x, y in zip(a, b))

  def product(A, B):
      return [[dot(row, column) for column in zip(*B)] for row in A]

  def add(A, B):
      return [[a + b for a, b in zip(left, right)] for left, right in zip(A, B)]

  def norm(X, gain, eps):
      return [[g * x / math.sqrt(dot(row, row) / len(row) + eps) for g, x in zip(gain, row)] for row in X]

  def attention(N, params, heads):
      Q, K, V = (product(N, params[name]) for name in ("Wq", "Wk", "Wv"))
      d = len(params["Wq"]) // heads
      joined = [[] for _ in N]
      for head in range(heads):
          part = slice(head * d, (head + 1) * d)
          for i, query in enumerate(Q):
              scores = [dot(query[part], key[part]) / math.sqrt(d) for key in K[:i + 1]]
              powers = [math.exp(score - max(scores)) for score in scores]
              joined[i] += [dot(powers, column) / sum(powers) for column in zip(*(value[part] for value in V))]
      return product(joined, params["Wo"])

  def ffn(N, params):
      gates, ups = product(N, params["Wgate"]), product(N, params["Wup"])
      hidden = [[z / (1 + math.exp(-z)) * u for z, u in zip(gate, up)] for gate, up in zip(gates, ups)]
      return product(hidden, params["Wdown"])

  def transformer_block(X, params, heads, eps=1e-6):
      H = add(X, attention(norm(X, params["gain1"], eps), params, heads))
      return add(H, ffn(norm(H, params["gain2"], eps), params))
numpy_solution: |
  import numpy as np

  def transformer_block(X, params, heads, eps=1e-6):
      def norm(Z, gain):
          return Z / np.sqrt(np.mean(Z**2, axis=1, keepdims=True) + eps) * params[gain]

      X = np.array(X, dtype=float)
      Q, K, V = ((norm(X, "gain1") @ params[W]).reshape(len(X), heads, -1) for W in ("Wq", "Wk", "Wv"))
      S = np.where(np.tri(len(X)), np.einsum("ihd,jhd->hij", Q, K) / np.sqrt(Q.shape[2]), -np.inf)
      A = np.exp(S - np.logaddexp.reduce(S, axis=2, keepdims=True))
      X += np.einsum("hij,jhd->ihd", A, V).reshape(X.shape) @ params["Wo"]
      N = norm(X, "gain2")
      gate = N @ params["Wgate"]
      return X + (gate * (1 + np.tanh(gate / 2)) / 2 * (N @ params["Wup"])) @ params["Wdown"]
examples:
  - name: Attention alone
    args:
      X: [[1, 1], [-1, 1]]
      params: {gain1: [1, 1], Wq: [[0, 0], [0, 0]], Wk: [[0, 0], [0, 0]], Wv: [[1, 0], [0, 1]], Wo: [[1, 0], [0, 1]], gain2: [1, 1], Wgate: [[1], [1]], Wup: [[1], [1]], Wdown: [[0, 0]]}
      heads: 1
      eps: 3.0
    expected: [[1.5, 1.5], [-1.0, 1.5]]
    explanation: The norm halves both rows. All scores are 0, so the first token adds its own $(0.5, 0.5)$, and the second adds the mean of the two, $(0, 0.5)$.
  - name: The feed-forward half alone
    args:
      X: [[1]]
      params: {gain1: [1], Wq: [[1]], Wk: [[1]], Wv: [[1]], Wo: [[0]], gain2: [2], Wgate: [[1]], Wup: [[2]], Wdown: [[1]]}
      heads: 1
      eps: 3.0
    expected: [[2.46211716]]
    explanation: $H$ is 1, and so is its norm with a gain of 2. The network adds $\text{silu}(1) \cdot 2 = 1.462$.
  - name: Huge scores
    args: {X: [[1], [-1]], params: {gain1: [1], Wq: [[100]], Wk: [[-100]], Wv: [[1]], Wo: [[1]], gain2: [1], Wgate: [[1]], Wup: [[1]], Wdown: [[0]]}, heads: 1, eps: 3.0}
    expected: [[1.5], [-0.5]]
    explanation: The first token's only score is -2500, and the second's are 2500 and -2500, so both add the first value, 0.5. Subtract each row's own largest score before you exponentiate.
tests:
  - name: a token of zeros
    args:
      X: [[0, 0], [3, -1]]
      params: {gain1: [1, 2], Wq: [[1, 0], [1, 1]], Wk: [[0, 1], [1, 0]], Wv: [[1, 2], [0, 1]], Wo: [[1, 0], [-1, 1]], gain2: [0.5, 1], Wgate: [[1, -1, 0], [0, 1, 2]], Wup: [[1, 0, 1], [1, 1, 0]], Wdown: [[1, 0], [0, 1], [1, -1]]}
      heads: 2
  - name: large scores
    args:
      X: [[1, 2], [2, 1], [1, -3]]
      params: {gain1: [1, 1], Wq: [[40, 0], [0, 40]], Wk: [[40, 0], [0, 40]], Wv: [[1, 0], [0, 1]], Wo: [[0, 1], [1, 0]], gain2: [1, 1], Wgate: [[1], [-1]], Wup: [[2], [1]], Wdown: [[1, 0.5]]}
      heads: 2
  - name: as small as epsilon
    args:
      X: [[0.001], [-0.002]]
      params: {gain1: [1], Wq: [[1]], Wk: [[2]], Wv: [[0.001]], Wo: [[1]], gain2: [1], Wgate: [[1, -1]], Wup: [[1, 2]], Wdown: [[1], [3]]}
      heads: 1
  - name: a gate far open and one far shut
    args:
      X: [[500], [200]]
      params: {gain1: [1], Wq: [[1]], Wk: [[1]], Wv: [[1]], Wo: [[1]], gain2: [1], Wgate: [[60, -60]], Wup: [[1, 1]], Wdown: [[1], [1]]}
      heads: 1
generate: |
  def generate(rng, size):
      heads, d = rng.choice([(1, 2), (2, 1)] if size < 4 else [(2, 2), (3, 1), (1, 3), (2, 2)])
      D, F = heads * d, rng.randint(1, 1 + size // 3)

      def matrix(rows, columns):
          return [[rng.choice([-1.0, -0.5, 0.5, 1.0]) for _ in range(columns)] for _ in range(rows)]

      params = {name: [rng.choice([0.5, 1.0, 2.0]) for _ in range(D)] for name in ("gain1", "gain2")}
      params.update({name: matrix(D, D) for name in ("Wq", "Wk", "Wv", "Wo")})
      params.update(Wgate=matrix(D, F), Wup=matrix(D, F), Wdown=matrix(F, D))
      return {"X": matrix(2 + size // 5, D), "params": params, "heads": heads, **rng.choice([{}, {"eps": 0.25}])}
mistakes:
  - says: You added attention's result to the normalised input. Add it to `X` itself.
    replace: ["H = add(X,", "H = add(norm(X, params[\"gain1\"], eps),"]
  - says: Your feed-forward half reads `X`. It should read `H`, which includes what attention found.
    replace: ["ffn(norm(H,", "ffn(norm(X,"]
  - says: Your tokens can see the future. Token `i` attends only to the tokens up to itself.
    replace: ["K[:i + 1]", "K"]
  - says: Your gate is a plain sigmoid. Silu multiplies the sigmoid by $z$.
    replace: ["z / (1 +", "1 / (1 +"]
