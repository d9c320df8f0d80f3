title: Bilinear resizing
difficulty: medium
topic: Vision
minutes: 20-30
statement: |
  Nearly every vision pipeline resizes its images, and two libraries that both say "bilinear" can disagree by half a pixel.
  The interpolation is the same. What differs is where each output pixel is taken to lie in the input.

  Say that an axis has $n$ input pixels, at the positions $0, \ldots, n - 1$, and $m$ output pixels. By default, pixels are little
  squares, and the two images' outer **edges** line up. Output pixel $i$ then lies at

  $$p = \left(i + \frac{1}{2}\right) \frac{n}{m} - \frac{1}{2}$$

  clamped to the range from 0 to $n - 1$. With `align_corners` set, the **centres** of the end pixels line up instead:

  $$p = i \, \frac{n - 1}{m - 1}$$

  or 0 when $m = 1$. Either way, with $a = \lfloor p \rfloor$ and $t = p - a$, the value there is $(1 - t) \, x_a + t \, x_{a+1}$. At the
  last pixel $t$ is 0, and there is no $x_{a+1}$ to read. Do this along both axes, so that each output blends at most four
  inputs. There is no extra smoothing when shrinking.

  Return the image with `height` rows and `width` columns. Do not round the values.
constraints:
  - "`image` is a list of rows. It and the output each have at least one row and one column."
hints:
  - The axes are independent. Write a function that resizes one list, and apply it to the rows and then to the columns.
  - At the last pixel $t$ is 0 and $x_{a+1}$ does not exist. Cap that index at $n - 1$.
starter: |
  def resize(image: list[list[float]], height: int, width: int, align_corners: bool = False) -> list[list[float]]:
      """Return the image resampled to the given size."""
      ...
solution: |
  def resize_line(values, count, align_corners):
      last = len(values) - 1
      line = []
      for i in range(count):
          if align_corners:
              position = i * last / max(count - 1, 1)
          else:
              position = max(0.0, (i + 0.5) * len(values) / count - 0.5)
          below = int(position)
          share = position - below
          line.append((1 - share) * values[below] + share * values[min(below + 1, last)])
      return line

  def resize(image, height, width, align_corners=False):
      rows = [resize_line(row, width, align_corners) for row in image]
      columns = [resize_line(column, height, align_corners) for column in zip(*rows)]
      return [list(row) for row in zip(*columns)]
numpy_solution: |
  import numpy as np

  def resize(image, height, width, align_corners=False):
      def blend(n, m):
          at = np.linspace(0, n - 1, m) if align_corners else np.linspace(-0.5, n - 0.5, 2 * m + 1)[1::2]
          return np.maximum(0, 1 - np.abs(at.clip(0, n - 1)[:, None] - np.arange(n)))

      rows, columns = np.shape(image)
      return blend(rows, height) @ image @ blend(columns, width).T
examples:
  - name: Edges aligned
    args: {image: [[0, 8]], height: 1, width: 4}
    expected: [[0.0, 2.0, 6.0, 8.0]]
    explanation: The positions are -0.25, 0.25, 0.75 and 1.25. The first and the last are clamped to 0 and 1.
  - name: Corners aligned
    args: {image: [[0, 2], [4, 10]], height: 3, width: 3, align_corners: true}
    expected: [[0.0, 1.0, 2.0], [2.0, 4.0, 6.0], [4.0, 7.0, 10.0]]
    explanation: The positions are 0, 0.5 and 1 on both axes. The corners are kept, and the centre is the mean of all four.
tests:
  - {name: the same size, args: {image: [[1, 5, 2], [7, 0, 3]], height: 2, width: 3}, expected: [[1.0, 5.0, 2.0], [7.0, 0.0, 3.0]]}
  - {name: from one pixel, args: {image: [[3.5]], height: 2, width: 3}}
  - {name: to one pixel, args: {image: [[1, 2], [3, 10]], height: 1, width: 1}, expected: [[4.0]]}
  - {name: to one pixel with corners aligned, args: {image: [[1, 2], [3, 10]], height: 1, width: 1, align_corners: true}, expected: [[1.0]]}
  - {name: shrinking skips pixels, args: {image: [[90, 1, 90, 90, 2, 90]], height: 1, width: 2}, expected: [[1.0, 2.0]]}
  - {name: taller and narrower, args: {image: [[0, 255, 10, 40, 7], [30, 0, 200, 5, 90]], height: 5, width: 3}}
  - {name: only the ends are kept, args: {image: [[1, 4, 7]], height: 1, width: 2, align_corners: true}, expected: [[1.0, 7.0]]}
generate: |
  def generate(rng, size):
      rows, columns = rng.randint(1, min(size + 1, 5)), rng.randint(2, min(size + 1, 5))
      return {
          "image": [[rng.randint(0, 12) for _ in range(columns)] for _ in range(rows)],
          "height": rng.randint(1, min(size + 1, 6)),
          "width": rng.randint(2, min(size + 3, 7)),
          **rng.choice([{}, {}, {"align_corners": True}]),
      }
mistakes:
  - says: Your image is shifted, because you scaled the bare index. Add half a pixel before scaling, and take it off afterwards.
    replace: ["(i + 0.5) * len(values) / count - 0.5", "i * len(values) / count"]
  - says: You always align the corners. Do so only when `align_corners` is set.
    replace: ["if align_corners:", "if True:"]
  - says: A position before the first pixel runs on past its value. Clamp the position at 0.
    replace: ["max(0.0, (i + 0.5) * len(values) / count - 0.5)", "(i + 0.5) * len(values) / count - 0.5"]
  - says: Your two weights are swapped. The nearer pixel gets the larger one.
    replace: ["share = position - below", "share = 1 - (position - below)"]
