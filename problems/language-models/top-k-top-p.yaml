title: Temperature, top-k and top-p
difficulty: medium
topic: Language models
minutes: 15-25
statement: |
  Each unlikely token is rare, but there are so many that plain sampling soon picks one, and the text goes off the rails.
  Samplers therefore cut off the tail first. Apply these steps to `logits`, **in this order**:

  1. **Temperature.** Divide the logits by `temperature`, and take the softmax.
  2. **Top-k.** Rank the tokens from most to least likely, with the lower index first among equals. Keep the first `k`, and
     rescale their probabilities to add up to 1.
  3. **Top-p.** Of those, keep the shortest run from the top whose rescaled probabilities add up to at least `p`. The token
     that takes the total past `p` stays, so at least one always does. Rescale again.

  Return the final probabilities in the tokens' original order, with 0 for each token that was cut. A `k` beyond the size of
  the vocabulary cuts nothing, and nor does a `p` of 1.
constraints:
  - There is at least one logit. After the division, logits can be in the thousands.
  - "`k` is at least 1, and `p` is above 0 and at most 1. `temperature` is positive, and is 1 when it is left out."
  - Unless `p` is 1, no running total is so close to it that rounding could decide.
hints:
  - Sort the indices, not the logits, so that you can put the results back. Python's sort keeps equal items in order.
  - Keep a token if the total of those **before** it is still short of `p`.
starter: |
  def sampling_distribution(logits: list[float], k: int, p: float, temperature: float = 1.0) -> list[float]:
      """Return each token's probability after temperature, top-k and top-p."""
      ...
solution: |
  import math

  def sampling_distribution(logits, k, p, temperature=1.0):
      peak = max(logits)
      weights = [math.exp((z - peak) / temperature) for z in logits]
      ranked = sorted(range(len(logits)), key=lambda token: -logits[token])[:k]
      needed = p * sum(weights[token] for token in ranked)
      kept, mass = set(), 0.0
      for token in ranked:
          kept.add(token)
          mass += weights[token]
          if mass >= needed:
              break
      return [weight / mass if token in kept else 0.0 for token, weight in enumerate(weights)]
numpy_solution: |
  import numpy as np

  def sampling_distribution(logits, k, p, temperature=1.0):
      z = np.asarray(logits, dtype=float) / temperature
      order = np.argsort(-z, kind="stable")[:k]
      top = np.exp(z[order] - np.logaddexp.reduce(z[order]))
      result = np.zeros_like(z)
      result[order] = top * (np.cumsum(top) - top < p)
      return result / result.sum()
examples:
  - name: Top-k alone
    args: {logits: [1.0, -3.0, 2.0], k: 2, p: 1.0}
    expected: [0.26894142, 0.0, 0.73105858]
    explanation: Tokens 2 and 0 stay, and share the probability in the ratio $e$ to 1.
  - name: Top-p after top-k
    args: {logits: [0.0, 0.0, 0.0, 0.0, 0.0], k: 4, p: 0.45}
    expected: [0.5, 0.5, 0.0, 0.0, 0.0]
    explanation: Top-k leaves the first four, with 0.25 each. One is short of 0.45, and the second takes the total past it.
  - name: A very low temperature
    args: {logits: [10.0, 0.0, 10.0], k: 3, p: 1.0, temperature: 0.01}
    expected: [0.5, 0.0, 0.5]
    explanation: The logits become 1000, 0 and 1000. No float holds $e^{1000}$, so subtract the largest logit first.
tests:
  - {name: one token, args: {logits: [-7.0], k: 3, p: 0.5}, expected: [1.0]}
  - {name: nothing is cut, args: {logits: [0.1, 0.7, -1.3, 0.2, 2.9], k: 50, p: 1.0}}
  - {name: greedy with a tie, args: {logits: [1.0, 4.0, 4.0], k: 1, p: 1.0}, expected: [0.0, 1.0, 0.0]}
  - {name: the best token is enough, args: {logits: [0.0, 3.0, 1.0], k: 3, p: 0.01}, expected: [0.0, 1.0, 0.0]}
  - {name: heat widens the choice, args: {logits: [4.0, 0.0, 1.0, -9.0], k: 4, p: 0.8, temperature: 5.0}}
  - {name: very cold, args: {logits: [20.0, 20.01, -5.0], k: 3, p: 0.95, temperature: 0.01}}
  - {name: all very low, args: {logits: [-2000.0, -2001.0, -1999.0], k: 3, p: 0.85}}
generate: |
  def generate(rng, size):
      logits = [rng.randint(-4, 4) / 2 for _ in range(3 + size // 3)]
      settings = rng.choice([{}, {"temperature": 0.5}, {"temperature": 2.0}])
      return {"logits": logits, "k": rng.randint(2, len(logits) + 1), "p": rng.choice([0.55, 0.7, 0.9, 1.0]), **settings}
mistakes:
  - says: You applied top-p to the original probabilities. Rescale after top-k, and then add them up.
    replace: ["sum(weights[token] for token in ranked)", "sum(weights)"]
  - says: You cut the token that takes the total past `p`. It stays.
    replace: ["kept.add(token)", "if kept and p < 1 and mass + weights[token] > needed:\n            break\n        kept.add(token)"]
  - says: Your probabilities do not add up to 1. Rescale the ones that are left.
    replace: ["weight / mass", "weight / sum(weights)"]
  - says: Among equal logits you prefer the higher index, as a reversed ascending sort does. The lower index goes first.
    replace: ["-logits[token])", "(-logits[token], -token))"]
