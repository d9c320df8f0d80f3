title: One denoising step of a diffusion model
difficulty: medium
topic: Neural networks
minutes: 15-25
statement: |
  A diffusion model learns to undo a process that turns data into noise. Step $t$ of that process scales the data by
  $\sqrt{1 - \beta_t}$ and adds Gaussian noise of variance $\beta_t$. Steps count **from 1**, so $\beta_t$ is `betas[t - 1]`.
  The share of the signal's variance that survives $t$ steps is

  $$\bar\alpha_t = \prod_{s=1}^{t} (1 - \beta_s), \qquad \bar\alpha_0 = 1$$

  To generate, we walk back. A network has looked at the noisy `x`, which is $x_t$, and guessed the noise $\hat\varepsilon$
  in it. That implies a guess at the clean data:

  $$\hat x_0 = \frac{x_t - \sqrt{1 - \bar\alpha_t} \; \hat\varepsilon}{\sqrt{\bar\alpha_t}}$$

  Real pixels lie between -1 and 1, so **clip** each entry of $\hat x_0$ to that range. Given both ends, the point one step
  back is Gaussian, with

  $$\mu = \frac{\beta_t \sqrt{\bar\alpha_{t-1}} \; \hat x_0 + (1 - \bar\alpha_{t-1}) \sqrt{1 - \beta_t} \; x_t}{1 - \bar\alpha_t}, \qquad \sigma^2 = \beta_t \, \frac{1 - \bar\alpha_{t-1}}{1 - \bar\alpha_t}$$

  Return the sample $x_{t-1} = \mu + \sigma z$, where $z$ is `fresh_noise`. Do not clip the sample.
constraints:
  - "`x`, `predicted_noise` and `fresh_noise` have the same length, at least 1."
  - Each beta is strictly between 0 and 1, and `t` is from 1 to the number of betas.
hints:
  - The two products are over `betas[:t]` and `betas[:t - 1]`. The product of no numbers is 1.
  - At $t = 1$ the variance is 0 and the result is the clipped $\hat x_0$. That should need no special case.
starter: |
  def denoising_step(
      x: list[float], predicted_noise: list[float], betas: list[float], t: int, fresh_noise: list[float]
  ) -> list[float]:
      """Return a sample of the data one step less noisy than `x`."""
      ...
solution: |
  import math

  def denoising_step(x, predicted_noise, betas, t, fresh_noise):
      beta = betas[t - 1]
      before = math.prod(1 - b for b in betas[: t - 1])
      now = before * (1 - beta)
      variance = beta * (1 - before) / (1 - now)
      sample = []
      for noisy, guess, z in zip(x, predicted_noise, fresh_noise):
          clean = (noisy - math.sqrt(1 - now) * guess) / math.sqrt(now)
          clean = max(-1.0, min(1.0, clean))
          mean = (beta * math.sqrt(before) * clean + (1 - before) * math.sqrt(1 - beta) * noisy) / (1 - now)
          sample.append(mean + math.sqrt(variance) * z)
      return sample
numpy_solution: |
  import numpy as np

  def denoising_step(x, predicted_noise, betas, t, fresh_noise):
      x, guess, z = np.array([x, predicted_noise, fresh_noise], dtype=float)
      alpha = 1 - np.array([0, *betas])
      signal = np.cumprod(alpha)
      clean = np.clip((x - (1 - signal[t]) ** 0.5 * guess) * signal[t] ** -0.5, -1, 1)
      # A Kalman update: begin from what the clean data predicts, and correct it by x.
      prior, share = signal[t - 1] ** 0.5 * clean, (1 - signal[t - 1]) / (1 - signal[t])
      return prior + share * alpha[t] ** 0.5 * (x - alpha[t] ** 0.5 * prior) + (share * betas[t - 1]) ** 0.5 * z
examples:
  - name: The last step
    args: {x: [1.0, 2.0], predicted_noise: [1.0, 0.0], betas: [0.36, 0.5], t: 1, fresh_noise: [3.0, 3.0]}
    expected: [0.5, 1.0]
    explanation: $\bar\alpha_1 = 0.64$, so the guesses are $(1 - 0.6) / 0.8$ and $2 / 0.8$, which is clipped. No noise is added.
  - name: Fresh noise goes in
    args: {x: [0.0], predicted_noise: [0.0], betas: [0.5, 0.5], t: 2, fresh_noise: [3.0]}
    expected: [1.73205081]
    explanation: The mean is 0 and the variance is $0.5 \cdot 0.5 / 0.75 = 1/3$, so the sample is $3 / \sqrt{3}$.
tests:
  - {name: a schedule of one step, args: {x: [0.3], predicted_noise: [-0.5], betas: [0.1], t: 1, fresh_noise: [1.0]}}
  - {name: clipped at both ends, args: {x: [3.0, -3.0], predicted_noise: [-1.0, 1.0], betas: [0.1, 0.2, 0.3], t: 3, fresh_noise: [0.0, 0.0]}}
  - {name: nothing is clipped, args: {x: [0.4, -0.2], predicted_noise: [0.5, 0.1], betas: [0.05, 0.1, 0.2, 0.4], t: 2, fresh_noise: [-1.0, 0.5]}}
  - {name: tiny betas, args: {x: [0.7], predicted_noise: [1.2], betas: [0.0001, 0.0002, 0.0003], t: 3, fresh_noise: [-0.8]}}
  - {name: almost pure noise, args: {x: [1.5, -0.6], predicted_noise: [1.5, -0.5], betas: [0.9, 0.99, 0.999], t: 3, fresh_noise: [0.2, 2.0]}}
generate: |
  def generate(rng, size):
      betas = sorted(rng.randint(1, 6) / 10 for _ in range(min(size + 1, 5)))
      x, guess, fresh = ([rng.randint(-6, 6) / 4 for _ in range(min(size, 4))] for _ in range(3))
      return {"x": x, "predicted_noise": guess, "betas": betas, "t": rng.randint(2, len(betas)), "fresh_noise": fresh}
mistakes:
  - says: You did not clip the guess at the clean data. Keep it between -1 and 1 before you form the mean.
    replace: ["max(-1.0, min(1.0, clean))", "clean"]
  - says: You scaled the fresh noise by the variance. Use its square root.
    replace: ["math.sqrt(variance)", "variance"]
  - says: You used $\beta_t$ as the variance. Knowing the clean data makes it smaller, by the ratio in the statement.
    replace: ["beta * (1 - before) / (1 - now)", "beta"]
  - says: You clipped the sample. Only the guess at the clean data is clipped.
    replace: ["return sample", "return [max(-1.0, min(1.0, v)) for v in sample]"]
