title: Sinusoidal position encodings
difficulty: easy
topic: Language models
minutes: 5-10
statement: |
  Attention treats its input as a bag: shuffle the tokens, and each gets the same output. The first transformer told them
  apart by adding a pattern of waves to each embedding. Like the hands of a clock, the fast waves separate neighbours and
  the slow ones separate distant places.

  Columns come in pairs that share a frequency. For position $p$, and pair $i$ counted from 0,

  $$E_{p,\,2i} = \sin \frac{p}{\text{base}^{2i/d}} \qquad E_{p,\,2i+1} = \cos \frac{p}{\text{base}^{2i/d}}$$

  where $d$ is `width`, and the angles are in radians. So sines and cosines **alternate** along a row. If the width is odd,
  the last column is a sine with no partner.

  Return the rows for positions 0 to `length - 1`.
constraints:
  - "`length` and `width` are at least 1."
  - "`base` is above 1, and is 10000 when it is left out."
hints:
  - Column `j` belongs to pair `j // 2`, so its exponent is `2 * (j // 2) / width`.
  - The first row is always 0, 1, 0, 1 and so on.
starter: |
  def sinusoidal_positions(length: int, width: int, base: float = 10000.0) -> list[list[float]]:
      """Return one row of alternating sines and cosines for each position."""
      ...
solution: |
  import math

  def sinusoidal_positions(length, width, base=10000.0):
      def entry(position, column):
          angle = position / base ** (2 * (column // 2) / width)
          return math.cos(angle) if column % 2 else math.sin(angle)

      return [[entry(position, column) for column in range(width)] for position in range(length)]
numpy_solution: |
  import numpy as np

  def sinusoidal_positions(length, width, base=10000.0):
      angles = np.outer(np.arange(length), np.exp(-np.log(base) * np.arange(0, width, 2) / width))
      return np.stack([np.sin(angles), np.cos(angles)], axis=2).reshape(length, -1)[:, :width]
examples:
  - name: A fast pair and a slow pair
    args: {length: 2, width: 4}
    expected: [[0.0, 1.0, 0.0, 1.0], [0.84147098, 0.54030231, 0.0099998333, 0.99995000]]
    explanation: At position 1 the first pair has an angle of 1, and the second of $1 / 10000^{2/4} = 0.01$.
  - name: An odd width
    args: {length: 2, width: 3, base: 8.0}
    expected: [[0.0, 1.0, 0.0], [0.84147098, 0.54030231, 0.24740396]]
    explanation: The last column is the sine of $p / 8^{2/3}$, which is $p / 4$.
tests:
  - {name: one entry, args: {length: 1, width: 1}, expected: [[0.0]]}
  - {name: one column, args: {length: 5, width: 1}}
  - {name: one pair ignores the base, args: {length: 4, width: 2, base: 3.0}}
  - {name: wide, args: {length: 3, width: 16}}
  - {name: a large base, args: {length: 9, width: 5, base: 500000.0}}
generate: |
  def generate(rng, size):
      return {"length": rng.randint(2, size + 1), "width": rng.randint(2, 3 + size // 2), **rng.choice([{}, {"base": 100.0}, {"base": 16.0}])}
mistakes:
  - says: Each column has a frequency of its own in your table. A sine and the cosine after it share one.
    replace: ["2 * (column // 2)", "column"]
  - says: The exponent is $2i / d$, and yours lacks the 2.
    replace: ["2 * (column // 2)", "(column // 2)"]
  - says: Your positions start at 1. The first row is position 0.
    replace: ["range(length)", "range(1, length + 1)"]
