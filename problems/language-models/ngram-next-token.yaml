title: Predict the next token with n-grams
difficulty: easy
topic: Language models
minutes: 10-15
statement: |
  The simplest language model looks up what came next the last time. Given a `context` of $n - 1$ tokens, it finds every
  place where that context occurs in a training `text`, and counts the tokens that follow.

  Raw counts would call anything unseen impossible, so **add-k smoothing** pretends that every token of the vocabulary
  followed $k$ more times:

  $$P(w \mid \text{context}) = \frac{c_w + k}{\sum_v c_v + k V}$$

  Here $c_w$ is the number of times that the context is followed directly by $w$. Occurrences may overlap, and one at the
  very end of the text is followed by nothing, so it does not count. The vocabulary is the $V$ distinct tokens of `text`;
  there are no start or end markers.

  Return a dict from **every** token of the vocabulary to its probability. An empty context occurs before every token,
  which gives the unigram model.
constraints:
  - "`text` has at least one token. The context may hold tokens that are not in it."
  - "`k` is positive, and is 1 when it is left out."
hints:
  - Start every token's count at `k`. The denominator is then just the total.
  - The token at position `i` follows the context if `text[i - len(context):i] == context`. Where should `i` start?
starter: |
  def next_token_probabilities(text: list[str], context: list[str], k: float = 1.0) -> dict[str, float]:
      """Return the smoothed probability that each token of the text follows the context."""
      ...
solution: |
  def next_token_probabilities(text, context, k=1.0):
      counts = dict.fromkeys(text, k)
      for i in range(len(context), len(text)):
          if text[i - len(context):i] == context:
              counts[text[i]] += 1
      total = sum(counts.values())
      return {token: count / total for token, count in counts.items()}
numpy_solution: |
  import numpy as np

  def next_token_probabilities(text, context, k=1.0):
      vocabulary, ids = np.unique(text, return_inverse=True)
      places = np.arange(len(context), len(text))
      for back, token in enumerate(reversed(context), start=1):
          places = places[np.asarray(text)[places - back] == token]
      counts = np.bincount(ids[places], minlength=len(vocabulary))
      return dict(zip(vocabulary, (counts + k) / (len(places) + k * len(vocabulary))))
examples:
  - name: A bigram model
    args: {text: [to, be, to, be, or, to], context: [to]}
    expected: {be: 0.6, or: 0.2, to: 0.2}
    explanation: "`to` is followed by `be` twice, and its last occurrence by nothing. With one added to each, the counts are 3, 1 and 1."
  - name: An unseen context
    args: {text: [tick, tock, tick], context: [tock, tock], k: 0.5}
    expected: {tick: 0.5, tock: 0.5}
    explanation: Every count is 0, so smoothing makes all the tokens equally likely.
tests:
  - {name: an empty context, args: {text: [a, b, a, a], context: [], k: 2.0}, expected: {a: 0.625, b: 0.375}}
  - {name: overlapping occurrences, args: {text: [a, a, a, a, b], context: [a, a]}, expected: {a: 0.6, b: 0.4}}
  - {name: longer than the text, args: {text: [a, b], context: [a, b, a]}}
  - {name: an unknown token, args: {text: [a, b, c], context: [z]}}
  - {name: one token, args: {text: [a], context: [a]}, expected: {a: 1.0}}
  - {name: the order of the context, args: {text: [a, b, c, b, a, d, a, b, c], context: [a, b], k: 0.01}}
generate: |
  def generate(rng, size):
      text = rng.choices(["do", "re", "mi"], k=2 * size + 2)
      length = rng.randint(1, 2)
      start = rng.randrange(len(text) - length)
      return {"text": text, "context": text[start:start + length], **rng.choice([{}, {"k": 0.5}, {"k": 3.0}])}
mistakes:
  - says: You added `k` to the denominator once. It is added once for each token of the vocabulary.
    replace: ["sum(counts.values())", "sum(counts.values()) - k * (len(counts) - 1)"]
  - says: Your loop stops one token early, and misses the last n-gram of the text.
    replace: ["len(context), len(text))", "len(context), len(text) - 1)"]
  - says: You divided by the number of times that the context occurs, including one at the very end, which nothing follows.
    replace: ["sum(counts.values())", "sum(counts.values()) + (text[-len(context):] == context)"]
