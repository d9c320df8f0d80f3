title: TF-IDF vectors
difficulty: easy
topic: Language models
minutes: 10-15
statement: |
  Count the words of a document, and the largest counts go to words such as "the", which say nothing about it. TF-IDF
  weighs each count by how rare the word is across the whole collection.

  Each document is a list of tokens. If there are $N$ documents and $n_t$ of them contain the token $t$, then its weight in a
  document where it occurs $c$ times is

  $$c \cdot \left( \ln \frac{1 + N}{1 + n_t} + 1 \right)$$

  Then divide each document's weights by their Euclidean length, so that long and short documents can be compared. An
  empty document keeps its row of zeros.

  Return a matrix with a row for each document and a column for each distinct token of the collection, in the order that
  `sorted` gives. Tokens are used as they are, with no change of case.
constraints:
  - At least one document has a token. Empty documents count towards $N$.
hints:
  - $n_t$ counts documents, not occurrences. Turning each document into a `set` helps.
  - Work out the bracket once for each token of the vocabulary, before you build any row.
starter: |
  def tf_idf(documents: list[list[str]]) -> list[list[float]]:
      """Return each document's unit-length TF-IDF vector over the sorted vocabulary."""
      ...
solution: |
  import math
  from collections import Counter

  def tf_idf(documents):
      containing = Counter(token for document in documents for token in set(document))
      rarity = {token: math.log((1 + len(documents)) / (1 + n)) + 1 for token, n in containing.items()}
      rows = []
      for document in documents:
          weights = [document.count(token) * rarity[token] for token in sorted(rarity)]
          length = math.hypot(*weights)
          rows.append([w / length for w in weights] if document else weights)
      return rows
numpy_solution: |
  import numpy as np

  def tf_idf(documents):
      vocabulary, columns = np.unique(sum(documents, []), return_inverse=True)
      counts = np.zeros((len(documents), len(vocabulary)))
      np.add.at(counts, (np.repeat(np.arange(len(documents)), [len(d) for d in documents]), columns), 1)
      weights = counts * (1 + np.log1p(len(documents)) - np.log1p(np.count_nonzero(counts, axis=0)))
      lengths = np.linalg.norm(weights, axis=1, keepdims=True)
      return weights / np.where(lengths > 0, lengths, 1)
examples:
  - name: One document
    args: {documents: [[tea, jam, tea, jam, tea, jam, tea]]}
    expected: [[0.6, 0.8]]
    explanation: Both brackets are $\ln 1 + 1$. The counts of `jam` and `tea` are 3 and 4, and that vector has a length of 5.
  - name: The rarer word weighs more
    args: {documents: [[the, owl], [the]]}
    expected: [[0.81480247, 0.57973867], [0.0, 1.0]]
    explanation: The bracket is $\ln 1.5 + 1 = 1.405$ for `owl` and 1 for `the`. The first row is then divided by its length, 1.725.
  - name: An empty document
    args: {documents: [[owl], []]}
    expected: [[1.0], [0.0]]
    explanation: The second row has a length of 0, so it is not divided.
tests:
  - {name: an empty document, args: {documents: [[a, b], [], [b]]}}
  - {name: one token, args: {documents: [[hum]]}, expected: [[1.0]]}
  - {name: repeats in one document, args: {documents: [[la, la, la, di], [di, da]]}}
  - {name: capitals sort first, args: {documents: [[apple, Pear], [pear, apple, apple]]}}
  - {name: a token inside another, args: {documents: [[cat, cats], [at, cats], [cats]]}}
generate: |
  def generate(rng, size):
      words = ["sun", "rain", "fog", "wind", "hail"][: 2 + size // 3]
      return {"documents": [rng.choices(words, k=rng.randint(1, 3 + size // 3)) for _ in range(2 + size // 3)]}
mistakes:
  - says: You counted every occurrence in $n_t$. It is the number of documents that contain the token.
    replace: ["in set(document)", "in document"]
  - says: Your rows do not have a length of 1. Divide each by its Euclidean length.
    replace: ["w / length", "w"]
  - says: You left out the ones inside the logarithm. The ratio is $(1 + N) / (1 + n_t)$.
    replace: ["(1 + len(documents)) / (1 + n)", "len(documents) / n"]
