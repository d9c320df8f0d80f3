title: Bayes' rule, one observation after another
difficulty: easy
topic: Probability and statistics
minutes: 10-15
statement: |
  A positive result from a good test can still mean that you are probably healthy, if the illness is rare. Bayes' rule
  weighs what you believed before against how well each hypothesis $h$ predicts what you then saw, $o$:

  $$P(h \mid o) = \frac{P(o \mid h)\, P(h)}{\sum_g P(o \mid g)\, P(g)}$$

  When observations are independent given the hypothesis, the result of one update is the prior for the next.

  `prior[h]` is $P(h)$, and `likelihood[h][o]` is $P(o \mid h)$. `observations` lists the outcomes seen, as indices
  counted from 0. Return the probability of each hypothesis after all of them. With no observations, that is the prior.

  If the observations are impossible under every hypothesis that had a chance, the denominator is zero: raise
  `ValueError`.
constraints:
  - "`prior` and each row of `likelihood` hold probabilities that add up to 1."
  - There are at most 2,000 observations. Their joint probability may be too small for a float, but no positive posterior along the way is.
hints:
  - For each observation, multiply every belief by one entry of its row, then divide them all by their total.
  - Divide after every observation. A product of two thousand probabilities underflows to zero.
starter: |
  def bayes_update(prior: list[float], likelihood: list[list[float]], observations: list[int]) -> list[float]:
      """Return the posterior probability of each hypothesis."""
      ...
solution: |
  def bayes_update(prior, likelihood, observations):
      belief = list(prior)
      for outcome in observations:
          joint = [p * row[outcome] for p, row in zip(belief, likelihood)]
          evidence = sum(joint)
          if evidence == 0:
              raise ValueError("the observations are impossible")
          belief = [p / evidence for p in joint]
      return belief
numpy_solution: |
  import numpy as np

  def bayes_update(prior, likelihood, observations):
      with np.errstate(divide="ignore"):
          logs = np.log(prior) + np.log(likelihood)[:, observations].sum(axis=1)
      if np.isneginf(logs).all():
          raise ValueError("impossible")
      weights = np.exp(logs - logs.max())
      return weights / weights.sum()
examples:
  - name: A positive test
    args: {prior: [0.1, 0.9], likelihood: [[0.1, 0.9], [0.7, 0.3]], observations: [1]}
    expected: [0.25, 0.75]
    explanation: Ill and positive has probability $0.1 \cdot 0.9 = 0.09$. Healthy and positive has $0.9 \cdot 0.3 = 0.27$. Each is divided by 0.36.
  - name: Two heads from a suspect coin
    args: {prior: [0.5, 0.5], likelihood: [[0.5, 0.5], [1.0, 0.0]], observations: [0, 0]}
    expected: [0.2, 0.8]
    explanation: The fair coin gives two heads a quarter of the time, and the two-headed one always, so the odds are 1 to 4.
tests:
  - {name: nothing seen, args: {prior: [0.3, 0.7], likelihood: [[0.2, 0.8], [0.6, 0.4]], observations: []}, expected: [0.3, 0.7]}
  - {name: one hypothesis, args: {prior: [1.0], likelihood: [[0.2, 0.8]], observations: [0, 1]}, expected: [1.0]}
  - {name: ruled out, args: {prior: [0.01, 0.99], likelihood: [[0.5, 0.5], [1.0, 0.0]], observations: [0, 1, 0]}}
  - {name: a prior of zero stays zero, args: {prior: [0.0, 0.4, 0.6], likelihood: [[0.9, 0.1], [0.2, 0.8], [0.1, 0.9]], observations: [0, 0]}}
  - {name: uninformative, args: {prior: [0.2, 0.8], likelihood: [[0.3, 0.7], [0.3, 0.7]], observations: [1, 0, 1]}}
  - {name: three outcomes, args: {prior: [0.6, 0.4], likelihood: [[0.5, 0.3, 0.2], [0.1, 0.2, 0.7]], observations: [2, 0, 1, 2]}}
  - {name: rare illness, args: {prior: [0.0001, 0.9999], likelihood: [[0.01, 0.99], [0.95, 0.05]], observations: [1, 1]}}
  - {name: impossible together, args: {prior: [0.5, 0.5], likelihood: [[1.0, 0.0], [0.0, 1.0]], observations: [0, 1]}, raises: ValueError}
  - {name: possible only under a zero prior, args: {prior: [1.0, 0.0], likelihood: [[1.0, 0.0], [0.5, 0.5]], observations: [1]}, raises: ValueError}
  - {name: a long record, script: "bayes_update([0.5, 0.5], [[0.5, 0.5], [0.48, 0.52]], [0, 1] * 1000)"}
generate: |
  def generate(rng, size):
      def tenths(count):
          cuts = [0, *sorted(rng.sample(range(1, 10), count - 1)), 10]
          return [(b - a) / 10 for a, b in zip(cuts, cuts[1:])]

      hypotheses, outcomes = (rng.randint(2, 2 + size // 4) for _ in range(2))
      return {
          "prior": tenths(hypotheses),
          "likelihood": [tenths(outcomes) for _ in range(hypotheses)],
          "observations": [rng.randrange(outcomes) for _ in range(size)],
      }
mistakes:
  - says: Every update starts from the original prior, so only the last observation counts. Carry the belief forward.
    replace: ["zip(belief, likelihood)", "zip(prior, likelihood)"]
  - says: You returned joint probabilities. Divide them by their total, so that they add up to 1.
    replace: ["p / evidence", "p"]
  - says: You left out the prior, as though every hypothesis were equally likely at the start.
    replace: ["list(prior)", "[1 / len(prior)] * len(prior)"]
  - says: On a long record the product of the likelihoods underflows to zero, and 0 / 0 is NaN. Divide by the total after every observation.
    replace:
      - ["p / evidence for p in joint]", "p for p in joint]"]
      - ["if evidence == 0:", "if evidence == 0 and max(belief) > 1e-300:"]
      - ["return belief", "return [p / sum(belief) if any(belief) else float(\"nan\") for p in belief]"]
  - says: On a long record the product of the likelihoods underflows to zero, which looks impossible. Divide by the total after every observation.
    replace:
      - ["p / evidence for p in joint]", "p for p in joint]"]
      - ["return belief", "return [p / sum(belief) for p in belief]"]
