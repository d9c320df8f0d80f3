title: Cut an image into patches
difficulty: easy
topic: Vision
minutes: 10-15
statement: |
  A transformer reads a sequence of vectors, so a vision transformer begins by cutting the image into square patches and
  flattening each into one vector. No arithmetic is involved, but a wrong order of axes gives a result of the right shape
  that is quietly scrambled.

  `image[r][c]` is the pixel in row $r$ and column $c$, and is a list of $C$ channel values. With $P$ for `patch`:

  1. If the height or the width is not a multiple of $P$, add as few all-zero pixels as will make it so, at the **bottom**
     and on the **right**.
  2. Cut the image into $P \times P$ patches that do not overlap, and take them in reading order: left to right, then down.
  3. Flatten each patch's pixels in reading order too, keeping the channels of one pixel **together**.

  For an image $H$ high and $W$ wide, return $\lceil H / P \rceil \cdot \lceil W / P \rceil$ rows of $P^2 C$ numbers.
constraints:
  - The height, the width, the number of channels and `patch` are all at least 1. A patch may be larger than the image.
hints:
  - A helper that returns a pixel, or zeros for a place outside the image, saves you from building the padded image.
  - In NumPy, reshape to (patch row, row within it, patch column, column within it, channel), and swap the second and third axes.
starter: |
  def to_patches(image: list[list[list[float]]], patch: int) -> list[list[float]]:
      """Return one flat vector for each patch."""
      ...
solution: |
  from itertools import product

  def to_patches(image, patch):
      height, width = len(image), len(image[0])
      blank = [0] * len(image[0][0])
      patches = []
      for top, left in product(range(0, height, patch), range(0, width, patch)):
          places = product(range(top, top + patch), range(left, left + patch))
          pixels = [image[r][c] if r < height and c < width else blank for r, c in places]
          patches.append([value for pixel in pixels for value in pixel])
      return patches
numpy_solution: |
  import numpy as np

  def to_patches(image, patch):
      H, W, C = np.shape(image)
      padded = np.pad(image, [(0, -H % patch), (0, -W % patch), (0, 0)])
      grid = padded.reshape(len(padded) // patch, patch, -1, patch, C)
      return grid.swapaxes(1, 2).reshape(-1, patch * patch * C)
examples:
  - name: Two grey patches
    args: {image: [[[1], [2], [3], [4]], [[5], [6], [7], [8]]], patch: 2}
    expected: [[1, 2, 5, 6], [3, 4, 7, 8]]
    explanation: Each patch takes two pixels from each row. A plain reshape would give 1, 2, 3, 4 instead.
  - name: Channels and padding
    args: {image: [[[1, 10], [2, 20], [3, 30]]], patch: 2}
    expected: [[1, 10, 2, 20, 0, 0, 0, 0], [3, 30, 0, 0, 0, 0, 0, 0]]
    explanation: The image grows from 1 by 3 to 2 by 4. Each pixel's two channels stay side by side.
tests:
  - {name: patches of one pixel, args: {image: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]], patch: 1}, expected: [[1, 2], [3, 4], [5, 6], [7, 8]]}
  - {name: the patch is the image, args: {image: [[[1, 2, 3], [4, 5, 6]], [[7, 8, 9], [10, 11, 12]]], patch: 2}}
  - {name: larger than the image, args: {image: [[[0.5]]], patch: 3}}
  - {name: one column, args: {image: [[[1]], [[2]], [[3]]], patch: 2}, expected: [[1, 0, 2, 0], [3, 0, 0, 0]]}
  - {name: padded both ways, args: {image: [[[1], [2], [3]], [[4], [5], [6]], [[7], [8], [9]]], patch: 2}}
generate: |
  def generate(rng, size):
      height, width = (rng.randint(2, min(size + 2, 6)) for _ in range(2))
      channels = rng.randint(1, min(size, 3))
      image = [[[rng.randint(1, 9) for _ in range(channels)] for _ in range(width)] for _ in range(height)]
      return {"image": image, "patch": rng.randint(2, 2 + size // 6)}
mistakes:
  - says: You flattened a patch one channel at a time. Keep each pixel's channels together.
    replace: ["for pixel in pixels for value in pixel", "for channel in zip(*pixels) for value in channel"]
  - says: Your patches run down the columns. Take them left to right, and then down.
    replace: ["top, left in product(range(0, height, patch), range(0, width, patch))", "left, top in product(range(0, width, patch), range(0, height, patch))"]
  - says: You dropped the incomplete patches at the edges. Pad them with zeros.
    replace: ["range(0, height, patch), range(0, width, patch)", "range(0, height - patch + 1, patch), range(0, width - patch + 1, patch)"]
