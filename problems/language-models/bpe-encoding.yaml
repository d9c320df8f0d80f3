title: Tokenise with byte-pair merges
difficulty: medium
topic: Language models
minutes: 15-25
statement: |
  A model must see new text cut up just as its training text was. A byte-pair tokeniser does that by replaying its merges
  by **rank**, with the earliest learnt first. Taking the longest known piece, or working from left to right, gives other
  tokens, and the model gets worse without any error.

  `merges` lists pairs `[left, right]` from the first learnt to the last. To tokenise a word, split it into characters. Then,
  while any two neighbouring symbols form a listed pair, join the pair that comes **earliest in `merges`**. If that pair occurs
  more than once, join the leftmost.

  Return the **ids** of the final symbols. The characters of `alphabet` have the ids 0, 1, 2 and so on, and the symbol made
  by `merges[i]` has the id `len(alphabet) + i`. A character that is not in the alphabet stays a symbol of its own, with the
  id `-1`.
constraints:
  - The word may be empty. The alphabet has no repeats.
  - Each part of a merge is a character of the alphabet or the result of an earlier merge. No two merges make the same symbol.
hints:
  - Build two dicts, one from a pair to its rank and one from a symbol to its id.
  - In each round, list `(rank, position)` for the neighbours that can merge. The smallest is the one to join.
starter: |
  def bpe_encode(word: str, alphabet: str, merges: list[list[str]]) -> list[int]:
      """Return the token ids of the word."""
      ...
solution: |
  from itertools import pairwise

  def bpe_encode(word, alphabet, merges):
      ranks = {tuple(pair): rank for rank, pair in enumerate(merges)}
      vocabulary = [*alphabet, *(left + right for left, right in merges)]
      ids = {symbol: index for index, symbol in enumerate(vocabulary)}
      symbols = list(word)
      while options := [(ranks[pair], at) for at, pair in enumerate(pairwise(symbols)) if pair in ranks]:
          _, at = min(options)
          symbols[at:at + 2] = [symbols[at] + symbols[at + 1]]
      return [ids.get(symbol, -1) for symbol in symbols]
examples:
  - name: Rank beats position
    args: {word: abc, alphabet: abc, merges: [[b, c], [a, b]]}
    expected: [0, 3]
    explanation: "`b c` was learnt first, so it is joined first. That leaves `a` and `bc`, and `a b` never gets its turn."
  - name: Merges of merges
    args: {word: "hahah!", alphabet: ah, merges: [[h, a], [ha, ha]]}
    expected: [3, 1, -1]
    explanation: The symbols become `ha ha h !` and then `haha h !`. The last is not in the alphabet.
  - name: An empty word
    args: {word: "", alphabet: ah, merges: [[h, a]]}
    expected: []
    explanation: No characters give no tokens.
tests:
  - {name: an empty word, args: {word: "", alphabet: ab, merges: [[a, b]]}, expected: []}
  - {name: no merges, args: {word: tea, alphabet: tae, merges: []}, expected: [0, 2, 1]}
  - {name: a run of three, args: {word: aaa, alphabet: a, merges: [[a, a]]}, expected: [1, 0]}
  - {name: a known symbol that cannot be reached, args: {word: abc, alphabet: abc, merges: [[b, c], [a, b], [ab, c]]}, expected: [0, 3]}
  - {name: unknown characters part a pair, args: {word: axxb, alphabet: ab, merges: [[a, b]]}, expected: [0, -1, -1, 1]}
  - {name: down to one token, args: {word: stop, alphabet: opst, merges: [[o, p], [t, op], [s, top]]}, expected: [6]}
generate: |
  def generate(rng, size):
      symbols, merges = list("abc"), []
      while len(merges) < 2 + size // 2:
          left, right = rng.choice(symbols), rng.choice(symbols)
          if left + right not in symbols and len(left + right) <= 4:
              symbols.append(left + right)
              merges.append([left, right])
      return {"word": "".join(rng.choices(symbols, k=2 + size // 2)), "alphabet": "abc", "merges": merges}
mistakes:
  - says: You join the leftmost pair that can merge. Join the one that comes earliest in `merges`.
    replace: ["min(options)", "options[0]"]
  - says: You give the latest merge the highest priority. The earliest goes first.
    replace: ["(ranks[pair], at)", "(-ranks[pair], at)"]
  - says: You joined any two neighbours that spell a known symbol. Only the listed pair itself may be joined.
    replace: ["(ranks[pair], at) for at, pair in enumerate(pairwise(symbols)) if pair in ranks", "(ids[a + b], at) for at, (a, b) in enumerate(pairwise(symbols)) if a + b in ids"]
