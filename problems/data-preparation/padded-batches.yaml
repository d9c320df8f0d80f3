title: Batches of uneven sequences
difficulty: easy
topic: Data preparation
minutes: 10-15
statement: |
  A network takes a rectangular batch, but sentences come in all lengths. A data loader pads the short ones, and passes a
  **mask** along so that the model can tell padding from text. Padding only as far as each batch needs saves a lot of work.

  Cut `sequences`, in the order given, into batches of `batch_size`. The last batch may be smaller; when `drop_last` is
  true, a smaller one is left out. Return a list with one pair `(tokens, mask)` for each batch:

  - `tokens` has the batch's sequences, each padded **on the right** with `pad` to the length of the longest **in that batch**;
  - `mask` has the same shape, with the integer 1 at each original token and 0 at each added one.

  An original token may happen to equal `pad`. Its mask is still 1. With no batches, return an empty list.
constraints:
  - Every sequence has at least one token, but there may be no sequences.
  - "`batch_size` is at least 1."
hints:
  - "`range(0, len(sequences), batch_size)` gives the start of each batch, and a slice stops at the end by itself."
  - Build the mask from the lengths, not from the padded values.
starter: |
  def padded_batches(
      sequences: list[list[int]], batch_size: int, pad: int = 0, drop_last: bool = False
  ) -> list[tuple[list[list[int]], list[list[int]]]]:
      """Return a (tokens, mask) pair for each batch."""
      ...
solution: |
  def padded_batches(sequences, batch_size, pad=0, drop_last=False):
      batches = []
      for start in range(0, len(sequences), batch_size):
          batch = sequences[start:start + batch_size]
          if drop_last and len(batch) < batch_size:
              break
          width = max(map(len, batch))
          tokens = [row + [pad] * (width - len(row)) for row in batch]
          mask = [[1] * len(row) + [0] * (width - len(row)) for row in batch]
          batches.append((tokens, mask))
      return batches
numpy_solution: |
  import numpy as np

  def padded_batches(sequences, batch_size, pad=0, drop_last=False):
      def collate(rows):
          lengths = np.array([len(row) for row in rows])
          real = np.arange(lengths.max()) < lengths[:, None]
          tokens = np.full(real.shape, pad)
          tokens[real] = np.concatenate(rows)
          return tokens, real.astype(int)

      full, rest = divmod(len(sequences), batch_size)
      count = full + (rest > 0 and not drop_last)
      return [collate(sequences[i * batch_size:(i + 1) * batch_size]) for i in range(count)]
examples:
  - name: A short last batch
    args: {sequences: [[5, 6, 7], [8], [9, 4]], batch_size: 2}
    expected: [[[[5, 6, 7], [8, 0, 0]], [[1, 1, 1], [1, 0, 0]]], [[[9, 4]], [[1, 1]]]]
    explanation: The first batch is padded to length 3. The second has one sequence, which needs no padding.
  - name: A token that looks like padding
    args: {sequences: [[9], [3, 9], [1]], batch_size: 2, pad: 9, drop_last: true}
    expected: [[[[9, 9], [3, 9]], [[1, 0], [1, 1]]]]
    explanation: Only one of the three nines was added. The last sequence does not fill a batch, and is dropped.
  - name: No sequences
    args: {sequences: [], batch_size: 4}
    expected: []
    explanation: There is nothing to batch.
tests:
  - {name: no sequences, args: {sequences: [], batch_size: 3}}
  - {name: batches of one, args: {sequences: [[1, 2], [3], [4, 5, 6]], batch_size: 1}}
  - {name: one short batch, args: {sequences: [[1], [2, 3]], batch_size: 5}}
  - {name: everything dropped, args: {sequences: [[1], [2, 3]], batch_size: 3, drop_last: true}}
  - {name: nothing to drop, args: {sequences: [[1], [2, 3], [4, 5], [6]], batch_size: 2, drop_last: true}}
  - {name: equal lengths, args: {sequences: [[1, 2], [3, 4]], batch_size: 2}}
  - {name: real zeros, args: {sequences: [[0, 0, 1], [0], [2, 0]], batch_size: 3}}
  - {name: negative pad, args: {sequences: [[7], [1, 2, 3, 4], [5, 6]], batch_size: 3, pad: -100}}
  - {name: longest in the last batch, args: {sequences: [[1], [2], [3], [4, 4], [5, 5, 5, 5, 5]], batch_size: 2, pad: 1}}
  - {name: two left over, args: {sequences: [[1, 1], [2], [3], [4], [5, 5]], batch_size: 3, drop_last: false}}
generate: |
  def generate(rng, size):
      return {
          "sequences": [[rng.randint(0, 5) for _ in range(rng.randint(1, 2 + size // 3))] for _ in range(size + 1)],
          "batch_size": rng.randint(1, min(size + 1, 4)),
          **rng.choice([{}, {"pad": -1}, {"pad": 2}]),
          **rng.choice([{}, {"drop_last": True}]),
      }
mistakes:
  - says: You padded to the longest sequence of all. Pad to the longest in the batch.
    replace: ["map(len, batch)", "map(len, sequences)"]
  - says: Your mask hides real tokens that equal `pad`. Build it from the lengths.
    replace: ["[[1] * len(row) + [0] * (width - len(row)) for row in batch]", "[[int(t != pad) for t in row] for row in tokens]"]
  - says: "`drop_last` drops the last batch only when it is short."
    replace: ["len(batch) < batch_size", "start + batch_size >= len(sequences)"]
  - says: You always pad with 0. Use `pad`.
    replace: ["[pad]", "[0]"]
