title: Quantise weights in blocks
difficulty: easy
topic: Language models
minutes: 10-15
statement: |
  Stored as 4-bit integers, a model takes a quarter of the memory that it needs at 16 bits. Each weight becomes a small
  integer **code** times a shared **scale**. One huge weight would stretch the scale until all the others became 0, so each
  short block of weights gets a scale of its own.

  Cut `weights` into consecutive blocks of `block_size`; the last may be shorter. The codes run from $-M$ to $M$, where
  $M = 2^{\text{bits} - 1} - 1$. In each block,

  $$\text{scale} = \frac{\max_j |w_j|}{M}$$

  and a weight's code is the integer nearest to $w_j / \text{scale}$. A value exactly half-way goes to the **even** integer, as
  it does with Python's `round` and NumPy's. A block of zeros has a scale of 0 and codes of 0.

  Return the pair `(codes, scales)`: one flat list with a code for each weight, and a list with a scale for each block.
constraints:
  - There is at least one weight, and `block_size` is at least 1.
  - "`bits` is from 2 to 8, and is 8 when it is left out."
  - Where a quotient is exactly half-way, floats hold the scale exactly, so rounding error never decides a code.
hints:
  - "`range(0, len(weights), block_size)` gives the start of each block, and a slice may run past the end."
  - The weight of largest size always gets the code $M$ or $-M$, so nothing needs clipping.
starter: |
  def quantise(weights: list[float], block_size: int, bits: int = 8) -> tuple[list[int], list[float]]:
      """Return each weight's integer code, and each block's scale."""
      ...
solution: |
  def quantise(weights, block_size, bits=8):
      top = 2 ** (bits - 1) - 1
      codes, scales = [], []
      for start in range(0, len(weights), block_size):
          block = weights[start:start + block_size]
          scale = max(abs(w) for w in block) / top
          codes += [round(w / scale) if scale else 0 for w in block]
          scales.append(scale)
      return codes, scales
numpy_solution: |
  import numpy as np

  def quantise(weights, block_size, bits=8):
      scales = np.maximum.reduceat(np.abs(weights), np.arange(0, len(weights), block_size)) / ((1 << bits - 1) - 1)
      divisors = np.where(scales > 0, scales, 1).repeat(block_size)[:len(weights)]
      return np.rint(weights / divisors).astype(np.int8), scales
examples:
  - name: One block
    args: {weights: [0.9, -3.5, 1.25], block_size: 4, bits: 4}
    expected: [[2, -7, 2], [0.5]]
    explanation: $M$ is 7, so the scale is 0.5. The quotients are 1.8, -7 and 2.5, and the last goes to the even 2.
  - name: An outlier spoils only its own block
    args: {weights: [300.0, 2.0, 3.0, -2.0], block_size: 2, bits: 3}
    expected: [[3, 0, 3, -2], [100.0, 1.0]]
    explanation: $M$ is 3. Beside 300, the 2 is lost. The second block has a scale of 1, and is stored exactly.
  - name: A block of zeros
    args: {weights: [0.0, 0.0, -6.0], block_size: 2, bits: 3}
    expected: [[0, 0, -3], [0.0, 2.0]]
    explanation: The first block has a scale of 0, so its codes are 0, with no division.
tests:
  - {name: a block of zeros, args: {weights: [0.0, 0.0, 127.0, -50.2], block_size: 2}, expected: [[0, 0, 127, -50], [0.0, 1.0]]}
  - {name: halves, args: {weights: [7.0, 0.5, 1.5, -0.5, -2.5, -3.5], block_size: 6, bits: 4}, expected: [[7, 0, 2, 0, -2, -4], [1.0]]}
  - {name: three levels, args: {weights: [0.9, -0.2, -0.6, 0.4], block_size: 4, bits: 2}, expected: [[1, 0, -1, 0], [0.9]]}
  - {name: blocks of one, args: {weights: [-0.3, 12.0], block_size: 1}}
  - {name: a short last block, args: {weights: [-1.0, -3.0, -7.0, -0.1], block_size: 3, bits: 5}}
  - {name: tiny weights, args: {weights: [3e-7, -1e-7, 2e-7], block_size: 3}}
generate: |
  def generate(rng, size):
      # With odd numerators, no quotient lands half-way between two integers.
      weights = [rng.randrange(-39, 40, 2) / 4 for _ in range(size + 1)]
      return {"weights": weights, "block_size": rng.randint(2, 4), **rng.choice([{}, {"bits": 4}, {"bits": 3}])}
mistakes:
  - says: "`int` cuts towards zero. Take the nearest integer, with `round`."
    replace: ["round(w / scale)", "int(w / scale)"]
  - says: Your largest code is $2^{\text{bits} - 1}$, which does not fit. $M$ is one less than that.
    replace: ["(bits - 1) - 1", "(bits - 1)"]
  - says: You scaled by the largest weight. Use the largest absolute value, which may belong to a negative one.
    replace: ["max(abs(w) for w in block)", "abs(max(block))"]
