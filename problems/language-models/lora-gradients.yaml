title: A LoRA layer and its gradients
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  Fine-tuning a $4096 \times 4096$ matrix means training 17 million numbers. **Low-rank adaptation** freezes the matrix, and
  learns a change to it as the product of two thin ones. At rank 8, that is 66 thousand numbers.

  `X` has a row of $d$ features for each token, and the frozen `W` is $d \times e$. The adapter is `A`, which is $d \times r$,
  and `B`, which is $r \times e$. The layer's output is

  $$Y = X W + \frac{\alpha}{r} \, X A B$$

  Dividing by the rank $r$ lets you change it without tuning the learning rate again.

  `dY` is the gradient of some loss with respect to $Y$. Return `(Y, dA, dB)`: the output, and the gradients of that loss
  with respect to `A` and `B`, each in its matrix's shape. Gradients are summed over the tokens, not averaged. `W` is frozen,
  so it needs none.
constraints:
  - Every size is at least 1, and `dY` has the shape of $Y$.
  - "`alpha` is zero or positive."
hints:
  - Treat the adapter as two layers, $H = X A$ and then $H B$. You never need the large product $A B$.
  - For a layer $Z = U M$, the gradients are $dM = U^T dZ$ and $dU = dZ \, M^T$.
  - The factor $\alpha / r$ reaches both gradients, once each.
starter: |
  Matrix = list[list[float]]

  def lora(X: Matrix, W: Matrix, A: Matrix, B: Matrix, alpha: float, dY: Matrix) -> tuple[Matrix, Matrix, Matrix]:
      """Return the layer's output, and the gradients with respect to A and B."""
      ...
solution: |
  def product(left, right, scale=1.0):
      return [[scale * sum(a * b for a, b in zip(row, column)) for column in zip(*right)] for row in left]

  def transpose(matrix):
      return list(zip(*matrix))

  def lora(X, W, A, B, alpha, dY):
      scale = alpha / len(B)
      hidden = product(X, A, scale)
      Y = [[a + b for a, b in zip(frozen, change)] for frozen, change in zip(product(X, W), product(hidden, B))]
      dhidden = product(dY, transpose(B))
      return Y, product(transpose(X), dhidden, scale), product(transpose(hidden), dY)
numpy_solution: |
  import numpy as np

  def lora(X, W, A, B, alpha, dY):
      X, A, B = map(np.asarray, (X, A, B))
      scale = alpha / A.shape[1]
      dchange = scale * X.T @ dY
      return X @ (W + scale * A @ B), dchange @ B.T, A.T @ dchange
examples:
  - name: The start of training
    args: {X: [[1, 2]], W: [[1, 0], [0, 1]], A: [[1], [1]], B: [[0, 0]], alpha: 1, dY: [[1, -1]]}
    expected: [[[1.0, 2.0]], [[0.0], [0.0]], [[3.0, -3.0]]]
    explanation: "`B` starts at zero, so the output is the frozen layer's and `A` has no gradient yet. $X A = 3$, so `dB` is 3 times `dY`."
  - name: Rank 2
    args: {X: [[2]], W: [[5]], A: [[1, 3]], B: [[2], [1]], alpha: 1, dY: [[1]]}
    expected: [[[15.0]], [[2.0, 1.0]], [[1.0], [3.0]]]
    explanation: The scale is 1/2 and $A B = 5$, so $Y = 10 + 5$. The scale cancels the input of 2, which leaves `dA` as $B^T$ and `dB` as $A^T$.
tests:
  - {name: both at zero never learn, args: {X: [[1, 2]], W: [[3], [4]], A: [[0], [0]], B: [[0]], alpha: 8, dY: [[5]]}, expected: [[[11.0]], [[0.0], [0.0]], [[0.0]]]}
  - {name: switched off, args: {X: [[1], [2]], W: [[3, -1]], A: [[2]], B: [[1, 4]], alpha: 0, dY: [[1, 1], [2, 0]]}}
  - {name: tokens that cancel, args: {X: [[1, 3], [1, 3]], W: [[0.5], [1]], A: [[2], [-1]], B: [[3]], alpha: 2, dY: [[1], [-1]]}}
  - {name: everything square, args: {X: [[1, 2], [0, -1]], W: [[1, 3], [2, 0]], A: [[0.1, 0.4], [-0.2, 0.3]], B: [[1, -2], [0.5, 3]], alpha: 16, dY: [[1, 0], [2, -3]]}}
generate: |
  def generate(rng, size):
      n, d, e, r = (rng.randint(1, 2 + size // 5) for _ in range(4))

      def matrix(rows, columns):
          return [[rng.randint(-3, 3) for _ in range(columns)] for _ in range(rows)]

      return {"X": matrix(n, d), "W": matrix(d, e), "A": matrix(d, r), "B": matrix(r, e), "alpha": rng.choice([1, 4, 6]), "dY": matrix(n, e)}
mistakes:
  - says: You scaled by `alpha` alone. Divide it by the rank.
    replace: ["alpha / len(B)", "alpha"]
  - says: You took the rank from the wrong side of `A`. It is the number of columns of `A`, or of rows of `B`.
    replace: ["len(B)", "len(A)"]
  - says: The factor $\alpha / r$ is missing from `dA`.
    replace: ["dhidden, scale)", "dhidden)"]
