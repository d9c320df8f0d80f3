title: A KV cache with a sliding window
difficulty: medium
topic: Language models
minutes: 20-30
statement: |
  An earlier token's key and value never change, so a model that writes one token at a time stores them, and does not work
  them out again. To stop that store from growing for ever, it can keep only a **window** of recent tokens. Models lean
  heavily on the first few tokens of a text, though, so those **sinks** are kept as well.

  Write a class for one attention head. Tokens are numbered from 0 in the order that they are appended.

  - `KVCache(window, sinks)` is an empty cache.
  - `append(keys, values)` adds one or more tokens, a row of each for every token. Afterwards the cache holds the **first
    `sinks`** and the **last `window`** of all the tokens ever appended. A token that is in both groups is held once.
  - `positions()` returns the numbers of the tokens held, in ascending order.
  - `attend(query)` returns the average of the values held, weighted by the softmax of $q \cdot k / \sqrt{d}$, where $d$ is the
    length of a key. It does not change the cache.

  Two caches must not share their tokens.
constraints:
  - "`window` is at least 1. `sinks` is at least 0, and is 0 when it is left out."
  - "`attend` is never called on an empty cache. Scores can be in the thousands."
hints:
  - Keep a count of all the tokens ever appended. The size of the cache stops telling you that once it is full.
  - Two containers make it easy, a list for the sinks and a `deque` with a `maxlen` for the rest.
starter: |
  class KVCache:
      """Holds the keys and values of the first and the most recent tokens."""

      def __init__(self, window: int, sinks: int = 0) -> None:
          ...

      def append(self, keys: list[list[float]], values: list[list[float]]) -> None:
          ...

      def positions(self) -> list[int]:
          ...

      def attend(self, query: list[float]) -> list[float]:
          ...
solution: |
  import math
  from collections import deque

  class KVCache:
      def __init__(self, window, sinks=0):
          self.sinks = sinks
          self.seen = 0
          self.first, self.recent = [], deque(maxlen=window)

      def append(self, keys, values):
          for key, value in zip(keys, values):
              store = self.first if self.seen < self.sinks else self.recent
              store.append((self.seen, key, value))
              self.seen += 1

      def positions(self):
          return [position for position, _, _ in [*self.first, *self.recent]]

      def attend(self, query):
          _, keys, values = zip(*self.first, *self.recent)
          scores = [sum(q * k for q, k in zip(query, key)) / math.sqrt(len(key)) for key in keys]
          powers = [math.exp(score - max(scores)) for score in scores]
          return [sum(p * v for p, v in zip(powers, column)) / sum(powers) for column in zip(*values)]
numpy_solution: |
  import numpy as np

  class KVCache:
      def __init__(self, window, sinks=0):
          self.window, self.sinks = window, sinks
          self.held, self.K, self.V = np.arange(0), [], []

      def append(self, keys, values):
          held = np.append(self.held, self.held.max(initial=-1) + 1 + np.arange(len(keys)))
          keep = (held < self.sinks) | (held > held[-1] - self.window)
          self.held, self.K, self.V = held[keep], np.vstack([*self.K, *keys])[keep], np.vstack([*self.V, *values])[keep]

      def positions(self):
          return self.held

      def attend(self, query):
          scores = self.K @ query / np.sqrt(len(query))
          return np.average(self.V, axis=0, weights=np.exp(scores - scores.max()))
examples:
  - name: The oldest token drops out
    script: |
      cache = KVCache(2)
      cache.append([[1.0], [1.0]], [[100.0], [2.0]])
      cache.append([[1.0]], [[4.0]])
      cache.positions(), cache.attend([1.0])
    expected: [[1, 2], [3.0]]
    explanation: The window holds tokens 1 and 2. Their keys are equal, so the output is the mean of 2 and 4.
  - name: A sink stays
    script: |
      cache = KVCache(1, sinks=1)
      cache.append([[1.0], [7.0], [7.0], [0.0]], [[10.0], [5.0], [5.0], [0.0]])
      cache.positions(), cache.attend([1.0])
    expected: [[0, 3], [7.3105858]]
    explanation: Tokens 0 and 3 are left, with scores of 1 and 0. The first gets a weight of $e / (e + 1)$.
  - name: Huge scores
    script: |
      cache = KVCache(2)
      cache.append([[1000.0], [1000.0]], [[2.0], [6.0]])
      cache.attend([1.0]), cache.attend([-1.0])
    expected: [[4.0], [4.0]]
    explanation: Equal scores give equal weights, whether they are 1000 or -1000. Subtract the largest score before you exponentiate.
tests:
  - {name: empty, script: "KVCache(3, sinks=2).positions()", expected: []}
  - {name: the groups overlap, script: "c = KVCache(2, sinks=2)\nc.append([[0.0], [0.0], [0.0]], [[1.0], [8.0], [3.0]])\nc.positions(), c.attend([1.0])", expected: [[0, 1, 2], [4.0]]}
  - {name: sinks arrive one at a time, script: "c = KVCache(1, sinks=3)\nfor t in range(6):\n    c.append([[t / 2, 1.0]], [[float(t)]])\nc.positions(), c.attend([1.0, -1.0])"}
  - {name: two caches, script: "a, b = KVCache(4), KVCache(4)\na.append([[1.0]], [[5.0]])\nb.append([[1.0]], [[9.0]])\na.attend([0.0]), b.attend([0.0]), b.positions()", expected: [[5.0], [9.0], [0]]}
  - {name: large scores, script: "c = KVCache(5)\nc.append([[40.0], [40.02]], [[1.0, 0.0], [0.0, 1.0]])\nc.attend([50.0]), c.attend([-50.0]), c.positions()"}
  - {name: scores far apart, script: "c = KVCache(2)\nc.append([[30.0], [-30.0]], [[1.0], [5.0]])\nc.attend([40.0])", expected: [1.0]}
generate: |
  def generate(rng, size):
      d, e = rng.randint(1, min(size + 1, 3)), rng.randint(1, 2)

      def rows(count, width):
          return [[float(rng.randint(-2, 2)) for _ in range(width)] for _ in range(count)]

      lines = [f"cache = KVCache({rng.randint(1, 3)}, sinks={rng.randint(0, 2)})"]
      for _ in range(2 + size // 4):
          count = rng.randint(1, 3)
          lines.append(f"cache.append({rows(count, d)}, {rows(count, e)})")
      return "\n".join([*lines, f"cache.positions(), cache.attend({rows(1, d)[0]})"])
mistakes:
  - says: Your sinks drop out like any other token. The first `sinks` tokens stay for good.
    replace: ["self.seen < self.sinks", "False"]
  - says: You count the sinks as part of the window. The cache holds up to `sinks + window` tokens.
    replace: ["maxlen=window", "maxlen=max(window - sinks, 1)"]
  - says: You number a new token by the size of the cache, which stops growing. Count every token ever appended.
    replace: ["(self.seen, key, value)", "(len(self.first) + len(self.recent), key, value)"]
