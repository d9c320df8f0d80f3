title: Windows over a time series
difficulty: medium
topic: Data preparation
minutes: 10-15
statement: |
  A time series has no rows and labels until you make them. Slide a window along it: the recent past is the input, and a
  stretch of the future is the target. An index that is out by one here lets the model see its own answer.

  A window that starts at position $s$ has three parts, one straight after another:

  1. `lookback` values, which are the input;
  2. `gap` values, which are skipped, as when figures arrive some days late;
  3. `horizon` values, which are the target.

  Windows start at $s = 0$, `stride`, 2 × `stride` and so on, for as long as **all three parts fit** in the series.

  Return the pair `(inputs, targets)`. Each is a list with one list for each window, even when that list holds a single
  value. If no window fits, return two empty lists.
constraints:
  - "`lookback`, `horizon` and `stride` are at least 1, and `gap` is at least 0."
  - The series may be empty.
hints:
  - Add up the whole length of a window first. What is the last position at which it can start?
  - A window that ends on the very last value does fit. Remember that `range` leaves out its upper end.
starter: |
  def forecast_windows(
      series: list[float], lookback: int, horizon: int, stride: int = 1, gap: int = 0
  ) -> tuple[list[list[float]], list[list[float]]]:
      """Return the inputs and the targets of every window that fits."""
      ...
solution: |
  def forecast_windows(series, lookback, horizon, stride=1, gap=0):
      span = lookback + gap + horizon
      inputs, targets = [], []
      for start in range(0, len(series) - span + 1, stride):
          window = series[start:start + span]
          inputs.append(window[:lookback])
          targets.append(window[-horizon:])
      return inputs, targets
numpy_solution: |
  import numpy as np

  def forecast_windows(series, lookback, horizon, stride=1, gap=0):
      series = np.asarray(series)
      now = np.arange(lookback, len(series), stride)
      now = now[now + gap + horizon <= len(series), None]
      return series[now + np.arange(-lookback, 0)].tolist(), series[now + gap + np.arange(horizon)].tolist()
examples:
  - name: One step ahead
    args: {series: [10, 20, 30, 40, 50], lookback: 3, horizon: 1}
    expected: [[[10, 20, 30], [20, 30, 40]], [[40], [50]]]
    explanation: A window spans four values, so it can start at 0 or at 1.
  - name: A gap and a stride
    args: {series: [1, 2, 3, 4, 5, 6, 7, 8], lookback: 2, horizon: 2, stride: 2, gap: 1}
    expected: [[[1, 2], [3, 4]], [[4, 5], [6, 7]]]
    explanation: The first window skips the 3 and the second skips the 5. A third, starting at position 4, would run off the end.
  - name: Too short for a window
    args: {series: [4, 5, 6], lookback: 3, horizon: 2}
    expected: [[], []]
    explanation: A window needs five values, and there are three.
tests:
  - {name: empty series, args: {series: [], lookback: 1, horizon: 1}}
  - {name: one too short, args: {series: [1, 2, 3], lookback: 2, horizon: 2}}
  - {name: exact fit, args: {series: [4, 8, 15, 16], lookback: 1, horizon: 3}}
  - {name: the gap does not fit, args: {series: [1, 2, 3, 4], lookback: 2, horizon: 1, gap: 2}}
  - {name: pairs, args: {series: [0.5, -1.5, 2.5, 0.0], lookback: 1, horizon: 1}}
  - {name: stride lands on the end, args: {series: [9, 8, 7, 6, 5, 4, 3, 2, 1], lookback: 2, horizon: 1, stride: 3}}
  - {name: stride beyond the series, args: {series: [3, 1, 4, 1, 5], lookback: 2, horizon: 1, stride: 10}}
  - {name: stride wider than the window, args: {series: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], lookback: 1, horizon: 1, stride: 4}}
  - {name: long gap, args: {series: [2, 3, 5, 7, 11, 13, 17, 19], lookback: 2, horizon: 1, gap: 3}}
  - {name: much too short, args: {series: [1, 2], lookback: 5, horizon: 3, stride: 2, gap: 1}}
generate: |
  def generate(rng, size):
      args = {"lookback": rng.randint(1, 2 + size // 4), "horizon": rng.randint(1, 2)}
      args.update(rng.choice([{}, {"stride": 2}, {"gap": 1}, {"stride": 3, "gap": 2}]))
      length = args["lookback"] + args["horizon"] + args.get("gap", 0) + size - 1
      return {"series": rng.sample(range(40), length), **args}
mistakes:
  - says: You miss the window that ends on the last value.
    replace: ["span + 1", "span"]
  - says: Your target starts straight after the input. Skip `gap` values first.
    replace: ["window[-horizon:]", "window[lookback:lookback + horizon]"]
  - says: Your windows move one place at a time. Move them by `stride`.
    replace: ["1, stride):", "1):"]
  - says: Your target starts one place early. With no gap, that puts the last input in the target.
    replace: ["window[-horizon:]", "window[-horizon - 1:-1]"]
