title: Rank documents with BM25
difficulty: medium
topic: Language models
minutes: 15-20
statement: |
  BM25 is the usual first stage of a search engine, and of a language model that looks things up. It improves on raw
  counts in two ways: the tenth mention of a word adds less than the first, and a mention in a long document counts for
  less than one in a short document.

  With $N$ documents, of which $n_t$ contain the token $t$,

  $$\text{idf}(t) = \ln \left( 1 + \frac{N - n_t + 0.5}{n_t + 0.5} \right)$$

  A document of $L$ tokens, in which $t$ occurs $f_t$ times, scores

  $$\sum_{t \in \text{query}} \text{idf}(t) \cdot \frac{f_t \, (k_1 + 1)}{f_t + k_1 \left( 1 - b + b \, L / \bar L \right)}$$

  where $\bar L$ is the mean length of all the documents, empty ones included. A token that is in the query twice is
  counted twice. A token that the document lacks adds 0, whatever $k_1$ and $b$ are.

  Return the score of each document, in the order given.
constraints:
  - At least one document has a token. The query may be empty.
  - "`k1` is zero or positive, and `b` is between 0 and 1, inclusive. Left out, they are 1.5 and 0.75."
hints:
  - The idf depends only on the token, and the bracket with $b$ only on the document.
  - Skip a token when its count is 0. With `k1 = 0` the fraction would be 0 / 0.
starter: |
  def bm25(documents: list[list[str]], query: list[str], k1: float = 1.5, b: float = 0.75) -> list[float]:
      """Return each document's BM25 score for the query."""
      ...
solution: |
  import math

  def bm25(documents, query, k1=1.5, b=0.75):
      mean_length = sum(map(len, documents)) / len(documents)
      scores = [0.0 for _ in documents]
      for token in query:
          containing = sum(token in document for document in documents)
          idf = math.log(1 + (len(documents) - containing + 0.5) / (containing + 0.5))
          for i, document in enumerate(documents):
              if count := document.count(token):
                  stretch = 1 - b + b * len(document) / mean_length
                  scores[i] += idf * count * (k1 + 1) / (count + k1 * stretch)
      return scores
numpy_solution: |
  import numpy as np

  def bm25(documents, query, k1=1.5, b=0.75):
      f = np.array([[document.count(token) for token in query] for document in documents], dtype=float)
      lengths = np.array([[len(document)] for document in documents])
      idf = np.log((len(documents) + 1) / ((f > 0).sum(axis=0) + 0.5))
      divisor = f + k1 * (1 + b * (lengths / lengths.mean() - 1))
      return np.divide(f * (k1 + 1), divisor, out=np.zeros_like(f), where=f > 0) @ idf
examples:
  - name: One match
    args: {documents: [[red, fox], [red, hen]], query: [fox]}
    expected: [0.69314718, 0.0]
    explanation: The idf is $\ln(1 + 1.5 / 1.5)$. One mention in a document of average length makes the fraction exactly 1.
  - name: The shorter document wins
    args: {documents: [[fox], [fox, and, hen]], query: [fox], k1: 1.0, b: 1.0}
    expected: [0.24309541, 0.14585725]
    explanation: The idf is $\ln 1.2$ and the mean length is 2. The fractions are $2 / 1.5$ and $2 / 2.5$.
  - name: A missing token
    args: {documents: [[fox], [hen]], query: [fox], k1: 0.0}
    expected: [0.69314718, 0.0]
    explanation: With $k_1 = 0$, a token that is present scores its idf, $\ln 2$. A missing one adds 0, though the formula would divide 0 by 0.
tests:
  - {name: an empty query, args: {documents: [[a], [b]], query: []}, expected: [0.0, 0.0]}
  - {name: an unknown token, args: {documents: [[a, b], [b]], query: [z, a]}}
  - {name: a repeated query token, args: {documents: [[a, b], [b, c, c]], query: [c, c, b]}}
  - {name: presence alone, args: {documents: [[a, a, a], [a, b], [c]], query: [a, b], k1: 0.0}}
  - {name: length ignored, args: {documents: [[a], [a, b, b, b, b]], query: [a], b: 0.0}}
  - {name: an empty document, args: {documents: [[], [a, a], [b]], query: [a], b: 1.0}}
generate: |
  def generate(rng, size):
      words = ["ink", "pen", "nib", "pad", "lid"][: 2 + size // 3]
      return {
          "documents": [rng.choices(words, k=rng.randint(1, 3 + size // 3)) for _ in range(2 + size // 3)],
          "query": rng.choices(words, k=rng.randint(1, 1 + size // 3)),
          **rng.choice([{}, {"k1": 2.0}, {"k1": 1.2, "b": 0.5}]),
      }
mistakes:
  - says: The 1 is missing inside your logarithm, so a common token gets a negative weight.
    replace: ["math.log(1 + (len", "math.log((len"]
  - says: You dropped the factor $k_1 + 1$. It leaves the ranking alone, but it is part of the score.
    replace: [" * (k1 + 1)", ""]
  - says: A token that is in the query twice should count twice.
    replace: ["for token in query", "for token in set(query)"]
