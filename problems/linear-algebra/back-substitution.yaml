title: Back substitution
difficulty: easy
topic: Linear algebra
minutes: 5-10
statement: |
  Most methods for solving equations do their hard work in order to reach an easy case: a system $U x = b$ in which $U$
  is **upper triangular**, with only zeros below its diagonal. The last equation then has one unknown. Once you know
  it, the equation above has one unknown too, and so on up to the top:

  $$x_i = \frac{b_i - \sum_{j > i} U_{ij} x_j}{U_{ii}}$$

  Return $x$ as a list, from the first unknown to the last. If any diagonal entry is zero, the system has no unique
  solution: raise `ValueError`.
constraints:
  - "`U` is square and upper triangular, with at least one row, and `b` has one entry for each row."
hints:
  - Start with a list of zeros, and fill it in using `reversed(range(n))`.
  - Subtract all the known terms from `b[i]` before you divide.
starter: |
  def back_substitution(U: list[list[float]], b: list[float]) -> list[float]:
      """Solve U x = b for an upper triangular U, or raise ValueError if its diagonal holds a zero."""
      ...
solution: |
  def back_substitution(U, b):
      n = len(U)
      x = [0.0] * n
      for i in reversed(range(n)):
          if U[i][i] == 0:
              raise ValueError("zero on the diagonal")
          known = sum(U[i][j] * x[j] for j in range(i + 1, n))
          x[i] = (b[i] - known) / U[i][i]
      return x
numpy_solution: |
  import numpy as np

  def back_substitution(U, b):
      U, x = np.array(U, dtype=float), np.array(b, dtype=float)
      if not U.diagonal().all():
          raise ValueError("singular")
      for column in range(len(x) - 1, -1, -1):
          x[column] /= U[column, column]
          x[:column] -= x[column] * U[:column, column]
      return x
examples:
  - name: Two unknowns
    args: {U: [[2.0, 1.0], [0.0, 4.0]], b: [7.0, 12.0]}
    expected: [2.0, 3.0]
    explanation: The last row gives $x_2 = 12 / 4 = 3$. The first then gives $x_1 = (7 - 3) / 2$.
  - name: A zero on the diagonal
    args: {U: [[1.0, 2.0], [0.0, 0.0]], b: [3.0, 1.0]}
    raises: ValueError
    explanation: The last equation reads $0 = 1$.
tests:
  - {name: one unknown, args: {U: [[-4.0]], b: [1.0]}, expected: [-0.25]}
  - {name: diagonal, args: {U: [[2.0, 0.0], [0.0, -5.0]], b: [3.0, 4.0]}}
  - {name: unit diagonal, args: {U: [[1.0, 2.0, 3.0], [0.0, 1.0, 4.0], [0.0, 0.0, 1.0]], b: [1.0, 2.0, 3.0]}}
  - {name: zero right-hand side, args: {U: [[3.0, 1.0], [0.0, 2.0]], b: [0.0, 0.0]}}
  - {name: negative diagonal, args: {U: [[-2.0, 1.0, 5.0], [0.0, -3.0, 2.0], [0.0, 0.0, -0.5]], b: [4.0, -1.0, 2.0]}}
  - {name: four unknowns, args: {U: [[2.0, -1.0, 0.5, 3.0], [0.0, 1.5, 2.0, -1.0], [0.0, 0.0, 4.0, 1.0], [0.0, 0.0, 0.0, 3.0]], b: [1.0, 0.0, -2.0, 5.0]}}
  - {name: small diagonal, args: {U: [[0.001, 1.0], [0.0, 0.002]], b: [1.0, 3.0]}}
  - {name: zero in the first row, args: {U: [[0.0, 2.0], [0.0, 1.0]], b: [2.0, 1.0]}, raises: ValueError}
  - {name: zero in the middle, args: {U: [[1.0, 1.0, 1.0], [0.0, 0.0, 1.0], [0.0, 0.0, 2.0]], b: [1.0, 2.0, 3.0]}, raises: ValueError}
  - {name: a single zero, args: {U: [[0.0]], b: [0.0]}, raises: ValueError}
generate: |
  def generate(rng, size):
      n = 2 + size // 3
      U = [[float(rng.randint(-3, 3)) if j > i else 0.0 for j in range(n)] for i in range(n)]
      for i in range(n):
          U[i][i] = rng.choice([-2.0, -1.0, 1.0, 2.0, 4.0])
      return {"U": U, "b": [float(rng.randint(-6, 6)) for _ in range(n)]}
mistakes:
  - says: You worked from the top row down, where the later unknowns are not known yet. Start from the last row.
    replace: ["reversed(range(n))", "range(n)"]
  - says: The known terms move to the other side of the equation, so they are subtracted from `b[i]`.
    replace: ["b[i] - known", "b[i] + known"]
  - says: Divide the whole of `b[i] - known` by the diagonal entry. Check your brackets.
    replace: ["(b[i] - known)", "b[i] - known"]
  - says: Your unknowns are in reverse order. They are found last to first, but returned first to last.
    replace: ["return x", "return x[::-1]"]
