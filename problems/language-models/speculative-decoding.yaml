title: Speculative decoding
difficulty: hard
topic: Language models
minutes: 25-40
statement: |
  A large model can check several tokens in the time that it takes to write one. So let a small model draft a few, and have
  the large one go over them. With the right rule, the text has **exactly** the large model's distribution, however poor the
  drafts are.

  The small model drew `drafted[i]` from the distribution `draft[i]`, called $q$. The large model's distribution at the same
  place is `target[i]`, called $p$. `target` has one more row, for the place after the last draft.

  Go through the drafts in order. Accept the token $x$ at place $i$ if `draws[i]` is **strictly** less than $p(x) / q(x)$.

  - At the first rejection, throw away that draft and all the later ones. Sample a token in its place from what the small
    model under-rated there: weights of $\max(0,\; p(v) - q(v))$ for each token $v$, rescaled to add up to 1.
  - If every draft is accepted, sample one more token from the last row of `target`.

  Either way you sample exactly once, and with `final_draw`: take the first token at which the running total of the
  probabilities is **strictly** greater than it.

  Return the accepted tokens, followed by the sampled one.
constraints:
  - "`drafted`, `draft` and `draws` have the same length, which may be 0. Every draw is at least 0 and below 1."
  - Each distribution adds up to 1, and a drafted token has $q(x) > 0$. Where a comparison is a tie, floats hold its numbers exactly.
hints:
  - Write the sampler first, for weights that need not add up to 1. Compare the running total with `final_draw` times their sum.
  - A ratio of 1 or more always accepts. After a rejection some other token must have $p > q$, so the weights are never all zero.
starter: |
  def speculative_step(
      drafted: list[int], draft: list[list[float]], target: list[list[float]], draws: list[float], final_draw: float
  ) -> list[int]:
      """Return the drafts that are accepted, and one token more."""
      ...
solution: |
  from itertools import accumulate

  def sample(weights, draw):
      threshold = draw * sum(weights)
      return next(token for token, total in enumerate(accumulate(weights)) if total > threshold)

  def speculative_step(drafted, draft, target, draws, final_draw):
      accepted = []
      for token, q, p, draw in zip(drafted, draft, target, draws):
          if draw >= p[token] / q[token]:
              leftover = [max(0.0, large - small) for large, small in zip(p, q)]
              return accepted + [sample(leftover, final_draw)]
          accepted.append(token)
      return accepted + [sample(target[-1], final_draw)]
numpy_solution: |
  import numpy as np

  def speculative_step(drafted, draft, target, draws, final_draw):
      P = np.asarray(target, dtype=float)
      # With a row of zeros after the last draft, the extra token is one more leftover.
      Q = np.vstack([*draft, np.zeros(P.shape[1])])
      chosen = np.arange(len(drafted)), np.asarray(drafted, dtype=int)
      count = np.cumprod(draws * Q[chosen] < P[chosen]).sum()
      totals = np.cumsum((P - Q)[count].clip(min=0))
      return [*drafted[:count], np.searchsorted(totals / totals[-1], final_draw, side="right")]
examples:
  - name: Accepted, with one more
    args: {drafted: [0], draft: [[0.5, 0.5]], target: [[0.25, 0.75], [0.5, 0.5]], draws: [0.4], final_draw: 0.7}
    expected: [0, 1]
    explanation: The ratio is 0.5, and 0.4 is below it. The last row's running totals are 0.5 and 1, so 0.7 picks token 1.
  - name: The second draft is rejected
    args: {drafted: [1, 0], draft: [[0.5, 0.25, 0.25], [0.75, 0.125, 0.125]], target: [[0.25, 0.5, 0.25], [0.25, 0.25, 0.5], [1.0, 0.0, 0.0]], draws: [0.9, 0.6], final_draw: 0.3}
    expected: [1, 2]
    explanation: The ratios are 2 and 1/3. At the second place the leftover weights are 0, 0.125 and 0.375, which rescale to 0, 0.25 and 0.75, so 0.3 picks token 2.
tests:
  - {name: no drafts, args: {drafted: [], draft: [], target: [[0.25, 0.25, 0.5]], draws: [], final_draw: 0.3}, expected: [1]}
  - {name: the models agree, args: {drafted: [1, 0], draft: [[0.5, 0.5], [0.25, 0.75]], target: [[0.5, 0.5], [0.25, 0.75], [0.75, 0.25]], draws: [0.99, 0.99], final_draw: 0.6}, expected: [1, 0, 0]}
  - {name: an impossible draft and draws of zero, args: {drafted: [0], draft: [[1.0, 0.0]], target: [[0.0, 1.0], [1.0, 0.0]], draws: [0.0], final_draw: 0.0}, expected: [1]}
  - {name: a draw equal to the ratio, args: {drafted: [1], draft: [[0.5, 0.5]], target: [[0.75, 0.25], [0.0, 1.0]], draws: [0.5], final_draw: 0.9}, expected: [0]}
  - {name: a draw equal to a running total, args: {drafted: [], draft: [], target: [[0.5, 0.0, 0.5]], draws: [], final_draw: 0.5}, expected: [2]}
  - {name: good drafts after a bad one, args: {drafted: [2, 1], draft: [[0.0, 0.0, 1.0], [0.5, 0.5, 0.0]], target: [[0.25, 0.25, 0.5], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], draws: [0.8, 0.1], final_draw: 0.4}, expected: [0]}
generate: |
  def generate(rng, size):
      tokens, count = 3 + size // 5, 1 + size // 4

      def distribution():
          picks = rng.choices(range(tokens), k=8)
          return [picks.count(token) / 8 for token in range(tokens)]

      def draw():
          # An odd number of 32nds never equals a ratio of eighths.
          return rng.randrange(1, 32, 2) / 32

      draft = [distribution() for _ in range(count)]
      return {
          "drafted": [rng.choices(range(tokens), q)[0] for q in draft],
          "draft": draft,
          "target": [distribution() for _ in range(count + 1)],
          "draws": [draw() for _ in range(count)],
          "final_draw": draw(),
      }
mistakes:
  - says: After a rejection you sample from the large model's own distribution, which counts the accepted share twice. Use $\max(0, p - q)$.
    replace: ["sample(leftover,", "sample(p,"]
  - says: Your ratio is upside down. It is the large model's probability over the small one's.
    replace: ["draw >= p[token] / q[token]", "draw * p[token] >= q[token]"]
  - says: When every draft is accepted, sample one more token from the last row of `target`.
    replace: ["accepted + [sample(target[-1], final_draw)]", "accepted"]
