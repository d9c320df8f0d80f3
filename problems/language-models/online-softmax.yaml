title: Online softmax, as in FlashAttention
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  A softmax seems to need all its scores at once, first for their maximum and then for their sum. FlashAttention never holds
  them all. It reads a block at a time and keeps three things about the scores $s_j$ and values $v_j$ that it has seen:

  $$m = \max_j s_j \qquad \ell = \sum_j e^{s_j - m} \qquad o = \frac{1}{\ell} \sum_j e^{s_j - m} \, v_j$$

  So $o$ is at every moment the attention output of everything so far. When a block raises the maximum from $m$ to $m'$, the
  old terms are put right by one factor, $e^{m - m'}$, without being read again.

  Write that update. `state` is `(m, l, o)` for the earlier blocks, and `scores` and `values` are the new block. Return
  `(m, l, o)` for all of them together.

  A masked score is `-inf`, and adds nothing. Until a finite score has been seen, the state is `m = -inf`, `l = 0` and a
  vector of zeros. A block that is wholly masked leaves any state as it was, with no NaN.
constraints:
  - A block has at least one score, and a row of `values` for each. Each row is as long as `o`.
  - Finite scores can be in the thousands, of either sign.
hints:
  - The old $o$ has already been divided by the old $\ell$. Multiply it back to get the old weighted sum.
  - The old terms now weigh $\ell \, e^{m - m'}$ in all. Add the block's $e^{s_j - m'}$ to get the new $\ell$.
  - "`-inf - (-inf)` is NaN, so deal first with a new maximum that is still `-inf`."
starter: |
  State = tuple[float, float, list[float]]

  def absorb_block(state: State, scores: list[float], values: list[list[float]]) -> State:
      """Return the running maximum, normaliser and output after one more block."""
      ...
solution: |
  import math

  def absorb_block(state, scores, values):
      old_peak, old_total, old_output = state
      peak = max(old_peak, *scores)
      if peak == -math.inf:
          return state
      carried = old_total * math.exp(old_peak - peak)
      powers = [math.exp(score - peak) for score in scores]
      total = carried + sum(powers)
      added = [sum(p * v for p, v in zip(powers, column)) for column in zip(*values)]
      return peak, total, [(carried * old + new) / total for old, new in zip(old_output, added)]
numpy_solution: |
  import numpy as np

  def absorb_block(state, scores, values):
      m, l, o = state
      if np.isneginf(scores).all():
          return m, l, o
      # All the earlier blocks act as one more entry, with the score m, counted l times.
      scores = np.append(scores, m)
      weights = np.exp(scores - scores.max())
      weights[-1] *= l
      return scores.max(), weights.sum(), np.average([*values, o], axis=0, weights=weights)
examples:
  - name: The first block
    args: {state: [-.inf, 0.0, [0.0]], scores: [3.0, -.inf, 3.0], values: [[2.0], [50.0], [6.0]]}
    expected: [3.0, 2.0, [4.0]]
    explanation: Two scores equal the maximum and add $e^0$ each. The masked one adds nothing, so the output is the mean of 2 and 6.
  - name: The maximum rises
    args: {state: [3.0, 2.0, [4.0]], scores: [4.0], values: [[0.0]]}
    expected: [4.0, 1.73575888, [1.69553246]]
    explanation: The old terms now weigh $2 / e = 0.736$ and the new one weighs 1. The output is $(0.736 \cdot 4 + 0) / 1.736$.
tests:
  - {name: masked from the start, args: {state: [-.inf, 0.0, [0.0, 0.0]], scores: [-.inf, -.inf], values: [[1.0, 2.0], [3.0, 4.0]]}, expected: [-.inf, 0.0, [0.0, 0.0]]}
  - {name: a masked block later, args: {state: [1.0, 1.5, [2.0]], scores: [-.inf], values: [[9.0]]}, expected: [1.0, 1.5, [2.0]]}
  - {name: the maximum stays, args: {state: [2.0, 3.0, [1.0, -1.0]], scores: [0.0, 1.5], values: [[4.0, 0.0], [2.0, 2.0]]}}
  - {name: the block swamps the past, args: {state: [-2000.0, 4.0, [7.0]], scores: [2000.0, 1999.0], values: [[1.0], [3.0]]}}
  - {name: the past swamps the block, args: {state: [1500.0, 1.25, [7.0]], scores: [-1500.0], values: [[1.0]]}, expected: [1500.0, 1.25, [7.0]]}
  - {name: a very low first block, args: {state: [-.inf, 0.0, [0.0]], scores: [-3000.0, -3001.0], values: [[1.0], [2.0]]}}
generate: |
  def generate(rng, size):
      width, count = rng.randint(1, min(size, 3)), 1 + size // 3

      def vector():
          return [float(rng.randint(-4, 6)) for _ in range(width)]

      return {
          "state": [float(rng.randint(-3, 3)), rng.randint(4, 12) / 4, vector()],
          "scores": [float(rng.randint(-4, 4)) for _ in range(count)],
          "values": [vector() for _ in range(count)],
      }
mistakes:
  - says: When the maximum rises, the old terms have to shrink. Multiply them by $e^{m - m'}$.
    replace: [" * math.exp(old_peak - peak)", ""]
  - says: You treated the old output as a weighted sum. It is an average, so multiply it by the old $\ell$ as well.
    replace: ["carried * old +", "math.exp(old_peak - peak) * old +"]
  - says: Your output is the weighted sum. Divide it by the new $\ell$.
    replace: [" / total", ""]
  - says: A masked block with nothing before it gives you `-inf - (-inf)`, which is NaN. Return the state as it is.
    replace: ["peak == -math.inf", "False"]
