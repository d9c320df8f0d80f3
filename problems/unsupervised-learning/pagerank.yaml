title: PageRank
difficulty: medium
topic: Unsupervised learning
minutes: 15-25
statement: |
  A page matters if pages that matter link to it. PageRank makes that circular idea precise with a random surfer. With
  probability $d$, the `damping`, the surfer follows one of the present page's links, all equally likely. Otherwise they
  jump to any of the $n$ pages. A page's rank is the share of time spent there in the long run.

  `links[i]` lists the pages that page `i` links to, and $L_i$ is their number. A page with no links is **dangling**, and
  the surfer leaves it for any of the $n$ pages, itself included. So the ranks sum to 1 and satisfy

  $$r_j = \frac{1 - d}{n} + d \left( \sum_{i \to j} \frac{r_i}{L_i} + \sum_{i \text{ dangling}} \frac{r_i}{n} \right)$$

  Return the ranks, each right to within $10^{-6}$. You may iterate or solve the equations directly. A link from a page
  to itself counts like any other.
constraints:
  - There are 1 to 12 pages, and no page lists the same link twice.
  - "`damping` is from 0 to 0.9, and is 0.85 when it is left out."
hints:
  - Start with equal ranks and apply the equation repeatedly. The error shrinks by at least a factor of $d$ each time, so 200 rounds are plenty.
  - It is easier to push each page's rank out along its links than to look for the links that come in.
  - Treat a dangling page as one that links to every page.
compare: {atol: 1e-6}
starter: |
  def pagerank(links: list[list[int]], damping: float = 0.85) -> list[float]:
      """Return the long-run share of time that the random surfer spends on each page."""
      ...
solution: |
  def pagerank(links, damping=0.85):
      n = len(links)
      ranks = [1 / n] * n
      for _ in range(200):
          updated = [(1 - damping) / n] * n
          for rank, listed in zip(ranks, links):
              targets = listed or range(n)
              for target in targets:
                  updated[target] += damping * rank / len(targets)
          ranks = updated
      return ranks
numpy_solution: |
  import numpy as np

  def pagerank(links, damping=0.85):
      n = len(links)
      A = np.zeros((n, n))
      for page, targets in enumerate(links):
          A[targets, page] = 1
      A[:, ~A.any(axis=0)] = 1
      return np.linalg.solve(np.eye(n) - damping * A / A.sum(axis=0), np.full(n, (1 - damping) / n))
examples:
  - name: Nobody links to page 2
    args: {links: [[1], [0], [0, 1]], damping: 0.7}
    expected: [0.45, 0.45, 0.1]
    explanation: Page 2 is reached only by jumps, so its rank is $0.3 / 3$. The other two are alike, and share the rest.
  - name: A dangling page
    args: {links: [[1], []], damping: 0.5}
    expected: [0.4, 0.6]
    explanation: Page 0 gets 0.25 from jumps, and $0.5 \cdot 0.6 / 2 = 0.15$ from the dangling page.
tests:
  - {name: one page, args: {links: [[]]}, expected: [1.0]}
  - {name: no links at all, args: {links: [[], [], [], []]}, expected: [0.25, 0.25, 0.25, 0.25]}
  - {name: a ring, args: {links: [[1], [2], [0]], damping: 0.9}}
  - {name: only jumps, args: {links: [[1], [1]], damping: 0.0}, expected: [0.5, 0.5]}
  - {name: a star, args: {links: [[1, 2, 3], [0], [0], [0]]}}
  - {name: a page that links only to itself, args: {links: [[1, 2], [0, 2], [2]]}}
  - {name: a chain, args: {links: [[1], [2], [3], [4], []], damping: 0.9}}
  - {name: two islands, args: {links: [[1], [0], [3, 4], [4], [2]], damping: 0.6}}
  - {name: slow to settle, args: {links: [[1], [0], [0], [0], [0]], damping: 0.9}}
  - {name: a small web, args: {links: [[3, 1], [2, 1, 5], [], [0, 1, 2, 4], [5], [], [0]]}}
generate: |
  def generate(rng, size):
      n = max(size, 2)
      return {
          "links": [sorted(rng.sample(range(n), rng.randint(0, min(n, 3)))) for _ in range(n)],
          **rng.choice([{}, {"damping": 0.5}, {"damping": 0.75}]),
      }
mistakes:
  - says: Rank drains away at pages with no links, so your ranks sum to less than 1. Share a dangling page's rank among all the pages.
    replace: ["listed or range(n)", "listed"]
  - says: You divided a page's rank by the number of all pages. Divide it by the number of its own links.
    replace: ["rank / len(targets)", "rank / n"]
  - says: You treated `damping` as the chance of jumping. It is the chance of following a link.
    replace: ["n = len(links)", "n, damping = len(links), 1 - damping"]
  - says: You applied the equation only once. Repeat it until the ranks stop changing.
    replace: ["range(200)", "range(1)"]
