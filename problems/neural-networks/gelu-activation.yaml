title: GELU and its slope
difficulty: easy
topic: Neural networks
minutes: 5-10
statement: |
  ReLU keeps an input or drops it according to its sign, and a unit whose input is negative gets no gradient at all. GELU,
  the activation of many transformers, softens the choice. It weighs the input by the chance that a standard normal
  variable falls below it:

  $$\operatorname{GELU}(x) = x \, \Phi(x), \qquad \Phi(x) = \frac{1}{2} \left(1 + \operatorname{erf}\left(\frac{x}{\sqrt{2}}\right)\right)$$

  Training needs its derivative too. Work that out from the fact that the derivative of $\Phi$ is the normal density

  $$\varphi(x) = \frac{e^{-x^2 / 2}}{\sqrt{2 \pi}}$$

  Return the pair `(values, slopes)`: two lists, with GELU and its derivative at each entry of `x`. Use the exact form
  above, and not the popular approximation with $\tanh$.
constraints:
  - "`x` has at least one entry, and each is between -1000 and 1000."
hints:
  - The error function is `math.erf`. NumPy has none, but `np.vectorize(math.erf)` works on arrays.
  - Both factors of $x \, \Phi(x)$ depend on $x$, so the product rule gives two terms.
starter: |
  def gelu(x: list[float]) -> tuple[list[float], list[float]]:
      """Return GELU at each entry, and its derivative there."""
      ...
solution: |
  import math

  def gelu(x):
      values, slopes = [], []
      for v in x:
          below = (1 + math.erf(v / math.sqrt(2))) / 2
          density = math.exp(-v * v / 2) / math.sqrt(2 * math.pi)
          values.append(v * below)
          slopes.append(below + v * density)
      return values, slopes
numpy_solution: |
  import math

  import numpy as np

  def gelu(x):
      x = np.asarray(x, dtype=float)
      gate = 0.5 * np.vectorize(math.erfc)(-x * 0.5**0.5)
      return x * gate, gate + x * np.exp(-0.5 * (x**2 + np.log(2 * np.pi)))
examples:
  - name: Like ReLU, far from zero
    args: {x: [-10.0, 0.0, 10.0]}
    expected: [[0.0, 0.0, 10.0], [0.0, 0.5, 1.0]]
    explanation: $\Phi$ is 0, one half and 1 at these points. At 0, where ReLU has a corner, the slope is one half.
  - name: The dip
    args: {x: [-1.0]}
    expected: [[-0.15865525], [-0.08331547]]
    explanation: $\Phi(-1) = 0.15866$ and $\varphi(-1) = 0.24197$. The slope is their difference, which is negative, so GELU is not monotonic.
tests:
  - {name: steeper than one, args: {x: [1.0, 1.5, 2.0]}}
  - {name: near the minimum, args: {x: [-0.75, -0.7, -0.8]}}
  - {name: tiny inputs, args: {x: [0.0001, -0.0001]}}
  - {name: huge inputs, args: {x: [1000.0, -1000.0]}, expected: [[1000.0, 0.0], [1.0, 0.0]]}
  - {name: the negative tail, args: {x: [-2.5, -3.0, -4.0]}}
generate: |
  def generate(rng, size):
      return {"x": [rng.randint(-12, 12) / 4 for _ in range(size)]}
mistakes:
  - says: Your slope is only $\Phi(x)$. The product rule adds a second term, $x \, \varphi(x)$.
    replace: ["below + v * density", "below"]
  - says: Divide `x` by the square root of 2 before you pass it to `erf`.
    replace: ["v / math.sqrt(2)", "v"]
  - says: The second term of the slope is `x` times the density. You added the density alone.
    replace: ["v * density", "density"]
  - says: Your density lacks its constant. Divide it by the square root of $2 \pi$.
    replace: [" / math.sqrt(2 * math.pi)", ""]
