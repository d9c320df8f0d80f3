title: The forward-backward algorithm
difficulty: hard
topic: Unsupervised learning
minutes: 30-45
statement: |
  Viterbi gives one best story for a hidden Markov model. To train the model, or to say how sure you are, you need the
  probability of **every** state at every step, given all the observations, both earlier and later.

  The chain starts in state $i$ with probability $\pi_i$ (`start`), moves from $i$ to $j$ with probability $A_{ij}$
  (`transition`), and in state $i$ emits symbol $o$ with probability $B_{i,o}$ (`emission`). A forward pass gathers the
  evidence up to and including step $t$, beginning from $\alpha_0(i) = \pi_i B_{i,o_0}$:

  $$\alpha_t(j) = B_{j,o_t} \sum_i \alpha_{t-1}(i) \, A_{ij}$$

  A backward pass gathers the evidence after it, beginning from $\beta(i) = 1$ at the last step:

  $$\beta_t(i) = \sum_j A_{ij} \, B_{j,o_{t+1}} \, \beta_{t+1}(j)$$

  The posterior at step $t$ is $\alpha_t(i) \beta_t(i)$, scaled to sum to 1 over the states. The likelihood of the
  observations is the sum of the last $\alpha$.

  Return the pair `(posteriors, log_likelihood)`, with one row of posteriors for each step, and a natural logarithm. Taken
  literally, the recursions underflow to 0 on long or unlikely sequences. Yours must not.
constraints:
  - There is at least one observation, and the sequence is possible under the model.
  - Single probabilities may be 0.
  - Within one $\alpha_t$ or $\beta_t$, the positive entries differ by a factor of less than $10^{100}$.
hints:
  - Divide each $\alpha_t$ by its sum as you go. The likelihood is the product of those sums, so add their logarithms.
  - The posteriors are normalised anyway, so you can rescale each $\beta_t$ as you please.
  - The backward step at $t$ uses the symbol at $t + 1$. The symbol at $t$ is already in $\alpha_t$.
starter: |
  def forward_backward(
      start: list[float], transition: list[list[float]], emission: list[list[float]], observations: list[int]
  ) -> tuple[list[list[float]], float]:
      """Return each step's posterior over the states, and the log-likelihood of the observations."""
      ...
solution: |
  import math

  def normalised(weights):
      total = sum(weights)
      return [w / total for w in weights]

  def forward_backward(start, transition, emission, observations):
      states = range(len(start))
      alphas, log_likelihood, prior = [], 0.0, start
      for symbol in observations:
          joint = [prior[j] * emission[j][symbol] for j in states]
          log_likelihood += math.log(sum(joint))
          alpha = normalised(joint)
          alphas.append(alpha)
          prior = [sum(alpha[i] * transition[i][j] for i in states) for j in states]

      posteriors, beta = [alphas.pop()], [1.0 for _ in states]
      for alpha, symbol in zip(reversed(alphas), reversed(observations)):
          beta = normalised([sum(transition[i][j] * emission[j][symbol] * beta[j] for j in states) for i in states])
          posteriors.append(normalised([a * b for a, b in zip(alpha, beta)]))
      return posteriors[::-1], log_likelihood
numpy_solution: |
  import numpy as np

  def forward_backward(start, transition, emission, observations):
      total = np.logaddexp.reduce
      with np.errstate(divide="ignore"):
          first, A, evidence = np.log(start), np.log(transition), np.log(emission).T[observations]
      alpha, beta = np.zeros((2, *evidence.shape))
      alpha[0] = first + evidence[0]
      for t in range(1, len(evidence)):
          alpha[t] = total(alpha[t - 1][:, None] + A, axis=0) + evidence[t]
          beta[-t - 1] = total(A + evidence[-t] + beta[-t], axis=1)
      return np.exp(alpha + beta - total(alpha[-1])), total(alpha[-1])
examples:
  - name: One observation
    args: {start: [0.5, 0.5], transition: [[0.9, 0.1], [0.2, 0.8]], emission: [[0.8, 0.2], [0.2, 0.8]], observations: [0]}
    expected: [[[0.8, 0.2]], -0.69314718]
    explanation: This is Bayes' rule. $\alpha_0$ is (0.4, 0.1), and its sum, 0.5, is the likelihood.
  - name: The future informs the past
    args: {start: [0.5, 0.5], transition: [[0.8, 0.2], [0.2, 0.8]], emission: [[0.5, 0.5, 0.0], [0.5, 0.0, 0.5]], observations: [0, 1]}
    expected: [[[0.8, 0.2], [1.0, 0.0]], -2.07944154]
    explanation: The first symbol says nothing, so $\alpha_0$ is (0.25, 0.25). Only state 0 emits the second, so $\beta_0$ is (0.4, 0.1). The likelihood is 0.125.
tests:
  - {name: one state, args: {start: [1.0], transition: [[1.0]], emission: [[0.25, 0.75]], observations: [1, 0, 1]}}
  - {name: useless symbols, args: {start: [0.9, 0.1], transition: [[0.6, 0.4], [0.3, 0.7]], emission: [[0.5, 0.5], [0.5, 0.5]], observations: [0, 1, 1]}}
  - {name: nothing is hidden, args: {start: [0.3, 0.7], transition: [[0.6, 0.4], [0.1, 0.9]], emission: [[1.0, 0.0], [0.0, 1.0]], observations: [0, 1, 1, 0]}}
  - {name: the state never changes, args: {start: [0.4, 0.6], transition: [[1.0, 0.0], [0.0, 1.0]], emission: [[0.7, 0.3], [0.2, 0.8]], observations: [0, 0, 1]}}
  - {name: left to right, args: {start: [1.0, 0.0, 0.0], transition: [[0.5, 0.5, 0.0], [0.0, 0.6, 0.4], [0.0, 0.0, 1.0]], emission: [[0.8, 0.2], [0.3, 0.7], [0.9, 0.1]], observations: [1, 1, 0, 0]}}
  - {name: no way back to the start, args: {start: [1.0, 0.0], transition: [[0.0, 1.0], [0.0, 1.0]], emission: [[1.0, 0.0], [0.0, 1.0]], observations: [0, 1, 1]}}
  - {name: too small for a float, args: {start: [0.4, 0.6], transition: [[0.7, 0.3], [0.4, 0.6]], emission: [[3e-60, 1e-60, 1.0], [1e-60, 2e-60, 1.0]], observations: [0, 0, 1, 1, 0, 1, 1, 0]}}
  - {name: more symbols than states, args: {start: [0.9, 0.1], transition: [[0.3, 0.7], [0.6, 0.4]], emission: [[0.1, 0.2, 0.3, 0.4], [0.5, 0.3, 0.15, 0.05]], observations: [3, 0, 2, 1, 0]}}
  - {name: no memory, args: {start: [0.2, 0.8], transition: [[0.2, 0.8], [0.2, 0.8]], emission: [[0.9, 0.1], [0.4, 0.6]], observations: [0, 1, 0]}}
  - {name: three states, args: {start: [0.2, 0.5, 0.3], transition: [[0.1, 0.7, 0.2], [0.3, 0.1, 0.6], [0.5, 0.25, 0.25]], emission: [[0.7, 0.3], [0.4, 0.6], [0.1, 0.9]], observations: [0, 1, 1, 0, 0, 1]}}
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
  - says: Your posteriors use only the observations so far. Multiply by the backward message, which brings in the later ones.
    replace: ["a * b for", "a for"]
  - says: Your backward pass reads the transitions the wrong way round. $\beta_t(i)$ sums over the moves out of $i$.
    replace: ["transition[i][j] * emission", "transition[j][i] * emission"]
  - says: Your log-likelihood covers only the last step. Add the logarithm of every step's scaling factor.
    replace: ["log_likelihood +=", "log_likelihood ="]
  - says: You made a transition before the first symbol. `start` already describes the state that emits it.
    replace: ["0.0, start", "0.0, [sum(start[i] * transition[i][j] for i in states) for j in states]"]
  - says: The likelihood underflows to zero before you take its logarithm. Add the logarithms of the scaling factors instead.
    replace: ["[::-1], log_likelihood", "[::-1], log_likelihood if math.exp(log_likelihood) else -math.inf"]
  - says: On an unlikely sequence your messages underflow to zero, and 0 / 0 is NaN. Rescale them at every step, or keep their logarithms.
    replace: ["    posteriors, beta =", "    if math.exp(log_likelihood) == 0:\n        return [[math.nan for _ in states] for _ in observations], -math.inf\n    posteriors, beta ="]
