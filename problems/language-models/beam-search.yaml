title: Beam search
difficulty: hard
topic: Language models
minutes: 30-45
statement: |
  The likeliest next token need not begin the likeliest sentence. Beam search hedges by following several sentences at once.

  The model here is a table: `table[a][b]` is the log-score of token `b` straight after token `a`, and `-inf` forbids it. A
  sequence's **score** is the sum over its tokens, where the first follows `start`. The token `start` is not part of the
  sequence. Begin with one live sequence, the empty one, and repeat up to `max_length` times, while any is live:

  1. Extend every live sequence by every token that is not forbidden.
  2. Of **all** those candidates together, keep the `width` with the highest scores.
  3. Those kept that end in `stop` are **finished**, and are set aside. The others are the new live sequences. So a step can
     leave fewer than `width` live, but the next one again keeps up to `width`.

  Every extra token lowers a score, which favours short sequences. So the winner, among the finished sequences and any that
  are still live at the end, is the one with the highest **score per token**. A final `stop` counts as a token.

  In any tie, in step 2 or at the end, prefer the sequence that is smaller as Python compares lists. Return the pair
  `(tokens, score per token)` of the winner, with its `stop` if it has one.
constraints:
  - "`table` is square, and each row has a finite entry. `start` and `stop` are token ids, and may be the same."
  - Finite entries are multiples of 0.25 and at most 0, so sums are exact. Use them as they are, with no softmax.
  - "`width` and `max_length` are at least 1."
hints:
  - Keep `(score, tokens)` pairs, and sort by `(-score, tokens)` to get the ranking and the tie rule at once.
  - Do not stop at the first finished sequence. A longer one can still win on score per token.
  - Only the final choice divides by the length.
starter: |
  def beam_search(table: list[list[float]], start: int, stop: int, width: int, max_length: int) -> tuple[list[int], float]:
      """Return the best sequence that the beam finds, and its score per token."""
      ...
solution: |
  import math

  def best_first(entries):
      return sorted(entries, key=lambda entry: (-entry[0], entry[1]))

  def beam_search(table, start, stop, width, max_length):
      live, finished = [(0.0, [])], []
      for _ in range(max_length):
          candidates = [
              (score + step, tokens + [token])
              for score, tokens in live
              for token, step in enumerate(table[tokens[-1] if tokens else start])
              if step > -math.inf
          ]
          live = []
          for score, tokens in best_first(candidates)[:width]:
              (finished if tokens[-1] == stop else live).append((score, tokens))
      mean, winner = best_first((score / len(tokens), tokens) for score, tokens in finished + live)[0]
      return winner, mean
numpy_solution: |
  import numpy as np

  def beam_search(table, start, stop, width, max_length):
      table = np.asarray(table, dtype=float)
      beams, scores, results = np.array([[start]]), np.zeros(1), []
      for length in range(1, max_length + 1):
          totals = (scores[:, None] + table[beams[:, -1]]).ravel()
          # The beams stay in dictionary order, so a stable sort settles the ties.
          kept = np.sort(np.argsort(-totals, kind="stable")[:width])
          kept = kept[np.isfinite(totals[kept])]
          parents, tokens = np.divmod(kept, len(table))
          beams, scores = np.column_stack([beams[parents], tokens]), totals[kept]
          ended = (tokens == stop) | (length == max_length)
          results += zip(-scores[ended] / length, beams[ended, 1:].tolist())
          beams, scores = beams[~ended], scores[~ended]
      cost, tokens = min(results)
      return tokens, -cost
examples:
  - name: Greedy takes the bait
    args: {table: [[-.inf, -1.0, -2.0], [-5.0, -6.0, -6.0], [-1.0, -6.0, -6.0]], start: 0, stop: 0, width: 1, max_length: 3}
    expected: [[1, 0], -3.0]
    explanation: Token 1 is the best first step, but all that follows it is poor. The total is -6, over two tokens.
  - name: A wider beam does better
    args: {table: [[-.inf, -1.0, -2.0], [-5.0, -6.0, -6.0], [-1.0, -6.0, -6.0]], start: 0, stop: 0, width: 2, max_length: 3}
    expected: [[2, 0], -1.5]
    explanation: Both first tokens stay live. The second step keeps `[2, 0]` at -3 and `[1, 0]` at -6. Both are finished, so the search ends.
tests:
  - {name: one step, args: {table: [[-2.0, -0.5], [-1.0, -1.0]], start: 0, stop: 0, width: 5, max_length: 1}, expected: [[1], -0.5]}
  - {name: only stop is allowed, args: {table: [[-.inf, -3.0], [0.0, 0.0]], start: 0, stop: 1, width: 3, max_length: 4}, expected: [[1], -3.0]}
  - {name: never stops, args: {table: [[-1.0, -.inf], [-0.5, -.inf]], start: 1, stop: 1, width: 2, max_length: 4}, expected: [[0, 0, 0, 0], -0.875]}
  - {name: a longer sequence wins late, args: {table: [[-1.0, -2.0, -.inf], [-4.0, -4.0, -0.25], [-0.25, -4.0, -4.0]], start: 0, stop: 0, width: 2, max_length: 5}}
  - {name: everything ties, args: {table: [[-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0], [-1.0, -1.0, -1.0]], start: 2, stop: 1, width: 2, max_length: 3}, expected: [[0, 0, 0], -1.0]}
  - {name: a tie between parents, args: {table: [[-.inf, -2.0, -1.0, -.inf], [-.inf, -.inf, -.inf, -1.0], [-.inf, -1.5, -.inf, -2.0], [0.0, -.inf, -.inf, -.inf]], start: 0, stop: 0, width: 2, max_length: 3}, expected: [[1, 3, 0], -1.0]}
  - {name: a finished sequence takes a place once, args: {table: [[-2.0, -2.5, -3.0, -.inf], [-.inf, -.inf, -1.0, -2.0], [-9.0, -.inf, -.inf, -.inf], [0.0, -.inf, -.inf, -.inf]], start: 0, stop: 0, width: 2, max_length: 3}, expected: [[1, 3, 0], -1.5]}
  - {name: the best path is pruned, args: {table: [[-.inf, -1.0, -1.5, -2.0], [-4.0, -5.0, -5.0, -5.0], [-4.0, -5.0, -5.0, -5.0], [0.0, -5.0, -5.0, -5.0]], start: 0, stop: 0, width: 2, max_length: 2}, expected: [[1, 0], -2.5]}
generate: |
  def generate(rng, size):
      tokens = 3 + size // 5
      return {
          "table": [[-rng.randint(1, 16) / 4 for _ in range(tokens)] for _ in range(tokens)],
          "start": rng.randrange(tokens),
          "stop": rng.randrange(tokens),
          "width": rng.randint(1, 3),
          "max_length": rng.randint(2, 3 + size // 3),
      }
mistakes:
  - says: You chose the winner by its total score. Compare the scores per token.
    replace: ["mean, winner = best_first((score / len(tokens), tokens) for score, tokens in finished + live)[0]", "total, winner = best_first(finished + live)[0]\n    mean = total / len(winner)"]
  - says: You ignore the sequences that are still live at the end. They compete with the finished ones.
    replace: ["finished + live", "finished or live"]
  - says: Your beam narrows for good each time that a sequence finishes. Every step keeps up to `width` candidates.
    replace: ["[:width]", "[:width - len(finished)]"]
  - says: You keep extending a sequence after its `stop`. Set it aside as finished.
    replace: ["tokens[-1] == stop", "False"]
