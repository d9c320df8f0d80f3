title: Stratified train and test split
difficulty: medium
topic: Data preparation
minutes: 15-25
statement: |
  When one class is rare, a careless split can leave it out of the test set altogether, and the score then says nothing
  about the class that you care for most. A **stratified** split gives each class the same share of the test set as it
  has of the whole data, as nearly as whole rows allow.

  With $n$ rows, of which $n_c$ have label $c$, and a test set of $t$ rows, the **quota** of class $c$ is

  $$q_c = \frac{n_c \cdot t}{n}$$

  Return a pair `(train, test)` of lists of row indices, counted from 0, such that:

  - every row is in exactly one of the two lists;
  - `test` has exactly `test_size` rows;
  - each class has either $\lfloor q_c \rfloor$ or $\lceil q_c \rceil$ rows in `test`, so a whole quota is met exactly.

  Such a split always exists, and usually there are many. **Any of them is accepted**, with the indices in any order.
constraints:
  - There is at least one row. The labels are all integers or all strings.
  - "`test_size` is a number of rows, from 0 to `len(labels)`."
hints:
  - Start by collecting the row indices of each label in a dict.
  - Rounding each quota on its own can miss the total. Round them all down, and count the places that are left.
  - Hand the spare places out, one each, to the classes with the largest remainders. `divmod(n_c * t, n)` gives both parts exactly.
compare:
  checker: |
    def check(args, actual, expected):
        labels, size = args["labels"], args["test_size"]
        sequence = (list, tuple)
        if not isinstance(actual, sequence) or len(actual) != 2 or not all(isinstance(p, sequence) for p in actual):
            return "Return a pair of lists: the training indices, then the test indices."
        rows = [*actual[0], *actual[1]]
        if any(type(i) not in (int, float) or i not in range(len(labels)) for i in rows):
            return f"The lists should hold row indices, from 0 to {len(labels) - 1}."
        for i in range(len(labels)):
            if rows.count(i) != 1:
                return f"Row {i} appears {rows.count(i)} times. Each row belongs in exactly one of the lists."
        if len(actual[1]) != size:
            return f"The test set should have a size of {size}, and yours has a size of {len(actual[1])}."
        chosen = [labels[int(i)] for i in actual[1]]
        for label in sorted(set(labels)):
            share = labels.count(label) * size
            if abs(chosen.count(label) * len(labels) - share) >= len(labels):
                return f"Class {label!r} has a quota of {share / len(labels):.4g}, but {chosen.count(label)} of the test rows."
        return True
starter: |
  def stratified_split(labels: list, test_size: int) -> tuple[list[int], list[int]]:
      """Return the training and the test indices, with each class in proportion."""
      ...
solution: |
  def stratified_split(labels, test_size):
      members = {}
      for index, label in enumerate(labels):
          members.setdefault(label, []).append(index)
      places, remainders = {}, {}
      for label, rows in members.items():
          places[label], remainders[label] = divmod(len(rows) * test_size, len(labels))
      spare = test_size - sum(places.values())
      for label in sorted(members, key=remainders.get, reverse=True)[:spare]:
          places[label] += 1
      train, test = [], []
      for label, rows in members.items():
          test += rows[:places[label]]
          train += rows[places[label]:]
      return sorted(train), sorted(test)
numpy_solution: |
  import numpy as np

  def stratified_split(labels, test_size):
      # Evenly spaced picks from the rows in label order give every class its quota.
      order = np.argsort(labels, kind="stable")
      picked = np.diff(np.arange(len(order) + 1) * test_size // len(order)) > 0
      return order[~picked], order[picked]
examples:
  - name: Whole quotas
    args: {labels: [cat, cat, cat, cat, dog, dog], test_size: 3}
    expected: [[2, 3, 5], [0, 1, 4]]
    explanation: The quotas are 2 cats and 1 dog. Any two of the cats, with either dog, would do.
  - name: Quotas with remainders
    args: {labels: [0, 1, 2, 0, 1, 2], test_size: 2}
    expected: [[2, 3, 4, 5], [0, 1]]
    explanation: Each quota is 2/3, so each class may have 0 or 1 test rows. Giving all three a row would make the test set too large.
tests:
  - {name: one row, args: {labels: [7], test_size: 1}}
  - {name: empty test set, args: {labels: [a, b, a], test_size: 0}}
  - {name: empty training set, args: {labels: [1, 0, 1, 1], test_size: 4}}
  - {name: one class, args: {labels: [3, 3, 3, 3, 3], test_size: 2}}
  - {name: rare class last, args: {labels: [0, 0, 0, 0, 0, 0, 0, 0, 1, 1], test_size: 5}}
  - {name: whole quota beside halves, args: {labels: [a, a, a, a, b, c], test_size: 3}}
  - {name: whole quota last, args: {labels: [a, b, c, c, c, c], test_size: 3}}
  - {name: all labels differ, args: {labels: [5, 4, 3, 2, 1], test_size: 2}}
  - {name: negative and sparse labels, args: {labels: [-1, 40, 40, -1, 7, 40, 7, 40, 40], test_size: 4}}
  - {name: two spare places, args: {labels: [a, b, c, d, a, b, c, d, a, b, c, d], test_size: 6}}
  - {name: mostly test, args: {labels: [x, y, x, x, z, y, x, x, y, x, z], test_size: 9}}
generate: |
  def generate(rng, size):
      names = rng.choice([[0, 1], [0, 0, 1, 2], ["ant", "bee", "fly", "fly"]])
      labels = [rng.choice(names) for _ in range(2 * size)]
      return {"labels": labels, "test_size": rng.randint(1, len(labels) - 1)}
mistakes:
  - says: Rounding every quota down leaves the test set short. Hand out the spare places too.
    replace: ["[:spare]", "[:0]"]
  - says: Rounding every quota up makes the test set too large. Only some classes can have the extra row.
    replace: ["places[label] += 1", "places[label] += 1\n    places = {c: -(-len(r) * test_size // len(labels)) for c, r in members.items()}"]
  - says: The two lists are the wrong way round. The training indices come first.
    replace: ["sorted(train), sorted(test)", "sorted(test), sorted(train)"]
  - says: You cut the data at one point without looking at the labels. Split each class on its own.
    code: |
      def stratified_split(labels, test_size):
          cut = len(labels) - test_size
          return list(range(cut)), list(range(cut, len(labels)))
