title: Gini impurity of a split
difficulty: easy
topic: Supervised learning
minutes: 5-10
statement: |
  A decision tree grows by asking questions that sort mixed rows into purer groups. **Gini impurity** measures the mix: it
  is the chance that two rows drawn from a group, with replacement, have different labels. If a share $p_k$ of the group
  has the label $k$,

  $$G = 1 - \sum_k p_k^2$$

  A question sends the rows whose value is **less than or equal to** `threshold` to the left, and the others to the right.
  Its gain is the impurity of all $n$ rows, minus that of the two sides, each weighted by its size:

  $$\text{gain} = G - \frac{n_L}{n} G_L - \frac{n_R}{n} G_R$$

  An empty side adds nothing. Return the pair `(impurity, gain)`, where the impurity is $G$, that of all the rows.
constraints:
  - "`values` and `labels` have the same length, at least 1. Labels are strings, and there may be more than two kinds."
hints:
  - Write a helper that takes a list of labels and returns its impurity. You will call it three times.
  - "`collections.Counter` counts the labels. Take care that an empty list does not make you divide by zero."
starter: |
  def gini_gain(values: list[float], labels: list[str], threshold: float) -> tuple[float, float]:
      """Return the impurity before the split, and how much the split lowers it."""
      ...
solution: |
  from collections import Counter

  def gini(labels):
      return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels).values())

  def gini_gain(values, labels, threshold):
      left, right = [], []
      for value, label in zip(values, labels):
          (left if value <= threshold else right).append(label)
      after = (len(left) * gini(left) + len(right) * gini(right)) / len(labels)
      return gini(labels), gini(labels) - after
numpy_solution: |
  import numpy as np

  def gini_gain(values, labels, threshold):
      differ = np.asarray(labels)[:, None] != np.asarray(labels)
      left = np.asarray(values) <= threshold
      after = sum(side.mean() * differ[np.ix_(side, side)].mean() for side in (left, ~left) if side.any())
      return differ.mean(), differ.mean() - after
examples:
  - name: A perfect question
    args: {values: [1, 2, 7, 9], labels: [cat, cat, dog, dog], threshold: 2}
    expected: [0.5, 0.5]
    explanation: An even mix of two labels has impurity 0.5. The value 2 goes left, so both sides are pure and all of it is removed.
  - name: Sides of different sizes
    args: {values: [1, 2, 3, 4, 5], labels: [dog, cat, cat, dog, cat], threshold: 1.5}
    expected: [0.48, 0.18]
    explanation: The left side is pure. The right has impurity 0.375 and four fifths of the rows, which leaves 0.3.
tests:
  - {name: already pure, args: {values: [1, 5, 3], labels: [a, a, a], threshold: 2}, expected: [0.0, 0.0]}
  - {name: nothing goes left, args: {values: [4, 5], labels: [a, b], threshold: 0}, expected: [0.5, 0.0]}
  - {name: nothing goes right, args: {values: [4, 4, 4], labels: [a, b, c], threshold: 4}}
  - {name: a useless question, args: {values: [-1, -1, 1, 1], labels: [a, b, a, b], threshold: 0}, expected: [0.5, 0.0]}
  - {name: one row, args: {values: [0.5], labels: [a], threshold: 0.5}, expected: [0.0, 0.0]}
generate: |
  def generate(rng, size):
      values = [rng.randint(0, 6) for _ in range(size + 2)]
      return {"values": values, "labels": rng.choices(["ash", "elm", "oak"], k=len(values)), "threshold": rng.randint(1, 4)}
mistakes:
  - says: A value equal to the threshold goes to your right side. It belongs on the left.
    replace: ["value <= threshold", "value < threshold"]
  - says: You gave the two sides equal weight. Weight each by its share of the rows.
    replace: ["(len(left) * gini(left) + len(right) * gini(right)) / len(labels)", "sum(gini(side) for side in (left, right) if side) / 2"]
  - says: You returned the impurity that is left after the split. The gain is how much was removed.
    replace: ["gini(labels) - after", "after"]
