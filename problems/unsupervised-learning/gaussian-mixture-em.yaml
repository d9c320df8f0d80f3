title: An EM step for a Gaussian mixture
difficulty: medium
topic: Unsupervised learning
minutes: 25-35
statement: |
  A Gaussian mixture is k-means with doubt: each row belongs to every cluster to some degree, and clusters have sizes and
  widths. Component $k$ has a weight $w_k$ and, for each feature $j$, a mean $\mu_{kj}$ and a **variance** $v_{kj}$. Its density is

  $$f_k(x) = \prod_j \frac{1}{\sqrt{2 \pi v_{kj}}} \exp\left(-\frac{(x_j - \mu_{kj})^2}{2 v_{kj}}\right)$$

  Do one round of expectation-maximisation. The **E step** shares each of the $n$ rows among the components:

  $$r_{ik} = \frac{w_k f_k(x_i)}{\sum_l w_l f_l(x_i)}, \qquad N_k = \sum_i r_{ik}$$

  The **M step** refits each component to its share:

  $$w'_k = \frac{N_k}{n}, \qquad \mu'_{kj} = \frac{1}{N_k} \sum_i r_{ik} x_{ij}, \qquad v'_{kj} = \epsilon + \frac{1}{N_k} \sum_i r_{ik} (x_{ij} - \mu'_{kj})^2$$

  The variance is taken about the **new** mean, and $\epsilon$ (`eps`) stops a component from collapsing onto one row.

  Return the new `(weights, means, variances)`, with the components in their given order. A row may be so far from every
  component that all its densities underflow to 0. It must still be shared out correctly.
constraints:
  - "`X` is $n \\times d$, and `means` and `variances` are $K \\times d$. Each size is at least 1."
  - Weights and variances are positive, the weights sum to 1, and every $N_k$ is at least $10^{-6}$.
hints:
  - Work with $\ln w_k + \ln f_k(x)$, which is a sum over the features.
  - A row's shares are the softmax of those logarithms. Subtract the largest before you exponentiate.
  - Finish the E step for all the rows before you change any parameter.
starter: |
  Matrix = list[list[float]]

  def em_step(
      X: Matrix, weights: list[float], means: Matrix, variances: Matrix, eps: float = 1e-6
  ) -> tuple[list[float], Matrix, Matrix]:
      """Return the mixture's weights, means and variances after one round of EM."""
      ...
solution: |
  import math

  def log_density(row, mean, variance):
      # The factors of 2 pi are the same for every component, and cancel in the shares.
      return -sum(math.log(v) + (x - m) ** 2 / v for x, m, v in zip(row, mean, variance)) / 2

  def em_step(X, weights, means, variances, eps=1e-6):
      shares = []
      for row in X:
          scores = [math.log(w) + log_density(row, m, v) for w, m, v in zip(weights, means, variances)]
          relative = [math.exp(score - max(scores)) for score in scores]
          shares.append([value / sum(relative) for value in relative])
      columns = list(zip(*X))
      new_weights, new_means, new_variances = [], [], []
      for share in zip(*shares):
          size = sum(share)
          mean = [sum(r * x for r, x in zip(share, column)) / size for column in columns]
          scatter = [sum(r * (x - m) ** 2 for r, x in zip(share, column)) for column, m in zip(columns, mean)]
          new_weights.append(size / len(X))
          new_means.append(mean)
          new_variances.append([s / size + eps for s in scatter])
      return new_weights, new_means, new_variances
numpy_solution: |
  import numpy as np

  def em_step(X, weights, means, variances, eps=1e-6):
      X, V = np.asarray(X, dtype=float), np.asarray(variances)
      joint = np.log(weights) - 0.5 * ((X[:, None] - means) ** 2 / V + np.log(2 * np.pi * V)).sum(axis=2)
      R = np.exp(joint - np.logaddexp.reduce(joint, axis=1, keepdims=True))
      mix = R / R.sum(axis=0)
      centres = mix.T @ X
      return R.mean(axis=0), centres, np.einsum("nk,nkd->kd", mix, (X[:, None] - centres) ** 2) + eps
examples:
  - name: Far apart
    args: {X: [[0.0], [2.0], [50.0], [50.0], [50.0]], weights: [0.5, 0.5], means: [[0.0], [49.0]], variances: [[1.0], [1.0]], eps: 0.01}
    expected: [[0.4, 0.6], [[1.0], [50.0]], [[1.01], [0.01]]]
    explanation: Each row goes wholly to the nearer component. The second one's rows are all equal, so only `eps` is left of its variance.
  - name: Twins stay twins
    args: {X: [[1.0], [5.0]], weights: [0.25, 0.75], means: [[0.0], [0.0]], variances: [[2.0], [2.0]]}
    expected: [[0.25, 0.75], [[3.0], [3.0]], [[4.000001], [4.000001]]]
    explanation: The densities are equal, so both rows are split by the weights alone. Each component then fits the whole data.
tests:
  - {name: one component, args: {X: [[1.0, 10.0], [2.0, 30.0], [6.0, 20.0]], weights: [1.0], means: [[0.0, 0.0]], variances: [[1.0, 50.0]]}}
  - {name: one row, args: {X: [[1.0]], weights: [0.3, 0.7], means: [[0.0], [3.0]], variances: [[1.0], [2.0]]}}
  - {name: narrow inside wide, args: {X: [[0.0], [0.2], [-3.0], [4.0]], weights: [0.5, 0.5], means: [[0.0], [0.0]], variances: [[0.25], [9.0]]}}
  - {name: a far outlier, args: {X: [[0.0], [1.0], [2.0], [90.0]], weights: [0.6, 0.4], means: [[0.0], [2.0]], variances: [[1.0], [1.0]]}}
  - {name: far from both and split between them, args: {X: [[0.5, 60.0], [-1.0, 61.0]], weights: [0.5, 0.5], means: [[-1.0, 0.0], [1.0, 0.0]], variances: [[1.0, 1.0], [1.0, 1.0]]}}
generate: |
  def generate(rng, size):
      d, weights = rng.randint(1, min(size, 3)), rng.choice([[0.5, 0.5], [0.25, 0.75], [0.2, 0.5, 0.3]][: size + 1])
      X = [[float(rng.randint(-3, 3)) for _ in range(d)] for _ in range(size + 1)]
      return {
          "X": X,
          "weights": weights,
          "means": [[x + rng.randint(-1, 1) for x in rng.choice(X)] for _ in weights],
          "variances": [[rng.choice([0.5, 2.0, 4.0]) for _ in range(d)] for _ in weights],
          **rng.choice([{}, {"eps": 0.1}]),
      }
mistakes:
  - says: Your shares ignore the mixing weights. Multiply each density by its component's weight.
    replace: ["math.log(w) + ", ""]
  - says: You dropped the factor in front of the exponential. It differs between components, and makes a wide one lower.
    replace: ["math.log(v) + ", ""]
  - says: You measured the variance about the old mean. Use the new one.
    replace: ["zip(columns, mean)]", "zip(columns, means[len(new_means)])]"]
  - says: You treated the variances as standard deviations. Do not square them.
    replace: ["math.log(v) + (x - m) ** 2 / v", "math.log(v * v) + (x - m) ** 2 / (v * v)"]
  - says: For a row far from every component, all your densities underflow to zero. Work with their logarithms, and subtract the largest before `exp`.
    replace: ["score - max(scores)", "score"]
  - says: For a row far from every component, all your densities underflow to zero, and 0 / 0 is NaN. Work with their logarithms, and subtract the largest before `exp`.
    replace:
      - ["import math", "import math\nimport numpy as np"]
      - ["math.exp(score - max(scores))", "np.exp(score)"]
