title: Batch normalisation and its running statistics
difficulty: medium
topic: Neural networks
minutes: 20-25
statement: |
  Batch normalisation standardises each **feature** using the other examples in the batch. Once deployed, a model may see
  one example at a time, so during training the layer also keeps running estimates to use then. Mixing up the two modes is
  one of the commonest bugs in deep learning.

  Write the class `BatchNorm`. Its attributes `running_mean` and `running_var` have one entry for each feature, and start
  at 0 and at 1. `forward(X, training)` takes $n$ rows, and turns each entry $x$ of column $j$ into

  $$y = \gamma_j \, \frac{x - \mu_j}{\sqrt{v_j + \epsilon}} + \beta_j$$

  **In training**, $\mu_j$ and $v_j$ are the column's mean and its population variance, which divides by $n$. The running
  estimates then move a share $m$ (`momentum`) of the way towards the batch. The running variance is meant for unseen data,
  so it uses the **sample** variance:

  $$\text{mean}_j \leftarrow (1 - m) \, \text{mean}_j + m \, \mu_j, \qquad \text{var}_j \leftarrow (1 - m) \, \text{var}_j + m \, \frac{n}{n - 1} \, v_j$$

  A training batch of one row has no sample variance: raise `ValueError`.

  **Otherwise**, $\mu_j$ and $v_j$ are the running estimates, which stay as they are, and one row is fine.
constraints:
  - "`X` has at least one row, and each row is as long as `gamma` and `beta`."
  - $0 \le m \le 1$, and `eps` is positive.
hints:
  - The two modes differ only in where the means and variances come from. Choose those first, and normalise in one place.
  - In training, the output does not depend on the running estimates at all.
starter: |
  class BatchNorm:
      running_mean: list[float]
      running_var: list[float]

      def __init__(self, gamma: list[float], beta: list[float], momentum: float = 0.1, eps: float = 1e-5) -> None:
          ...

      def forward(self, X: list[list[float]], training: bool) -> list[list[float]]:
          """Return the normalised rows. In training, update the running estimates too."""
          ...
solution: |
  import math

  class BatchNorm:
      def __init__(self, gamma, beta, momentum=0.1, eps=1e-5):
          self.gamma, self.beta, self.momentum, self.eps = gamma, beta, momentum, eps
          self.running_mean = [0.0] * len(gamma)
          self.running_var = [1.0] * len(gamma)

      def forward(self, X, training):
          means, variances = self.running_mean, self.running_var
          if training:
              n, m = len(X), self.momentum
              if n == 1:
                  raise ValueError("a training batch needs at least two rows")
              means = [sum(column) / n for column in zip(*X)]
              variances = [sum((x - mean) ** 2 for x in column) / n for column, mean in zip(zip(*X), means)]
              self.running_mean = [(1 - m) * old + m * new for old, new in zip(self.running_mean, means)]
              self.running_var = [(1 - m) * old + m * new * n / (n - 1) for old, new in zip(self.running_var, variances)]
          scales = [gain / math.sqrt(v + self.eps) for gain, v in zip(self.gamma, variances)]
          return [[(x - mean) * scale + b for x, mean, scale, b in zip(row, means, scales, self.beta)] for row in X]
numpy_solution: |
  import numpy as np

  class BatchNorm:
      def __init__(self, gamma, beta, momentum=0.1, eps=1e-5):
          self.gamma, self.beta, self.momentum, self.eps = np.asarray(gamma), np.asarray(beta), momentum, eps
          self.running_mean, self.running_var = np.zeros(len(gamma)), np.ones(len(gamma))

      def forward(self, X, training):
          X = np.asarray(X, dtype=float)
          if not training:
              return self.scaled(X - self.running_mean, self.running_var)
          if len(X) < 2:
              raise ValueError("one row has no sample variance")
          self.running_mean = self.running_mean + self.momentum * (X.mean(axis=0) - self.running_mean)
          self.running_var = self.running_var + self.momentum * (X.var(axis=0, ddof=1) - self.running_var)
          return self.scaled(X - X.mean(axis=0), X.var(axis=0))

      def scaled(self, centred, variance):
          return self.gamma * centred / np.sqrt(variance + self.eps) + self.beta
examples:
  - name: A training batch
    script: |
      layer = BatchNorm([5.0], [1.0], eps=9.0)
      [layer.forward([[0.0], [8.0]], True), layer.running_mean, layer.running_var]
    expected: [[[-3.0], [5.0]], [0.4], [4.1]]
    explanation: The mean is 4 and the variance 16, so the divisor is 5. The sample variance is 32, and $0.9 \cdot 1 + 0.1 \cdot 32 = 4.1$.
  - name: One row, after training
    script: |
      layer = BatchNorm([1.0], [0.0], momentum=1.0, eps=1.0)
      layer.forward([[1.0], [5.0]], True)
      layer.forward([[9.0]], False)
    expected: [[2.0]]
    explanation: With a momentum of 1 the estimates become the batch's mean, 3, and its sample variance, 8. Then $(9 - 3) / 3 = 2$.
  - name: Training on one row
    script: |
      BatchNorm([2.0], [0.0]).forward([[3.0]], True)
    raises: ValueError
    explanation: The sample variance would divide by $n - 1 = 0$.
tests:
  - {name: before any training, script: "b = BatchNorm([2.0, -1.0], [0.5, 0.0])\n[b.forward([[3.0, 4.0]], False), b.running_mean, b.running_var]"}
  - {name: one row in training, script: "BatchNorm([1.0, 1.0], [0.0, 0.0]).forward([[1.0, 2.0]], True)", raises: ValueError}
  - {name: a constant column, script: "b = BatchNorm([1.0, 2.0], [3.0, 0.0])\n[b.forward([[4.0, 1.0], [4.0, 2.0], [4.0, 6.0]], True), b.running_var]"}
  - {name: testing changes nothing, script: "b = BatchNorm([1.0], [0.0])\nb.forward([[2.0], [6.0]], True)\nb.forward([[50.0], [90.0]], False)\n[b.running_mean, b.running_var]", expected: [[0.4], [1.7]]}
  - {name: frozen estimates, script: "b = BatchNorm([1.0], [0.0], momentum=0.0)\n[b.forward([[0.001], [0.004]], True), b.running_mean, b.running_var]"}
  - {name: two layers, script: "a, b = BatchNorm([1.0], [0.0]), BatchNorm([1.0], [0.0])\na.forward([[1.0], [9.0]], True)\n[b.running_mean, b.running_var, a.running_mean]"}
generate: |
  def generate(rng, size):
      d = rng.randint(1, min(size, 3))

      def batch(rows):
          return [[float(rng.randint(-4, 6)) for _ in range(d)] for _ in range(rows)]

      gamma = [rng.choice([0.5, 1.0, 2.0]) for _ in range(d)]
      options = rng.choice(["", ", momentum=0.25"]) + rng.choice(["", ", eps=0.5"])
      lines = [f"layer = BatchNorm({gamma}, {batch(1)[0]}{options})"]
      lines += [f"trained = layer.forward({batch(rng.randint(2, min(size + 1, 4)))}, True)" for _ in range(min(size, 3))]
      return "\n".join([*lines, f"[trained, layer.forward({batch(1)}, False), layer.running_mean, layer.running_var]"])
mistakes:
  - says: Your running variance takes in the population variance. Multiply it by `n / (n - 1)` first.
    replace: [" * n / (n - 1)", ""]
  - says: Your momentum works the wrong way round. Here it is the share that the new batch gets.
    replace: ["len(X), self.momentum", "len(X), 1 - self.momentum"]
  - says: In training you normalise with the sample variance. Only the running estimate uses that.
    replace: ["        scales =", "            variances = [v * n / (n - 1) for v in variances]\n        scales ="]
  - says: The running variance starts at 1, not at 0.
    replace: ["[1.0] * len(gamma)", "[0.0] * len(gamma)"]
