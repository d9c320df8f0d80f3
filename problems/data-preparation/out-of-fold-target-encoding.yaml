title: Out-of-fold target encoding
difficulty: hard
topic: Data preparation
minutes: 25-35
statement: |
  A column of ten thousand postcodes is too wide to one-hot encode. **Target encoding** replaces each category with the
  mean target of its rows. Done naively it leaks: a postcode that occurs once is replaced by its own answer. Two
  precautions mend that.

  **Smoothing** pulls a rare category towards the overall mean. From a set of rows whose targets have the mean $p$, a
  category that occurs $n_c$ times with a total target of $s_c$ is encoded as

  $$\frac{s_c + m \cdot p}{n_c + m}$$

  where $m$ is `smoothing`. A category that does not occur in the set is encoded as $p$, even when $m$ is 0.

  **Cross-fitting** keeps a row from seeing its own target. `folds[i]` names the fold of training row $i$, and that row
  is encoded from the rows of **all the other folds**. This goes for $p$ as much as for $s_c$ and $n_c$.

  The categories in `new` come from rows with no target, so there is nothing to leak: encode them from **all** the
  training rows. Return the pair `(encoded training rows, encoded new rows)`, each a list in the order given.
constraints:
  - "`categories`, `y` and `folds` have the same length. Categories are strings."
  - Folds are named by integers, which need not be consecutive. There are at least two folds.
  - "`smoothing` is zero or positive. `new` may be empty."
hints:
  - Write a helper that takes a set of rows and learns an encoding from them alone.
  - Call it once for each fold, on the rows outside that fold, and once more on all the rows.
  - If changing a row's target changes that row's encoding, something leaks. Look at your $p$.
starter: |
  def target_encode(
      categories: list[str], y: list[float], folds: list[int], new: list[str], smoothing: float
  ) -> tuple[list[float], list[float]]:
      """Return the cross-fitted encodings of the training rows, and the encodings of the new ones."""
      ...
solution: |
  from collections import Counter

  def target_encode(categories, y, folds, new, smoothing):
      def learn(rows):
          prior = sum(y[i] for i in rows) / len(rows)
          counts, totals = Counter(), Counter()
          for i in rows:
              counts[categories[i]] += 1
              totals[categories[i]] += y[i]
          table = {c: (totals[c] + smoothing * prior) / (counts[c] + smoothing) for c in counts}
          return lambda category: table.get(category, prior)

      everything = range(len(y))
      encoders = {fold: learn([i for i in everything if folds[i] != fold]) for fold in set(folds)}
      training = [encoders[fold](category) for category, fold in zip(categories, folds)]
      return training, list(map(learn(everything), new))
numpy_solution: |
  import numpy as np

  def target_encode(categories, y, folds, new, smoothing):
      categories, y, folds = np.asarray(categories), np.asarray(y, dtype=float), np.asarray(folds)

      def encode(wanted, visible):
          prior = visible @ y / visible.sum(axis=1)
          peers = visible & (np.asarray(wanted, dtype=str)[:, None] == categories)
          weight = peers.sum(axis=1) + smoothing
          return np.divide(peers @ y + smoothing * prior, weight, out=prior.copy(), where=weight > 0)

      return encode(categories, folds[:, None] != folds), encode(new, np.ones((len(new), len(y)), dtype=bool))
examples:
  - name: No smoothing
    args: {categories: [a, b, a, c], y: [1.0, 3.0, 5.0, 7.0], folds: [0, 0, 1, 1], new: [a, z], smoothing: 0.0}
    expected: [[5.0, 6.0, 1.0, 2.0], [3.0, 4.0]]
    explanation: Row 0 sees only fold 1, where `a` has the target 5. That fold has no `b`, so row 1 gets its mean, 6. The new `a` sees both 1 and 5.
  - name: Pulled towards the mean
    args: {categories: [a, b, a, b], y: [8.0, 0.0, 4.0, 0.0], folds: [0, 0, 1, 1], new: [b], smoothing: 1.0}
    expected: [[3.0, 1.0, 6.0, 2.0], [1.0]]
    explanation: Fold 1 has a mean of 2, so row 0 is (4 + 2) / (1 + 1). All the rows have a mean of 3, so the new `b` is (0 + 3) / (2 + 1).
tests:
  - {name: two rows, args: [[a, a], [1.0, 9.0], [0, 1], [a], 2.0]}
  - {name: nothing new, args: [[a, b, a], [1.0, 2.0, 6.0], [0, 1, 2], [], 1.0]}
  - {name: all categories differ, args: [[a, b, c, d], [1.0, 0.0, 0.0, 5.0], [0, 1, 0, 1], [d, e], 0.0]}
  - {name: one category, args: [[k, k, k, k], [2.0, 4.0, 9.0, 1.0], [1, 1, 1, 0], [k], 3.0]}
  - {name: sparse fold names, args: [[a, b, a, b, a], [1.0, 0.0, 0.0, 1.0, 1.0], [7, -1, 30, 7, -1], [b, a], 0.5]}
  - {name: leave one out, args: [[a, a, a, b, b], [3.0, 6.0, 12.0, -1.0, -5.0], [0, 1, 2, 3, 4], [b], 0.0]}
  - {name: heavy smoothing, args: [[a, b, a, b], [10.0, 0.0, 20.0, 4.0], [0, 1, 1, 0], [a, q], 1000.0]}
  - {name: a category within one fold, args: [[a, a, b, b, b], [9.0, 7.0, 1.0, 2.0, 0.0], [0, 0, 0, 1, 1], [a], 2.0]}
  - {name: a category with a mean of zero, args: [[a, a, b, b], [0.0, 0.0, 4.0, 8.0], [0, 1, 0, 1], [a, a, b], 0.0]}
  - {name: uneven folds, args: [[red, re, red, re, red, blue, red], [-2.5, 1.0, 4.0, 0.5, 3.0, 8.0, -1.0], [2, 0, 0, 0, 0, 1, 1], [re, blue], 1.5]}
generate: |
  def generate(rng, size):
      rows = size + 2
      folds = [0, 1] + [rng.randint(0, 2) for _ in range(size)]
      rng.shuffle(folds)
      return {
          "categories": [rng.choice("aabbc") for _ in range(rows)],
          "y": [float(rng.randint(-2, 9)) for _ in range(rows)],
          "folds": folds,
          "new": [rng.choice("abcd") for _ in range(1 + size // 4)],
          "smoothing": rng.choice([0.0, 0.5, 1.0, 4.0]),
      }
mistakes:
  - says: Your overall mean comes from all the rows, so each row's target leaks into its own encoding. Take it from the other folds.
    replace: ["sum(y[i] for i in rows) / len(rows)", "sum(y) / len(y)"]
  - says: You encoded the training rows from all the data. Each may see only the other folds.
    replace: [" if folds[i] != fold", ""]
  - says: You encoded each row from its own fold. Use every fold except that one.
    replace: ["!= fold", "== fold"]
  - says: A category that does not occur gets the overall mean, not 0.
    replace: ["get(category, prior)", "get(category, 0.0)"]
