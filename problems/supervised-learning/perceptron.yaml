title: The perceptron
difficulty: easy
topic: Supervised learning
minutes: 10-15
statement: |
  The perceptron learns only from its mistakes, with no loss function and no calculus. Yet if some straight boundary
  separates the two classes, it is certain to find one, given enough passes over the rows.

  Start with the weights $w$ and the bias $b$ at 0. An **epoch** visits the rows in the order given. A row $x$ with the
  label $y$, which is 1 or -1, is a mistake if

  $$y \, (w \cdot x + b) \leq 0$$

  so a score of exactly zero is a mistake for either label. On a mistake, update at once, before looking at the next row:

  $$w \leftarrow w + y \, x, \qquad b \leftarrow b + y$$

  Run `epochs` epochs. Return the triple `(weights, bias, mistakes)`, where the last is the total number of updates made.
constraints:
  - "`X` has at least one row and one column, and holds whole numbers."
  - "`epochs` is between 0 and 50. The classes may be impossible to separate."
hints:
  - You need two nested loops, over the epochs and over the rows. The rows cannot be handled all at once.
  - With `<` in place of `<=`, the starting score of zero is never a mistake, and nothing is ever learnt.
starter: |
  def perceptron(X: list[list[int]], y: list[int], epochs: int) -> tuple[list[float], float, int]:
      """Return the weights, the bias and the number of updates."""
      ...
solution: |
  def perceptron(X, y, epochs):
      weights, bias, mistakes = [0] * len(X[0]), 0, 0
      for _ in range(epochs):
          for row, label in zip(X, y):
              score = sum(w * x for w, x in zip(weights, row)) + bias
              if label * score <= 0:
                  weights = [w + label * x for w, x in zip(weights, row)]
                  bias += label
                  mistakes += 1
      return weights, bias, mistakes
numpy_solution: |
  import numpy as np

  def perceptron(X, y, epochs):
      signed = np.column_stack([X, np.ones(len(X))]) * np.asarray(y)[:, None]
      theta, mistakes = np.zeros(signed.shape[1]), 0
      for row in np.tile(signed, (epochs, 1)):
          if row @ theta <= 0:
              theta += row
              mistakes += 1
      return theta[:-1], theta[-1], mistakes
examples:
  - name: One update is enough
    args: {X: [[2, 1], [-1, -2]], y: [1, -1], epochs: 3}
    expected: [[2, 1], 1, 1]
    explanation: The first row scores 0, so it is added to the weights. From then on the rows score 6 and -3, and both are right.
  - name: Still learning
    args: {X: [[1], [3]], y: [-1, 1], epochs: 1}
    expected: [[2], 0, 2]
    explanation: The first row makes $w = -1$ and $b = -1$. The second then scores -4, and adds 3 to the weight and 1 to the bias.
tests:
  - {name: no epochs, args: {X: [[1, 2]], y: [1], epochs: 0}, expected: [[0, 0], 0, 0]}
  - {name: only the bias can learn, args: {X: [[0, 0]], y: [-1], epochs: 4}, expected: [[0, 0], -1, 1]}
  - {name: logical and, args: {X: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [-1, -1, -1, 1], epochs: 20}}
  - {name: exclusive or, args: {X: [[0, 0], [0, 1], [1, 0], [1, 1]], y: [-1, 1, 1, -1], epochs: 50}}
  - {name: contradictory rows, args: {X: [[2], [2], [2]], y: [1, -1, 1], epochs: 3}}
generate: |
  def generate(rng, size):
      width = 1 + min(size // 2, 2)
      X = [[rng.randint(-3, 3) for _ in range(width)] for _ in range(size + 1)]
      return {"X": X, "y": [rng.choice([-1, 1]) for _ in X], "epochs": rng.randint(1, 1 + size // 2)}
mistakes:
  - says: Nothing is ever updated, because every score starts at zero. A score of zero counts as a mistake.
    replace: ["<= 0", "< 0"]
  - says: You treat a score of zero as a prediction of 1. Here it is a mistake whatever the label.
    replace: ["label * score <= 0", "(1 if score >= 0 else -1) != label"]
  - says: Your bias stays at zero. Add the label to it on each mistake.
    replace: ["bias += label", "pass"]
