title: Random-walk Metropolis
difficulty: medium
topic: Probability and statistics
minutes: 15-25
statement: |
  A posterior is usually known only up to a constant factor. The Metropolis algorithm samples from it anyway, by taking
  a random walk that looks only at **ratios** of the density, in which the constant cancels.

  The target here is $p(x) \propto e^{-E(x)}$, where the energy is a polynomial whose `coefficients` run from the
  constant term upwards:

  $$E(x) = c_0 + c_1 x + c_2 x^2 + \dots$$

  The randomness is given to you. Begin at $x$ = `start`, and for each step $t$:

  1. Propose $x' = x$ + `moves[t]`.
  2. Accept it if `uniforms[t]` is **strictly less** than $\min(1,\; e^{E(x) - E(x')})$. Then $x$ becomes $x'$.
  3. Record $x$, whether it moved or not. The repeats are what give likely places their extra weight.

  Return the pair `(samples, acceptance_rate)`. There is one sample for each step, and `start` itself is not recorded.
  The rate is the fraction of proposals that were accepted.
constraints:
  - "`moves` and `uniforms` have the same length, at least 1, and each uniform is strictly between 0 and 1."
  - Energies, and the differences between them, may run into the thousands.
hints:
  - Never compute the densities themselves, which can both underflow to zero. Subtract the energies first.
  - A large drop in energy overflows `math.exp`. Comparing `math.log(u)` with the drop is the same test, and is safe.
starter: |
  def metropolis(
      coefficients: list[float], start: float, moves: list[float], uniforms: list[float]
  ) -> tuple[list[float], float]:
      """Return the position after each step, and the fraction of proposals accepted."""
      ...
solution: |
  import math

  def metropolis(coefficients, start, moves, uniforms):
      def energy(x):
          return sum(c * x**power for power, c in enumerate(coefficients))

      x, samples, accepted = start, [], 0
      for move, u in zip(moves, uniforms):
          proposal = x + move
          if math.log(u) < energy(x) - energy(proposal):
              x = proposal
              accepted += 1
          samples.append(x)
      return samples, accepted / len(moves)
numpy_solution: |
  import numpy as np

  def metropolis(coefficients, start, moves, uniforms):
      E = np.polynomial.Polynomial(coefficients)
      chain = np.full(len(moves) + 1, float(start))
      taken = np.zeros(len(moves), dtype=bool)
      for t, move in enumerate(moves):
          taken[t] = uniforms[t] < np.exp(min(0.0, E(chain[t]) - E(chain[t] + move)))
          chain[t + 1] = chain[t] + move * taken[t]
      return chain[1:], taken.mean()
examples:
  - name: Downhill, then a refusal
    args: {coefficients: [0.0, 0.0, 0.5], start: 1.0, moves: [-1.0, 2.0], uniforms: [0.9, 0.5]}
    expected: [[0.0, 0.0], 0.5]
    explanation: Moving to 0 lowers the energy, so it is accepted. Moving on to 2 has the ratio $e^{-2} \approx 0.135$, which 0.5 is not below, so 0 is recorded again.
  - name: A lucky step uphill
    args: {coefficients: [0.0, 0.0, 0.5], start: 0.0, moves: [1.0], uniforms: [0.6]}
    expected: [[1.0], 1.0]
    explanation: The ratio is $e^{-0.5} \approx 0.607$, and 0.6 is just below it.
tests:
  - {name: every move refused, args: {coefficients: [0.0, 0.0, 4.0], start: 0.0, moves: [2.0, -3.0, 1.5], uniforms: [0.5, 0.1, 0.2]}, expected: [[0.0, 0.0, 0.0], 0.0]}
  - {name: a move of zero is accepted, args: {coefficients: [0.0, 0.0, 1.0], start: 2.0, moves: [0.0, 1.0], uniforms: [0.99, 0.5]}, expected: [[2.0, 2.0], 0.5]}
  - {name: equal energy, args: {coefficients: [0.0, 0.0, 1.0], start: -1.0, moves: [2.0], uniforms: [0.999]}}
  - {name: a large constant, args: {coefficients: [5000.0, 0.0, 0.5], start: 0.0, moves: [1.0, 1.0, -0.5], uniforms: [0.5, 0.5, 0.9]}}
  - {name: a steep drop, args: {coefficients: [0.0, 0.0, 1.0], start: 60.0, moves: [-59.0, -0.5], uniforms: [0.7, 0.7]}}
  - {name: a steep climb, args: {coefficients: [0.0, 0.0, 1.0], start: 0.5, moves: [70.0, 0.25], uniforms: [0.000001, 0.3]}}
  - {name: off-centre, args: {coefficients: [2.0, -3.0, 0.5], start: 0.0, moves: [1.0, 1.5, 2.0, -4.0, 0.5], uniforms: [0.8, 0.3, 0.3, 0.2, 0.6]}}
  - {name: crossing between two wells, args: {coefficients: [0.0, 0.0, -2.0, 0.0, 1.0], start: -1.0, moves: [1.0, 1.0, 1.0, -0.5], uniforms: [0.3, 0.9, 0.01, 0.6]}}
  - {name: unequal wells, args: {coefficients: [1.0, 0.5, -2.0, 0.25, 1.0], start: 1.0, moves: [-2.0, 2.0, -0.5, 1.25], uniforms: [0.5, 0.4, 0.6, 0.1]}}
  - {name: back after a refusal, args: {coefficients: [0.0, 0.0, 1.0], start: 0.0, moves: [3.0, 1.0, 0.5], uniforms: [0.5, 0.5, 0.5]}}
generate: |
  def generate(rng, size):
      coefficients = [float(rng.randint(0, 2)), rng.randint(-2, 2) / 2, rng.choice([0.5, 1.0])]
      if size > 4 and rng.random() < 0.5:
          coefficients += [rng.choice([-0.5, 0.5]), 0.25]
      return {
          "coefficients": coefficients,
          "start": rng.randint(-2, 2) / 2,
          "moves": [rng.choice([-2.0, -1.0, -0.5, 0.5, 1.0, 1.5]) for _ in range(size + 1)],
          "uniforms": [rng.randint(1, 9) / 10 for _ in range(size + 1)],
      }
mistakes:
  - says: You record a sample only when the move is accepted. After a refusal, record the old position again.
    replace: ["        samples.append(x)", "            samples.append(x)"]
  - says: Your ratio is upside down, so the walk prefers high energy. It is `exp(E(x) - E(proposal))`.
    replace: ["energy(x) - energy(proposal)", "energy(proposal) - energy(x)"]
  - says: You never accept a move uphill. It is accepted whenever the uniform number is below the ratio.
    replace: ["math.log(u) <", "0 <="]
  - says: You read the coefficients from the highest power down, as `np.polyval` does. Here the constant term comes first.
    replace: ["enumerate(coefficients)", "enumerate(reversed(coefficients))"]
  - says: "`exp` overflows when the energy drops a long way. Compare the logarithm of the uniform number with the drop instead."
    replace: ["math.log(u) < energy(x) - energy(proposal)", "u < math.exp(energy(x) - energy(proposal))"]
