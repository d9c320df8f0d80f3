title: Non-negative matrix factorisation
difficulty: medium
topic: Unsupervised learning
minutes: 20-30
statement: |
  NMF writes a table of counts or intensities as $V \approx WH$, with no negative number in either factor. Since nothing
  can cancel, the rows of $H$ tend to be recognisable **parts**, such as the topics of documents, and $W$ says how much
  of each part a row contains.

  A gradient step could turn an entry negative. The multiplicative updates lower the squared error while only ever
  multiplying by a ratio that is not negative:

  $$W \leftarrow W \odot \frac{V H^\top}{W H H^\top + \epsilon}$$

  $$H \leftarrow H \odot \frac{W^\top V}{W^\top W H + \epsilon}$$

  The product $\odot$ and the fractions work entry by entry, and $\epsilon = 10^{-12}$ guards against dividing by zero.

  One step updates all of $W$ **first**, and then all of $H$ using the **new** $W$. From the given factors, take `steps`
  steps and return the pair `(W, H)`. Do not normalise them.
constraints:
  - "`V` is $n \\times m$, `W` is $n \\times k$ and `H` is $k \\times m$, with every size at least 1 and no negative entry."
  - "`steps` is 0 or more."
hints:
  - Write helpers for the matrix product and the transpose, and one for "multiply by this, divide by that".
  - Work out the whole numerator and the whole denominator before you change any entry of the factor.
starter: |
  def nmf(V: list[list[float]], W: list[list[float]], H: list[list[float]], steps: int) -> tuple[list[list[float]], list[list[float]]]:
      """Return W and H after the given number of multiplicative updates."""
      ...
solution: |
  def transpose(A):
      return list(zip(*A))

  def product(A, B):
      return [[sum(a * b for a, b in zip(row, column)) for column in zip(*B)] for row in A]

  def rescale(A, top, bottom):
      return [[a * t / (b + 1e-12) for a, t, b in zip(*rows)] for rows in zip(A, top, bottom)]

  def update_w(V, W, H):
      return rescale(W, product(V, transpose(H)), product(product(W, H), transpose(H)))

  def update_h(V, W, H):
      return rescale(H, product(transpose(W), V), product(transpose(W), product(W, H)))

  def nmf(V, W, H, steps):
      for _ in range(steps):
          W = update_w(V, W, H)
          H = update_h(V, W, H)
      return W, H
numpy_solution: |
  import numpy as np

  def nmf(V, W, H, steps):
      V, W, H = (np.array(A, dtype=float) for A in (V, W, H))
      for _ in range(steps):
          W *= V @ H.T / (W @ (H @ H.T) + 1e-12)
          H *= W.T @ V / ((W.T @ W) @ H + 1e-12)
      return W, H
examples:
  - name: One part is enough
    args: {V: [[1.0, 3.0], [2.0, 6.0]], W: [[1.0], [1.0]], H: [[1.0, 1.0]], steps: 1}
    expected: [[[2.0], [4.0]], [[0.5, 1.5]]]
    explanation: The entries of $W$ are multiplied by 4/2 and 8/2. With that $W$, those of $H$ are multiplied by 10/20 and 30/20, and $WH$ is exactly $V$.
  - name: Zeros stay zero
    args: {V: [[4.0, 2.0]], W: [[1.0]], H: [[2.0, 0.0]], steps: 1}
    expected: [[[2.0]], [[2.0, 0.0]]]
    explanation: $W$ doubles to fit the first column. No ratio can move the 0 in $H$, which is why NMF is usually started from positive factors.
tests:
  - {name: no steps, args: {V: [[5.0]], W: [[1.0]], H: [[2.0]], steps: 0}, expected: [[[1.0]], [[2.0]]]}
  - {name: one number, args: {V: [[6.0]], W: [[1.0]], H: [[2.0]], steps: 2}}
  - {name: already exact, args: {V: [[1.0, 2.0], [3.0, 7.0]], W: [[1.0, 0.0], [3.0, 1.0]], H: [[1.0, 2.0], [0.0, 1.0]], steps: 3}}
  - {name: an empty row, args: {V: [[0.0, 0.0], [2.0, 5.0]], W: [[1.0], [2.0]], H: [[1.0, 0.5]], steps: 2}}
  - {name: an empty column, args: {V: [[0.0, 3.0], [0.0, 1.0]], W: [[1.0, 0.5], [0.5, 2.0]], H: [[1.0, 1.0], [2.0, 0.5]], steps: 2}}
  - {name: wide, args: {V: [[1.0, 0.0, 4.0, 2.0], [3.0, 5.0, 0.0, 1.0]], W: [[0.5, 1.0], [1.5, 0.2]], H: [[1.0, 2.0, 0.3, 0.7], [0.4, 0.1, 2.0, 1.0]], steps: 1}}
  - {name: tall, args: {V: [[1.0, 2.0], [4.0, 1.0], [0.0, 3.0], [2.0, 2.0]], W: [[1.0, 0.5], [2.0, 0.1], [0.3, 1.0], [1.0, 1.0]], H: [[1.0, 0.2], [0.5, 1.5]], steps: 3}}
  - {name: more parts than rows, args: {V: [[3.0, 8.0]], W: [[1.0, 2.0, 0.5]], H: [[1.0, 0.5], [0.2, 1.0], [2.0, 2.0]], steps: 2}}
  - {name: large counts, args: {V: [[900.0, 20.0], [10.0, 700.0]], W: [[1.0, 0.5], [0.5, 1.0]], H: [[1.0, 0.3], [0.4, 1.0]], steps: 4}}
  - {name: many steps, args: {V: [[5.0, 3.0, 1.0], [4.0, 1.0, 1.0], [1.0, 1.0, 5.0]], W: [[1.0, 0.4], [0.8, 0.3], [0.2, 1.0]], H: [[1.0, 0.6, 0.3], [0.2, 0.5, 1.0]], steps: 15}}
generate: |
  def generate(rng, size):
      n, m, k = rng.randint(2, 2 + size // 4), rng.randint(2, 2 + size // 4), rng.randint(1, 1 + size // 4)

      def matrix(rows, columns, scale):
          return [[rng.randint(1, 6) * scale for _ in range(columns)] for _ in range(rows)]

      return {"V": matrix(n, m, 1.0), "W": matrix(n, k, 0.5), "H": matrix(k, m, 0.5), "steps": rng.randint(1, 1 + size // 3)}
mistakes:
  - says: You updated $H$ with the old $W$. The second update must use the $W$ that you have just computed.
    replace: ["W = update_w(V, W, H)\n        H = update_h(V, W, H)", "W, H = update_w(V, W, H), update_h(V, W, H)"]
  - says: You updated $H$ before $W$. Here $W$ goes first.
    replace: ["W = update_w(V, W, H)\n        H = update_h(V, W, H)", "H = update_h(V, W, H)\n        W = update_w(V, W, H)"]
  - says: You replaced each entry with the ratio. Multiply the old entry by it.
    replace: ["a * t / ", "t / "]
