title: Max pooling
difficulty: easy
topic: Vision
minutes: 10-15
statement: |
  Once a feature has been found, its exact position matters less than its presence. Max pooling shrinks a feature map by
  keeping only the strongest response in each window.

  The window is `size` by `size`. It starts in the top left corner and moves by `stride`, across and down. With $k$ for the
  size and $s$ for the stride,

  $$Y_{ij} = \max_{0 \le u, v < k} X_{is + u, \; js + v}$$

  There is no padding, and only windows that lie **wholly inside** the image count, so some rows and columns at the far
  edges may go unused. When `stride` is `None` it equals `size`, and the windows tile the image. Return $Y$.
constraints:
  - "`image` is a list of rows, and need not be square. It is at least `size` high and wide."
  - "`size` and `stride` are at least 1. Values may be negative."
hints:
  - A window's top row can be anything in `range(0, height - size + 1, stride)`.
  - Do not start a running maximum from 0. Every value in a window may be below it.
starter: |
  def max_pool(image: list[list[float]], size: int, stride: int | None = None) -> list[list[float]]:
      """Return the largest value in each window."""
      ...
solution: |
  def max_pool(image, size, stride=None):
      stride = stride or size
      tops = range(0, len(image) - size + 1, stride)
      lefts = range(0, len(image[0]) - size + 1, stride)

      def peak(top, left):
          return max(value for row in image[top : top + size] for value in row[left : left + size])

      return [[peak(top, left) for left in lefts] for top in tops]
numpy_solution: |
  import numpy as np

  def max_pool(image, size, stride=None):
      step = size if stride is None else stride
      windows = np.lib.stride_tricks.sliding_window_view(image, (size, size))
      return windows[::step, ::step].max(axis=(2, 3))
examples:
  - name: Tiles, with a column left over
    args: {image: [[1, 5, 2, 0, 9], [3, 4, 1, 7, 9]], size: 2}
    expected: [[5, 7]]
    explanation: Two windows fit. The last column cannot fill a third, so its 9s are never seen.
  - name: Overlapping windows
    args: {image: [[1, 2, 3], [8, 0, 1], [2, 4, 6]], size: 2, stride: 1}
    expected: [[8, 3], [8, 6]]
    explanation: With a stride of 1 there are four windows, and the 8 lies in both of those on the left.
tests:
  - {name: one pixel, args: {image: [[-2.5]], size: 1}, expected: [[-2.5]]}
  - {name: all negative, args: {image: [[-5, -2], [-9, -4]], size: 2}, expected: [[-2]]}
  - {name: a stride beyond the window, args: {image: [[1, 2, 3], [4, 9, 6], [7, 8, 0]], size: 1, stride: 2}, expected: [[1, 3], [7, 0]]}
  - {name: tall, args: {image: [[1, 0], [2, 2], [5, 3], [0, 4], [9, 9]], size: 2}, expected: [[2], [5]]}
  - {name: windows of three, args: {image: [[0.5, 1.5, 0.0, 2.5, 0.1], [0.2, -1.0, 1.75, 0.0, 0.3], [1.0, 0.0, 0.0, -3.0, 3.5]], size: 3, stride: 2}, expected: [[1.75, 3.5]]}
generate: |
  def generate(rng, size):
      window = rng.randint(2, 2 + size // 6)
      height, width = (window + rng.randint(0, min(size, 4)) for _ in range(2))
      image = [[rng.randint(-9, 6) for _ in range(width)] for _ in range(height)]
      return {"image": image, "size": window, **rng.choice([{}, {"stride": 1}, {"stride": 2}, {"stride": 3}])}
mistakes:
  - says: You kept windows that hang over the edge. Only those wholly inside the image count.
    replace: [" - size + 1, stride)\n    lefts = range(0, len(image[0]) - size + 1,", ", stride)\n    lefts = range(0, len(image[0]),"]
  - says: Your maximum starts from 0, so a window of negative values gives 0.
    replace: ["peak(top, left) for", "max(0, peak(top, left)) for"]
  - says: When `stride` is left out it equals `size`. You used 1.
    replace: ["stride or size", "stride or 1"]
  - says: You took each window's mean. Take its largest value.
    replace: ["return max(value for", "return sum(value / size**2 for"]
