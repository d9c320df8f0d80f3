title: Learn byte-pair merges
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  A vocabulary of whole words cannot spell a new one, and a vocabulary of letters makes every text very long. Byte-pair
  encoding finds a middle way: it starts from single characters, and keeps gluing together the pair that it sees most.

  `words` maps each word to the number of times that it occurs. Split every word into characters, with no end-of-word
  marker, and then repeat `n_merges` times:

  1. Count each pair of neighbouring symbols within the words, weighted by the word's count. Every position counts, so
     `a a a` holds the pair `(a, a)` twice.
  2. Take the commonest pair. Of several, take the smallest as Python compares the tuples `(left, right)`.
  3. In every word, replace that pair by one joined symbol, going from left to right, so `a a a` becomes `aa a`.

  Stop early only if no word has two symbols left. Return the list of merged pairs `(left, right)`, in the order learnt.
constraints:
  - Every word has at least one character and a positive count. There may be no words.
  - "`n_merges` is 0 or more."
hints:
  - Keep each word as a list of symbols. With `str.replace`, a pair can match across the middle of a symbol.
  - "`min` with the key `(-count, pair)` applies both rules of step 2."
starter: |
  def learn_merges(words: dict[str, int], n_merges: int) -> list[tuple[str, str]]:
      """Return the pairs that byte-pair encoding merges, in order."""
      ...
solution: |
  from collections import Counter
  from itertools import pairwise

  def merge(symbols, pair):
      merged = []
      for symbol in symbols:
          if merged and (merged[-1], symbol) == pair:
              merged[-1] += symbol
          else:
              merged.append(symbol)
      return merged

  def learn_merges(words, n_merges):
      spellings = {word: list(word) for word in words}
      merges = []
      for _ in range(n_merges):
          counts = Counter()
          for word, symbols in spellings.items():
              for pair in pairwise(symbols):
                  counts[pair] += words[word]
          if not counts:
              break
          best = min(counts, key=lambda pair: (-counts[pair], pair))
          merges.append(best)
          spellings = {word: merge(symbols, best) for word, symbols in spellings.items()}
      return merges
examples:
  - name: A shared ending
    args: {words: {ring: 2, sing: 3, in: 1}, n_merges: 3}
    expected: [[i, n], [in, g], [s, ing]]
    explanation: "`i n` occurs 6 times. After that merge `in g` occurs 5 times, and then `s ing` 3 times."
  - name: A tie, and an early stop
    args: {words: {cab: 1}, n_merges: 5}
    expected: [[a, b], [c, ab]]
    explanation: "`c a` and `a b` tie, and `(a, b)` is the smaller. After two merges the word is one symbol."
tests:
  - {name: no words, args: {words: {}, n_merges: 2}, expected: []}
  - {name: no merges, args: {words: {ab: 4}, n_merges: 0}, expected: []}
  - {name: single characters, args: {words: {a: 9, b: 9}, n_merges: 1}, expected: []}
  - {name: a run of three, args: {words: {zzz: 2, ab: 3}, n_merges: 3}, expected: [[z, z], [a, b], [zz, z]]}
  - {name: a run of five, args: {words: {aaaaa: 1}, n_merges: 4}}
  - {name: a pair inside a symbol, args: {words: {ab: 9, abc: 2, bc: 3, abcd: 1}, n_merges: 4}}
  - {name: a tie between tuples, args: {words: {ab: 5, abc: 1, az: 1}, n_merges: 2}, expected: [[a, b], [a, z]]}
  - {name: twice in a word, args: {words: {banana: 2, bandana: 1, nab: 3}, n_merges: 6}}
generate: |
  def generate(rng, size):
      words = {"".join(rng.choices("abn", k=rng.randint(2, 3 + size // 3))): rng.randint(1, 5) for _ in range(2 + size // 2)}
      return {"words": words, "n_merges": rng.randint(1, size + 1)}
mistakes:
  - says: You counted each word once. Weigh its pairs by the number of times that it occurs.
    replace: ["+= words[word]", "+= 1"]
  - says: In a tie you take the pair that you met first. Take the smallest tuple.
    replace: ["(-counts[pair], pair)", "-counts[pair]"]
  - says: A pair that occurs twice in one word has to be counted twice.
    replace: ["in pairwise(symbols)", "in set(pairwise(symbols))"]
