title: Fill in missing values
difficulty: medium
topic: Data preparation
minutes: 10-20
statement: |
  Most models cannot take a row with a hole in it, and throwing such rows away can cost most of the data. **Imputation**
  fills each hole with a typical value of its column.

  A missing entry of `X` is `None`. Return the matrix with each one replaced by a statistic of the values that are
  **present in the same column**, chosen by `strategy`:

  | `strategy` | Fills with |
  |---|---|
  | `"mean"` | Their mean. |
  | `"median"` | The middle one in sorted order, or the mean of the middle two. It resists outliers. |
  | `"most_frequent"` | The commonest. Of several equally common values, take the **smallest**. |

  A column with no values at all is kept, and filled with 0. Entries that are present do not change.
constraints:
  - "`X` has at least one row and one column."
  - "`strategy` is one of the three names, and is `\"mean\"` when left out."
hints:
  - Find one filler for each column first, then make a second pass over the rows.
  - Test with `is None`. A zero is a real value, but `if x` treats it as missing.
  - "`max` returns the first of several equal items, so sorting the values first settles the ties."
starter: |
  def impute(X: list[list[float | None]], strategy: str = "mean") -> list[list[float]]:
      """Return X with each None replaced by a statistic of its column."""
      ...
solution: |
  def impute(X, strategy="mean"):
      def filler(column):
          present = sorted(x for x in column if x is not None)
          if not present:
              return 0.0
          if strategy == "mean":
              return sum(present) / len(present)
          if strategy == "median":
              count = len(present)
              return (present[(count - 1) // 2] + present[count // 2]) / 2
          return max(present, key=present.count)

      fillers = [filler(column) for column in zip(*X)]
      return [[fill if x is None else x for x, fill in zip(row, fillers)] for row in X]
numpy_solution: |
  import numpy as np

  def impute(X, strategy="mean"):
      def mode(values):
          distinct, counts = np.unique(values, return_counts=True)
          return distinct[counts.argmax()]

      statistic = {"mean": np.mean, "median": np.median, "most_frequent": mode}[strategy]
      X = np.array(X, dtype=float)
      for column in X.T:
          holes = np.isnan(column)
          column[holes] = 0.0 if holes.all() else statistic(column[~holes])
      return X
examples:
  - name: The mean
    args: {X: [[1.0, null], [null, 0.0], [5.0, 8.0]]}
    expected: [[1.0, 4.0], [3.0, 0.0], [5.0, 8.0]]
    explanation: The means are (1 + 5) / 2 and (0 + 8) / 2. The zero counts as a value.
  - name: The median ignores an outlier
    args: {X: [[900.0], [2.0], [null], [1.0], [5.0]], strategy: median}
    expected: [[900.0], [2.0], [3.5], [1.0], [5.0]]
    explanation: In order the values are 1, 2, 5 and 900, and the middle two have a mean of 3.5.
  - name: A column with no values
    args: {X: [[null, 2.0], [null, null]]}
    expected: [[0.0, 2.0], [0.0, 2.0]]
    explanation: The first column has no mean, so it is filled with 0.
tests:
  - {name: nothing missing, args: {X: [[1.0, 2.0], [3.0, 4.0]]}}
  - {name: everything missing, args: {X: [[null, null]], strategy: median}}
  - {name: an empty column, args: {X: [[null, 2.0], [null, null], [null, 7.0]]}}
  - {name: median of three, args: {X: [[9.0], [null], [1.0], [2.0]], strategy: median}}
  - {name: median of one, args: {X: [[null], [-4.0]], strategy: median}}
  - {name: median of six, args: {X: [[8.0], [1.0], [30.0], [null], [2.0], [4.0], [16.0]], strategy: median}}
  - {name: clear favourite, args: {X: [[1.0], [6.0], [6.0], [null], [9.0]], strategy: most_frequent}}
  - {name: tied favourites, args: {X: [[5.0], [5.0], [2.0], [2.0], [7.0], [7.0], [1.0], [null]], strategy: most_frequent}}
  - {name: holes are commonest, args: {X: [[null, null], [null, null], [3.0, null], [-1.0, null]], strategy: most_frequent}}
  - {name: zeros and negatives, args: {X: [[0.0, -3.0, null], [0.0, null, 1.5], [null, -0.5, 0.0], [4.0, -7.0, null]], strategy: mean}}
generate: |
  def generate(rng, size):
      columns = rng.randint(1, min(size, 3))
      X = [[rng.choice([None, -2.0, 0.0, 1.0, 3.0, 8.0]) for _ in range(columns)] for _ in range(size + 2)]
      rng.choice(X)[0] = None
      return {"X": X, **rng.choice([{}, {"strategy": "median"}, {"strategy": "most_frequent"}])}
mistakes:
  - says: You left zeros out of the statistic. Only `None` is missing.
    replace: ["if x is not None", "if x"]
  - says: You divided by the number of rows. The mean is over the values that are present.
    replace: ["sum(present) / len(present)", "sum(present) / len(column)"]
  - says: With an even number of values, the median is the mean of the middle two.
    replace: ["(count - 1) // 2", "count // 2"]
  - says: Of several equally common values, take the smallest, not the first in the column.
    replace: ["max(present, key", "max([x for x in column if x is not None], key"]
