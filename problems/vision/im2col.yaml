title: Unfold an image with im2col
difficulty: medium
topic: Vision
minutes: 20-25
statement: |
  Hardware is very good at one thing, the matrix product, and **im2col** turns a convolution into one. It copies each window
  of the image into a column of a matrix. Multiply the flattened filters by that matrix, and every output appears at once.

  `image[c][r][q]` is channel $c$ at row $r$ and column $q$. A window has `kernel = [kh, kw]` taps down and across. Neighbouring
  taps are `dilation` pixels apart, which lets a small filter see a wide area, and neighbouring windows are `stride` apart.
  With $d$ and $s$ for those two, tap $(u, v)$ of window $(i, j)$ reads

  $$X_{c, \; is + ud, \; js + vd}$$

  There is no padding, and a window counts only if all its taps are inside the image.

  Return the matrix with one **column** for each window, in reading order: left to right, then down. It has one **row** for
  each $(c, u, v)$, ordered by channel first, then by $u$, then by $v$, which is the order in which a filter flattens.
constraints:
  - There is at least one channel, and at least one window fits.
  - "`kh`, `kw`, `stride` and `dilation` are at least 1."
hints:
  - A window of `k` taps spans `(k - 1) * dilation + 1` pixels.
  - Build the matrix by rows. One row is what a single tap reads as the window visits every position.
starter: |
  def im2col(image: list[list[list[float]]], kernel: list[int], stride: int = 1, dilation: int = 1) -> list[list[float]]:
      """Return the matrix whose columns are the image's windows."""
      ...
solution: |
  from itertools import product

  def im2col(image, kernel, stride=1, dilation=1):
      downs, acrosses = ([tap * dilation for tap in range(taps)] for taps in kernel)
      tops = range(0, len(image[0]) - downs[-1], stride)
      lefts = range(0, len(image[0][0]) - acrosses[-1], stride)
      return [
          [plane[top + down][left + across] for top in tops for left in lefts]
          for plane, down, across in product(image, downs, acrosses)
      ]
numpy_solution: |
  import numpy as np

  def im2col(image, kernel, stride=1, dilation=1):
      span = [(taps - 1) * dilation + 1 for taps in kernel]
      windows = np.lib.stride_tricks.sliding_window_view(image, span, axis=(1, 2))
      taps = windows[:, ::stride, ::stride, ::dilation, ::dilation].transpose(0, 3, 4, 1, 2)
      return taps.reshape(len(image) * kernel[0] * kernel[1], -1)
examples:
  - name: Two overlapping windows
    args: {image: [[[1, 2, 3], [4, 5, 6]]], kernel: [2, 2]}
    expected: [[1, 2], [2, 3], [4, 5], [5, 6]]
    explanation: Read downwards, the columns are the windows (1, 2, 4, 5) and (2, 3, 5, 6). The pixels that they share are copied twice.
  - name: Dilation and channels
    args: {image: [[[1, 2, 3, 4]], [[10, 20, 30, 40]]], kernel: [1, 2], dilation: 2}
    expected: [[1, 2], [3, 4], [10, 20], [30, 40]]
    explanation: The two taps are 2 apart, so a window spans 3 pixels and fits twice. Both of the first channel's rows come before the second's.
tests:
  - {name: one tap, args: {image: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], kernel: [1, 1]}, expected: [[1, 2, 3, 4], [5, 6, 7, 8]]}
  - {name: one window, args: {image: [[[1.5, 2.5], [3.5, 4.5]]], kernel: [2, 2], stride: 5}, expected: [[1.5], [2.5], [3.5], [4.5]]}
  - {name: only the corners, args: {image: [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]], kernel: [2, 2], dilation: 2}, expected: [[1], [3], [7], [9]]}
  - {name: one tap is not dilated, args: {image: [[[1, 2], [3, 4]]], kernel: [1, 1], dilation: 3}, expected: [[1, 2, 3, 4]]}
  - {name: stride and dilation differ, args: {image: [[[1, 2, 3, 4, 5, 6, 7, 8, 9]]], kernel: [1, 3], stride: 3, dilation: 2}, expected: [[1, 4], [3, 6], [5, 8]]}
  - {name: a tall kernel, args: {image: [[[1, 2], [3, 4], [5, 6], [7, 8]]], kernel: [3, 1]}}
generate: |
  def generate(rng, size):
      kernel = [rng.randint(1, 2), rng.randint(2, min(size + 1, 3))]
      options = {**rng.choice([{}, {"stride": 2}]), **rng.choice([{}, {"dilation": 2}])}
      height, width = ((taps - 1) * options.get("dilation", 1) + 1 + rng.randint(0, min(size, 3)) for taps in kernel)
      image = [[[rng.randint(0, 20) for _ in range(width)] for _ in range(height)] for _ in range(rng.randint(1, min(size, 3)))]
      return {"image": image, "kernel": kernel, **options}
mistakes:
  - says: Your windows are in rows. Each window is a column.
    replace: ["    return [\n        [plane[top + down][left + across] for top in tops for left in lefts]\n        for plane, down, across in product(image, downs, acrosses)", "    return [\n        [plane[top + down][left + across] for plane, down, across in product(image, downs, acrosses)]\n        for top in tops for left in lefts"]
  - says: Your rows interleave the channels. All the taps of one channel come before those of the next.
    replace: ["plane, down, across in product(image, downs, acrosses)", "down, across, plane in product(downs, acrosses, image)"]
  - says: Your taps are next to each other. They should be `dilation` pixels apart.
    replace: ["tap * dilation", "tap"]
  - says: Your windows run down the image first. Take them left to right, and then down.
    replace: ["for top in tops for left in lefts", "for left in lefts for top in tops"]
