title: BLEU score
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  BLEU scores a translation by how many of its phrases appear in translations that are known to be good. Two guards stop
  it from being gamed, one against repeating a safe word and one against saying very little.

  **Clipped precision.** For each length $n$ from 1 to $N$ = `max_n`, count the candidate's n-grams. Cap each n-gram's
  count at the most times that it occurs in any **one** reference. Then $p_n$ is the sum of the capped counts, over the number
  of n-grams in the candidate.

  **Brevity penalty.** Let $c$ be the candidate's length, and $r$ the length of the reference that is **closest** to it in
  length, the shorter one if two are equally close. The penalty $B$ is $e^{1 - r/c}$ if $c < r$, and 1 otherwise.

  $$\text{BLEU} = B \cdot \left( p_1 \, p_2 \cdots p_N \right)^{1/N}$$

  Return the score, between 0 and 1. There is no smoothing: if for some $n$ nothing matches, or the candidate is too short to
  have an n-gram, the score is 0.
constraints:
  - There is at least one reference, and none is empty. The candidate may be empty.
  - "`max_n` is at least 1, and is 4 when it is left out."
hints:
  - Keep n-grams as tuples in a `Counter`. For counters, `a | b` takes the larger counts and `a & b` the smaller.
  - A key of `(distance, length)` lets `min` pick the closest reference and settle the tie at once.
starter: |
  def bleu(candidate: list[str], references: list[list[str]], max_n: int = 4) -> float:
      """Return the candidate's unsmoothed BLEU score."""
      ...
solution: |
  import math
  from collections import Counter

  def ngrams(tokens, n):
      return Counter(zip(*(tokens[start:] for start in range(n))))

  def bleu(candidate, references, max_n=4):
      product = 1.0
      for n in range(1, max_n + 1):
          counts, caps = ngrams(candidate, n), Counter()
          for reference in references:
              caps |= ngrams(reference, n)
          matched = (counts & caps).total()
          if matched == 0:
              return 0.0
          product *= matched / counts.total()
      c = len(candidate)
      r = min(map(len, references), key=lambda length: (abs(length - c), length))
      return min(1.0, math.exp(1 - r / c)) * product ** (1 / max_n)
examples:
  - name: Repeating a word does not pay
    args: {candidate: [the, the, the, the], references: [[the, cat, the, hat], [the, cat]], max_n: 1}
    expected: 0.5
    explanation: No single reference has `the` more than twice, so two of the four count. The closest reference has the same length, so there is no penalty.
  - name: Right, but short
    args: {candidate: [good, morning], references: [[good, morning, to, you]], max_n: 2}
    expected: 0.36787944
    explanation: Both precisions are 1. The penalty is $e^{1 - 4/2}$.
  - name: Nothing said
    args: {candidate: [], references: [[good, morning]], max_n: 1}
    expected: 0.0
    explanation: The candidate has no n-grams, so the score is 0 and the penalty is never needed.
tests:
  - {name: a perfect match, args: {candidate: [a, b, c, d], references: [[a, b, c, d]]}, expected: 1.0}
  - {name: an empty candidate, args: {candidate: [], references: [[a]], max_n: 1}, expected: 0.0}
  - {name: too short for a 4-gram, args: {candidate: [a, b, c], references: [[a, b, c]]}, expected: 0.0}
  - {name: no pair matches, args: {candidate: [c, b, a], references: [[a, b, c]], max_n: 2}, expected: 0.0}
  - {name: two equally close, args: {candidate: [a, b, c], references: [[a, b, c, d], [a, b]], max_n: 2}, expected: 1.0}
  - {name: the closest is not the shortest, args: {candidate: [a, b, c, d], references: [[a], [a, b, c, e, d]], max_n: 2}}
  - {name: longer than the reference, args: {candidate: [a, b, c, d, e, a, b], references: [[a, b, c, d, f]]}}
  - {name: phrases from different references, args: {candidate: [a, b, c, d], references: [[a, b, e, e], [e, e, c, d]], max_n: 2}}
generate: |
  def generate(rng, size):
      source = rng.choices("abcd", k=size + 2)

      def reworded():
          words = [word if rng.random() < 0.85 else rng.choice("abcde") for word in source]
          return words[rng.randint(0, 1):] + rng.choices("abcd", k=rng.randint(0, 2))

      settings = {} if size > 8 else {"max_n": rng.randint(1, 2 + size // 5)}
      return {"candidate": reworded(), "references": [reworded() for _ in range(rng.randint(1, 3))], **settings}
mistakes:
  - says: You added up the counts of all the references. The cap is the highest count in any one of them.
    replace: ["caps |=", "caps +="]
  - says: Your counts are not clipped, so a repeated word scores every time.
    replace: ["(counts & caps).total()", "sum(count for gram, count in counts.items() if gram in caps)"]
  - says: You took the shortest reference for the penalty. Take the one closest in length to the candidate.
    replace: ["(abs(length - c), length)", "length"]
  - says: Your penalty rewards a long candidate. It is 1 whenever the candidate is at least as long as the reference.
    replace: ["min(1.0, math.exp(1 - r / c))", "math.exp(1 - r / c)"]
