title: AdaBoost
difficulty: medium
topic: Supervised learning
minutes: 20-30
statement: |
  Rules of thumb that are each only a little better than guessing can add up to a strong classifier. AdaBoost picks them
  one at a time, and after each pick it shifts attention to the rows that the rule got wrong.

  You are given a pool of rules. `rules[j][i]` is what rule $j$ predicts for row $i$, and `y[i]` is the truth. All are 1
  or -1. Each of the $n$ rows starts with the weight $1/n$. Then, up to `rounds` times:

  1. A rule's error is the total weight of the rows that it gets wrong. Pick the rule with the lowest error $\varepsilon$.
     Errors within $10^{-9}$ of each other are tied, and the earliest rule wins a tie. A rule may be picked again later.
  2. If $\varepsilon > 0.5 - 10^{-9}$, nothing beats guessing: stop, without using that rule.
  3. Give the rule a say of $\alpha = \frac{1}{2} \ln \frac{1 - \varepsilon}{\varepsilon}$.
  4. Multiply the weight of each row that it got wrong by $e^{\alpha}$, and that of every other row by $e^{-\alpha}$. Then
     scale the weights so that they add up to 1.

  Return the pair `(says, weights)`. `says[j]` is the total of all the $\alpha$ given to rule $j$, or 0 if it was never
  picked, and `weights` holds the final weights of the rows.
constraints:
  - There is at least one rule, and every rule gets at least one row wrong, so $\varepsilon$ is never 0.
  - "`rounds` is between 0 and 10."
hints:
  - A label times a prediction is 1 when they agree and -1 when they do not, so one formula can update every row.
  - As a check, the rule that was just picked always has an error of exactly one half under the new weights.
starter: |
  def adaboost(rules: list[list[int]], y: list[int], rounds: int) -> tuple[list[float], list[float]]:
      """Return the total say of each rule, and the final weight of each row."""
      ...
solution: |
  import math

  def adaboost(rules, y, rounds):
      says, weights = [0.0] * len(rules), [1 / len(y)] * len(y)
      for _ in range(rounds):
          errors = [sum(w for w, guess, label in zip(weights, rule, y) if guess != label) for rule in rules]
          best = next(j for j, error in enumerate(errors) if error < min(errors) + 1e-9)
          if errors[best] > 0.5 - 1e-9:
              break
          alpha = 0.5 * math.log((1 - errors[best]) / errors[best])
          says[best] += alpha
          weights = [w * math.exp(-alpha * guess * label) for w, guess, label in zip(weights, rules[best], y)]
          total = sum(weights)
          weights = [w / total for w in weights]
      return says, weights
numpy_solution: |
  import numpy as np

  def adaboost(rules, y, rounds):
      wrong = np.not_equal(rules, y)
      says, weights = np.zeros(len(rules)), np.full(len(y), 1 / len(y))
      for _ in range(rounds):
          errors = wrong @ weights
          best = np.argmax(errors <= errors.min() + 1e-9)
          error = errors[best]
          if error > 0.5 - 1e-9:
              break
          says[best] += np.arctanh(1 - 2 * error)
          weights /= 2 * np.where(wrong[best], error, 1 - error)
      return says, weights
examples:
  - name: One round
    args: {rules: [[1, -1, 1, -1, 1], [1, 1, 1, -1, 1]], y: [1, 1, 1, -1, -1], rounds: 1}
    expected: [[0.0, 0.69314718056], [0.125, 0.125, 0.125, 0.125, 0.5]]
    explanation: The second rule misses only the last row, so $\varepsilon = 0.2$ and $\alpha = \ln 2$. That row's weight is doubled and the others are halved, before scaling.
  - name: Nothing beats guessing
    args: {rules: [[-1, 1, 1], [-1, -1, 1]], y: [1, 1, -1], rounds: 3}
    expected: [[0.0, 0.0], [0.33333333333, 0.33333333333, 0.33333333333]]
    explanation: The errors are 2/3 and 1, so boosting stops at once.
tests:
  - {name: no rounds, args: {rules: [[1, 1, 1, 1]], y: [1, 1, 1, -1], rounds: 0}, expected: [[0.0], [0.25, 0.25, 0.25, 0.25]]}
  - {name: the only rule is used up, args: {rules: [[1, 1, 1, 1]], y: [1, 1, 1, -1], rounds: 5}}
  - {name: duplicate rules, args: {rules: [[1, 1, -1], [1, 1, -1]], y: [1, -1, -1], rounds: 2}}
  - {name: rules are picked again, args: {rules: [[-1, 1, -1], [1, -1, -1], [1, 1, 1]], y: [1, 1, -1], rounds: 10}}
  - {name: one row, args: {rules: [[1]], y: [-1], rounds: 1}, expected: [[0.0], [1.0]]}
generate: |
  def generate(rng, size):
      y = [rng.choice([-1, 1]) for _ in range(size + 2)]

      def rule():
          wrong = rng.sample(range(len(y)), rng.randint(1, len(y) // 2))
          return [-label if i in wrong else label for i, label in enumerate(y)]

      return {"rules": [rule() for _ in range(2 + size // 3)], "y": y, "rounds": rng.randint(1, min(size + 1, 6))}
mistakes:
  - says: Your `alpha` lacks the factor of one half.
    replace: ["0.5 * math.log", "math.log"]
  - says: You raised the weights of the rows that the rule got **right**. It is the missed rows that need more attention.
    replace: ["-alpha * guess", "alpha * guess"]
  - says: Your weights no longer add up to 1. Divide them by their total after each round.
    replace: ["w / total", "w"]
  - says: When a rule is picked again, you overwrite its say. Add the new `alpha` to it.
    replace: ["says[best] += alpha", "says[best] = alpha"]
