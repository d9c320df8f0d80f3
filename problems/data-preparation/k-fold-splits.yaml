title: K-fold cross-validation splits
difficulty: easy
topic: Data preparation
minutes: 10-15
statement: |
  One validation set gives one noisy score. Cross-validation cuts the data into $k$ **folds** and trains $k$ times, holding
  out a different fold each time, so that every row is used for validation exactly once.

  `order` lists the row numbers, already shuffled. Cut it into $k$ **consecutive** folds whose sizes differ by at most
  one, with the **larger folds first**: 8 rows in 3 folds have sizes 3, 3 and 2.

  Return a list of $k$ pairs `(train, validation)`. In pair $i$, `validation` is fold $i$ and `train` is all the other
  rows. Both keep the sequence that they have in `order`.

  Raise `ValueError` if $k$ is less than 2 or greater than the number of rows, since some list would then be empty.
constraints:
  - "`order` holds each of 0 to `n - 1` once, and `n` is at least 1."
hints:
  - "`divmod(n, k)` gives the size of a small fold, and the number of folds that get one more row."
  - Keep a running start. The training rows are what lies before the fold, followed by what lies after it.
starter: |
  def k_fold_splits(order: list[int], k: int) -> list[tuple[list[int], list[int]]]:
      """Return a (train, validation) pair of row numbers for each fold."""
      ...
solution: |
  def k_fold_splits(order, k):
      if k < 2 or k > len(order):
          raise ValueError("k must be between 2 and the number of rows")
      size, extra = divmod(len(order), k)
      splits, start = [], 0
      for fold in range(k):
          end = start + size + (fold < extra)
          splits.append((order[:start] + order[end:], order[start:end]))
          start = end
      return splits
numpy_solution: |
  import numpy as np

  def k_fold_splits(order, k):
      if k not in range(2, len(order) + 1):
          raise ValueError(f"cannot make {k} folds")
      folds = np.array_split(order, k)
      return [(np.concatenate(folds[:i] + folds[i + 1:]), fold) for i, fold in enumerate(folds)]
examples:
  - name: Even folds
    args: {order: [2, 0, 3, 1], k: 2}
    expected: [[[3, 1], [2, 0]], [[2, 0], [3, 1]]]
    explanation: The folds are `[2, 0]` and `[3, 1]`. Each takes its turn as the second list of a pair.
  - name: Uneven folds
    args: {order: [0, 1, 2, 3, 4], k: 3}
    expected: [[[2, 3, 4], [0, 1]], [[0, 1, 4], [2, 3]], [[0, 1, 2, 3], [4]]]
    explanation: Five rows make folds of 2, 2 and 1.
  - name: More folds than rows
    args: {order: [1, 0], k: 3}
    raises: ValueError
    explanation: One of the three folds would be empty.
tests:
  - {name: the smallest split, args: {order: [1, 0], k: 2}}
  - {name: leave one out, args: {order: [3, 1, 0, 2], k: 4}}
  - {name: one extra row, args: {order: [6, 2, 4, 0, 1, 5, 3], k: 3}}
  - {name: three extra rows, args: {order: [0, 6, 1, 5, 2, 4, 3], k: 4}}
  - {name: odd halves, args: {order: [4, 3, 2, 1, 0], k: 2}}
  - {name: rounding up would empty a fold, args: {order: [5, 0, 4, 1, 3, 2], k: 5}}
  - {name: three threes, args: {order: [8, 1, 6, 3, 5, 7, 4, 0, 2], k: 3}}
  - {name: one fold, args: {order: [0, 1, 2], k: 1}, raises: ValueError}
  - {name: no folds, args: {order: [0, 1], k: 0}, raises: ValueError}
  - {name: too many folds, args: {order: [2, 0, 1], k: 4}, raises: ValueError}
generate: |
  def generate(rng, size):
      rows = size + 2
      return {"order": rng.sample(range(rows), rows), "k": rng.randint(2, min(rows, 5))}
mistakes:
  - says: When the rows do not divide evenly, your last few are never validated. Give the first folds one more each.
    replace: [" + (fold < extra)", ""]
  - says: You put all the spare rows in the last fold. Spread them over the first folds, one each.
    replace: ["(fold < extra)", "(extra if fold == k - 1 else 0)"]
  - says: Each pair is `(train, validation)`, and yours are the other way round.
    replace: ["order[:start] + order[end:], order[start:end]", "order[start:end], order[:start] + order[end:]"]
  - says: You returned positions. Return the row numbers that `order` holds at those positions.
    replace: ["splits, start = [], 0", "splits, start, order = [], 0, list(range(len(order)))"]
