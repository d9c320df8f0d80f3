title: Viterbi decoding
difficulty: medium
topic: Unsupervised learning
minutes: 25-35
statement: |
  In a **hidden Markov model** a chain of states that you cannot see gives off symbols that you can. The chain begins in
  state $i$ with probability `start[i]`, moves from $i$ to $j$ with probability `transition[i][j]`, and in state $i$ emits
  symbol $o$ with probability `emission[i][o]`. Calling these $\pi$, $A$ and $B$, a path and the observations have the joint
  probability

  $$\pi_{s_0} B_{s_0, o_0} \prod_{t \ge 1} A_{s_{t-1}, s_t} B_{s_t, o_t}$$

  There are far too many paths to try. But the best path into a state must extend the best path into some state one step
  earlier, so it is enough to remember one path for each state.

  Return the pair `(path, log_probability)`: the most probable sequence of states, one for each observation, and the
  natural logarithm of its joint probability. If several paths tie, any of them is accepted.
constraints:
  - There is at least one observation, and at least one path has a probability above 0.
  - Single probabilities may be 0, and a whole path's may be too small for a float.
hints:
  - Add logarithms instead of multiplying, and let the logarithm of 0 be `-math.inf`.
  - For each step and state, record the best score and the previous state that gave it.
  - Take the best state at the last step and follow the records backwards. The best state at an earlier step need not be on the path.
compare:
  checker: |
    import math

    def check(args, actual, expected):
        seen, best = args["observations"], expected[1]
        if not isinstance(actual, (list, tuple)) or len(actual) != 2:
            return "Return a pair: the path, then its log-probability."
        path, claimed = actual
        if not isinstance(path, (list, tuple)) or len(path) != len(seen):
            return "The path needs one state for each observation."
        if any(state not in range(len(args["start"])) for state in path):
            return "Each entry of the path must be the index of a state."
        path = [int(state) for state in path]
        factors = [args["start"][path[0]]]
        factors += [args["transition"][i][j] for i, j in zip(path, path[1:])]
        factors += [args["emission"][i][o] for i, o in zip(path, seen)]
        if min(factors) == 0 or sum(map(math.log, factors)) < best - 1e-8:
            return "There is a more probable path than yours."
        if not isinstance(claimed, (int, float)) or not math.isclose(claimed, best, rel_tol=1e-6, abs_tol=1e-9):
            return "Your path is right, but that is not its log-probability."
        return True
starter: |
  def viterbi(
      start: list[float], transition: list[list[float]], emission: list[list[float]], observations: list[int]
  ) -> tuple[list[int], float]:
      """Return the most probable path of hidden states, and its joint log-probability."""
      ...
solution: |
  import math

  def log(p):
      return math.log(p) if p > 0 else -math.inf

  def viterbi(start, transition, emission, observations):
      states = range(len(start))
      scores = [log(start[i]) + log(emission[i][observations[0]]) for i in states]
      pointers = []
      for symbol in observations[1:]:
          arrivals = [max((scores[i] + log(transition[i][j]), i) for i in states) for j in states]
          scores = [score + log(emission[j][symbol]) for j, (score, _) in enumerate(arrivals)]
          pointers.append([previous for _, previous in arrivals])
      path = [scores.index(max(scores))]
      for previous in reversed(pointers):
          path.append(previous[path[-1]])
      return path[::-1], max(scores)
numpy_solution: |
  import numpy as np

  def viterbi(start, transition, emission, observations):
      with np.errstate(divide="ignore"):
          first, A, B = np.log(start), np.log(transition), np.log(emission)
      best = [first + B[:, observations[0]]]
      for o in observations[1:]:
          best.append((best[-1][:, None] + A).max(axis=0) + B[:, o])
      path = [best[-1].argmax()]
      for row in best[-2::-1]:
          path.insert(0, (row + A[:, path[0]]).argmax())
      return path, best[-1].max()
examples:
  - name: One observation
    args: {start: [0.6, 0.4], transition: [[0.5, 0.5], [0.5, 0.5]], emission: [[0.9, 0.1], [0.5, 0.5]], observations: [1]}
    expected: [[1], -1.60943791]
    explanation: State 0 gives $0.6 \cdot 0.1$ and state 1 gives $0.4 \cdot 0.5 = 0.2$, whose logarithm is the answer.
  - name: Hindsight changes the first state
    args: {start: [0.5, 0.5], transition: [[0.9, 0.1], [0.2, 0.8]], emission: [[0.9, 0.1], [0.5, 0.5]], observations: [0, 1]}
    expected: [[1, 1], -2.30258509]
    explanation: State 0 leads after one symbol, by 0.45 to 0.25. But its best continuation reaches only 0.0405, while staying in state 1 reaches 0.1.
  - name: Too small for a float
    args: {start: [1.0], transition: [[1.0]], emission: [[1.0e-200, 1.0]], observations: [0, 0]}
    expected: [[0, 0], -921.0340372]
    explanation: The only path has a probability of $10^{-400}$, which a float rounds to 0. Its logarithm is $-400 \ln 10$.
tests:
  - {name: one state, args: {start: [1.0], transition: [[1.0]], emission: [[0.25, 0.75]], observations: [1, 0, 1]}}
  - {name: every path ties, args: {start: [0.5, 0.5], transition: [[0.5, 0.5], [0.5, 0.5]], emission: [[0.5, 0.5], [0.5, 0.5]], observations: [0, 1, 0]}}
  - {name: nothing is hidden, args: {start: [0.3, 0.7], transition: [[0.6, 0.4], [0.1, 0.9]], emission: [[1.0, 0.0], [0.0, 1.0]], observations: [0, 0, 1, 0, 1]}}
  - {name: left to right, args: {start: [1.0, 0.0, 0.0], transition: [[0.5, 0.5, 0.0], [0.0, 0.6, 0.4], [0.0, 0.0, 1.0]], emission: [[0.8, 0.2], [0.3, 0.7], [0.9, 0.1]], observations: [1, 1, 1, 0, 0]}}
  - {name: a forced cycle, args: {start: [0.2, 0.5, 0.3], transition: [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 0.0, 0.0]], emission: [[0.7, 0.3], [0.4, 0.6], [0.1, 0.9]], observations: [0, 1, 1, 0]}}
  - {name: a blip is ignored, args: {start: [0.5, 0.5], transition: [[0.95, 0.05], [0.1, 0.9]], emission: [[0.8, 0.2], [0.3, 0.7]], observations: [0, 0, 1, 0, 0]}}
  - {name: a real change, args: {start: [0.5, 0.5], transition: [[0.8, 0.2], [0.1, 0.9]], emission: [[0.9, 0.1], [0.2, 0.8]], observations: [0, 0, 0, 1, 1, 1, 1]}}
  - {name: too small for a float, args: {start: [0.4, 0.6], transition: [[0.7, 0.3], [0.4, 0.6]], emission: [[1e-60, 1e-62, 1.0], [1e-63, 1e-60, 1.0]], observations: [0, 0, 1, 1, 0, 1, 1, 0]}}
  - {name: more symbols than states, args: {start: [0.9, 0.1], transition: [[0.3, 0.7], [0.6, 0.4]], emission: [[0.1, 0.2, 0.3, 0.4], [0.5, 0.3, 0.15, 0.05]], observations: [3, 0, 2, 1, 0]}}
  - {name: a certain path, args: {start: [0.0, 1.0], transition: [[0.0, 1.0], [1.0, 0.0]], emission: [[1.0], [1.0]], observations: [0, 0]}, expected: [[1, 0], 0.0]}
generate: |
  def generate(rng, size):
      states, symbols = rng.randint(2, 2 + size // 6), rng.randint(2, 3)

      def chances(n):
          cuts = [0, *sorted(rng.sample(range(1, 10), n - 1)), 10]
          return [(b - a) / 10 for a, b in zip(cuts, cuts[1:])]

      return {
          "start": chances(states),
          "transition": [chances(states) for _ in range(states)],
          "emission": [chances(symbols) for _ in range(states)],
          "observations": [rng.randrange(symbols) for _ in range(min(size, 7))],
      }
mistakes:
  - says: Your path runs backwards. Reverse it after following the pointers.
    replace: ["path[::-1]", "path"]
  - says: You read the transitions the wrong way round. `transition[i][j]` is the chance of going from `i` to `j`.
    replace: ["transition[i][j]", "transition[j][i]"]
  - says: The first observation is missing from your scores. The first state emits a symbol too.
    replace: [" + log(emission[i][observations[0]])", ""]
  - says: You returned the probability itself. Return its natural logarithm.
    replace: ["-1], max(scores)", "-1], math.exp(max(scores))"]
  - says: Your best path's probability underflows to zero before you take its logarithm. Add logarithms from the first step.
    replace: ["path[::-1], max(scores)", "path[::-1], log(math.exp(max(scores)))"]
