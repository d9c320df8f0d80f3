title: The evidence lower bound of a VAE
difficulty: medium
topic: Neural networks
minutes: 20-30
statement: |
  A variational autoencoder cannot compute the probability that it gives to an image, so it climbs a lower bound instead.
  The bound rewards a code $z$ from which the image can be rebuilt, and charges for how far the encoder strays from a
  standard normal prior. Estimate it for one image `x` of 0s and 1s.

  The encoder has given a `mean` $\mu_j$ and a `log_variance` $\ln \sigma_j^2$ for each dimension of the code. Each row
  $\varepsilon$ of `noise` holds standard normal draws, and gives one sample of the code. Written this way, the sample can be
  differentiated with respect to $\mu$ and $\sigma$:

  $$z_j = \mu_j + \sigma_j \varepsilon_j$$

  The decoder turns a code into one logit for each pixel, $l = z W + b$, and so into a probability $p_i = 1 / (1 + e^{-l_i})$.
  The two terms, with natural logarithms, are

  $$R = \sum_i \left( x_i \ln p_i + (1 - x_i) \ln (1 - p_i) \right)$$

  $$K = \frac{1}{2} \sum_j \left( \mu_j^2 + \sigma_j^2 - 1 - \ln \sigma_j^2 \right)$$

  Return the bound itself, not its negative: the **mean** of $R$ over the samples, minus $K$. Logits may be in the
  thousands. The answer must still be finite and exact, so do not clip the probabilities.
constraints:
  - With $k$ dimensions and $d$ pixels, `W` is $k \times d$, `b` has length $d$, and `noise` has at least one row of length $k$. Both sizes are at least 1.
hints:
  - The standard deviation is `exp(log_variance / 2)`. $K$ does not depend on the noise.
  - A pixel's term simplifies to $x l - \ln(1 + e^l)$.
  - $\ln(1 + e^l) = \max(l, 0) + \ln(1 + e^{-|l|})$, which cannot overflow.
starter: |
  Vector = list[float]
  Matrix = list[list[float]]

  def elbo(x: list[int], mean: Vector, log_variance: Vector, noise: Matrix, W: Matrix, b: Vector) -> float:
      """Return the mean log-likelihood of `x` over the sampled codes, minus the KL divergence from the prior."""
      ...
solution: |
  import math

  def softplus(v):
      return max(v, 0.0) + math.log1p(math.exp(-abs(v)))

  def elbo(x, mean, log_variance, noise, W, b):
      reconstruction = 0.0
      for draws in noise:
          code = [mu + math.exp(lv / 2) * e for mu, lv, e in zip(mean, log_variance, draws)]
          for pixel, column, bias in zip(x, zip(*W), b):
              logit = sum(z * w for z, w in zip(code, column)) + bias
              reconstruction += pixel * logit - softplus(logit)
      divergence = sum(mu * mu + math.exp(lv) - 1 - lv for mu, lv in zip(mean, log_variance)) / 2
      return reconstruction / len(noise) - divergence
numpy_solution: |
  import numpy as np

  def elbo(x, mean, log_variance, noise, W, b):
      variance = np.exp(log_variance)
      logits = (mean + np.sqrt(variance) * noise) @ W + b
      surprise = np.logaddexp(0, np.where(x, -logits, logits)).sum(axis=1)
      return -surprise.mean() - 0.5 * np.sum(np.square(mean) + np.expm1(log_variance) - log_variance)
examples:
  - name: A code that says nothing
    args: {x: [1, 0], mean: [0.0], log_variance: [0.0], noise: [[0.7]], W: [[0.0, 0.0]], b: [0.0, 0.0]}
    expected: -1.38629436
    explanation: The encoder matches the prior, so $K = 0$. Each pixel has a probability of one half, so $R = 2 \ln 0.5$.
  - name: Two samples
    args: {x: [1], mean: [2.0], log_variance: [0.0], noise: [[-2.0], [1.0]], W: [[100.0]], b: [0.0]}
    expected: -2.34657359
    explanation: The codes are 0 and 3, which give the pixel probabilities of 0.5 and all but 1. The mean of $R$ is $\ln(0.5) / 2$, and $K = 2^2 / 2$.
  - name: Confidently wrong
    args: {x: [0, 1], mean: [0.0], log_variance: [0.0], noise: [[1.0]], W: [[1000.0, -1000.0]], b: [0.0, 0.0]}
    expected: -2000.0
    explanation: Each pixel costs 1000, and $K$ is 0. In floats the probabilities are exactly 1 and 0, so find their logarithms straight from the logits, without forming $e^{1000}$.
tests:
  - {name: sure and wrong, args: {x: [1, 0], mean: [0.0], log_variance: [0.0], noise: [[1.0]], W: [[-2000.0, 3000.0]], b: [0.0, 0.0]}, expected: -5000.0}
  - {name: sure and right, args: {x: [0, 1], mean: [1.0], log_variance: [0.0], noise: [[0.0]], W: [[-2000.0, 3000.0]], b: [0.0, 0.0]}, expected: -0.5}
  - {name: a very narrow encoder, args: {x: [1], mean: [0.5], log_variance: [-40.0], noise: [[2.0], [-1.0]], W: [[1.0]], b: [0.2]}}
  - {name: a wide encoder, args: {x: [0, 0, 1], mean: [0.0], log_variance: [3.0], noise: [[0.4]], W: [[1.0, -0.5, 0.3]], b: [0.1, 0.0, -0.2]}}
  - {name: everything square, args: {x: [1, 0], mean: [0.3, -1.0], log_variance: [-1.0, 0.5], noise: [[0.5, -1.2], [1.5, 0.1]], W: [[1.0, -2.0], [0.5, 0.3]], b: [-0.4, 0.6]}}
generate: |
  def generate(rng, size):
      k, d = rng.randint(1, min(size, 3)), min(size, 5)

      def matrix(rows, columns):
          return [[rng.randint(-3, 3) / 2 for _ in range(columns)] for _ in range(rows)]

      return {
          "x": [rng.randint(0, 1) for _ in range(d)], "mean": matrix(1, k)[0], "log_variance": matrix(1, k)[0],
          "noise": matrix(rng.randint(1, min(size + 1, 3)), k), "W": matrix(k, d), "b": matrix(1, d)[0],
      }
mistakes:
  - says: You scaled the noise by the variance. Use the standard deviation, `exp(log_variance / 2)`.
    replace: ["math.exp(lv / 2)", "math.exp(lv)"]
  - says: You returned the loss, which is the negative of the bound.
    replace: ["reconstruction / len(noise) - divergence", "divergence - reconstruction / len(noise)"]
  - says: You averaged over the pixels. Sum over them, and average only over the samples.
    replace: ["/ len(noise)", "/ len(noise) / len(x)"]
  - says: You summed the reconstruction term over the samples. Take its mean.
    replace: [" / len(noise)", ""]
