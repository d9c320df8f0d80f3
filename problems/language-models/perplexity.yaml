title: Perplexity of a language model
difficulty: easy
topic: Language models
minutes: 10-15
statement: |
  A perplexity of 20 means that a model is as unsure of each token as if it were choosing among 20 equally likely ones.
  It is the usual score for a language model, and the usual bug is to be out by one position.

  The model has read `tokens`, and `logits[t]` is its output at position $t$: its prediction of the **next** token,
  `tokens[t + 1]`. So the first token is never scored, and the last row of logits is never used. If $p_t$ is the probability
  that the softmax of `logits[t]` gives to `tokens[t + 1]`, then

  $$\text{perplexity} = \exp\left( -\frac{1}{m} \sum_t \ln p_t \right)$$

  A token of `-1` is padding, and may be anywhere. Leave out each prediction whose **target** is padding; $m$ counts the
  predictions that remain. Return the perplexity.
constraints:
  - "`logits` has a row for each token, and a column for each token id. At least one prediction is scored."
  - Logits can be as large as 1000 in size, and the answer always fits in a float.
hints:
  - "`zip(logits, tokens[1:])` pairs each row with its target."
  - For a row $z$ with largest value $M$, $\ln p = z_{\text{target}} - M - \ln \sum_j e^{z_j - M}$. Nothing in that can overflow.
starter: |
  def perplexity(logits: list[list[float]], tokens: list[int]) -> float:
      """Return the perplexity of the next-token predictions, leaving out padded targets."""
      ...
solution: |
  import math

  def perplexity(logits, tokens):
      surprises = []
      for row, target in zip(logits, tokens[1:]):
          if target != -1:
              peak = max(row)
              surprises.append(peak + math.log(sum(math.exp(z - peak) for z in row)) - row[target])
      return math.exp(sum(surprises) / len(surprises))
numpy_solution: |
  import numpy as np

  def perplexity(logits, tokens):
      z, targets = np.asarray(logits, dtype=float)[:-1], np.asarray(tokens)[1:]
      log_p = z[np.arange(len(z)), targets] - np.logaddexp.reduce(z, axis=1)
      return np.exp(-log_p[targets >= 0].mean())
examples:
  - name: No idea
    args: {logits: [[0.0, 0.0, 0.0], [5.0, 5.0, 5.0], [9.0, 0.0, 0.0]], tokens: [2, 0, 1]}
    expected: 3.0
    explanation: The first two rows each give their target a probability of 1/3. The last row has no target.
  - name: Padding
    args: {logits: [[0.0, 1.0], [4.0, 0.0], [0.0, 0.0]], tokens: [0, 1, -1]}
    expected: 1.36787944
    explanation: Only the first row is scored. It gives token 1 a probability of $e / (1 + e)$, and the perplexity is one over that.
  - name: A token that seemed impossible
    args: {logits: [[1000.0, 0.0], [0.0, 1000.0], [0.0, 1000.0], [0.0, 1000.0], [0.0, 0.0]], tokens: [0, 1, 1, 1, 1]}
    expected: 3.74645461e+108
    explanation: The first prediction has $\ln p = -1000$ and the other three have 0, which gives $e^{250}$. That $p$ is too small for a float, so work out $\ln p$ straight from the logits, less their maximum.
tests:
  - {name: certain and right, args: {logits: [[1000.0, 0.0], [-1000.0, 0.0], [0.0, 0.0]], tokens: [1, 0, 1]}, expected: 1.0}
  - {name: all logits very low, args: {logits: [[-1000.0, -998.0], [0.0, 0.0]], tokens: [1, 0]}}
  - {name: padding on the left, args: {logits: [[1.0, 2.0], [0.5, -1.0], [2.0, 0.0], [0.0, 3.0]], tokens: [-1, -1, 1, 0]}}
  - {name: a vocabulary of one, args: {logits: [[3.0], [-2.0]], tokens: [0, 0]}, expected: 1.0}
  - {name: one probability underflows, args: {logits: [[400.0, -400.0], [1.0, 0.0], [0.0, 1.0], [0.0, 0.0]], tokens: [0, 1, 0, 1]}}
generate: |
  def generate(rng, size):
      vocabulary = rng.randint(2, 2 + size // 3)
      tokens = [rng.randrange(vocabulary) for _ in range(size + 1)] + [-1] * rng.randint(0, 2)
      return {"logits": [[float(rng.randint(-3, 3)) for _ in range(vocabulary)] for _ in tokens], "tokens": tokens}
mistakes:
  - says: You scored each row against the token at its own position. Row `t` predicts `tokens[t + 1]`.
    replace: ["tokens[1:]", "tokens"]
  - says: You scored the padding. As an index, `-1` quietly picks the last column, so skip those targets.
    replace: ["target != -1", "True"]
  - says: You returned the mean cross-entropy. The perplexity is its exponential.
    replace: ["math.exp(sum(surprises) / len(surprises))", "sum(surprises) / len(surprises)"]
  - says: You divided by the number of tokens. Divide by the number of predictions that you scored.
    replace: ["/ len(surprises)", "/ len(tokens)"]
