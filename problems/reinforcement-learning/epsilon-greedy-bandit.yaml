title: Epsilon-greedy bandit
difficulty: easy
topic: Reinforcement learning
minutes: 10-15
statement: |
  Faced with several slot machines, do you play the one that has paid best, or try another that might be better? The
  simplest answer is to do the first nearly always, and with a small probability $\varepsilon$ to pull any arm at all.

  Play one round for each row of `payouts`, where `payouts[t][a]` is what arm `a` would pay in round `t`. Each arm has an
  estimate $Q_a$, which starts at 0. The round's randomness is `draws[t]`, a pair `[u, arm]`:

  - If `u < epsilon`, strictly, **explore**: pull `arm`.
  - Otherwise **exploit**: pull the arm with the highest estimate, the lowest index if several share it.

  You see the reward $r$ of the pulled arm only. Its estimate becomes the mean of all that it has paid so far, which on
  its $N$-th pull is

  $$Q_a \leftarrow Q_a + \frac{r - Q_a}{N}$$

  Return the pair `(pulled, estimates)`: the arm of each round, and the final estimate of each arm.
constraints:
  - There is at least one round and one arm, and `draws` is as long as `payouts`.
  - Each `u` is at least 0 and below 1.
hints:
  - Keep two lists with an entry for each arm, the estimates and the numbers of pulls.
  - "`estimates.index(max(estimates))` finds the first of the best arms."
  - Count the pull before you divide, and count exploring pulls too.
starter: |
  def epsilon_greedy(payouts: list[list[float]], draws: list[list], epsilon: float) -> tuple[list[int], list[float]]:
      """Return the arm pulled in each round, and each arm's final estimate."""
      ...
solution: |
  def epsilon_greedy(payouts, draws, epsilon):
      estimates = [0.0 for _ in payouts[0]]
      pulls = [0 for _ in estimates]
      pulled = []
      for rewards, (u, random_arm) in zip(payouts, draws):
          arm = random_arm if u < epsilon else estimates.index(max(estimates))
          pulls[arm] += 1
          estimates[arm] += (rewards[arm] - estimates[arm]) / pulls[arm]
          pulled.append(arm)
      return pulled, estimates
numpy_solution: |
  import numpy as np

  def epsilon_greedy(payouts, draws, epsilon):
      payouts = np.asarray(payouts, dtype=float)
      totals, counts = np.zeros((2, payouts.shape[1]))
      pulled = []
      for t, (u, arm) in enumerate(draws):
          if u >= epsilon:
              arm = np.argmax(totals / np.maximum(counts, 1))
          totals[arm] += payouts[t, arm]
          counts[arm] += 1
          pulled.append(arm)
      return pulled, totals / np.maximum(counts, 1)
examples:
  - name: Exploring finds the better arm
    args: {payouts: [[1.0, 5.0], [1.0, 4.0], [1.0, 6.0]], draws: [[0.9, 1], [0.05, 1], [0.7, 0]], epsilon: 0.1}
    expected: [[0, 1, 1], [1.0, 5.0]]
    explanation: The first round is a tie, so arm 0 is pulled. The second explores arm 1 and sees 4. The third exploits it, for a mean of 5.
  - name: Pure greed gets stuck
    args: {payouts: [[1.0, 9.0], [2.0, 9.0]], draws: [[0.3, 1], [0.6, 1]], epsilon: 0.0}
    expected: [[0, 0], [1.5, 0.0]]
    explanation: Arm 0 pays something, so arm 1 is never tried and keeps its estimate of 0.
tests:
  - {name: one arm, args: {payouts: [[2.0], [4.0], [9.0]], draws: [[0.5, 0], [0.0, 0], [0.9, 0]], epsilon: 0.2}}
  - {name: one round, args: {payouts: [[3.0, 1.0, 2.0]], draws: [[0.1, 2]], epsilon: 0.5}}
  - {name: a draw equal to epsilon, args: {payouts: [[1.0, 2.0]], draws: [[0.25, 1]], epsilon: 0.25}, expected: [[0], [1.0, 0.0]]}
  - {name: always exploring, args: {payouts: [[1.0, 2.0], [3.0, 4.0], [5.0, 7.0]], draws: [[0.99, 1], [0.5, 0], [0.2, 1]], epsilon: 1.0}}
  - {name: losses make untried arms look good, args: {payouts: [[-1.0, -2.0, -3.0], [-1.0, -2.0, -3.0], [-1.0, -2.0, -3.0], [-4.0, -2.0, -3.0]], draws: [[0.5, 0], [0.5, 0], [0.5, 0], [0.5, 2]], epsilon: 0.1}}
  - {name: a later tie, args: {payouts: [[0.0, 0.0, 2.0], [0.0, 2.0, 0.0], [1.0, 3.0, 5.0]], draws: [[0.1, 2], [0.1, 1], [0.8, 0]], epsilon: 0.5}}
  - {name: nothing pays, args: {payouts: [[0.0, 0.0], [0.0, 0.0]], draws: [[0.7, 1], [0.8, 1]], epsilon: 0.3}}
  - {name: the leader fades, args: {payouts: [[6.0, 0.0], [0.0, 2.5], [0.0, 1.0], [0.0, 1.0], [0.0, 3.5]], draws: [[0.9, 1], [0.1, 1], [0.9, 1], [0.9, 1], [0.9, 0]], epsilon: 0.2}}
  - {name: exploring picks the leader, args: {payouts: [[4.0, 1.0], [2.0, 1.0], [9.0, 1.0]], draws: [[0.6, 1], [0.1, 0], [0.6, 1]], epsilon: 0.4}}
  - {name: a draw of zero without exploration, args: {payouts: [[0.5, 8.0], [0.25, 8.0]], draws: [[0.0, 1], [0.0, 1]], epsilon: 0.0}}
generate: |
  from fractions import Fraction

  def generate(rng, size):
      arms = rng.randint(2, 2 + size // 4)
      epsilon = rng.choice([0.25, 0.5, 0.75])
      seen = [[] for _ in range(arms)]
      payouts, draws = [], []
      while len(payouts) < size:
          row = [rng.randint(-4, 9) for _ in range(arms)]
          u, other = rng.randrange(8) / 8, rng.randrange(arms)
          means = [Fraction(sum(s), max(len(s), 1)) for s in seen]
          arm = other if u < epsilon else means.index(max(means))
          # A mean that draws level with another would leave the next choice to rounding.
          if Fraction(sum(seen[arm]) + row[arm], len(seen[arm]) + 1) in means:
              continue
          seen[arm].append(row[arm])
          payouts.append([float(r) for r in row])
          draws.append([u, other])
      return {"payouts": payouts, "draws": draws, "epsilon": epsilon}
mistakes:
  - says: You explore when you should exploit. `epsilon` is the chance of exploring, so explore when `u < epsilon`.
    replace: ["u < epsilon", "u >= epsilon"]
  - says: You divided by the number of rounds so far. Each arm's mean is over its own pulls.
    replace: ["/ pulls[arm]", "/ sum(pulls)"]
  - says: Your estimate is only the arm's latest reward. It should be the mean of all its rewards.
    replace: [" / pulls[arm]", ""]
  - says: Among equally good arms you take the last. Take the one with the lowest index.
    replace: ["estimates.index(max(estimates))", "max((q, a) for a, q in enumerate(estimates))[1]"]
