title: Clip gradients by their global norm
difficulty: easy
topic: Optimisation
minutes: 5-10
lesson: gradient-descent
statement: |
  One freak batch can produce a gradient large enough to undo hours of training. Clipping caps the length of the step
  and leaves its direction alone.

  `gradients` holds one flat list for each layer, and the lists may differ in length. Treat all their entries as a single
  long vector, with the norm

  $$N = \sqrt{\sum_{l} \sum_{i} g_{li}^2}$$

  If $N$ is greater than `max_norm`, multiply every entry by `max_norm` $/ N$, with no epsilon. Otherwise leave the values
  as they are. Return `(clipped, norm)`: the gradients in their original layout, and $N$ as it was **before** clipping,
  since that is the number worth plotting.
constraints:
  - There is at least one layer, and each has at least one entry.
  - "`max_norm` is positive. The gradients may all be zero."
hints:
  - One factor serves every layer, so find the norm before you scale anything.
  - Compare before you divide, and a norm of zero takes care of itself.
starter: |
  def clip_by_global_norm(gradients: list[list[float]], max_norm: float) -> tuple[list[list[float]], float]:
      """Return the clipped gradients and their joint norm before clipping."""
      ...
solution: |
  import math

  def clip_by_global_norm(gradients, max_norm):
      norm = math.sqrt(sum(g * g for layer in gradients for g in layer))
      scale = max_norm / norm if norm > max_norm else 1.0
      return [[g * scale for g in layer] for layer in gradients], norm
numpy_solution: |
  import numpy as np

  def clip_by_global_norm(gradients, max_norm):
      norm = np.linalg.norm(np.concatenate(gradients))
      return [np.asarray(layer) * (max_norm / max(norm, max_norm)) for layer in gradients], norm
examples:
  - name: Too long
    args: {gradients: [[2.0, -4.0], [4.0]], max_norm: 3.0}
    expected: [[[1.0, -2.0], [2.0]], 6.0]
    explanation: The norm is $\sqrt{4 + 16 + 16} = 6$, twice the limit, so everything is halved.
  - name: Short enough
    args: {gradients: [[0.3], [0.4]], max_norm: 1.0}
    expected: [[[0.3], [0.4]], 0.5]
    explanation: A norm of 0.5 is within the limit. Clipping never lengthens a gradient.
tests:
  - {name: all zero, args: {gradients: [[0.0, 0.0], [0.0]], max_norm: 1.0}}
  - {name: exactly at the limit, args: {gradients: [[3.0, 4.0]], max_norm: 5.0}}
  - {name: one negative entry, args: {gradients: [[-7.0]], max_norm: 2.0}}
  - {name: each layer is within the limit alone, args: {gradients: [[0.8], [0.8], [-0.8]], max_norm: 1.0}}
  - {name: one layer explodes, args: {gradients: [[100000000.0, -300000000.0], [0.5, 0.25, 1.0]], max_norm: 5.0}}
  - {name: tiny limit, args: {gradients: [[0.0003], [-0.0004]], max_norm: 0.0001}}
  - {name: ragged layers, args: {gradients: [[1.0], [2.0, -3.0, 4.0, 0.5], [-1.0, 6.0]], max_norm: 2.5}}
  - {name: a silent layer, args: {gradients: [[0.0, 0.0], [5.0, 12.0]], max_norm: 6.5}}
  - {name: generous limit, args: {gradients: [[10.0, -20.0], [30.0, 5.0]], max_norm: 1000.0}}
  - {name: just over, args: {gradients: [[0.6, 0.81]], max_norm: 1.0}}
generate: |
  def generate(rng, size):
      layers = rng.randint(1, min(size, 4))
      gradients = [[float(rng.randint(-4, 4)) for _ in range(rng.randint(1, min(size, 5)))] for _ in range(layers)]
      return {"gradients": gradients, "max_norm": rng.choice([0.5, 1.0, 2.0, 5.0, 10.0])}
mistakes:
  - says: Short gradients are being stretched up to `max_norm`. Scale only when the norm exceeds it.
    replace: ["if norm > max_norm", "if norm > 0"]
  - says: You returned the norm after clipping. Return the original one.
    replace: ["in gradients], norm", "in gradients], norm * scale"]
  - says: You clipped each entry on its own, which turns the gradient. Multiply all entries by one factor.
    replace: ["g * scale", "max(-max_norm, min(max_norm, g))"]
  - says: You clipped each layer by its own norm. Use one norm over all the layers together.
    replace: ["g * scale", "g * max_norm / max(max_norm, math.hypot(*layer))"]
