title: Kneser-Ney smoothing
difficulty: hard
topic: Language models
minutes: 30-45
statement: |
  "Kong" is a common word, but almost only after "Hong", so it is a poor guess after anything else. Kneser-Ney smoothing,
  the best of the counting models, asks of its shorter n-grams not how *often* they occur, but after *how many different*
  tokens.

  The model's order $n$ is `len(context) + 1`. Give every run of tokens $g$ an **adjusted count** $a(g)$:

  - if $g$ has $n$ tokens, the number of times that it occurs in `text`, overlaps included;
  - if it is shorter, the number of **distinct** tokens that come directly before it somewhere in `text`. Nothing comes
    before the start of the text.

  For a context $h$, let $T = \sum_v a(h v)$ over all tokens $v$, and let $U$ be the number of tokens with $a(h v) > 0$. With $h'$
  for $h$ without its **first** token, and the discount $d$,

  $$P(w \mid h) = \frac{\max(a(h w) - d,\; 0) + d \, U \, P(w \mid h')}{T}$$

  If $T = 0$, then $P(w \mid h) = P(w \mid h')$. The recursion ends at the empty context, where there is no discount:
  $P(w) = a(w) / T$.

  Return $P(\text{word} \mid \text{context})$.
constraints:
  - "`text` has at least two tokens, and `context` at least one. The context and the word need not occur in the text."
  - "`discount` is above 0 and at most 1, and is 0.75 when it is left out."
hints:
  - Write a function that takes a context $h$ and returns a `Counter` of $a(h v)$ for each $v$. Then $T$ is its total and $U$ is its length.
  - For a shorter context, collect the n-grams that are one token longer on the left into a `set`, and count those.
  - The probabilities of all the tokens should add up to 1 for any context, which makes a good test.
starter: |
  def kneser_ney(text: list[str], context: list[str], word: str, discount: float = 0.75) -> float:
      """Return the interpolated Kneser-Ney probability of the word after the context."""
      ...
solution: |
  from collections import Counter

  def kneser_ney(text, context, word, discount=0.75):
      def runs(length):
          return list(zip(*(text[start:] for start in range(length))))

      def adjusted_counts(history):
          if len(history) == len(context):
              return Counter(run[-1] for run in runs(len(history) + 1) if run[:-1] == history)
          return Counter(run[-1] for run in set(runs(len(history) + 2)) if run[1:-1] == history)

      def probability(history):
          counts = adjusted_counts(history)
          total = counts.total()
          if not history:
              return counts[word] / total
          shorter = probability(history[1:])
          if total == 0:
              return shorter
          return (max(counts[word] - discount, 0) + discount * len(counts) * shorter) / total

      return probability(tuple(context))
examples:
  - name: A common word with one companion
    args: {text: [hong, kong, hong, kong, in, hong, kong], context: [in], word: kong, discount: 0.5}
    expected: 0.125
    explanation: There are four distinct pairs and one ends in `kong`, so $P(\text{kong}) = 1/4$. After `in`, $T = U = 1$, which gives $(0 + 0.5 \cdot 1/4) / 1$.
  - name: Three levels
    args: {text: [a, b, c, a, b, c, b, a], context: [a, b], word: c, discount: 0.5}
    expected: 0.8375
    explanation: One of five distinct pairs ends in `c`, so $P(c) = 0.2$. Both `b c` and `b a` have an adjusted count of 1, so $P(c \mid b) = (0.5 + 0.2) / 2 = 0.35$. `a b c` occurs twice, which gives $(1.5 + 0.5 \cdot 0.35) / 2$.
tests:
  - {name: an unknown word, args: {text: [a, b, a], context: [a], word: z}, expected: 0.0}
  - {name: an unknown context, args: {text: [a, b, a, b, c, b], context: [z], word: b}, expected: 0.5}
  - {name: only at the start, args: {text: [s, a, b, a], context: [b], word: s}, expected: 0.0}
  - {name: the context ends the text, args: {text: [a, b, a, c], context: [a, c], word: a}}
  - {name: a pair with nothing before it, args: {text: [a, b, c, a, c], context: [z, a], word: b}}
  - {name: a context longer than the text, args: {text: [a, b], context: [b, b, a], word: b}, expected: 1.0}
  - {name: overlaps, args: {text: [a, a, a, a, b, a], context: [a, a], word: a, discount: 1.0}}
  - {name: four levels, args: {text: [a, b, c, d, b, b, c, d, a, b, c, a, a, b, c, d, c, d], context: [a, b, c], word: d, discount: 0.3}}
generate: |
  def generate(rng, size):
      text = rng.choices("abc", k=2 * size + 4)
      length = rng.randint(1, min(size, 3))
      start = rng.randrange(len(text) - length)
      word = rng.choice([text[start + length], rng.choice(text)])
      return {"text": text, "context": text[start:start + length], "word": word, **rng.choice([{}, {"discount": 0.5}])}
mistakes:
  - says: Your shorter n-grams are counted by how often they occur. Count the distinct tokens that come before them.
    replace: ["set(runs(len(history) + 2)) if run[1:-1]", "runs(len(history) + 1) if run[:-1]"]
  - says: You shortened the context from the wrong end. Drop its first token, which is the furthest from the word.
    replace: ["probability(history[1:])", "probability(history[:-1])"]
  - says: The discount is taken from each of the $U$ tokens that follow, so the shorter model's weight is $d U / T$. Yours lacks the $U$.
    replace: [" * len(counts)", ""]
  - says: An unseen n-gram gets a negative count in your formula. Clip the discounted count at 0.
    replace: ["max(counts[word] - discount, 0)", "counts[word] - discount"]
