title: Label the objects in a mask
difficulty: medium
topic: Vision
minutes: 15-25
statement: |
  A segmentation network says which pixels are "cell" and which are background. To count the cells, or to measure each, you
  have to group the foreground pixels into **connected components**: sets in which you can walk from any pixel to any other
  by steps between neighbours.

  In `mask`, 1 is foreground and 0 is background. A pixel's neighbours are the four that share a side with it. With
  `diagonal` set, the four that share only a corner count too. The image does not wrap round at its edges.

  Return a grid of the same shape, with 0 for the background and a component's number on each of its pixels. Number the
  components 1, 2, 3, ... in the order in which they are first met when you read the image left to right, then down.
constraints:
  - "`mask` has at least one row and one column, and at most 2,000 pixels. One component may cover them all."
hints:
  - Scan in reading order. At each foreground pixel with no label yet, start a new component and flood it before you go on.
  - Keep a stack of pixels to visit. Recursion could go more than 1,000 calls deep, which Python does not allow.
  - Looking only up and to the left is not enough. The arms of a U look like two objects until you reach the bottom.
starter: |
  def label_components(mask: list[list[int]], diagonal: bool = False) -> list[list[int]]:
      """Return the number of each pixel's component, or 0 for the background."""
      ...
solution: |
  SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
  CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

  def label_components(mask, diagonal=False):
      steps = SIDES + CORNERS if diagonal else SIDES
      foreground = [(r, c) for r, row in enumerate(mask) for c, value in enumerate(row) if value]
      unlabelled = set(foreground)
      labels, count = [[0] * len(row) for row in mask], 0
      for seed in foreground:
          if seed in unlabelled:
              count += 1
              stack = [seed]
              while stack:
                  r, c = stack.pop()
                  labels[r][c] = count
                  reached = unlabelled & {(r + down, c + across) for down, across in steps}
                  unlabelled -= reached
                  stack.extend(reached)
      return labels
numpy_solution: |
  import numpy as np

  def label_components(mask, diagonal=False):
      mask = np.asarray(mask, dtype=bool)
      reach = np.array([[diagonal, 1, diagonal], [1, 1, 1], [diagonal, 1, diagonal]], dtype=bool)
      # Each pixel takes the lowest index around it, until a component is filled with that of its first pixel.
      lowest = np.where(mask, np.arange(mask.size).reshape(mask.shape), mask.size)
      while True:
          around = np.lib.stride_tricks.sliding_window_view(np.pad(lowest, 1, constant_values=mask.size), (3, 3))
          spread = np.where(mask, around[:, :, reach].min(axis=2), mask.size)
          if np.array_equal(spread, lowest):
              return (np.searchsorted(np.unique(lowest), lowest) + 1) * mask
          lowest = spread
examples:
  - name: A U and a dot
    args: {mask: [[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]]}
    expected: [[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 2]]
    explanation: The two arms join in the second row. The dot touches the U only at a corner, so it is a second object.
  - name: Corners count
    args: {mask: [[0, 1, 0, 1], [1, 0, 0, 1]], diagonal: true}
    expected: [[0, 1, 0, 2], [1, 0, 0, 2]]
    explanation: The two pixels on the left share a corner. Their component is met first, in the top row.
tests:
  - {name: all background, args: {mask: [[0, 0], [0, 0]]}, expected: [[0, 0], [0, 0]]}
  - {name: one pixel, args: {mask: [[1]]}, expected: [[1]]}
  - {name: opposite edges, args: {mask: [[1, 0, 1], [0, 0, 0], [1, 0, 1]], diagonal: true}, expected: [[1, 0, 2], [0, 0, 0], [3, 0, 4]]}
  - {name: a chequerboard, args: {mask: [[1, 0, 1], [0, 1, 0], [1, 0, 1]]}, expected: [[1, 0, 2], [0, 3, 0], [4, 0, 5]]}
  - {name: a cross of corners, args: {mask: [[1, 0, 1], [0, 1, 0], [1, 0, 1]], diagonal: true}, expected: [[1, 0, 1], [0, 1, 0], [1, 0, 1]]}
  - {name: a spiral, args: {mask: [[1, 1, 1, 1, 1], [0, 0, 0, 0, 1], [1, 1, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]}}
  - {name: an island in a ring, args: {mask: [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]], diagonal: true}}
  - {name: reached by going up and left, args: {mask: [[0, 0, 0, 0, 1], [1, 0, 0, 0, 1], [0, 1, 1, 1, 0]], diagonal: true}, expected: [[0, 0, 0, 0, 1], [1, 0, 0, 0, 1], [0, 1, 1, 1, 0]]}
  - {name: one large object, script: "label_components([[1] * 40 for _ in range(35)])"}
generate: |
  def generate(rng, size):
      height, width = (rng.randint(2, min(size + 2, 8)) for _ in range(2))
      return {"mask": [[rng.randint(0, 1) for _ in range(width)] for _ in range(height)], **rng.choice([{}, {"diagonal": True}])}
mistakes:
  - says: You always join pixels that touch at a corner. Do so only when `diagonal` is set.
    replace: [" if diagonal else SIDES", ""]
  - says: You never join pixels that touch at a corner. When `diagonal` is set, a pixel has eight neighbours.
    replace: ["SIDES + CORNERS if diagonal else SIDES", "SIDES"]
  - says: Your flood spreads only down and to the right, so a shape that bends back is split. Spread in every direction.
    replace: ["in steps}", "in steps if down >= 0 and across >= 0}"]
  - says: You number the components column by column. Read along the rows.
    replace: ["for seed in foreground:", "for seed in sorted(foreground, key=lambda place: place[::-1]):"]
