title: A Kalman filter
difficulty: hard
topic: Unsupervised learning
minutes: 30-45
statement: |
  A Kalman filter tracks something that it cannot see directly, such as a vehicle's position and speed, from one noisy
  reading after another. Its belief is a Gaussian with mean $x$ and covariance $P$. The state moves by a matrix $F$, with
  noise of covariance $Q$. The sensor reports one number, $h \cdot x$, with noise of **variance** $r$.

  For each reading $z$, first **predict**:

  $$x \leftarrow F x, \qquad P \leftarrow F P F^\top + Q$$

  Then **correct**, trusting the reading more the less sure you are of the prediction:

  $$s = h^\top P h + r, \qquad k = \frac{P h}{s}$$

  $$x \leftarrow x + k \, (z - h \cdot x), \qquad P \leftarrow P - s \, k k^\top$$

  A reading of `None` means that the sensor dropped out: predict, but do not correct. The given `x` and `P` are the belief
  one step **before** the first reading.

  Return the pair `(means, P)`: the mean after each reading has been dealt with, missing ones included, and the final
  covariance.
constraints:
  - The state has 1 to 3 dimensions, and there is at least one reading.
  - "`P` and `Q` are covariance matrices, and so symmetric. `r` is positive."
hints:
  - With one number for each reading, $s$ is a scalar, and no matrix has to be inverted.
  - Entry $(i, j)$ of $A B^\top$ is the dot product of row $i$ of $A$ and row $j$ of $B$. The matrix $k k^\top$ has entries $k_i k_j$.
  - A reading of 0.0 is a real reading, so test with `is None`.
starter: |
  def kalman_filter(
      readings: list[float | None],
      x: list[float],
      P: list[list[float]],
      F: list[list[float]],
      Q: list[list[float]],
      h: list[float],
      r: float,
  ) -> tuple[list[list[float]], list[list[float]]]:
      """Return the filtered mean at each step, and the last covariance."""
      ...
solution: |
  def dot(a, b):
      return sum(p * q for p, q in zip(a, b))

  def kalman_filter(readings, x, P, F, Q, h, r):
      dims = range(len(x))
      means = []
      for z in readings:
          x = [dot(row, x) for row in F]
          FP = [[dot(row, column) for column in zip(*P)] for row in F]
          P = [[dot(FP[i], F[j]) + Q[i][j] for j in dims] for i in dims]
          if z is not None:
              Ph = [dot(row, h) for row in P]
              s = dot(h, Ph) + r
              gain = [value / s for value in Ph]
              surprise = z - dot(h, x)
              x = [x[i] + gain[i] * surprise for i in dims]
              P = [[P[i][j] - s * gain[i] * gain[j] for j in dims] for i in dims]
          means.append(x)
      return means, P
numpy_solution: |
  import numpy as np

  def kalman_filter(readings, x, P, F, Q, h, r):
      x, P, F, Q, h = map(np.asarray, (x, P, F, Q, h))
      means = []
      for z in readings:
          x, P = F @ x, F @ P @ F.T + Q
          if z is not None:
              k = P @ h / (h @ P @ h + r)
              x, P = x + k * (z - h @ x), (np.eye(len(x)) - np.outer(k, h)) @ P
          means.append(x)
      return np.array(means), P
examples:
  - name: Meeting half-way
    args: {readings: [10.0], x: [0.0], P: [[3.0]], F: [[1.0]], Q: [[1.0]], h: [1.0], r: 4.0}
    expected: [[[5.0]], [[2.0]]]
    explanation: The predicted variance is 4, the same as the sensor's, so the gain is 0.5. The mean moves half-way and the variance halves.
  - name: Speed from position, then a drop-out
    args: {readings: [4.0, null], x: [0.0, 0.0], P: [[1.0, 0.0], [0.0, 1.0]], F: [[1.0, 1.0], [0.0, 1.0]], Q: [[0.0, 0.0], [0.0, 0.0]], h: [1.0, 0.0], r: 2.0}
    expected: [[[2.0, 1.0], [3.0, 1.0]], [[2.75, 1.25], [1.25, 0.75]]]
    explanation: Predicting gives `P = [[2, 1], [1, 1]]`, so the gain is (0.5, 0.25), and a reading of position corrects the speed too. The second step only coasts.
tests:
  - {name: a reading of zero, args: {readings: [0.0], x: [6.0], P: [[1.0]], F: [[1.0]], Q: [[0.0]], h: [1.0], r: 1.0}, expected: [[[3.0]], [[0.5]]]}
  - {name: no readings arrive, args: {readings: [null, null], x: [1.0], P: [[1.0]], F: [[2.0]], Q: [[0.5]], h: [1.0], r: 1.0}, expected: [[[2.0], [4.0]], [[18.5]]]}
  - {name: a running mean, args: {readings: [2.0, 4.0, 9.0], x: [0.0], P: [[1000.0]], F: [[1.0]], Q: [[0.0]], h: [1.0], r: 1.0}}
  - {name: already certain, args: {readings: [50.0, -20.0], x: [3.0], P: [[0.0]], F: [[1.0]], Q: [[0.0]], h: [1.0], r: 2.0}}
  - {name: a scaled sensor, args: {readings: [3.0, -1.0], x: [1.0], P: [[2.0]], F: [[0.5]], Q: [[0.3]], h: [-2.0], r: 0.5}}
  - {name: a very noisy sensor, args: {readings: [100.0, 90.0], x: [1.0, 1.0], P: [[1.0, 0.0], [0.0, 1.0]], F: [[1.0, 0.5], [0.0, 1.0]], Q: [[0.1, 0.0], [0.0, 0.1]], h: [1.0, 0.0], r: 10000.0}}
  - {name: a sum of two states, args: {readings: [1.0, 2.5, 2.0], x: [0.0, 1.0], P: [[2.0, -0.5], [-0.5, 1.0]], F: [[0.9, 0.0], [0.2, 0.7]], Q: [[0.2, 0.1], [0.1, 0.3]], h: [1.0, 1.0], r: 0.4}}
  - {name: a rotation, args: {readings: [0.1, -0.9, null, 1.1], x: [1.0, 0.0], P: [[0.5, 0.0], [0.0, 2.0]], F: [[0.0, -1.0], [1.0, 0.0]], Q: [[0.05, 0.0], [0.0, 0.01]], h: [1.0, 0.0], r: 0.25}}
  - {name: a blind sensor, args: {readings: [7.0], x: [1.0, 2.0], P: [[1.0, 0.2], [0.2, 1.0]], F: [[1.0, 1.0], [0.0, 1.0]], Q: [[0.1, 0.0], [0.0, 0.1]], h: [0.0, 0.0], r: 3.0}}
  - {name: acceleration, args: {readings: [null, 2.1, 4.4, 8.2, 12.3], x: [0.0, 0.0, 0.5], P: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], F: [[1.0, 1.0, 0.5], [0.0, 1.0, 1.0], [0.0, 0.0, 1.0]], Q: [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0], [0.0, 0.0, 0.1]], h: [1.0, 0.0, 0.0], r: 0.5}}
generate: |
  def generate(rng, size):
      dims = range(rng.randint(1, min(3, 1 + size // 2)))

      def covariance():
          shared = rng.choice([0.0, 0.25, 0.5])
          return [[float(rng.randint(1, 3)) if i == j else shared for j in dims] for i in dims]

      return {
          "readings": [None if rng.random() < 0.2 else float(rng.randint(-3, 6)) for _ in range(min(size, 6))],
          "x": [float(rng.randint(-2, 3)) for _ in dims],
          "P": covariance(),
          "F": [[rng.choice([0.5, 1.0] if i == j else [-0.5, 0.0, 0.5]) for j in dims] for i in dims],
          "Q": covariance(),
          "h": [rng.choice([-1.0, 0.5, 1.0, 2.0]) for _ in dims],
          "r": rng.choice([0.5, 2.0, 4.0]),
      }
mistakes:
  - says: You left out the process noise. Add `Q` to the covariance at every prediction.
    replace: [" + Q[i][j]", ""]
  - says: You skipped a reading of 0 as if it were missing. Test with `is None`.
    replace: ["z is not None", "z"]
  - says: You squared `r`, but it is already a variance.
    replace: ["Ph) + r", "Ph) + r * r"]
  - says: Your covariance never shrinks. Update `P` after each correction, as well as `x`.
    replace: [" - s * gain[i] * gain[j]", ""]
  - says: You predicted the covariance as $FPF$. The second factor is the transpose of $F$.
    replace: ["dot(FP[i], F[j])", "dot(FP[i], [row[j] for row in F])"]
