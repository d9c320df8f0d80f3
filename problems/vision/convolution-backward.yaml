title: Backward through a convolution
difficulty: hard
topic: Vision
minutes: 35-50
statement: |
  In a convolutional layer, one weight is used at every position, and one pixel is seen by several windows. So every
  gradient is a sum, and the work lies in keeping track of who met whom.

  `image[c][r][q]` is channel $c$ at row $r$ and column $q$, and `filters[f][c][u][v]` is $K_{f,c,u,v}$. The forward pass put
  `padding` zeros on all four sides of each channel, to get $X$. With $s$ for `stride`, and for every window that lies
  wholly inside $X$, it computed

  $$Y_{f,i,j} = b_f + \sum_{c, u, v} K_{f,c,u,v} \, X_{c, \; is + u, \; js + v}$$

  `upstream[f][i][j]` is $\partial L / \partial Y_{f,i,j}$. Return `(dimage, dfilters, dbiases)`, the gradients of the loss $L$.

  `dimage` has the shape of `image`, **without** the padding, and a pixel that no window reached has a gradient of 0.
  `dfilters` has the shape of `filters`, and `dbiases` has one entry for each filter.
constraints:
  - There is at least one channel and one filter. Neither the image nor the filters need be square.
  - "`stride` is at least 1 and `padding` at least 0. `upstream` has the shape of $Y$."
hints:
  - Run the loops of the forward pass again. Each product of a weight and a pixel went into one output, whose gradient $g$ you know.
  - That product gives $g$ times the pixel to the weight, and $g$ times the weight to the pixel. Add both to what is there already.
  - Either skip the taps that fall in the padding, or work on a padded gradient and crop it. Beware that `[0:-0]` is empty.
starter: |
  Planes = list[list[list[float]]]

  def conv2d_backward(
      image: Planes, filters: list[Planes], upstream: Planes, stride: int = 1, padding: int = 0
  ) -> tuple[Planes, list[Planes], list[float]]:
      """Return the gradients of the loss with respect to the image, the filters and the biases."""
      ...
solution: |
  def entries(plane):
      return [(r, q, value) for r, row in enumerate(plane) for q, value in enumerate(row)]

  def zeros_like(planes):
      return [[[0.0] * len(row) for row in plane] for plane in planes]

  def conv2d_backward(image, filters, upstream, stride=1, padding=0):
      height, width = len(image[0]), len(image[0][0])
      dimage, dfilters = zeros_like(image), [zeros_like(kernels) for kernels in filters]
      for f, kernels in enumerate(filters):
          for c, kernel in enumerate(kernels):
              for u, v, weight in entries(kernel):
                  for i, j, g in entries(upstream[f]):
                      r, q = i * stride + u - padding, j * stride + v - padding
                      if 0 <= r < height and 0 <= q < width:
                          dimage[c][r][q] += g * weight
                          dfilters[f][c][u][v] += g * image[c][r][q]
      return dimage, dfilters, [sum(map(sum, plane)) for plane in upstream]
numpy_solution: |
  import numpy as np

  def conv2d_backward(image, filters, upstream, stride=1, padding=0):
      K, G = np.asarray(filters, dtype=float), np.asarray(upstream, dtype=float)
      X = np.pad(np.asarray(image, dtype=float), [(0, 0), (padding, padding), (padding, padding)])
      dX, dK = np.zeros_like(X), np.zeros_like(K)
      for u, v in np.ndindex(K.shape[2:]):
          seen = np.s_[:, u : u + stride * G.shape[1] : stride, v : v + stride * G.shape[2] : stride]
          dK[:, :, u, v] = np.einsum("fij,cij->fc", G, X[seen])
          dX[seen] += np.einsum("fij,fc->cij", G, K[:, :, u, v])
      return dX[:, padding : X.shape[1] - padding, padding : X.shape[2] - padding], dK, G.sum(axis=(1, 2))
examples:
  - name: Two windows share a pixel
    args: {image: [[[1, 2, 3]]], filters: [[[[4, 5]]]], upstream: [[[1, 10]]]}
    expected: [[[[4.0, 45.0, 50.0]]], [[[[21.0, 32.0]]]], [11.0]]
    explanation: The middle pixel gets $1 \cdot 5$ from the first window and $10 \cdot 4$ from the second. The first weight met the pixels 1 and 2, so it gets $1 + 20$.
  - name: Padding and a stride
    args: {image: [[[3]]], filters: [[[[1, 2], [4, 5]]]], upstream: [[[2]]], stride: 2, padding: 1}
    expected: [[[[10.0]]], [[[[0.0, 0.0], [0.0, 6.0]]]], [2.0]]
    explanation: Only one window fits in the 3 by 3 padded image. The real pixel is under its last weight, and the other weights met zeros.
tests:
  - {name: pixels that no window reached, args: {image: [[[1, 2, 3, 4], [5, 6, 7, 8]]], filters: [[[[2]]]], upstream: [[[1, -3]]], stride: 2}, expected: [[[[2.0, 0.0, -6.0, 0.0], [0.0, 0.0, 0.0, 0.0]]], [[[[-8.0]]]], [-2.0]]}
  - {name: two filters and two channels, args: {image: [[[1, 2]], [[3, 4]]], filters: [[[[1]], [[-1]]], [[[0.5]], [[2]]]], upstream: [[[1, 0]], [[2, -1]]]}}
  - {name: the filter is the image's size, args: {image: [[[1, 2, 3], [4, 5, 6]]], filters: [[[[1, 0, -1], [2, 0.5, 0]]]], upstream: [[[0.25]]]}}
  - {name: windows of pure padding, args: {image: [[[7]]], filters: [[[[2]]]], upstream: [[[1, 2, 3], [4, 5, 6], [7, 8, 9]]], stride: 2, padding: 2}, expected: [[[[10.0]]], [[[[35.0]]]], [45.0]]}
  - {name: same size out, args: {image: [[[1, -2], [3, 5]]], filters: [[[[1, 2, 3], [4, 5, 6], [7, 8, 9]]]], upstream: [[[1, 0.5], [-1, 2]]], padding: 1}}
generate: |
  def generate(rng, size):
      channels, count = (rng.randint(1, min(size, 2)) for _ in range(2))
      kernel = [rng.randint(1, min(size + 1, 3)), rng.randint(2, min(size + 1, 3))]
      shape = [k + rng.randint(0, min(size, 2)) for k in kernel]
      options = {**rng.choice([{}, {"stride": 2}]), **rng.choice([{}, {"padding": 1}])}
      out = [(n + 2 * options.get("padding", 0) - k) // options.get("stride", 1) + 1 for n, k in zip(shape, kernel)]

      def planes(depth, height, width):
          return [[[rng.randint(-2, 3) for _ in range(width)] for _ in range(height)] for _ in range(depth)]

      filters = [planes(channels, *kernel) for _ in range(count)]
      return {"image": planes(channels, *shape), "filters": filters, "upstream": planes(count, *out), **options}
mistakes:
  - says: Where windows or filters overlap, one overwrites another's gradient. Add to `dimage` with `+=`.
    replace: ["dimage[c][r][q] +=", "dimage[c][r][q] ="]
  - says: Your windows move one pixel at a time. Output `(i, j)` came from the window at `(i * stride, j * stride)`.
    replace: ["i * stride + u - padding, j * stride + v - padding", "i + u - padding, j + v - padding"]
  - says: In `dimage` your filter is flipped. Each pixel's gradient uses the very weight that it met in the forward pass.
    replace: ["g * weight", "g * kernel[-1 - u][-1 - v]"]
  - says: Taps in the top and left padding have negative indices, which wrap round to the far side of the image. Skip them.
    replace: ["0 <= r < height and 0 <= q < width", "-height <= r < height and -width <= q < width"]
