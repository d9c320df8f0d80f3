title: Rotary position embeddings
difficulty: medium
topic: Language models
minutes: 15-20
statement: |
  RoPE marks a query or a key with its position by **rotating** it. Turn two vectors by angles that grow with their
  positions, and their dot product depends only on how far apart they are, which is what attention needs to know.

  A row of $d$ features is treated as $d / 2$ points in the plane. At position $p$, pair $i$, counted from 0, is turned by
  $\theta = p \cdot \text{base}^{-2i/d}$ radians:

  $$(a, b) \to (a \cos\theta - b \sin\theta, \;\; a \sin\theta + b \cos\theta)$$

  Published models disagree on which features form a pair, and weights loaded with the wrong layout give nonsense:

  - if `interleaved` is true, pair $i$ is the features $2i$ and $2i + 1$;
  - otherwise it is the features $i$ and $i + d/2$.

  Either way, $a$ is the earlier feature, and both results go back to the places that they came from. Row `t` of `X` is at
  position `positions[t]`. Return the rotated rows.
constraints:
  - There is at least one row, and $d$ is even and at least 2. Positions are integers from 0, in any order.
  - "`base` is above 1, and is 10000 when it is left out."
hints:
  - Work out the two indices of pair $i$ first. The rest is the same for both layouts.
  - Both new features need the old $a$ and $b$, so read the two before you write either.
starter: |
  def rotate(X: list[list[float]], positions: list[int], interleaved: bool, base: float = 10000.0) -> list[list[float]]:
      """Return each row with its pairs of features turned according to its position."""
      ...
solution: |
  import math

  def rotate(X, positions, interleaved, base=10000.0):
      rotated = []
      for row, position in zip(X, positions):
          half = len(row) // 2
          turned = list(row)
          for i in range(half):
              first, second = (2 * i, 2 * i + 1) if interleaved else (i, i + half)
              angle = position * base ** (-i / half)
              turned[first] = row[first] * math.cos(angle) - row[second] * math.sin(angle)
              turned[second] = row[first] * math.sin(angle) + row[second] * math.cos(angle)
          rotated.append(turned)
      return rotated
numpy_solution: |
  import numpy as np

  def rotate(X, positions, interleaved, base=10000.0):
      X = np.array(X, dtype=float)
      d = X.shape[1]
      a, b = (X[:, 0::2], X[:, 1::2]) if interleaved else np.hsplit(X, 2)
      z = (a + 1j * b) * np.exp(1j * np.outer(positions, base ** (-np.arange(0, d, 2) / d)))
      a[:], b[:] = z.real, z.imag
      return X
examples:
  - name: Neighbouring pairs
    args: {X: [[1.0, 0.0, 0.0, 1.0]], positions: [1], interleaved: true, base: 4.0}
    expected: [[0.54030231, 0.84147098, -0.47942554, 0.87758256]]
    explanation: The pair $(1, 0)$ turns by 1 radian. The pair $(0, 1)$ turns by $4^{-2/4} = 0.5$.
  - name: Split halves
    args: {X: [[1.0, 0.0, 0.0, 1.0]], positions: [1], interleaved: false, base: 4.0}
    expected: [[0.54030231, -0.47942554, 0.84147098, 0.87758256]]
    explanation: The points and the angles are the same, but the first pair is now features 0 and 2, and the second is features 1 and 3.
tests:
  - {name: position zero, args: {X: [[1.0, 2.0, 3.0, 4.0]], positions: [0], interleaved: false}, expected: [[1.0, 2.0, 3.0, 4.0]]}
  - {name: one pair, args: {X: [[3.0, -4.0], [3.0, -4.0]], positions: [2, 5], interleaved: false}}
  - {name: positions that restart, args: {X: [[1.0, 2.0, 3.0, 4.0], [0.0, 0.0, 0.0, 0.0], [1.0, 2.0, 3.0, 4.0]], positions: [7, 0, 1], interleaved: true}}
  - {name: far into a text, args: {X: [[0.5, -1.0, 2.0, 1.5, -3.0, 1.0]], positions: [30000], interleaved: false, base: 500000.0}}
generate: |
  def generate(rng, size):
      rows, d = 1 + size // 4, 2 * rng.randint(2, 2 + size // 4)
      return {
          "X": [[float(rng.randint(-3, 3)) for _ in range(d)] for _ in range(rows)],
          "positions": [rng.randint(0, 3 * size) for _ in range(rows)],
          "interleaved": rng.random() < 0.5,
          **rng.choice([{}, {"base": 100.0}]),
      }
mistakes:
  - says: You overwrote the first feature of a pair, and then used its new value for the second.
    replace: ["turned[second] = row[first]", "turned[second] = turned[first]"]
  - says: You rotate the wrong way. The minus sign belongs to $b \sin\theta$, in the first feature.
    replace: ["angle = position", "angle = -position"]
  - says: The exponent is $-2i / d$, and yours lacks the 2.
    replace: ["-i / half", "-i / len(row)"]
  - says: You took each row's index as its position. Use `positions`.
    replace: ["zip(X, positions)", "zip(X, range(len(X)))"]
