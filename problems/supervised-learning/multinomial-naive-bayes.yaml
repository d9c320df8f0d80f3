title: Naive Bayes for text
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  The first good spam filters pretended that a message is made by drawing words one by one from a bag, with one bag for
  each class. That is plainly false, but training is mere counting, and it works remarkably well.

  The **vocabulary** is the set of the $V$ different words in all the training `documents`. If the documents of class $c$
  hold $N_c$ words in total, and $N_{cw}$ of those are the word $w$, then

  $$P(w \mid c) = \frac{N_{cw} + \alpha}{N_c + \alpha V}$$

  The $\alpha$ stops one unseen word from ruling a class out. The prior $P(c)$ is the share of the **documents** that have
  the label $c$, with no smoothing. For a new message,

  $$P(c \mid \text{message}) \propto P(c) \prod_{w} P(w \mid c)$$

  The product has a factor for each word of the message, **repeats included**. Words outside the vocabulary are skipped.

  Return a dict from each label to its probability, scaled so that they add up to 1.
constraints:
  - Documents and the message are lists of words, to be compared exactly as they are. Any of them may be empty, but the vocabulary is not.
  - The message may have 2,000 words, enough for the product to underflow.
  - "`alpha` is positive, and is 1 when it is left out."
hints:
  - Keep one `collections.Counter` of words for each label.
  - Add logarithms instead of multiplying. At the end, subtract the largest total, exponentiate and divide by the sum.
starter: |
  def naive_bayes(documents: list[list[str]], labels: list[str], message: list[str], alpha: float = 1.0) -> dict[str, float]:
      """Return the probability of each label, given the message."""
      ...
solution: |
  import math
  from collections import Counter

  def naive_bayes(documents, labels, message, alpha=1.0):
      bags = {label: Counter() for label in labels}
      for document, label in zip(documents, labels):
          bags[label].update(document)
      vocabulary = set().union(*documents)
      known = [word for word in message if word in vocabulary]
      logs = {}
      for label, bag in bags.items():
          total = bag.total() + alpha * len(vocabulary)
          logs[label] = math.log(labels.count(label)) + sum(math.log((bag[word] + alpha) / total) for word in known)
      top = max(logs.values())
      odds = {label: math.exp(value - top) for label, value in logs.items()}
      return {label: value / sum(odds.values()) for label, value in odds.items()}
numpy_solution: |
  import numpy as np

  def naive_bayes(documents, labels, message, alpha=1.0):
      words = sorted({word for document in documents for word in document})
      counts = np.array([[text.count(word) for word in words] for text in [*documents, message]])
      classes = np.unique(labels)
      member = classes[:, None] == np.asarray(labels)
      smoothed = member @ counts[:-1] + alpha
      joint = np.log(member.mean(axis=1)) + np.log(smoothed / smoothed.sum(axis=1, keepdims=True)) @ counts[-1]
      return dict(zip(classes.tolist(), np.exp(joint - np.logaddexp.reduce(joint))))
examples:
  - name: One telling word
    args: {documents: [[win, win, cash], [lunch, lunch, cash]], labels: [spam, ham], message: [win, cash]}
    expected: {spam: 0.75, ham: 0.25}
    explanation: With $V = 3$, the word "win" has probability 3/6 in spam and 1/6 in ham. The priors are equal, and so are the chances of "cash".
  - name: Only unknown words
    args: {documents: [[goal], [match, goal], [team], [vote, law, tax]], labels: [sport, sport, sport, news], message: [zebra]}
    expected: {sport: 0.75, news: 0.25}
    explanation: The word is skipped, which leaves the priors.
tests:
  - {name: one class, args: {documents: [[a, b]], labels: [only], message: [a, c]}, expected: {only: 1.0}}
  - {name: an empty message, args: {documents: [[a], [b], [a, a]], labels: [p, q, p], message: []}}
  - {name: a class with no words, args: {documents: [[], [a, a, b]], labels: [p, q], message: [a, a, z]}}
  - {name: light smoothing, args: {documents: [[a, b], [b, c, c], [d]], labels: [p, q, r], message: [c, a, b], alpha: 0.01}}
  - name: a long message
    script: naive_bayes([["a", "a", "b", "c"], ["a", "b", "b", "c"]], ["p", "q"], ["a", "b", "c"] * 600 + ["a"] * 3)
  - name: overwhelming evidence
    script: naive_bayes([["a", "a", "a"], ["b", "b", "b"]], ["p", "q"], ["b"] * 700)
    expected: {p: 0.0, q: 1.0}
generate: |
  def generate(rng, size):
      words = ["red", "sun", "cat", "map", "tea", "owl"][: 3 + size // 3]
      labels = ["work", "home"] + rng.choices(["work", "home", "shop"], k=size - 1)
      return {
          "documents": [rng.choices(words, k=rng.randint(1, 4)) for _ in labels],
          "labels": labels,
          "message": rng.choices([*words, "new"], k=1 + size),
          **rng.choice([{}, {"alpha": 0.5}, {"alpha": 2.0}]),
      }
mistakes:
  - says: You smoothed with the number of different words in each class. `V` is the size of the vocabulary of all the classes together.
    replace: ["len(vocabulary)", "max(len(bag), 1)"]
  - says: Words that were never seen in training are changing your answer. Skip them.
    replace: [" if word in vocabulary", ""]
  - says: You left out the prior. Multiply by the share of the documents that have each label.
    replace: ["math.log(labels.count(label)) + ", ""]
  - says: On a long message every class's product underflows to zero. Add logarithms, and subtract the largest before `exp`.
    replace: ["top = max(logs.values())", "top = 0"]
  - says: On a long message every class's product underflows to zero, and 0 / 0 is NaN. Add logarithms, and subtract the largest before `exp`.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["math.exp(value - top)", "np.exp(value)"]
