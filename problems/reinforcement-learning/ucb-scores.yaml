title: Upper confidence bounds
difficulty: easy
topic: Reinforcement learning
minutes: 5-10
statement: |
  Exploring at random wastes pulls on arms that are already known to be bad. The UCB rule explores by optimism instead:
  it credits each arm with the best mean that it could plausibly have, and pulls the arm with the highest score. The
  same rule steers Monte Carlo tree search.

  The history so far is two lists: round `i` pulled `arms[i]` and earned `rewards[i]`. If arm $a$ was pulled $N_a$ times
  in $t$ rounds, with a mean reward of $Q_a$, its score is

  $$Q_a + c \sqrt{\frac{\ln t}{N_a}}$$

  Return the scores of arms `0` to `n_arms - 1`. An arm that has never been pulled scores `math.inf`, whatever `c` is, so
  that it is tried next. Here $t$ is simply the length of the history, and there is no factor of 2 under the root.
constraints:
  - "`arms` and `rewards` have the same length, which may be 0."
  - "`c` is zero or positive, and is 2 when it is left out."
hints:
  - Gather each arm's rewards first. Their number is $N_a$.
  - Deal with an untried arm before you take the logarithm, because `math.log(0)` fails on an empty history.
starter: |
  def ucb_scores(arms: list[int], rewards: list[float], n_arms: int, c: float = 2.0) -> list[float]:
      """Return each arm's mean reward plus its exploration bonus."""
      ...
solution: |
  import math

  def ucb_scores(arms, rewards, n_arms, c=2.0):
      scores = []
      for arm in range(n_arms):
          seen = [reward for pulled, reward in zip(arms, rewards) if pulled == arm]
          if seen:
              scores.append(sum(seen) / len(seen) + c * math.sqrt(math.log(len(arms)) / len(seen)))
          else:
              scores.append(math.inf)
      return scores
numpy_solution: |
  import numpy as np

  def ucb_scores(arms, rewards, n_arms, c=2.0):
      arms = np.asarray(arms, dtype=int)
      counts = np.bincount(arms, minlength=n_arms)
      totals = np.bincount(arms, weights=rewards, minlength=n_arms)
      safe = np.maximum(counts, 1)
      return np.where(counts > 0, totals / safe + c * np.sqrt(np.log(max(arms.size, 1)) / safe), np.inf)
examples:
  - name: The less tried arm wins
    args: {arms: [0, 0, 0, 1], rewards: [1.0, 1.0, 1.0, 0.5], n_arms: 2, c: 2.0}
    expected: [2.3595560, 2.8548200]
    explanation: Arm 0 scores $1 + 2\sqrt{\ln 4 / 3}$ and arm 1 scores $0.5 + 2\sqrt{\ln 4}$. Its mean is lower, but far less certain.
  - name: An untried arm
    args: {arms: [1], rewards: [3.0], n_arms: 2}
    expected: [.inf, 3.0]
    explanation: Arm 0 has never been pulled. Arm 1 gets no bonus yet, since $\ln 1 = 0$.
  - name: Before the first round
    args: {arms: [], rewards: [], n_arms: 2}
    expected: [.inf, .inf]
    explanation: No arm has been pulled, so $\ln 0$ is never needed.
tests:
  - {name: no history, args: {arms: [], rewards: [], n_arms: 3}, expected: [.inf, .inf, .inf]}
  - {name: default c, args: {arms: [0, 1, 0], rewards: [1.0, 0.0, 0.0], n_arms: 2}}
  - {name: no bonus, args: {arms: [0, 1, 1], rewards: [2.0, 1.0, 4.0], n_arms: 2, c: 0.0}, expected: [2.0, 2.5]}
  - {name: untried with no bonus, args: {arms: [0, 0], rewards: [2.0, 1.0], n_arms: 2, c: 0.0}, expected: [1.5, .inf]}
  - {name: one arm, args: {arms: [0, 0, 0, 0, 0], rewards: [1.0, 2.0, 3.0, 4.0, 6.0], n_arms: 1, c: 1.0}}
  - {name: losses, args: {arms: [1, 0, 1, 2], rewards: [-3.0, -1.0, -5.0, -0.5], n_arms: 3, c: 0.5}}
  - {name: tried but never paid, args: {arms: [0, 1, 0, 1], rewards: [0.0, 1.0, 0.0, -1.0], n_arms: 2, c: 1.5}}
  - {name: gaps among the arms, args: {arms: [3, 1, 3], rewards: [0.2, 0.9, 0.4], n_arms: 5, c: 3.0}}
  - {name: large rewards, args: {arms: [0, 1, 1], rewards: [1000.0, 400.0, 1700.0], n_arms: 2, c: 100.0}}
  - {name: a longer history, args: {arms: [0, 1, 2, 2, 2, 1, 2, 2, 0, 2], rewards: [0.0, 1.0, 1.0, 1.0, 0.0, 0.0, 1.0, 1.0, 0.0, 1.0], n_arms: 3, c: 1.4}}
generate: |
  def generate(rng, size):
      n_arms = rng.randint(1, min(size + 1, 4))
      return {
          "arms": [rng.randrange(n_arms) for _ in range(size)],
          "rewards": [float(rng.randint(-2, 6)) for _ in range(size)],
          "n_arms": n_arms,
          **rng.choice([{}, {"c": 0.5}, {"c": 1.0}, {"c": 3.0}]),
      }
mistakes:
  - says: You used each arm's total reward. The first term is its mean.
    replace: ["sum(seen) / len(seen)", "sum(seen)"]
  - says: An arm that was never pulled must score infinity, so that it gets tried.
    replace: ["math.inf", "0.0"]
  - says: Your `c` is under the square root. It multiplies the root from outside.
    replace: ["c * math.sqrt(", "math.sqrt(c * "]
  - says: You counted the coming round in $t$. Use the number of rounds already played.
    replace: ["len(arms)", "len(arms) + 1"]
