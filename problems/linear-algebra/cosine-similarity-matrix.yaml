title: Cosine similarity between two sets of vectors
difficulty: easy
topic: Linear algebra
minutes: 10-15
statement: |
  A search engine built on embeddings ranks documents by the angle that they make with the query. The angle ignores
  length, so a document does not win merely by having a long vector. Its cosine is

  $$\cos(q, d) = \frac{q \cdot d}{\|q\| \, \|d\|}$$

  where $\|q\|$ is the Euclidean length. It is 1 for vectors that point the same way, 0 for perpendicular ones and -1
  for opposite ones.

  Return a matrix with one row for each query and one column for each document. A vector of zeros has no direction:
  its similarity to anything, itself included, is `0.0`. Add no epsilon to the lengths.
constraints:
  - There is at least one query and one document, and all the vectors have the same number of entries.
hints:
  - Scale every vector to length 1 once, leaving zero vectors as they are. Each similarity is then a plain dot product.
  - The outer loop is over the queries.
starter: |
  def cosine_similarities(queries: list[list[float]], documents: list[list[float]]) -> list[list[float]]:
      """Return the matrix whose entry [i][j] compares queries[i] with documents[j]."""
      ...
solution: |
  import math

  def cosine_similarities(queries, documents):
      def unit(vector):
          length = math.sqrt(sum(x * x for x in vector))
          return [x / length if length else 0.0 for x in vector]

      rows = [unit(query) for query in queries]
      columns = [unit(document) for document in documents]
      return [[sum(a * b for a, b in zip(q, d)) for d in columns] for q in rows]
numpy_solution: |
  import numpy as np

  def cosine_similarities(queries, documents):
      Q, D = np.array(queries, dtype=float), np.array(documents, dtype=float)
      scale = np.outer(np.linalg.norm(Q, axis=1), np.linalg.norm(D, axis=1))
      return np.divide(Q @ D.T, scale, out=np.zeros_like(scale), where=scale > 0)
examples:
  - name: One query
    args: {queries: [[3, 4]], documents: [[6, 8], [4, -3], [-2, 0]]}
    expected: [[1.0, 0.0, -0.6]]
    explanation: The first document is the query doubled and the second is perpendicular to it. The third gives $-6 / (5 \cdot 2)$.
  - name: A zero vector
    args: {queries: [[0, 0], [0, 2]], documents: [[3, 4]]}
    expected: [[0.0], [0.8]]
    explanation: The first query has no direction. The second gives $8 / (2 \cdot 5)$.
tests:
  - {name: one dimension, args: {queries: [[2], [-5]], documents: [[-1], [7], [0]]}}
  - {name: both zero, args: {queries: [[0, 0, 0]], documents: [[0, 0, 0]]}}
  - {name: opposite, args: {queries: [[1, -2, 2]], documents: [[-3, 6, -6]]}, expected: [[-1.0]]}
  - {name: a set against itself, args: {queries: [[1, 2], [3, 1]], documents: [[1, 2], [3, 1]]}}
  - {name: square but not symmetric, args: {queries: [[1, 0], [1, 1]], documents: [[2, 5], [-3, 1]]}}
  - {name: short vectors, args: {queries: [[1e-5, 2e-5]], documents: [[3e-5, 1e-5], [2.0, 1.0]]}}
  - {name: long vectors, args: {queries: [[1e8, -3e8, 2e8]], documents: [[5e7, 1e7, 4e7]]}}
  - {name: entries that sum to zero, args: {queries: [[1, -1]], documents: [[2, -2], [1, 0]]}}
  - {name: word counts, args: {queries: [[1, 0, 0, 1, 0], [0, 2, 1, 0, 0]], documents: [[4, 0, 1, 2, 0], [0, 0, 0, 0, 3], [1, 1, 1, 1, 1]]}}
  - {name: fractions, args: {queries: [[0.2, -0.7, 0.1], [0.9, 0.3, -0.4], [0.5, 0.5, 0.5]], documents: [[-0.6, 0.1, 0.8]]}}
generate: |
  def generate(rng, size):
      width = rng.randint(2, min(size + 1, 5))

      def vectors():
          return [[rng.randint(-3, 4) for _ in range(width)] for _ in range(rng.randint(1, size))]

      return {"queries": vectors(), "documents": vectors()}
mistakes:
  - says: You divided by the squared lengths. Take the square root of each sum of squares.
    replace: ["math.sqrt(sum(x * x for x in vector))", "sum(x * x for x in vector)"]
  - says: Only the queries are scaled. Divide by the length of the document too.
    replace: ["unit(document)", "document"]
  - says: Your matrix is transposed. Each **row** belongs to a query.
    replace: ["for d in columns] for q in rows]", "for q in rows] for d in columns]"]
  - says: You returned the cosine distance, which is 1 minus the similarity.
    replace: ["[[sum(", "[[1 - sum("]
