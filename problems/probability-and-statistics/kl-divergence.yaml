title: KL and Jensen-Shannon divergence
difficulty: medium
topic: Probability and statistics
minutes: 10-15
statement: |
  The Kullback-Leibler divergence is the extra surprise that you suffer, on average, by believing $q$ when the truth is
  $p$. It keeps a fine-tuned model near its reference and a student near its teacher.

  $$\mathrm{KL}(p \,\|\, q) = \sum_i p_i \log \frac{p_i}{q_i}$$

  Zeros need care. A term with $p_i = 0$ is 0, whatever $q_i$ is. A term with $p_i > 0$ and $q_i = 0$ makes the
  divergence infinite: something happened that you had ruled out.

  KL is not symmetric. The Jensen-Shannon divergence is, and it is always finite, because it compares both
  distributions with their average $m = (p + q) / 2$:

  $$\mathrm{JS}(p, q) = \frac{1}{2} \mathrm{KL}(p \,\|\, m) + \frac{1}{2} \mathrm{KL}(q \,\|\, m)$$

  Return the pair `(kl, js)`, where `kl` is $\mathrm{KL}(p \,\|\, q)$ and may be `float("inf")`. Use natural
  logarithms, and add no epsilon.
constraints:
  - "`p` and `q` have the same length, at least 1. Each holds probabilities that add up to 1."
hints:
  - Write one helper for KL, and call it three times.
  - Test for $p_i = 0$ before you test for $q_i = 0$, so that an outcome which both rule out adds nothing.
starter: |
  def divergences(p: list[float], q: list[float]) -> tuple[float, float]:
      """Return KL(p || q) and the Jensen-Shannon divergence, in nats."""
      ...
solution: |
  import math

  def kl(truth, belief):
      total = 0.0
      for a, b in zip(truth, belief):
          if a == 0:
              continue
          if b == 0:
              return math.inf
          total += a * math.log(a / b)
      return total

  def divergences(p, q):
      middle = [(a + b) / 2 for a, b in zip(p, q)]
      return kl(p, q), (kl(p, middle) + kl(q, middle)) / 2
numpy_solution: |
  import numpy as np

  def divergences(p, q):
      p, q = np.array(p), np.array(q)
      m = (p + q) / 2

      def cross(a, b):
          with np.errstate(divide="ignore"):
              return -a[a > 0] @ np.log(b[a > 0])

      return cross(p, q) - cross(p, p), cross(m, m) - (cross(p, p) + cross(q, q)) / 2
examples:
  - name: A certain truth
    args: {p: [1.0, 0.0], q: [0.5, 0.5]}
    expected: [0.6931471805599453, 0.21576155433883565]
    explanation: KL has one term, $\log 2$. With $m = (0.75, 0.25)$, the two divergences from $m$ are about 0.288 and 0.144.
  - name: The other way round
    args: {p: [0.5, 0.5], q: [1.0, 0.0]}
    expected: [.inf, 0.21576155433883565]
    explanation: Now `q` rules out something that happens half the time. JS is unchanged.
tests:
  - {name: identical, args: {p: [0.2, 0.3, 0.5], q: [0.2, 0.3, 0.5]}, expected: [0.0, 0.0]}
  - {name: one outcome, args: {p: [1.0], q: [1.0]}, expected: [0.0, 0.0]}
  - {name: no overlap, args: {p: [1.0, 0.0], q: [0.0, 1.0]}}
  - {name: a shared zero, args: {p: [0.0, 0.4, 0.6], q: [0.0, 0.7, 0.3]}}
  - {name: a zero in p comes first, args: {p: [0.0, 0.5, 0.5], q: [0.2, 0.2, 0.6]}}
  - {name: against uniform, args: {p: [0.7, 0.1, 0.1, 0.1], q: [0.25, 0.25, 0.25, 0.25]}}
  - {name: from uniform, args: {p: [0.25, 0.25, 0.25, 0.25], q: [0.7, 0.1, 0.1, 0.1]}}
  - {name: almost ruled out, args: {p: [0.5, 0.5], q: [1.0, 1e-30]}}
  - {name: close together, args: {p: [0.51, 0.49], q: [0.5, 0.5]}}
  - {name: a rare event ruled out, args: {p: [0.999999, 0.000001], q: [1.0, 0.0]}}
generate: |
  def generate(rng, size):
      def distribution():
          places = range(1, 20)
          cuts = [0, *sorted(rng.choices(places, k=1 + size // 3)), 20]
          return [(b - a) / 20 for a, b in zip(cuts, cuts[1:])]

      return {"p": distribution(), "q": distribution()}
mistakes:
  - says: You computed KL(q ‖ p). The weights in the sum come from `p`, the first argument.
    replace: ["return kl(p, q)", "return kl(q, p)"]
  - says: Your answers are in bits. Use the natural logarithm.
    replace: ["math.log(", "math.log2("]
  - says: You averaged the two directions of KL. Jensen-Shannon compares each distribution with the **mixture** `m`.
    replace: ["kl(p, middle) + kl(q, middle)", "kl(p, q) + kl(q, p)"]
  - says: You skip the outcomes where `q` is zero. If `p` is positive there, the divergence is infinite.
    replace: ["return math.inf", "continue"]
