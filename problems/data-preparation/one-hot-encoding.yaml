title: One-hot encoding
difficulty: easy
topic: Data preparation
minutes: 5-10
statement: |
  Number three colours 0, 1 and 2, and a linear model will believe that the third is twice the second. One-hot encoding
  invents no such order: each category gets a column of its own, which holds 1 in the rows of that category and 0 elsewhere.

  The columns are the **distinct values of `seen`**, the training data, in **ascending order** as `sorted` gives it.
  Return one row of zeros and ones for each entry of `values`. A value that was never seen gets a row of zeros.

  The columns of a known value always add up to 1, so one of them is redundant in a model with an intercept. When
  `drop_first` is true, leave out the column of the first category.
constraints:
  - "`seen` and `values` are not empty. Together they hold only strings or only integers."
  - With `drop_first`, `seen` has at least two distinct values.
hints:
  - "`sorted(set(seen))` gives the columns."
  - Compare the value with each column in turn. An unseen value then needs no special treatment.
starter: |
  def one_hot(seen: list, values: list, drop_first: bool = False) -> list[list[int]]:
      """Return a row of indicators for each value, over the sorted categories of seen."""
      ...
solution: |
  def one_hot(seen, values, drop_first=False):
      categories = sorted(set(seen))
      if drop_first:
          categories = categories[1:]
      return [[int(value == category) for category in categories] for value in values]
numpy_solution: |
  import numpy as np

  def one_hot(seen, values, drop_first=False):
      matches = np.asarray(values)[:, None] == np.unique(seen)
      return matches[:, int(drop_first):].astype(int)
examples:
  - name: Three colours
    args: {seen: [red, green, blue, red], values: [green, red, pink]}
    expected: [[0, 1, 0], [0, 0, 1], [0, 0, 0]]
    explanation: The columns are blue, green and red. Pink was never seen.
  - name: Dropping the first column
    args: {seen: [10, 2, 7], values: [2, 10], drop_first: true}
    expected: [[0, 0], [0, 1]]
    explanation: The categories are 2, 7 and 10. Without its column, 2 is the row of zeros.
tests:
  - {name: one category, args: {seen: [a], values: [a, a]}}
  - {name: nothing known, args: {seen: [a, b], values: [c, d, e]}}
  - {name: numbers sort as numbers, args: {seen: [100, 9, 20], values: [9, 20, 100]}}
  - {name: negative categories, args: {seen: [0, -1, -5, 3], values: [-5, 0, -1]}}
  - {name: capitals sort first, args: {seen: [b, B, a], values: [a, B, A]}}
  - {name: binary with a drop, args: {seen: [up, down, up], values: [up, down, down, up], drop_first: true}}
  - {name: unseen with a drop, args: {seen: [c, b, d], values: [a, b, c, d], drop_first: true}}
  - {name: one value, args: {seen: [4, 4, 1, 1, 3, 2], values: [3], drop_first: false}}
  - {name: empty string, args: {seen: [x, "", y], values: ["", y]}}
  - {name: prefixes, args: {seen: [cart, car, ca], values: [car, c, cart]}}
generate: |
  def generate(rng, size):
      pool = rng.choice([["ash", "elm", "fir", "oak", "yew"], [-1, 0, 3, 8, 12]])
      return {
          "seen": rng.sample(pool, 2) + [rng.choice(pool) for _ in range(size // 2)],
          "values": [rng.choice(pool) for _ in range(size)],
          **rng.choice([{}, {"drop_first": True}]),
      }
mistakes:
  - says: Your columns are in order of first appearance. Sort them.
    replace: ["sorted(set(seen))", "list(dict.fromkeys(seen))"]
  - says: You took the categories from `values`. They come from `seen`, so that every batch gets the same columns.
    replace: ["set(seen)", "set(values)"]
  - says: A category that is seen twice still gets only one column.
    replace: ["set(seen)", "seen"]
  - says: You dropped the last column. `drop_first` drops the first.
    replace: ["[1:]", "[:-1]"]
