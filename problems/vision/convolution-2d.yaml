title: A convolutional layer
difficulty: medium
topic: Vision
minutes: 20-30
statement: |
  An edge looks the same wherever it is, so a convolutional layer slides one small set of weights over the whole image.
  Each **filter** looks at all the input channels, and makes one output channel.

  `image[c][r][q]` is channel $c$ at row $r$ and column $q$, and `filters[f][c][u][v]` is filter $f$'s weight for channel $c$
  at row $u$ and column $v$ of its window. First surround each channel with `padding` zeros on **all four sides**, to get
  $X$. Then, with $s$ for `stride`,

  $$Y_{f,i,j} = b_f + \sum_{c, u, v} K_{f,c,u,v} \, X_{c, \; is + u, \; js + v}$$

  As is usual in deep learning, the filter is **not flipped**. Only windows wholly inside the padded image count, so an
  image of height $H$, a padding of $p$ and a filter of height $k$ give

  $$\left\lfloor \frac{H + 2p - k}{s} \right\rfloor + 1$$

  rows, and likewise for the columns. Return $Y$, indexed by filter, row and column. There is no activation.
constraints:
  - There is at least one channel and one filter, and one bias for each filter.
  - Neither the image nor the filters need be square. The filters all have one shape, which fits in the padded image.
  - "`stride` is at least 1, and `padding` at least 0."
hints:
  - Build the padded image first, and the loops need no tests at the edges.
  - If you skip that, beware that an index of -1 is no error in Python. It reads from the far side.
  - Write a function for one output value, given a filter and the window's top left corner.
starter: |
  Planes = list[list[list[float]]]

  def conv2d(image: Planes, filters: list[Planes], biases: list[float], stride: int = 1, padding: int = 0) -> Planes:
      """Return one feature map for each filter."""
      ...
solution: |
  def pad(plane, padding):
      margin = [[0] * len(plane[0])] * padding
      return [[0] * padding + row + [0] * padding for row in margin + plane + margin]

  def response(planes, kernels, top, left):
      total = 0.0
      for plane, kernel in zip(planes, kernels):
          for u, weights in enumerate(kernel):
              total += sum(w * x for w, x in zip(weights, plane[top + u][left:]))
      return total

  def conv2d(image, filters, biases, stride=1, padding=0):
      planes = [pad(plane, padding) for plane in image]
      tops = range(0, len(planes[0]) - len(filters[0][0]) + 1, stride)
      lefts = range(0, len(planes[0][0]) - len(filters[0][0][0]) + 1, stride)
      return [
          [[response(planes, kernels, top, left) + bias for left in lefts] for top in tops]
          for kernels, bias in zip(filters, biases)
      ]
numpy_solution: |
  import numpy as np

  def conv2d(image, filters, biases, stride=1, padding=0):
      K = np.asarray(filters, dtype=float)
      X = np.pad(image, [(0, 0), (padding, padding), (padding, padding)])
      windows = np.lib.stride_tricks.sliding_window_view(X, K.shape[2:], axis=(1, 2))[:, ::stride, ::stride]
      return np.einsum("fcuv,cijuv->fij", K, windows) + np.reshape(biases, (-1, 1, 1))
examples:
  - name: An edge detector
    args: {image: [[[0, 0, 5, 5], [0, 0, 5, 5]]], filters: [[[[-1, 1], [-1, 1]]]], biases: [0]}
    expected: [[[0.0, 10.0, 0.0]]]
    explanation: The filter subtracts its left column from its right one, so only the window across the step responds.
  - name: Two channels, with padding and a stride
    args: {image: [[[1, 2], [3, 4]], [[10, 20], [30, 40]]], filters: [[[[1, 1], [1, 1]], [[1, 1], [1, 1]]]], biases: [0.5], stride: 2, padding: 1}
    expected: [[[11.5, 22.5], [33.5, 44.5]]]
    explanation: The padded image is 4 by 4, and each of the four windows holds one real pixel. Its two channels are added, and the bias is added once.
tests:
  - {name: one by one filters mix channels, args: {image: [[[1, 2]], [[3, 4]]], filters: [[[[1]], [[-1]]], [[[0.5]], [[2]]]], biases: [0, 1]}, expected: [[[-2.0, -2.0]], [[7.5, 10.0]]]}
  - {name: an impulse, args: {image: [[[1]]], filters: [[[[1, 2], [3, 4]]]], biases: [0], padding: 1}, expected: [[[4.0, 3.0], [2.0, 1.0]]]}
  - {name: the filter is the image's size, args: {image: [[[1, 2, 3], [4, 5, 6]]], filters: [[[[1, 0, -1], [2, 0.5, 0]]]], biases: [-1], stride: 3}}
  - {name: windows of pure padding, args: {image: [[[7]]], filters: [[[[2]]]], biases: [3], padding: 2, stride: 2}}
  - {name: a stride that does not divide, args: {image: [[[1, 2, 3, 4, 5], [6, 7, 8, 9, 1], [2, 3, 4, 5, 6]]], filters: [[[[1, -1], [2, 0]]]], biases: [0], stride: 2}}
  - {name: same size out, args: {image: [[[1, 0, 2], [0, 3, 0], [4, 0, 5]]], filters: [[[[0, 1, 0], [1, -4, 1], [0, 1, 0]]]], biases: [0], padding: 1}}
generate: |
  def generate(rng, size):
      channels, count = (rng.randint(1, min(size, 3)) for _ in range(2))
      rows, columns = rng.randint(1, min(size + 1, 3)), rng.randint(2, min(size + 1, 3))

      def planes(height, width):
          return [[[rng.randint(-2, 3) for _ in range(width)] for _ in range(height)] for _ in range(channels)]

      return {
          "image": planes(rows + rng.randint(0, min(size, 3)), columns + rng.randint(0, min(size, 3))),
          "filters": [planes(rows, columns) for _ in range(count)],
          "biases": [rng.randint(-2, 2) for _ in range(count)],
          **rng.choice([{}, {"stride": 2}]),
          **rng.choice([{}, {"padding": 1}]),
      }
mistakes:
  - says: You flipped the filter, as signal processing does. A convolutional layer uses it as it is.
    replace: ["enumerate(kernel)", "enumerate(row[::-1] for row in kernel[::-1])"]
  - says: You added the bias once for each input channel. Add it once for each output value.
    replace: ["+ bias for", "+ bias * len(planes) for"]
  - says: Each input channel overwrites the one before. Add up the contributions of all the channels.
    replace: ["        for u, weights", "        total = 0.0\n        for u, weights"]
  - says: You padded only the bottom and the right. The zeros go on all four sides.
    replace: ["[0] * padding + row + [0] * padding for row in margin + plane + margin", "row + [0] * 2 * padding for row in plane + margin + margin"]
