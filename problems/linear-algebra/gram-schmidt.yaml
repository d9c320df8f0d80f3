title: Gram-Schmidt orthonormalisation
difficulty: medium
topic: Linear algebra
minutes: 15-20
statement: |
  Features often overlap: part of each is already explained by the others. Gram-Schmidt keeps only what is new in each
  vector, and so builds an **orthonormal** basis, whose vectors have length 1 and are perpendicular to each other.

  Take the vectors in the order given. From each vector $v$, remove its component along every basis vector $q$ found so
  far:

  $$r = v - \sum_q (v \cdot q)\, q$$

  If the Euclidean length of $r$ is below $10^{-8}$, then $v$ adds no new direction, and is skipped. Otherwise
  $r / \|r\|$ joins the basis, with its sign as it is.

  Return the basis as a list of vectors, in the order found. Its length is the rank of the input, and it is empty if
  every vector is zero.
constraints:
  - There is at least one vector, and all have the same number of entries.
  - Each remainder is either zero, apart from rounding, or longer than $10^{-4}$.
hints:
  - Project onto the basis vectors that you have built, not onto the original vectors.
  - You may subtract the projections one at a time from a running remainder. The maths is the same and the rounding is kinder.
starter: |
  def gram_schmidt(vectors: list[list[float]]) -> list[list[float]]:
      """Return an orthonormal basis for the span of the vectors, skipping those that add nothing."""
      ...
solution: |
  import math

  def gram_schmidt(vectors):
      basis = []
      for vector in vectors:
          rest = vector
          for q in basis:
              along = sum(r * x for r, x in zip(rest, q))
              rest = [r - along * x for r, x in zip(rest, q)]
          length = math.hypot(*rest)
          if length < 1e-8:
              continue
          basis.append([r / length for r in rest])
      return basis
numpy_solution: |
  import numpy as np

  def gram_schmidt(vectors):
      V = np.array(vectors, dtype=float)
      Q = V[:0]
      for v in V:
          r = v - Q.T @ (Q @ v)
          if np.linalg.norm(r) >= 1e-8:
              Q = np.vstack([Q, r / np.linalg.norm(r)])
      return Q.tolist()
examples:
  - name: Two directions
    args: {vectors: [[3.0, 4.0], [5.0, 0.0]]}
    expected: [[0.6, 0.8], [0.8, -0.6]]
    explanation: The second vector has a component of 3 along (0.6, 0.8). Removing it leaves (3.2, -2.4), of length 4.
  - name: A repeated direction
    args: {vectors: [[2.0, 0.0, 0.0], [-5.0, 0.0, 0.0], [1.0, 0.0, -3.0]]}
    expected: [[1.0, 0.0, 0.0], [0.0, 0.0, -1.0]]
    explanation: Nothing is left of the second vector, so it is skipped. The third leaves (0, 0, -3).
tests:
  - {name: one vector, args: {vectors: [[-1.0, 2.0, 2.0]]}}
  - {name: only zeros, args: {vectors: [[0.0, 0.0], [0.0, 0.0]]}, expected: []}
  - {name: zero first, args: {vectors: [[0.0, 0.0], [1.0, 1.0]]}}
  - {name: one dimension, args: {vectors: [[-3.0], [2.0]]}, expected: [[-1.0]]}
  - {name: already orthogonal, args: {vectors: [[0.0, 2.0], [-7.0, 0.0]]}}
  - {name: three full vectors, args: {vectors: [[1.0, 1.0, 0.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]]}}
  - {name: more vectors than dimensions, args: {vectors: [[1.0, 2.0], [3.0, 1.0], [4.0, -5.0], [0.3, 0.7]]}}
  - {name: dependent up to rounding, args: {vectors: [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9], [1.0, 0.0, 0.0]]}}
  - {name: short vectors, args: {vectors: [[0.003, 0.001], [0.001, 0.002]]}}
  - {name: a plane in four dimensions, args: {vectors: [[1.0, -1.0, 2.0, 0.5], [2.0, 3.0, 1.0, -1.0]]}}
generate: |
  def generate(rng, size):
      width = 2 + size // 5
      count = rng.randint(2, min(size + 1, 5))
      return {"vectors": [[float(rng.randint(-2, 3)) for _ in range(width)] for _ in range(count)]}
mistakes:
  - says: You removed only the component along the latest basis vector. Remove it along every one found so far.
    replace: ["for q in basis:", "for q in basis[-1:]:"]
  - says: You stop at the first dependent vector. Skip it and go on, since later ones may add a direction.
    replace: ["continue", "break"]
  - says: You divided by the length of the original vector. Divide by the length of what is left of it.
    replace: ["r / length", "r / math.hypot(*vector)"]
  - says: A dependent vector leaves rounding error, not an exact zero. Compare its length with `1e-8`.
    replace: ["length < 1e-8", "length == 0"]
