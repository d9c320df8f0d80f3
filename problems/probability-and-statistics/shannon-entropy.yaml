title: Entropy from counts
difficulty: easy
topic: Probability and statistics
minutes: 5-10
statement: |
  Entropy measures how hard an outcome is to guess. A fair coin has 1 bit of it, eight equally likely outcomes have 3,
  and a certainty has none. Decision trees choose the split that lowers it most, and policies are paid a bonus for
  keeping it up.

  `counts[i]` says how often outcome $i$ was seen. Divide by the total to get probabilities $p_i$, and return

  $$H = -\sum_i p_i \log_b p_i$$

  The base $b$ is 2 when it is left out. An outcome with a count of zero adds nothing, since $p \log p$ tends to 0 as
  $p$ does.
constraints:
  - Counts are zero or positive, and need not be whole numbers. At least one is positive.
  - "`base` is greater than 1."
hints:
  - "`math.log(p, base)` takes the base as its second argument."
  - The logarithm of zero is an error, so leave those outcomes out before you take it.
starter: |
  def entropy(counts: list[float], base: float = 2) -> float:
      """Return the entropy of the distribution that the counts describe."""
      ...
solution: |
  import math

  def entropy(counts, base=2):
      total = sum(counts)
      shares = [count / total for count in counts if count > 0]
      return sum(-p * math.log(p, base) for p in shares)
numpy_solution: |
  import numpy as np

  def entropy(counts, base=2):
      c = np.array(counts, dtype=float)
      c = c[c > 0]
      return float((np.log(c.sum()) - np.average(np.log(c), weights=c)) / np.log(base))
examples:
  - name: Three outcomes
    args: {counts: [2, 1, 1]}
    expected: 1.5
    explanation: The probabilities 1/2, 1/4 and 1/4 cost 1, 2 and 2 bits, for an average of 1.5.
  - name: Another base
    args: {counts: [5, 0, 5], base: 4}
    expected: 0.5
    explanation: The unseen outcome is ignored, and $-\log_4 \frac{1}{2} = 0.5$.
tests:
  - {name: one outcome, args: {counts: [9]}, expected: 0.0}
  - {name: certain, args: {counts: [0, 0, 4]}, expected: 0.0}
  - {name: fair coin, args: {counts: [1, 1]}, expected: 1.0}
  - {name: eight alike, args: {counts: [3, 3, 3, 3, 3, 3, 3, 3]}, expected: 3.0}
  - {name: nats, args: {counts: [7, 2, 1], base: 2.718281828459045}}
  - {name: base ten, args: {counts: [1, 2, 3, 4], base: 10}}
  - {name: already probabilities, args: {counts: [0.2, 0.5, 0.3]}}
  - {name: small weights, args: {counts: [0.001, 0.003]}}
  - {name: lopsided, args: {counts: [9999, 1]}}
  - {name: huge counts, args: {counts: [4e12, 0, 1e12, 2e12], base: 3}}
generate: |
  def generate(rng, size):
      counts = [rng.randint(0, 6) for _ in range(size)] + [rng.randint(1, 6)]
      return {"counts": counts, **rng.choice([{}, {"base": 3}, {"base": 10}])}
mistakes:
  - says: You used the natural logarithm. The logarithm is to the given `base`, which is 2 by default.
    replace: ["math.log(p, base)", "math.log(p)"]
  - says: Your answer is always in bits. Use the `base` argument.
    replace: ["math.log(p, base)", "math.log2(p)"]
  - says: The minus sign is missing. Logarithms of probabilities are negative, and entropy is not.
    replace: ["-p *", "p *"]
  - says: You used the counts as they are. Divide them by their total first.
    replace: ["count / total", "count"]
