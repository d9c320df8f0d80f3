title: Sparse matrix product
difficulty: medium
topic: Linear algebra
minutes: 15-20
statement: |
  A table of which user bought which item may have a billion rows, a billion columns and hardly any entries that are
  not zero. Such a matrix is stored as a list of `[row, column, value]` triples, with every missing entry taken as 0,
  and the work of multiplying it should depend on the number of triples, not on its shape.

  The product is still

  $$C_{ij} = \sum_t A_{it} B_{tj}$$

  but a term is non-zero only when a triple `[i, t, a]` of $A$ meets a triple `[t, j, b]` of $B$.

  Return the triples of $C$, in any order, with each position at most once. Leave out every entry that is zero,
  including those whose terms cancel. If nothing is left, return an empty list.
constraints:
  - Indices run from 0 to $10^9$, so a dense matrix will not fit in memory.
  - Values are non-zero integers. The triples come in no particular order, and a position appears at most once in each matrix.
  - Either list may be empty.
hints:
  - Group the triples of `B` by row, in a dict. A triple of `A` in column `t` then needs only the group `t`.
  - Add up the terms in a second dict, keyed by `(i, j)`, and drop the zeros only at the end.
compare: {up_to: order}
starter: |
  def sparse_product(A: list[list[int]], B: list[list[int]]) -> list[list[int]]:
      """Return the non-zero entries of A times B as [row, column, value] triples."""
      ...
solution: |
  def sparse_product(A, B):
      rows_of_b = {}
      for t, j, b in B:
          rows_of_b.setdefault(t, []).append((j, b))
      totals = {}
      for i, t, a in A:
          for j, b in rows_of_b.get(t, []):
              totals[i, j] = totals.get((i, j), 0) + a * b
      return [[i, j, value] for (i, j), value in totals.items() if value != 0]
examples:
  - name: Two terms meet
    args: {A: [[0, 0, 2], [0, 2, 3]], B: [[0, 1, 5], [2, 1, 1], [1, 0, 9]]}
    expected: [[0, 1, 13]]
    explanation: $C_{01} = 2 \cdot 5 + 3 \cdot 1$. The 9 is in row 1 of `B`, and `A` has nothing in column 1.
  - name: Terms that cancel
    args: {A: [[0, 0, 1], [0, 1, 1], [4, 1, 3]], B: [[0, 7, 2], [1, 7, -2]]}
    expected: [[4, 7, -6]]
    explanation: $C_{07} = 2 - 2 = 0$, so it is left out.
tests:
  - {name: empty A, args: {A: [], B: [[0, 0, 1]]}, expected: []}
  - {name: empty B, args: {A: [[1, 2, 3]], B: []}, expected: []}
  - {name: nothing meets, args: {A: [[0, 1, 4]], B: [[0, 1, 4]]}, expected: []}
  - {name: a result of one, args: {A: [[3, 5, -1]], B: [[5, 2, -1]]}, expected: [[3, 2, 1]]}
  - {name: huge indices, args: {A: [[1000000000, 999999999, 6], [5, 999999999, -1]], B: [[999999999, 123456789, 7]]}}
  - {name: outer product, args: {A: [[0, 3, 1], [1, 3, 2]], B: [[3, 0, 4], [3, 1, 5], [3, 2, 6]]}}
  - {name: dense, args: {A: [[1, 1, 4], [0, 0, 1], [1, 0, 3], [0, 1, 2]], B: [[1, 0, 7], [0, 1, 6], [1, 1, 8], [0, 0, 5]]}}
  - {name: cancels and returns, args: {A: [[0, 0, 1], [0, 1, -1], [0, 2, 4]], B: [[0, 0, 3], [1, 0, 3], [2, 0, 2]]}}
  - {name: everything cancels, args: {A: [[2, 0, 2], [2, 1, 3]], B: [[0, 1, 3], [1, 1, -2]]}, expected: []}
  - {name: paths of length two, args: {A: [[0, 1, 1], [1, 2, 1], [2, 0, 1], [0, 2, 1]], B: [[0, 1, 1], [1, 2, 1], [2, 0, 1], [0, 2, 1]]}}
generate: |
  def generate(rng, size):
      side = 2 + size // 4
      places = [(i, j) for i in range(side) for j in range(side)]

      def matrix():
          return [[i, j, rng.choice([-2, -1, 1, 2, 3])] for i, j in rng.sample(places, size + 1)]

      return {"A": matrix(), "B": matrix()}
mistakes:
  - says: A later term overwrites an earlier one. Terms that land on the same position have to be added up.
    replace: ["totals.get((i, j), 0) + a * b", "a * b"]
  - says: Entries whose terms cancel are still in your list. Drop the zeros at the end.
    replace: [" if value != 0", ""]
  - says: You keep only one triple for each row of `B`. A row can hold several.
    replace: ["rows_of_b.setdefault(t, []).append((j, b))", "rows_of_b[t] = [(j, b)]"]
  - says: You matched columns of `A` with columns of `B`. A column index of `A` meets a **row** index of `B`.
    replace: ["for t, j, b in B", "for j, t, b in B"]
