title: Confusion matrix
difficulty: easy
topic: Losses and metrics
minutes: 5-10
statement: |
  Accuracy tells you how often a classifier is wrong. A confusion matrix tells you how: that it reads sevens as ones,
  say, but never ones as sevens.

  The classes are numbered from 0 to `classes - 1`. Entry $C_{ij}$ counts the samples whose **true** class is $i$ and
  whose **predicted** class is $j$, so the right answers lie on the diagonal.

  Common classes swamp rare ones in those counts. If `normalise` is true, divide each row by its own total:

  $$\frac{C_{ij}}{\sum_k C_{ik}}$$

  The diagonal then shows the recall of each class. The row of a class that is never the true one stays all zeros.

  Return the matrix as a list of `classes` rows, each of `classes` entries, even if some classes never appear.
constraints:
  - "`y_true` and `y_pred` have the same length, at least 1."
  - "`normalise` is false when it is left out."
hints:
  - Start from a matrix of zeros, and add 1 to one cell for each sample.
  - "`[[0] * n] * n` repeats a single row `n` times. Build each row afresh with a comprehension."
starter: |
  def confusion_matrix(y_true: list[int], y_pred: list[int], classes: int, normalise: bool = False) -> list[list[float]]:
      """Return a matrix with a row for each true class and a column for each predicted class."""
      ...
solution: |
  def confusion_matrix(y_true, y_pred, classes, normalise=False):
      counts = [[0] * classes for _ in range(classes)]
      for truth, guess in zip(y_true, y_pred):
          counts[truth][guess] += 1
      if normalise:
          return [[count / (sum(row) or 1) for count in row] for row in counts]
      return counts
numpy_solution: |
  import numpy as np

  def confusion_matrix(y_true, y_pred, classes, normalise=False):
      one_hot = np.eye(classes, dtype=int)
      counts = one_hot[y_true].T @ one_hot[y_pred]
      return counts / counts.sum(axis=1, keepdims=True).clip(min=1) if normalise else counts
examples:
  - name: Counts
    args: {y_true: [0, 0, 0, 1], y_pred: [0, 1, 1, 1], classes: 2}
    expected: [[1, 2], [0, 1]]
    explanation: Of the three samples of class 0, one is predicted rightly and two are taken for class 1.
  - name: Shares, with an absent class
    args: {y_true: [0, 0, 2], y_pred: [0, 1, 0], classes: 3, normalise: true}
    expected: [[0.5, 0.5, 0.0], [0.0, 0.0, 0.0], [1.0, 0.0, 0.0]]
    explanation: Class 0 is split evenly between two predictions. No sample is of class 1, so its row stays zero.
tests:
  - {name: one class, args: {y_true: [0, 0], y_pred: [0, 0], classes: 1}}
  - {name: the last classes never appear, args: {y_true: [1, 0], y_pred: [0, 0], classes: 4}}
  - {name: perfect, args: {y_true: [2, 0, 1, 2], y_pred: [2, 0, 1, 2], classes: 3, normalise: true}}
  - {name: always the same guess, args: {y_true: [0, 1, 1, 2, 2, 2], y_pred: [1, 1, 1, 1, 1, 1], classes: 3, normalise: true}}
  - {name: one sample, args: {y_true: [2], y_pred: [1], classes: 3, normalise: false}}
generate: |
  def generate(rng, size):
      classes = rng.randint(2, 2 + size // 4)
      labels = {name: [rng.randrange(classes) for _ in range(size + 1)] for name in ("y_true", "y_pred")}
      return {**labels, "classes": classes, **rng.choice([{}, {"normalise": True}])}
mistakes:
  - says: Your rows are the predictions. The true class picks the row, and the predicted class picks the column.
    replace: ["counts[truth][guess]", "counts[guess][truth]"]
  - says: All your rows are one and the same list, as happens with `[[0] * n] * n`. Make a new list for each row.
    replace: ["[[0] * classes for _ in range(classes)]", "[[0] * classes] * classes"]
  - says: You divided by the number of samples. Divide each row by its own total.
    replace: ["(sum(row) or 1)", "len(y_true)"]
  - says: A class that is never the true one has a row total of zero. Leave that row as zeros instead of dividing.
    replace: ["(sum(row) or 1)", "sum(row)"]
