"""A small problem that passes `check`, for an author to turn into their own."""

from mljudge.content.yaml_writer import flow

_BODY = r"""difficulty: easy # easy, medium or hard
topic: Losses and metrics
minutes: 5-10

# Markdown, with maths between dollar signs. State every convention that a test depends on.
statement: |
  The mean absolute error says how far predictions miss, in the units of the target:

  $$\frac{1}{n} \sum_{i=1}^{n} \left| y_i - \hat y_i \right|$$

  Return it as a float.
constraints:
  - Both lists have the same length, which is at least 1.
hints:
  - Pair the values with `zip`.

# The last function or class in the starter is the one that gets called.
starter: |
  def mean_absolute_error(y: list[float], predicted: list[float]) -> float:
      ...
solution: |
  def mean_absolute_error(y, predicted):
      return sum(abs(a - b) for a, b in zip(y, predicted)) / len(y)

# Learners see the examples but not the tests. A case with no `expected` takes the solution's value.
examples:
  - name: One miss
    args: {y: [1, 2], predicted: [1, 5]}
    expected: 1.5
    explanation: The errors are 0 and 3.
tests:
  - {args: {y: [4], predicted: [4]}, expected: 0}
  - {args: {y: [3, 1, 0], predicted: [0, 2, 0.5]}}

# Makes more hidden cases, and the small counterexamples that a learner is shown.
generate: |
  def generate(rng, size):
      return {
          "y": [rng.randint(-5, 5) for _ in range(size)],
          "predicted": [rng.randint(-5, 5) for _ in range(size)],
      }

# A learner whose code behaves like one of these is shown its sentence.
mistakes:
  - says: You summed the errors. Take their mean.
    replace: [" / len(y)", ""]
  - says: Your positive and negative errors cancel. Take the absolute value of each.
    replace: ["abs(a - b)", "(a - b)"]
"""


def scaffold(slug: str) -> str:
    title = slug.replace("_", " ").replace("-", " ").capitalize()  # a slug holds nothing that needs quotes
    return f"title: {title if ' ' in title else flow(title)}\n{_BODY}"
