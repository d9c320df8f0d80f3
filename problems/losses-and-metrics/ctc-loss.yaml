title: CTC loss
difficulty: hard
topic: Losses and metrics
minutes: 35-50
statement: |
  A speech recogniser puts out a distribution over symbols for each short frame of sound, but the transcript does not say
  which frame goes with which letter. Connectionist temporal classification (CTC) adds up every way that they could line up.

  `probabilities[t][k]` is the probability of symbol $k$ at frame $t$. Symbol `0` is the **blank**. A *path* picks one
  symbol for each frame, and its probability is the product of its picks. To read a path, first merge each run of equal
  symbols into one, and then drop the blanks. So `[1, 1, 0, 2]` reads as `[1, 2]`, while `[1, 0, 1, 1]` reads as `[1, 1]`.

  $$L = -\log \sum_{\text{paths that read as the target}} P(\text{path})$$

  There are far too many paths to list. Instead, put a blank before, between and after the target's symbols, which makes
  `[1, 2]` into the states `[0, 1, 0, 2, 0]`. A path starts in one of the first two states and ends in one of the last
  two. From one frame to the next it may stay, move on by one state, or jump over a blank that lies between two
  **different** symbols.

  Return $L$, using the natural logarithm and without dividing by any length. If the sum is zero, return `float("inf")`.
  The sum may be positive and still too small for a float, so work with logarithms.
constraints:
  - There are 1 to 40 frames. Each holds probabilities that add up to 1, and some may be exactly 0.
  - "`target` has 0 to 10 symbols, none of which is the blank. An empty target has a single state."
hints:
  - For each state, keep the total probability of all the paths that are in it after the current frame.
  - A state's new total is the sum of the totals of the two or three states that lead to it, times this frame's probability of its symbol.
  - In logarithms, products become sums and sums become log-sum-exp. Let `-inf` stand for a probability of 0.
starter: |
  def ctc_loss(probabilities: list[list[float]], target: list[int]) -> float:
      """Return minus the log of the total probability of the paths that read as the target."""
      ...
solution: |
  import math

  def log_sum(logs):
      top = max(logs)
      return top if top == -math.inf else top + math.log(sum(math.exp(x - top) for x in logs))

  def ctc_loss(probabilities, target):
      states = [0]
      for symbol in target:
          states += [symbol, 0]
      # Waiting in the first blank before any frame lets a path open in either of the first two states.
      totals = [0.0] + [-math.inf for _ in states[1:]]
      for frame in probabilities:
          previous, totals = totals, []
          for s, symbol in enumerate(states):
              reach = 2 if s >= 2 and symbol != states[s - 2] else 1
              arriving = log_sum(previous[max(s - reach, 0) : s + 1])
              totals.append(arriving + math.log(frame[symbol]) if frame[symbol] else -math.inf)
      return -log_sum(totals[-2:])
numpy_solution: |
  import numpy as np

  def ctc_loss(probabilities, target):
      states = np.zeros(2 * len(target) + 1, dtype=int)
      states[1::2] = target
      n = len(states)
      moves = np.eye(n) + np.eye(n, k=1) + np.eye(n, k=2) * np.not_equal.outer(states, states)
      with np.errstate(divide="ignore"):
          log_moves, emissions = np.log(moves), np.log(probabilities)[:, states]
      alpha = np.where(np.arange(n) < 2, emissions[0], -np.inf)
      for emission in emissions[1:]:
          alpha = np.logaddexp.reduce(alpha[:, None] + log_moves, axis=0) + emission
      return -np.logaddexp.reduce(alpha[-2:])
examples:
  - name: Three ways to say one symbol
    args: {probabilities: [[0.5, 0.5], [0.5, 0.5]], target: [1]}
    expected: 0.28768207245
    explanation: The paths `[1, 1]`, `[1, 0]` and `[0, 1]` all read as `[1]`. Each has probability 0.25, so $L = -\log 0.75$.
  - name: A double letter
    args: {probabilities: [[0.5, 0.5], [0.25, 0.75], [0.5, 0.5]], target: [1, 1]}
    expected: 2.77258872224
    explanation: Only `[1, 0, 1]` keeps the two symbols apart. Its probability is $1/16$.
tests:
  - {name: empty target, args: {probabilities: [[0.5, 0.5], [0.25, 0.75]], target: []}, expected: 2.07944154168}
  - {name: too few frames for a repeat, args: {probabilities: [[0.5, 0.5], [0.5, 0.5]], target: [1, 1]}, expected: .inf}
  - {name: one frame, args: {probabilities: [[0.2, 0.3, 0.5]], target: [2]}, expected: 0.69314718056}
  - {name: no room for blanks, args: {probabilities: [[0.2, 0.7, 0.1], [0.1, 0.3, 0.6], [0.3, 0.4, 0.3]], target: [1, 2, 1]}}
  - {name: a certain path, args: {probabilities: [[0, 1, 0], [1, 0, 0], [0, 0, 1]], target: [1, 2]}, expected: 0.0}
  - {name: a symbol that never sounds, args: {probabilities: [[0.5, 0.5, 0], [0.4, 0.6, 0]], target: [2]}, expected: .inf}
  - {name: underflow, args: {probabilities: [[1, 1e-200, 1e-150], [1, 1e-180, 1e-200], [1, 1e-200, 1e-190]], target: [1, 2]}}
  - name: too many paths to list
    script: |
      frames = [[0.4, 0.3, 0.2, 0.1], [0.1, 0.2, 0.3, 0.4], [0.25, 0.5, 0.125, 0.125], [0.7, 0.1, 0.1, 0.1]] * 10
      ctc_loss(frames, [1, 2, 2, 3, 1, 1, 3, 2, 1, 3])
generate: |
  def generate(rng, size):
      symbols, frames = rng.randint(2, 3), 2 + size // 2

      def frame():
          cuts = [0, *sorted(rng.sample(range(1, 10), symbols - 1)), 10]
          return [(b - a) / 10 for a, b in zip(cuts, cuts[1:])]

      target = [rng.randrange(1, symbols) for _ in range(rng.randint(1, (frames + 1) // 2))]
      return {"probabilities": [frame() for _ in range(frames)], "target": target}
mistakes:
  - says: Your paths jump over the blank between two equal symbols, which would merge them into one. That blank is compulsory.
    replace: ["symbol != states[s - 2]", "symbol != 0"]
  - says: Your paths must pass through every blank. Between two different symbols, a path may jump over it.
    replace: ["reach = 2 if", "reach = 1 if"]
  - says: You counted only the paths that end in the last blank. A path may also end on the last symbol.
    replace: ["totals[-2:]", "totals[-1:]"]
  - says: You scored the single best path. CTC adds up the probabilities of all the paths that read as the target.
    replace: ["top + math.log(sum(math.exp(x - top) for x in logs))", "top"]
  - says: Your sum underflows to zero for a target that is unlikely but possible. Keep the logarithm of each total.
    replace: ["return -log_sum(totals[-2:])", "return -log_sum(totals[-2:]) if math.exp(log_sum(totals[-2:])) else math.inf"]
