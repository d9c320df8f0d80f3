title: Chi-squared test of independence
difficulty: medium
topic: Probability and statistics
minutes: 15-20
statement: |
  Does a categorical feature tell you anything about the label? Count how often each value occurs with each label. If
  the two were independent, every row of that table would be split in the same proportions, and a cell would hold about

  $$E_{ij} = \frac{R_i \, C_j}{N}$$

  where $R_i$ is the total of its row, $C_j$ that of its column, and $N$ that of the table. Pearson's statistic adds up
  how far the observed counts $O_{ij}$ stray from this:

  $$\chi^2 = \sum_{i,j} \frac{(O_{ij} - E_{ij})^2}{E_{ij}}$$

  A row or column that holds only zeros is a category that never occurred. Drop those first. If $r$ rows and $c$
  columns remain, the statistic has $(r - 1)(c - 1)$ degrees of freedom.

  Return the pair `(statistic, degrees_of_freedom)`. Apply no continuity correction, even to a 2 by 2 table.
constraints:
  - "`table` is rectangular and holds whole numbers that are zero or positive. At least one is positive."
hints:
  - "`any(row)` says whether a row holds a count, and `zip(*table)` gives the columns."
  - A single cell with a count of zero stays in the sum. Its expected count is not zero.
starter: |
  def chi_squared(table: list[list[int]]) -> tuple[float, int]:
      """Return Pearson's statistic for a table of counts, and its degrees of freedom."""
      ...
solution: |
  def chi_squared(table):
      rows = [row for row in table if any(row)]
      columns = [column for column in zip(*rows) if any(column)]
      total = sum(map(sum, rows))
      statistic = 0.0
      for column in columns:
          for row, observed in zip(rows, column):
              expected = sum(row) * sum(column) / total
              statistic += (observed - expected) ** 2 / expected
      return statistic, (len(rows) - 1) * (len(columns) - 1)
numpy_solution: |
  import numpy as np

  def chi_squared(table):
      O = np.array(table, dtype=float)
      O = O[np.ix_(O.any(axis=1), O.any(axis=0))]
      E = np.outer(O.sum(axis=1), O.sum(axis=0)) / O.sum()
      return float(((O - E) ** 2 / E).sum()), (O.shape[0] - 1) * (O.shape[1] - 1)
examples:
  - name: A clear link
    args: {table: [[15, 5], [5, 15]]}
    expected: [10.0, 1]
    explanation: Every expected count is $20 \cdot 20 / 40 = 10$, so each of the four cells adds $25 / 10$.
  - name: Independent, with an unused column
    args: {table: [[1, 0, 2, 3], [2, 0, 4, 6]]}
    expected: [0.0, 2]
    explanation: The second row is twice the first, so every count is as expected. Two rows and three columns remain.
tests:
  - {name: one cell, args: {table: [[7]]}, expected: [0.0, 0]}
  - {name: one row, args: {table: [[3, 9, 1]]}, expected: [0.0, 0]}
  - {name: one column remains, args: {table: [[0, 4], [0, 6]]}, expected: [0.0, 0]}
  - {name: perfect association, args: {table: [[8, 0], [0, 4]]}, expected: [12.0, 1]}
  - {name: an empty row, args: {table: [[4, 1], [0, 0], [2, 7]]}}
  - {name: an empty row and column, args: {table: [[0, 0, 0], [0, 3, 5], [0, 6, 1]]}}
  - {name: three by four, args: {table: [[10, 4, 6, 1], [3, 12, 5, 2], [7, 0, 9, 11]]}}
  - {name: tall, args: {table: [[1, 2], [3, 1], [2, 2], [0, 5]]}}
  - {name: clicks in an experiment, args: {table: [[120, 99880], [165, 99835]]}}
  - {name: single counts, args: {table: [[1, 0, 0], [0, 1, 0], [0, 0, 1]]}}
generate: |
  def generate(rng, size):
      r, c = (rng.randint(2, 2 + size // 3) for _ in range(2))
      table = [[rng.choice([0, 0, 1, 2, 3, 5, 8]) for _ in range(c)] for _ in range(r)]
      table[0][0] += 1
      return {"table": table}
mistakes:
  - says: You compared each cell with an even spread over the table. The expected count comes from its row and column totals.
    replace: ["sum(row) * sum(column) / total", "total / (len(rows) * len(columns))"]
  - says: Your degrees of freedom count rows or columns that hold only zeros. Drop those first.
    replace: ["(len(rows) - 1) * (len(columns) - 1)", "(len(table) - 1) * (len(table[0]) - 1)"]
  - says: You skip cells whose count is zero. They differ from their expected count, and so add to the statistic.
    replace: ["** 2 / expected", "** 2 / expected if observed else 0.0"]
  - says: The degrees of freedom are `(r - 1) * (c - 1)`, not the number of cells minus one.
    replace: ["(len(rows) - 1) * (len(columns) - 1)", "len(rows) * len(columns) - 1"]
